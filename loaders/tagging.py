"""Tagging a stream of text in bounded memory."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypedDict

from wsigraph.entry import graded
from wsigraph.errors import UsageError
from wsigraph.instance import Instance, Lemma
from wsigraph.loaders.corpus import Source
from wsigraph.loaders.options import ReadOptions
from wsigraph.loaders.stream import find_uses
from wsigraph.progress import track
from wsigraph.senses.tagger import Tagger, embed

# Batches grow: the first lines come at once, and later ones sort into evenly long groups.
FIRST_BATCH = 64
LARGEST_BATCH = 4096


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


def tag(taggers: Sequence[Tagger], source: Source, options: ReadOptions) -> Iterator[Line]:
    """A line for each use of the taggers' lemmas, in the order of the text."""
    by_lemma = {tagger.lemma: tagger for tagger in taggers}
    if len(languages := {tagger.language for tagger in taggers}) > 1:
        listed = ", ".join(sorted(languages))
        raise UsageError(f"These lemmas are in several languages ({listed}); choose with --lemma.")
    variants = {tagger.lemma: tagger.variants for tagger in taggers}
    uses = iter(find_uses(source, list(by_lemma), options, languages.pop(), variants))
    size = FIRST_BATCH
    with track(None, "Tagging", unit=" uses") as bar:
        while batch := list(islice(uses, size)):
            yield from _tag_batch(by_lemma, batch)
            bar.update(len(batch))
            size = min(4 * size, LARGEST_BATCH)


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
        }
