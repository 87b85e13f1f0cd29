"""Inducing senses on labelled data and scoring them, in one call."""

from collections.abc import Collection
from os import PathLike

from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.results import Results, compare
from wsigraph.evaluation.trials import induce, plain_lda, prepare
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.options import ReadOptions
from wsigraph.senses.registry import checked
from wsigraph.settings import Settings


def evaluate(
    data: str | PathLike[str],
    settings: Settings | None = None,
    background: str | PathLike[str] | None = None,
    *,
    options: ReadOptions | None = None,
    lemmas: Collection[str] | None = None,
) -> Results:
    """Score a method on a SemEval folder or a labelled table, beside the baselines.

    `options` say how to read `data`. No database is used.
    """
    settings = checked(settings or Settings())
    dataset = read_dataset(data, settings.language, options, lemmas)
    corpus = None if background is None else Corpus.open(background, language=settings.language)
    trials = prepare(dataset.targets, settings, corpus)
    systems = {settings.method: induce(trials, settings), "LDA": plain_lda(trials, settings)}
    return compare(
        dataset.golds, systems, dataset.headline, families=dataset.families, seed=settings.seed
    )
