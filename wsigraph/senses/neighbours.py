"""The stored instances that are nearest to a use."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
import numpy as np

from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import ENCODER, SKETCH, unit_rows
from wsigraph.core.instance import Instance, Target
from wsigraph.core.inventory import NONE
from wsigraph.models import spaces
from wsigraph.text.words import content_words

NEIGHBOURS = 15
NEAREST = 3  # exemplars, by which a use's loneliness is measured
WEAKEST = 0.1  # of a use's greatest weight; a smaller one is dropped
WORD_BUCKETS = 1024
BLOCK = 256
# Points are whole numbers of this length, so float32 adds their products exactly, in any order.
# That is why a label cannot depend on its batch or on the BLAS library.
LENGTH = 2048


class Neighbours(NamedTuple):
    """For each use, the rows of its nearest exemplars in order, and one minus their cosines."""

    rows: np.ndarray
    gaps: np.ndarray

    @property
    def votes(self) -> np.ndarray:
        """1 / distance^4 (Shepard's interpolation), so that a stored use gets its own back."""
        return 1 / np.maximum(self.gaps, 1e-6) ** 2

    @property
    def loneliness(self) -> np.ndarray:
        """Each use's mean gap to the few nearest exemplars, and 0 if it is one of them."""
        return self.gaps[:, :NEAREST].mean(axis=1) * (self.gaps[:, 0] > 0)

    def graded(self, memberships: np.ndarray) -> np.ndarray:
        """Each use's memberships, by the vote of the exemplars that have these."""
        weights = (memberships[self.rows] * self.votes[:, :, None]).sum(axis=1)
        weights[weights < WEAKEST * weights.max(axis=1, keepdims=True, initial=0)] = 0
        totals = weights.sum(axis=1, keepdims=True)
        return weights / np.where(totals > 0, totals, 1)

    def elected(self, labels: np.ndarray, voters: np.ndarray | bool = True) -> np.ndarray:
        """For each use, its nearest exemplar with the label that gets most of the `voters`' votes.

        A use without a voter gets NONE.
        """
        own, votes = labels[self.rows], self.votes * voters
        agree = own[:, :, None] == own[:, None, :]
        support = (agree * votes[:, None, :]).sum(axis=2) * voters
        winners = self.rows[np.arange(len(own)), support.argmax(axis=1)]
        return np.where(support.any(axis=1), winners, NONE)


@dataclass(frozen=True)
class Exemplars:
    """Stored instances as points.

    `space` is that of their vectors, if they have any, and `state` what its embedder needs.
    """

    language: str
    space: str | None
    state: bytes
    points: np.ndarray

    @classmethod
    def of(cls, entry: Entry, space: str | None = None) -> "Exemplars":
        """An entry's instances, by default in its best space."""
        space, language = space or entry.hypergraph.best_space, entry.settings.language
        embedding = entry.hypergraph.embeddings.get(space or "")
        vectors, state = (embedding.vectors, embedding.state) if embedding else (None, b"")
        return cls(language, space, state, _points(entry.instances, vectors, space, language))

    def points_of(self, uses: Sequence[Instance], vectors: np.ndarray | None) -> np.ndarray:
        """The points of uses that have these vectors in the exemplars' space."""
        return _points(uses, vectors, self.space, self.language)

    def near(self, uses: Sequence[Instance], vectors: np.ndarray | None) -> Neighbours:
        """The neighbours of such uses."""
        return self.nearest(self.points_of(uses, vectors))

    @cached_property
    def usual_loneliness(self) -> np.ndarray:
        """That of the exemplars among the others, in rising order. Copies of one count for none."""
        _, gaps = self.nearest(self.points[:: 1 + len(self.points) // 1000])
        others = np.sort(np.where(gaps > 0, gaps, np.inf), axis=1)[:, :NEAREST].mean(axis=1)
        return np.sort(others[np.isfinite(others)])

    def nearest(self, points: np.ndarray) -> Neighbours:
        """The neighbours of points."""
        count = min(NEIGHBOURS, len(self.points))
        nearest = np.empty((len(points), count), int)
        gaps = np.empty((len(points), count))
        for start in range(0, len(points), BLOCK):
            rows = slice(start, start + BLOCK)
            block = points[rows]
            squares = _squares(block)[:, None] + self._squares - 2.0 * (block @ self.points.T)
            near = np.argpartition(squares, count - 1, axis=1)[:, :count]
            squares = np.take_along_axis(squares, near, axis=1)
            order = np.lexsort([near, squares])
            nearest[rows] = np.take_along_axis(near, order, axis=1)
            gaps[rows] = np.take_along_axis(squares, order, axis=1) / (2 * LENGTH**2)
        return Neighbours(nearest, gaps)

    @cached_property
    def _squares(self) -> np.ndarray:
        return _squares(self.points)


def embed(exemplars: Sequence[Exemplars], targets: Sequence[Target]) -> list[np.ndarray | None]:
    """Each target's vectors beside its exemplars. Those of one space share the work on a text."""
    vectors: dict[int, np.ndarray] = {}
    for space in {each.space for each in exemplars if each.space}:
        places = [place for place, each in enumerate(exemplars) if each.space == space]
        states = [exemplars[place].state for place in places]
        found = spaces.embedder(space).embed([targets[place] for place in places], states)
        vectors.update(zip(places, found, strict=True))
    return [vectors.get(place) for place in range(len(exemplars))]


def _points(
    uses: Sequence[Instance], vectors: np.ndarray | None, space: str | None, language: str
) -> np.ndarray:
    """The encoder's vectors suffice. Weaker ones are joined to a hashed bag of context words."""
    parts = [] if vectors is None else [vectors.astype(np.float16).astype(np.float32)]
    if space not in (ENCODER, SKETCH):
        parts.append(_bags(uses, language))
    joined = np.hstack([unit_rows(part) for part in parts])
    return (unit_rows(joined) * LENGTH).round()


def _bags(uses: Sequence[Instance], language: str) -> np.ndarray:
    bags = np.zeros((len(uses), WORD_BUCKETS), np.float32)
    for bag, use in zip(bags, uses, strict=True):
        # A file's own lemmas are left out, because the text to be tagged may have none.
        for word in content_words(msgspec.structs.replace(use, tokens=()), language) or [""]:
            bag[zlib.crc32(word.encode()) % WORD_BUCKETS] = 1
    return bags


def _squares(points: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", points, points).astype(np.float64)
