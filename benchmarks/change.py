"""How well the change score ranks lemmas, against the change in their gold senses.

    python -m benchmarks.change TABLE [SEEDS]

TABLE has dated uses with gold senses: the columns lemma, pos, id, context, start, end, sense, date.
"""

import sys
from collections import Counter

import numpy as np
from scipy.spatial.distance import jensenshannon
from scipy.stats import spearmanr

from wsigraph.core.entry import Entry
from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.trials import prepare
from wsigraph.loaders.stream import marked_uses
from wsigraph.senses.change import Comparison, Profile, score
from wsigraph.senses.cluster import cluster
from wsigraph.senses.resolving import adopt


def main(table: str, seeds: str = "3") -> None:
    dataset = read_dataset(table)
    dates = {(lemma, use.id): use.document.year for lemma, use in marked_uses(table)}
    sides = Comparison().sides(Counter(dates.values()))
    years = [[dates[each.lemma, use.id] for use in each.instances] for each in dataset.targets]
    trials = prepare(dataset.targets, Settings())

    gold = []
    for target, own_years in zip(dataset.targets, years, strict=True):
        labels = dataset.golds["all"][str(target.lemma)]
        senses = np.array([next(iter(labels[use.id])) for use in target.instances])
        hits, on_side = senses[:, None] == np.unique(senses), sides.of(own_years)
        gold.append(jensenshannon(*(hits[on_side == side].sum(axis=0) for side in (0, 1)), 2))

    print(f"{len(gold)} lemmas, before {sides.split} and from then on")
    correlations = []
    for seed in range(int(seeds)):
        settings, induced = Settings(seed=seed), []
        for trial, own_years in zip(trials, years, strict=True):
            entry = Entry(*trial.target, trial.hypergraph, settings)
            entry = adopt(entry, cluster(trial.hypergraph, settings), settings)
            induced.append(score(Profile.of(entry, own_years), sides))
        correlation, p = spearmanr(gold, induced)
        correlations.append(correlation)
        print(f"seed {seed}: Spearman's rho {correlation:.3f} (p = {p:.2g})")
    print(f"mean {np.mean(correlations):.3f}, standard deviation {np.std(correlations):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
