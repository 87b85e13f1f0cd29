"""Inducing senses on labelled data and scoring them, in one call."""

from collections.abc import Collection
from os import PathLike

from msgspec import Struct

from wsigraph.core.progress import Listener, reporting
from wsigraph.core.settings import Choices, Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.results import Results, compare
from wsigraph.evaluation.trials import induce_with_leaves, plain_lda, prepare
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.senses.registry import checked


class EvaluateRequest(Struct, frozen=True, kw_only=True):
    """`data` is a SemEval folder or a labelled table, and `reading` says how to read it."""

    data: str | PathLike[str]
    background: str | PathLike[str] | None = None
    lemmas: Collection[str] | None = None
    choices: Choices = Choices()
    reading: ReadOptions = ReadOptions()


def evaluate(request: EvaluateRequest, progress: Listener | None = None) -> Results:
    """Score a method beside the baselines. No database is used."""
    settings = checked(Settings().with_choices(request.choices))
    with reporting(progress):
        dataset = read_dataset(request.data, settings.language, request.reading, request.lemmas)
        corpus = None
        if request.background is not None:
            corpus = Corpus.open(request.background, language=settings.language)
        trials = prepare(dataset.targets, settings, corpus)
        senses, leaves = induce_with_leaves(trials, settings)
        systems = {settings.method: senses, "LDA": plain_lda(trials, settings)}
    return compare(
        dataset.golds,
        systems,
        dataset.headline,
        families=dataset.families,
        seed=settings.seed,
        leaves=leaves,
    )
