"""Showing how a source is read, and which forms of a lemma it has. Nothing is stored."""

from collections.abc import Sequence

from msgspec import Struct

from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.core.settings import Settings
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.matching.headwords import headwords
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source

EXAMPLES = 5


class Request(Struct, frozen=True):
    source: Source
    lemma: str | None = None
    variants: Sequence[str] = ()
    language: str = "en"
    reading: ReadOptions = ReadOptions()


class Remark(Struct):
    """Something that was skipped or assumed: why, how often, and where first."""

    cause: str
    count: int
    first: str


class Dates(Struct):
    """How many documents have a year, and the span of the years."""

    documents: int
    first: int | None
    last: int | None


class Example(Struct):
    """A sentence. In a use of the lemma, `text[start:end]` is the target."""

    text: str
    document: str
    year: int | None
    start: int | None = None
    end: int | None = None


class Uses(Struct):
    """`forms` add up to `frequency`. `near_forms` were not counted.

    `problem` says why there are no uses, if there are none.
    """

    lemma: str
    frequency: int = 0
    forms: dict[str, int] = {}
    near_forms: dict[str, int] = {}
    examples: list[Example] = []
    problem: str | None = None


class Inspection(Struct):
    """`formats` and `encodings` count files."""

    source: str
    formats: dict[str, int]
    encodings: dict[str, int]
    documents: int
    sentences: int
    words: int
    dates: Dates
    skipped: list[Remark]
    notes: list[Remark]
    examples: list[Example]
    uses: Uses | None


def inspect_corpus(request: Request) -> Inspection:
    """Read a source as a load would, into an index that is thrown away."""
    if request.variants and request.lemma is None:
        raise UsageError("`variants=` are spellings of a lemma; give the lemma too.")
    wanted = headwords([] if request.lemma is None else [request.lemma], request.variants)
    language = Settings().choose(language=request.language).language
    corpus = Corpus([(request.source, request.reading)], language, temporary=True)
    summary, years = corpus.summary, corpus.years
    examples = [
        Example(passage.text, passage.document.name, passage.document.year)
        for passage in corpus.excerpts(EXAMPLES)
    ]
    return Inspection(
        source=corpus.names[0],
        formats=summary.formats,
        encodings=summary.encodings,
        documents=summary.documents,
        sentences=summary.sentences,
        words=summary.words,
        dates=Dates(sum(years.values()), min(years, default=None), max(years, default=None)),
        skipped=[Remark(cause, *tally) for cause, tally in summary.skipped.items()],
        notes=[Remark(cause, *tally) for cause, tally in summary.notes.items()],
        examples=examples,
        uses=next((_uses(corpus, *each) for each in wanted.items()), None),
    )


def _uses(corpus: Corpus, lemma: Lemma, variants: Sequence[str]) -> Uses:
    try:
        target, forms, near, *_ = corpus.survey(lemma, EXAMPLES, 0, variants)
    except NotFoundError as error:
        return Uses(str(lemma), problem=str(error))
    examples = [
        Example(use.text, use.document.name, use.document.year, use.start, use.end)
        for use in target.instances
    ]
    return Uses(str(lemma), target.frequency, forms, near, examples)
