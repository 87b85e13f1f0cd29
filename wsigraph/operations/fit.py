"""Inducing one lemma's senses in memory, with no database."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from wsigraph.core.article import Article, Listed
from wsigraph.core.entry import Entry
from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.progress import Listener, reporting
from wsigraph.core.settings import Choices, Settings
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.matching.headwords import headwords
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source
from wsigraph.loaders.stream import find_uses
from wsigraph.operations.dictionary import Dictionary, given_articles
from wsigraph.senses import registry
from wsigraph.senses.pipeline import propose, successful
from wsigraph.senses.resolving import adopt
from wsigraph.senses.teaching.guiding import guided


class FitRequest(Struct, frozen=True):
    """A lemma, the texts to find it in, and any further text for the models to learn from.

    `labelled` has the numbers of some texts by their sense's name. There is then no other sense.
    """

    lemma: str
    texts: Source
    variants: Sequence[str] = ()
    background: Source | None = None
    choices: Choices = Choices()
    dictionary: Dictionary = None
    labelled: Mapping[str, Sequence[int]] = {}
    reading: ReadOptions = ReadOptions()


def fit(request: FitRequest, progress: Listener | None = None) -> Entry:
    """The lemma with its senses."""
    wanted = headwords([request.lemma], request.variants)
    [(lemma, variants)] = wanted.items()
    settings = registry.checked(Settings().with_choices(request.choices))
    with reporting(progress):
        article = given_articles(request.dictionary or None, wanted, settings.language).get(lemma)
        corpus = background = Corpus.open(request.texts, request.reading, settings.language)
        target = corpus.find(lemma, settings.sample, settings.seed, variants, settings.by)
        if request.labelled:
            article = _taught(request, lemma, variants, settings.language)
        if request.background is not None:
            of_files = ReadOptions(format=request.reading.format, encoding=request.reading.encoding)
            background = Corpus.open(request.background, of_files, settings.language)
        [(hypergraph, clusters)] = map(successful, propose([target], background, settings, True))
        assert clusters
        entry = Entry(*target, hypergraph, settings, variants=tuple(variants))
        clusters, article = guided(entry, clusters, article, whole=bool(request.labelled))
    return adopt(entry, clusters, settings, article)


def _taught(request: FitRequest, lemma: Lemma, variants: Sequence[str], language: str) -> Article:
    """An article whose examples are the lemma's first uses in the labelled texts."""
    if request.dictionary:
        raise UsageError("Give labels or `dictionary=`, not both; labels can be its examples.")
    first_uses: dict[int, Instance] = {}
    for _, use in find_uses(request.texts, [lemma], request.reading, language, {lemma: variants}):
        first_uses.setdefault(int(use.document.name), Instance("", use.text, use.start, use.end))
    listed = []
    for name, numbers in request.labelled.items():
        examples = tuple(first_uses[number] for number in numbers if number in first_uses)
        if not examples:
            raise UsageError(f"No text with the label {name} has {lemma}; label one that does.")
        listed.append(Listed(name, examples=examples))
    return Article("labels", tuple(listed))
