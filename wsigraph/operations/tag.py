"""Tagging a stream of text in bounded memory."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice, takewhile
from pathlib import Path
from queue import Queue
from threading import Event, Thread
from typing import NamedTuple, TypedDict, TypeVar

from msgspec import Struct

from wsigraph.core import workers
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Instance, Lemma, Value
from wsigraph.core.inventory import NONE, Sense, graded, subsenses_of
from wsigraph.core.progress import Listener, reporting, track
from wsigraph.export import annotated
from wsigraph.export.annotated import Annotation
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source
from wsigraph.loaders.reading.verbatim import Stretch
from wsigraph.loaders.stream import Found, find_in_place
from wsigraph.senses.labelling import label
from wsigraph.senses.saved import load_inventories
from wsigraph.senses.tagger import Tagger, Tags

LARGEST_BATCH = 4096  # enough to sort into evenly long groups
WRITERS = {"text": annotated.running_text, "conllu": annotated.conllu}

Item = TypeVar("Item")


class Line(TypedDict):
    """One tagged use: `text[start:end]`. `new` means that it fits no sense well."""

    lemma: str
    text: str
    start: int
    end: int
    sense: str
    name: str
    confidence: float
    new: bool
    senses: dict[str, float]
    id: str
    source: str
    position: int
    line: int | None
    subsense: str | None
    subsense_name: str | None
    entry: str | None
    source_start: int
    source_end: int
    year: int | None
    metadata: dict[str, Value]


class TagRequest(Struct, frozen=True):
    """A text, how to read it, and the Dask scheduler to encode it on, if any."""

    source: Source
    reading: ReadOptions = ReadOptions()
    scheduler: str | None = None
    thorough: bool = False  # whether easy uses too pass through all the encoder's layers


class Inventories(NamedTuple):
    """The lemmas to tag with their other spellings, and how to get the tagger of each."""

    variants: Mapping[Lemma, Sequence[str]]
    languages: set[str]
    tagger: Callable[[Lemma], Tagger]

    @classmethod
    def of(cls, taggers: Sequence[Tagger]) -> "Inventories":
        """Taggers that are in memory."""
        variants = {tagger.lemma: tagger.variants for tagger in taggers}
        by_lemma = {tagger.lemma: tagger for tagger in taggers}
        return cls(
            variants, {tagger.exemplars.language for tagger in taggers}, by_lemma.__getitem__
        )


def saved_taggers(path: Path, lemmas: Sequence[str] = ()) -> list[Tagger]:
    """The inventories of a saved file: all of them, or those of some lemmas."""
    saved = {tagger.lemma: tagger for tagger in load_inventories(path)}
    wanted = [Lemma.parse(lemma) for lemma in lemmas] or list(saved)
    if missing := [str(lemma) for lemma in wanted if lemma not in saved]:
        held = ", ".join(map(str, saved))
        raise NotFoundError(f"{path} has no {', '.join(missing)}; choose from {held}.")
    return [saved[lemma] for lemma in wanted]


def tag(
    inventories: Inventories, request: TagRequest, progress: Listener | None = None
) -> Iterator[Line]:
    """A line for each use of the lemmas, in the order of the text."""
    for stretch, uses in _tagged(inventories, request, progress, everything=False):
        yield from (_line(stretch, use) for use in uses)


def annotate(
    inventories: Inventories, request: TagRequest, format: str, progress: Listener | None = None
) -> Iterator[str]:
    """The whole text with its senses, piece by piece, in a format of WRITERS."""
    if format not in WRITERS:
        raise UsageError(f"There is no output format {format!r}; choose {' or '.join(WRITERS)}.")
    tagged = _tagged(inventories, request, progress, everything=True)
    return WRITERS[format](
        (stretch, [_annotation(stretch, use) for use in uses]) for stretch, uses in tagged
    )


class _Tagged(NamedTuple):
    """A use, and its row in its tagger's tags."""

    use: Instance
    tagger: Tagger
    tags: Tags
    row: int

    @property
    def sense(self) -> Sense:
        return self.tagger.senses[self.tags.weights[self.row].argmax()]

    @property
    def subsense(self) -> Sense | None:
        sublabel = self.tags.sublabels[self.row]
        return None if sublabel == NONE else subsenses_of(self.tagger.senses)[sublabel]


