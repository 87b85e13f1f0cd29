"""Inducing senses on labelled data and scoring them, in one call."""

from collections.abc import Collection, Mapping
from os import PathLike

from msgspec import Struct

from wsigraph.core.article import Article
from wsigraph.core.instance import Lemma
from wsigraph.core.progress import Listener, reporting
from wsigraph.core.settings import Choices, Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.keys import Key
from wsigraph.evaluation.results import Results, compare
from wsigraph.evaluation.trials import first_senses, induce_with_leaves, plain_lda, prepare
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.operations.dictionary import Dictionary, given_articles
from wsigraph.senses.registry import checked


class EvaluateRequest(Struct, frozen=True, kw_only=True):
    """`data` is a SemEval folder or a labelled table, and `reading` says how to read it."""

    data: str | PathLike[str]
    background: str | PathLike[str] | None = None
    lemmas: Collection[str] | None = None
    choices: Choices = Choices()
    reading: ReadOptions = ReadOptions()
    dictionary: Dictionary = None


def evaluate(request: EvaluateRequest, progress: Listener | None = None) -> Results:
    """Score a method beside the baselines. No database is used."""
    settings = checked(Settings().with_choices(request.choices))
    with reporting(progress):
        dataset = read_dataset(request.data, settings.language, request.reading, request.lemmas)
        wanted = {target.lemma: () for target in dataset.targets}
        articles = given_articles(request.dictionary or None, wanted, settings.language)
        corpus = None
        if request.background is not None:
            corpus = Corpus.open(request.background, language=settings.language)
        trials = prepare(dataset.targets, settings, corpus)
        senses, leaves = induce_with_leaves(trials, settings, articles)
        systems = {settings.method: senses, "LDA": plain_lda(trials, settings)}
    measures, families = dataset.headline, dataset.families
    if articles:
        systems["first sense"] = first_senses(trials, articles)
        if _has_ids_of(articles, dataset.golds["all"]):
            measures, families = ("accuracy", "mean_recall"), (*families, "named")
    return compare(
        dataset.golds, systems, measures, families=families, seed=settings.seed, leaves=leaves
    )


def _has_ids_of(articles: Mapping[Lemma, Article], gold: Key) -> bool:
    """Whether the gold key calls senses as the dictionary does."""
    return any(
        listed.id in labels
        for lemma, article in articles.items()
        for labels in gold.get(str(lemma), {}).values()
        for listed in article.listed
    )
