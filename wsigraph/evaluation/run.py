"""Inducing senses on labelled data and scoring them, in one call."""

from collections.abc import Collection
from os import PathLike
from typing import Any

from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.results import Results, compare
from wsigraph.evaluation.trials import induce, plain_lda, prepare
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.senses.registry import checked


def evaluate(
    data: str | PathLike[str],
    background: str | PathLike[str] | None = None,
    *,
    lemmas: str | Collection[str] | None = None,
    **options: Any,
) -> Results:
    """Score a method on a SemEval folder or a labelled table, beside the baselines.

    `options` are the command's, such as `method="nhc"`, `preset="qian"` or any parameter; those
    for reading files apply to `data`. No database is used.
    """
    reading = {name: options.pop(name) for name in ReadOptions.__struct_fields__ if name in options}
    settings = checked(Settings().choose(**options))
    chosen = [lemmas] if isinstance(lemmas, str) else lemmas
    dataset = read_dataset(data, settings.language, ReadOptions(**reading), chosen)
    corpus = None if background is None else Corpus.open(background, language=settings.language)
    trials = prepare(dataset.targets, settings, corpus)
    systems = {settings.method: induce(trials, settings), "LDA": plain_lda(trials, settings)}
    return compare(
        dataset.golds, systems, dataset.headline, families=dataset.families, seed=settings.seed
    )
