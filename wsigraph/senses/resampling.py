"""Tying a fresh sample to the stored one, so that no decision loses its instances."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from wsigraph.core.entry import Entry
from wsigraph.core.instance import Instance

ANCHORS = 10  # instances of a claimed sense that every sample has
CORRECTED = 0.8  # least likeness of a sentence to the one that it corrects
CORRECTION_REACH = 3  # how many new sentences, the nearest in the document, may be its correction


def recognised(stored: Sequence[Instance], sample: Sequence[Instance]) -> list[Instance]:
    """The sample, in which a stored instance that has moved keeps its id.

    It moves when its file is renamed, or when rows are inserted above it.
    """
    known, sampled = {use.id for use in stored}, {use.id for use in sample}
    moved = {(use.text, use.start): use.id for use in stored if use.id not in sampled}
    return [
        use if use.id in known else replace(use, id=moved.pop((use.text, use.start), use.id))
        for use in sample
    ]


def corrected(gone: Sequence[Instance], arrived: Sequence[Instance]) -> dict[str, str]:
    """For each new instance that corrects one that is gone from its document, the old one's id."""
    by_document = defaultdict(list)
    for use in arrived:
        by_document[use.document.name].append(use)
    ids: dict[str, str] = {}
    for old in gone:
        free = [use for use in by_document[old.document.name] if use.id not in ids]
        free.sort(key=lambda use: abs(use.position + use.start - old.position - old.start))
        likeness = {use.id: _likeness(old, use) for use in free[:CORRECTION_REACH]}
        if likeness and max(likeness.values()) >= CORRECTED:
            ids[max(likeness, key=likeness.__getitem__)] = old.id
    return ids


def anchors(entry: Entry, sampled: set[str]) -> list[Instance]:
    """The stored instances that must join a new sample for every decision to hold in it.

    These are the ones that an edit named, and a few of each claimed sense that it hardly meets.
    """
    needed: set[str] = set()
    for edit in entry.history.edits:
        needed.update(edit.change.pinned, edit.change.excluded, edit.change.examples)
    claimed = defaultdict(list)
    for each in entry.ids:
        if key := entry.history.decisions.members.get(each):
            claimed[key].append(each)
    for ids in claimed.values():
        if len(sampled.intersection(ids)) < ANCHORS:
            step = 1 + (len(ids) - 1) // ANCHORS
            needed.update(ids[::step])
    needed -= sampled
    return [use for use in entry.instances if use.id in needed]


def _likeness(one: Instance, other: Instance) -> float:
    return SequenceMatcher(None, one.text, other.text, autojunk=False).ratio()
