"""Inducing one lemma's senses in memory, with no database."""

from collections.abc import Sequence

from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.core.progress import Listener, reporting
from wsigraph.core.settings import Choices, Settings
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.matching.headwords import headwords
from wsigraph.loaders.reading.sources import Source
from wsigraph.senses import registry
from wsigraph.senses.pipeline import propose, successful
from wsigraph.senses.resolving import adopt


class FitRequest(Struct, frozen=True):
    """A lemma, the texts to find it in, and any further text for the models to learn from."""

    lemma: str
    texts: Source
    variants: Sequence[str] = ()
    background: Source | None = None
    choices: Choices = Choices()


def fit(request: FitRequest, progress: Listener | None = None) -> Entry:
    """The lemma with its senses."""
    [(lemma, variants)] = headwords([request.lemma], request.variants).items()
    settings = registry.checked(Settings().with_choices(request.choices))
    with reporting(progress):
        corpus = background = Corpus.open(request.texts, language=settings.language)
        target = corpus.find(lemma, settings.sample, settings.seed, variants, settings.by)
        if request.background is not None:
            background = Corpus.open(request.background, language=settings.language)
        [(hypergraph, clusters)] = map(successful, propose([target], background, settings, True))
    assert clusters
    return adopt(Entry(*target, hypergraph, settings, variants=tuple(variants)), clusters, settings)
