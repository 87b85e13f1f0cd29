"""Tagging a stream of text in bounded memory."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from queue import Queue
from threading import Event, Thread
from typing import NamedTuple, TypedDict, TypeVar

from msgspec import Struct

from wsigraph.core import workers
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.core.inventory import NONE, graded, subsenses_of
from wsigraph.core.progress import Listener, reporting, track
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source
from wsigraph.loaders.stream import find_uses
from wsigraph.senses.neighbours import embed
from wsigraph.senses.saved import load_inventories
from wsigraph.senses.tagger import Tagger, Tags

LARGEST_BATCH = 4096  # enough to sort into evenly long groups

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


class TagRequest(Struct, frozen=True):
    """A text, how to read it, and the Dask scheduler to encode it on, if any."""

    source: Source
    reading: ReadOptions = ReadOptions()
    scheduler: str | None = None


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
    variants, languages, tagger = inventories
    if len(languages) > 1:
        listed = ", ".join(sorted(languages))
        raise UsageError(f"These lemmas are in several languages ({listed}); name those of one.")
    uses = find_uses(request.source, list(variants), request.reading, min(languages), variants)
    with reporting(progress):
        bar = track(None, "Tagging", unit=" uses")
    with workers.on(request.scheduler), bar:
        for batch in _as_they_come(uses):
            with reporting(progress):
                lines = _tag_batch({lemma: tagger(lemma) for lemma, _ in batch}, batch)
            yield from lines
            bar.update(len(batch))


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


def _tag_batch(taggers: dict[Lemma, Tagger], batch: list[tuple[Lemma, Instance]]) -> list[Line]:
    groups: dict[Lemma, list[Instance]] = {}
    for lemma, use in batch:
        groups.setdefault(lemma, []).append(use)
    targets = [Target(lemma, uses, len(uses)) for lemma, uses in groups.items()]
    vectors = embed([taggers[lemma].exemplars for lemma in groups], targets)
    lines = {
        lemma: _lines(taggers[lemma], uses, taggers[lemma].tag(uses, own_vectors))
        for (lemma, uses, _), own_vectors in zip(targets, vectors, strict=True)
    }
    return [next(lines[lemma]) for lemma, _ in batch]


def _lines(tagger: Tagger, uses: Sequence[Instance], tags: Tags) -> Iterator[Line]:
    senses, subsenses = tagger.senses, subsenses_of(tagger.senses)
    for use, weights, sublabel, confidence, is_new in zip(uses, *tags, strict=True):
        best = senses[weights.argmax()]
        subsense = None if sublabel == NONE else subsenses[sublabel]
        yield {
            "lemma": str(tagger.lemma),
            "text": use.text,
            "start": use.start,
            "end": use.end,
            "sense": best.id,
            "name": best.name,
            "confidence": float(confidence),
            "new": bool(is_new),
            "senses": graded(senses, weights),
            "id": use.id,
            "source": use.document.name,
            "position": use.position,
            "line": use.line,
            "subsense": subsense.id if subsense else None,
            "subsense_name": subsense.name if subsense else None,
            "entry": best.entry,
        }