def _tagged(
    inventories: Inventories, request: TagRequest, progress: Listener | None, everything: bool
) -> Iterator[tuple[Stretch, list[_Tagged]]]:
    """Each stretch that has uses, or with `everything` the others too."""
    variants, languages, tagger = inventories
    if len(languages) > 1:
        listed = ", ".join(sorted(languages))
        raise UsageError(f"These lemmas are in several languages ({listed}); name those of one.")
    stretches = find_in_place(request.source, variants, request.reading, min(languages))
    wanted = ((stretch, found) for stretch, found in stretches if found or everything)
    with reporting(progress):
        bar = track(None, "Tagging", unit=" uses")
    with workers.on(request.scheduler), bar:
        for batch in _as_they_come(wanted):
            uses = [use for _, found in batch for use in found]
            with reporting(progress):
                tagged = _tag_batch(tagger, uses, request.thorough)
            yield from ((stretch, list(islice(tagged, len(found)))) for stretch, found in batch)
            bar.update(len(uses))


def _as_they_come(items: Iterator[Item]) -> Iterator[list[Item]]:
    """Batches of whatever has been read so far, so that a line from a pipe is answered at once."""
    queue: Queue[Item | Exception | None] = Queue(LARGEST_BATCH)
    abandoned = Event()

    def read() -> None:
        try:
            for item in takewhile(lambda _: not abandoned.is_set(), items):
                queue.put(item)
            queue.put(None)
        except Exception as error:
            queue.put(error)

    Thread(target=read, daemon=True).start()
    try:
        while True:
            taken = [queue.get(), *(queue.get() for _ in range(queue.qsize()))]
            if batch := [item for item in taken if not isinstance(item, Exception | None)]:
                yield batch
            if isinstance(taken[-1], Exception):
                raise taken[-1]
            if taken[-1] is None:
                return
    finally:
        abandoned.set()
        while not queue.empty():
            queue.get()


def _tag_batch(
    tagger: Callable[[Lemma], Tagger], batch: Found, thorough: bool
) -> Iterator[_Tagged]:
    groups: dict[Lemma, list[Instance]] = {}
    for lemma, use in batch:
        groups.setdefault(lemma, []).append(use)
    taggers = {lemma: tagger(lemma) for lemma in groups}
    labelled = label(list(taggers.values()), list(groups.values()), thorough)
    tags = dict(zip(groups, labelled, strict=True))
    rows = {lemma: count() for lemma in groups}
    return (_Tagged(use, taggers[lemma], tags[lemma], next(rows[lemma])) for lemma, use in batch)


def _span(stretch: Stretch, use: Instance) -> tuple[int, int]:
    """The use's place in its whole sentence, of which its own text may be a part."""
    assert stretch.sentence
    shift = use.position - stretch.sentence.position
    return shift + use.start, shift + use.end


def _annotation(stretch: Stretch, tagged: _Tagged) -> Annotation:
    subsense = tagged.subsense.id if tagged.subsense else None
    confidence = float(tagged.tags.confidence[tagged.row])
    span = _span(stretch, tagged.use)
    return Annotation(span, tagged.tagger.lemma, tagged.sense.id, subsense, confidence)


def _line(stretch: Stretch, tagged: _Tagged) -> Line:
    use, tagger, tags, row = tagged
    sense, subsense = tagged.sense, tagged.subsense
    start, end = stretch.locate(*_span(stretch, use))
    return {
        "lemma": str(tagger.lemma),
        "text": use.text,
        "start": use.start,
        "end": use.end,
        "sense": sense.id,
        "name": sense.name,
        "confidence": float(tags.confidence[row]),
        "new": bool(tags.new[row]),
        "senses": graded(tagger.senses, tags.weights[row]),
        "id": use.id,
        "source": use.document.name,
        "position": use.position,
        "line": use.line,
        "subsense": subsense.id if subsense else None,
        "subsense_name": subsense.name if subsense else None,
        "entry": sense.entry,
        "source_start": stretch.position + start,
        "source_end": stretch.position + end,
        "year": use.document.year,
        "metadata": use.document.metadata,
    }
