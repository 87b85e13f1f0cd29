"""Inventories in one file, which tags text with no database."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from msgspec import Struct

from wsigraph.core.hypergraph import SKETCH
from wsigraph.core.instance import Lemma
from wsigraph.core.inventory import NONE, Sense
from wsigraph.senses import format1, packing
from wsigraph.senses.neighbours import Exemplars
from wsigraph.senses.packing import Array, Reader
from wsigraph.senses.tagger import Tagger


class SavedInventory(Struct, frozen=True):
    """A tagger as it is stored."""

    lemma: Lemma
    variants: tuple[str, ...]
    language: str
    senses: tuple[Sense, ...]
    space: str | None
    state: bytes
    points: Array
    memberships: Array
    sublabels: Array
    sketches: tuple[bytes, Array] | None = None


class _Format1(Struct, frozen=True):
    lemma: Lemma
    variants: tuple[str, ...]
    language: str
    senses: tuple[format1.OldSense, ...]
    kind: str | None
    embedder: bytes
    exemplars: Array
    memberships: Array


def save_inventories(taggers: Iterable[Tagger], path: Path) -> None:
    """Write taggers to a file."""
    packing.write(path, "inventory", map(_packed, taggers))


def load_inventories(path: Path) -> list[Tagger]:
    """The taggers of a file, in any format."""
    readers = {1: Reader(_Format1, _upgraded), 2: Reader(SavedInventory, _unpacked)}
    return list(packing.read(path, "inventory", readers))


def _packed(tagger: Tagger) -> SavedInventory:
    exemplars, sketches = tagger.exemplars, tagger.sketches
    return SavedInventory(
        tagger.lemma,
        tagger.variants,
        exemplars.language,
        tagger.senses,
        exemplars.space,
        exemplars.state,
        Array.of(exemplars.points, "<i2"),
        Array.of(tagger.memberships, "<f8"),
        Array.of(tagger.sublabels, "<i4"),
        (sketches.state, Array.of(sketches.points, "<i2")) if sketches else None,
    )


def _unpacked(saved: SavedInventory) -> Tagger:
    points = saved.points.numpy().astype(np.float32)
    sketches = None
    if saved.sketches:
        state, packed = saved.sketches
        own_points = packed.numpy().astype(np.float32).reshape(len(points), -1)
        sketches = Exemplars(saved.language, SKETCH, state, own_points)
    return Tagger(
        saved.lemma,
        saved.variants,
        saved.senses,
        Exemplars(saved.language, saved.space, saved.state, points),
        saved.memberships.numpy().reshape(len(points), len(saved.senses)),
        saved.sublabels.numpy().reshape(len(points)),
        sketches,
    )


def _upgraded(old: _Format1) -> Tagger:
    senses = tuple(sense.upgraded() for sense in old.senses)
    space = old.kind and format1.space_of(old.kind)
    sublabels = Array.of(np.full(old.exemplars.shape[0], NONE), "<i4")
    head = old.lemma, old.variants, old.language, senses, space, old.embedder
    return _unpacked(SavedInventory(*head, old.exemplars, old.memberships, sublabels))
