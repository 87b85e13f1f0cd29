"""Tagging a stream of text in bounded memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from queue import Queue
from threading import Event, Thread
from typing import Any, NamedTuple, TypedDict, TypeVar

import pandas as pd

from wsigraph.core import workers
from wsigraph.core.entry import graded
from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.progress import track
from wsigraph.loaders.corpus import Source
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.stream import find_uses
from wsigraph.senses.tagger import Tagger, embed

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


class Inventories(NamedTuple):
    """The lemmas to tag with their other spellings, and how to get the tagger of each."""

    variants: Mapping[Lemma, Sequence[str]]
    languages: set[str]
    tagger: Callable[[Lemma], Tagger]

    @classmethod
    def of(cls, taggers: Sequence[Tagger]) -> "Inventories":
        variants = {tagger.lemma: tagger.variants for tagger in taggers}
        by_lemma = {tagger.lemma: tagger for tagger in taggers}
        return cls(variants, {tagger.language for tagger in taggers}, by_lemma.__getitem__)


def tag(
    inventories: Inventories, source: Source, scheduler: str | None = None, **reading: Any
) -> Iterator[Line]:
    """A line for each use of the lemmas, in the order of the text."""
    variants, languages, tagger = inventories
    if len(languages) > 1:
        listed = ", ".join(sorted(languages))
        raise UsageError(f"These lemmas are in several languages ({listed}); choose with --lemma.")
    uses = find_uses(source, list(variants), ReadOptions(**reading), min(languages), variants)
    with workers.on(scheduler), track(None, "Tagging", unit=" uses") as bar:
        for batch in _as_they_come(uses):
            yield from _tag_batch({lemma: tagger(lemma) for lemma, _ in batch}, batch)
            bar.update(len(batch))


def table(lines: Iterable[Line]) -> pd.DataFrame:
    return pd.DataFrame(lines, columns=[*Line.__annotations__])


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


def _tag_batch(taggers: dict[Lemma, Tagger], batch: list[tuple[Lemma, Instance]]) -> Iterator[Line]:
    groups: dict[Lemma, list[Instance]] = {}
    for lemma, use in batch:
        groups.setdefault(lemma, []).append(use)
    vectors = embed([taggers[lemma] for lemma in groups], list(groups.values()))
    labels = {
        lemma: zip(*taggers[lemma].label(groups[lemma], rows), strict=True)
        for lemma, rows in zip(groups, vectors, strict=True)
    }
    for lemma, use in batch:
        weights, confidence, is_new = next(labels[lemma])
        senses = taggers[lemma].senses
        best = senses[weights.argmax()]
        yield {
            "lemma": str(lemma),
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
        }
