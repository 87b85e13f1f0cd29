"""How well the change score ranks lemmas, against the change in their gold senses.

    python -m benchmarks.change TABLE [SEEDS]

TABLE has dated uses with gold senses: the columns lemma, pos, id, context, start, end, sense, date.
"""

import sys

import numpy as np
from scipy.stats import spearmanr

from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.trials import prepare
from wsigraph.loaders.stream import marked_uses
from wsigraph.senses.change import Comparison, compare, split_year
from wsigraph.senses.cluster import cluster


def main(table: str, seeds: str = "3") -> None:
    dataset = read_dataset(table)
    dates = {(lemma, use.id): use.document.year for lemma, use in marked_uses(table)}
    split = split_year(np.array(list(dates.values())), None)
    trials = prepare(dataset.targets, Settings())

    def change(target, memberships: np.ndarray) -> float:
        years = np.array([dates[target.lemma, use.id] for use in target.instances])
        return compare(years, memberships, Comparison(split)).score

    gold = []
    for target in dataset.targets:
        labels = dataset.golds["all"][str(target.lemma)]
        senses = np.array([next(iter(labels[use.id])) for use in target.instances])
        gold.append(change(target, senses[:, None] == np.unique(senses)))

    print(f"{len(gold)} lemmas, before {split} and from then on")
    correlations = []
    for seed in range(int(seeds)):
        settings = Settings(seed=seed)
        induced = [change(t.target, cluster(t.hypergraph, settings)[0]) for t in trials]
        correlation, p = spearmanr(gold, induced)
        correlations.append(correlation)
        print(f"seed {seed}: Spearman's rho {correlation:.3f} (p = {p:.2g})")
    print(f"mean {np.mean(correlations):.3f}, standard deviation {np.std(correlations):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
