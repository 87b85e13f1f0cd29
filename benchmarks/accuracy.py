"""The default method's scores as a mean of three seeds, and what each kind of evidence adds.

    python -m benchmarks.accuracy coarsewsd.tsv semcor.tsv dwug.tsv russe.tsv:ru --ablation

The figures are those of `wsigraph evaluate --seed N`. The encoder draws no random numbers, so it
reads each set only once.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.scores import score
from wsigraph.evaluation.trials import Trial, induce, prepare

SEEDS = 0, 1, 2
EVERY = Settings().edges
# A name, the kinds kept, and the parameters changed.
ABLATIONS = [
    ("no chain", ("ice", "substitute"), {}),
    ("no ice", ("chain", "substitute"), {}),
    ("no substitute hyperedges", EVERY, {"substitute_share": 0}),
    ("no vectors", EVERY, {"vectors_share": 0}),
    ("no context words", EVERY, {"words_share": 0}),
    ("--edges substitute", ("substitute",), {}),
    ("--edges chain,ice", ("chain", "ice"), {}),
    ("--edges chain", ("chain",), {}),
    ("--edges ice", ("ice",), {}),
]


def joined(encoded: Trial, counted: Trial, kinds: tuple[str, ...]) -> Trial:
    every = {**counted.hypergraph.kinds, **encoded.hypergraph.kinds}
    hypergraph = replace(encoded.hypergraph, kinds={kind: every[kind] for kind in kinds})
    if "substitute" not in kinds:
        hypergraph = replace(hypergraph, embeddings=counted.hypergraph.embeddings)
    return encoded._replace(hypergraph=hypergraph)


def measure(path: str, language: str, ablation: bool) -> None:
    data = read_dataset(path, language)
    encoded = prepare(data.targets, Settings(language=language, edges=("substitute",)))
    results = defaultdict(list)
    for seed in SEEDS:
        settings = Settings(language=language, seed=seed)
        counted = prepare(data.targets, settings.choose(edges="chain,ice"))
        for name, kinds, parameters in [("default", EVERY, {}), *(ABLATIONS if ablation else [])]:
            trials = [joined(*pair, kinds) for pair in zip(encoded, counted, strict=True)]
            key = induce(trials, settings.choose(**parameters))
            results[name].append(score(data.golds["all"], key, families=data.families[:1]))
    for name, runs in results.items():
        senses = fmean(run["senses"] for run in runs)
        for headline in data.headline:
            figures = [100 * run[headline] for run in runs]
            each = ", ".join(f"{figure:.1f}" for figure in figures)
            cells = Path(path).stem, name, headline, f"{fmean(figures):.1f}", each, f"{senses:.1f}"
            print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="+", help="a SemEval folder or a table, as PATH[:LANGUAGE]")
    parser.add_argument("--ablation", action="store_true")
    arguments = parser.parse_args()
    print("| set | evidence | measure | mean | seeds | senses |\n|---|---|---|---|---|---|")
    for data in arguments.data:
        path, _, language = data.partition(":")
        measure(path, language or "en", arguments.ablation)


if __name__ == "__main__":
    main()
