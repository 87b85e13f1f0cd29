"""The default method's scores as a mean of seeds, and what each kind of evidence adds.

    python -m benchmarks.accuracy coarsewsd.tsv semcor.tsv russe.tsv:ru --planted --ablation

The figures are those of `wsigraph evaluate --seed N`. The encoder draws no random numbers, so it
reads each set only once.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.found import found_senses, plantings
from wsigraph.evaluation.keys import Key
from wsigraph.evaluation.scores import Scores, score
from wsigraph.evaluation.trials import Trial, induce_with_leaves, prepare
from wsigraph.senses.cluster import cluster

PLANTED = 3, 5
SHARES = "found", "rare_found"
COUNTS = "senses", "leaves", "leaves_of_one_sense", "leaves_of_several"
EVERY = Settings().edges
# A name, the kinds kept, and the parameters changed.
ABLATIONS = [
    ("no chain", ("ice", "substitute"), {}),
    ("no ice", ("chain", "substitute"), {}),
    ("--edges substitute", ("substitute",), {}),
    ("no context words", EVERY, {"words_share": 0}),
    ("no vectors", EVERY, {"vectors_share": 0}),
    ("--edges chain,ice", ("chain", "ice"), {}),
]


def joined(encoded: Trial, counted: Trial, kinds: tuple[str, ...]) -> Trial:
    every = {**counted.hypergraph.kinds, **encoded.hypergraph.kinds}
    hypergraph = replace(encoded.hypergraph, kinds={kind: every[kind] for kind in kinds})
    if "substitute" not in kinds:
        hypergraph = replace(hypergraph, embeddings=counted.hypergraph.embeddings)
    return encoded._replace(hypergraph=hypergraph)


def planted(trials: Sequence[Trial], gold: Key, size: int, settings: Settings) -> Iterator[bool]:
    """Whether each smaller sense is found when only `size` of its instances are left."""
    for trial in trials:
        truth, uses = gold[str(trial.target.lemma)], trial.target.instances
        names, numbers = np.unique([next(iter(truth[use.id])) for use in uses], return_inverse=True)
        for sense, rows in plantings(numbers, size, settings.seed):
            target = trial.target._replace(instances=[uses[row] for row in rows])
            smaller = Trial(target, trial.hypergraph.take(rows), len(rows), None)
            leaves = smaller.leaves(cluster(smaller.hypergraph, settings))
            yield names[sense] in found_senses({id: truth[id] for id in leaves}, leaves)


def measure(path: str, language: str, seeds: int, ablation: bool, plant: bool) -> None:
    data = read_dataset(path, language)
    gold = data.golds["all"]
    encoded = prepare(data.targets, Settings(language=language, edges=("substitute",)))
    results: dict[str, list[Scores]] = defaultdict(list)
    for seed in range(seeds):
        settings = Settings(language=language, seed=seed)
        counted = prepare(data.targets, settings.choose(edges="chain,ice"))
        for name, kinds, parameters in [("default", EVERY, {}), *(ABLATIONS if ablation else [])]:
            trials = [joined(*pair, kinds) for pair in zip(encoded, counted, strict=True)]
            senses, leaves = induce_with_leaves(trials, settings.choose(**parameters))
            scores = score(gold, senses, families=data.families[:1], leaves=leaves)
            for size in PLANTED if plant and name == "default" else ():
                scores[f"planted {size}"] = fmean(planted(trials, gold, size, settings))
            results[name].append(scores)
    for name, runs in results.items():
        shares = [*data.headline, *SHARES, *(key for key in runs[0] if key.startswith("planted"))]
        for key in [*shares, *COUNTS]:
            figures = [run[key] * (100 if key in shares else 1) for run in runs]
            each = ", ".join(f"{figure:.1f}" for figure in figures)
            cells = Path(path).stem, name, key, f"{fmean(figures):.1f}", each
            print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="+", help="a SemEval folder or a table, as PATH[:LANGUAGE]")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--ablation", action="store_true")
    parser.add_argument("--planted", action="store_true", help="plant rare senses in the first set")
    arguments = parser.parse_args()
    print("| set | evidence | measure | mean | seeds |\n|---|---|---|---|---|")
    for data in arguments.data:
        path, _, language = data.partition(":")
        plant = arguments.planted and data == arguments.data[0]
        measure(path, language or "en", arguments.seeds, arguments.ablation, plant)


if __name__ == "__main__":
    main()
