"""Labelling new uses by the stored ones that are nearest to them."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np

from wsigraph.core.entry import Entry, Inventory, Sense
from wsigraph.core.hypergraph import ENCODER, unit_rows
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.models import spaces
from wsigraph.text.words import content_words

NEIGHBOURS = 15
NEW_SHARE = 0.02  # a use lonelier than all but this share of the stored ones may be a new sense
USUAL_SHARE = 0.1  # below this share, confidence falls
WEAKEST = 0.1
WORD_BUCKETS = 1024
BLOCK = 256
# Vectors are whole numbers of this length, so float32 adds their products exactly, in any order.
# That is why a label cannot depend on its batch or on the BLAS library.
LENGTH = 2048


@dataclass(frozen=True)
class Tagger:
    """A frozen inventory: the senses, and each stored instance's vector and memberships.

    `space` is that of the vectors, if there are any, and `state` what its embedder needs.
    """

    lemma: Lemma
    variants: tuple[str, ...]
    language: str
    senses: tuple[Sense, ...]
    space: str | None
    state: bytes
    exemplars: np.ndarray
    memberships: np.ndarray

    @classmethod
    def of(cls, entry: Entry, inventory: Inventory | None = None) -> "Tagger":
        inventory = inventory or entry.inventory
        space, language = entry.hypergraph.best_space, entry.settings.language
        embedding = entry.hypergraph.embeddings.get(space or "")
        vectors, state = (embedding.vectors, embedding.state) if embedding else (None, b"")
        senses = tuple(inventory.senses)
        exemplars = _features(entry.instances, vectors, space, language)
        return cls(
            entry.lemma,
            entry.variants,
            language,
            senses,
            space,
            state,
            exemplars,
            inventory.memberships,
        )

    def label(
        self, uses: Sequence[Instance], vectors: np.ndarray | None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Graded senses, a confidence and the flag "possibly new" for each use.

        The nearest stored instances vote with weight 1 / distance^4 (Shepard's interpolation), so
        a stored use gets its own senses back, and every edit is followed.
        """
        nearest, gaps = self._nearest(_features(uses, vectors, self.space, self.language))
        votes = 1 / np.maximum(gaps, 1e-6) ** 2
        weights = (self.memberships[nearest] * votes[:, :, None]).sum(axis=1)
        weights[weights < WEAKEST * weights.max(axis=1, keepdims=True, initial=0)] = 0
        weights /= weights.sum(axis=1, keepdims=True)
        lonelier = len(self._gaps) - np.searchsorted(self._gaps, gaps[:, 0])
        usual = np.minimum(1, (lonelier + 1) / (len(self._gaps) + 1) / USUAL_SHARE)
        confidence = weights.max(axis=1, initial=0) * usual
        return weights.round(4), confidence.round(4), lonelier < NEW_SHARE * len(self._gaps)

    def _nearest(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each vector's nearest exemplars, in order, and one minus its cosine with them."""
        count = min(NEIGHBOURS, len(self.exemplars))
        nearest = np.empty((len(vectors), count), int)
        gaps = np.empty((len(vectors), count))
        for start in range(0, len(vectors), BLOCK):
            rows = slice(start, start + BLOCK)
            block = vectors[rows]
            squares = _squares(block)[:, None] + self._squares - 2.0 * (block @ self.exemplars.T)
            near = np.argpartition(squares, count - 1, axis=1)[:, :count]
            squares = np.take_along_axis(squares, near, axis=1)
            order = np.lexsort([near, squares])
            nearest[rows] = np.take_along_axis(near, order, axis=1)
            gaps[rows] = np.take_along_axis(squares, order, axis=1) / (2 * LENGTH**2)
        return nearest, gaps

    @cached_property
    def _squares(self) -> np.ndarray:
        return _squares(self.exemplars)

    @cached_property
    def _gaps(self) -> np.ndarray:
        """How far stored instances lie from their nearest different neighbour, in rising order."""
        _, gaps = self._nearest(self.exemplars[:: 1 + len(self.exemplars) // 1000])
        gaps = np.where(gaps > 0, gaps, np.inf).min(axis=1)
        return np.sort(gaps[np.isfinite(gaps)])


def embed(taggers: Sequence[Tagger], uses: Sequence[Sequence[Instance]]) -> list[np.ndarray | None]:
    """The vectors of each tagger's uses. Taggers of one space share the work on a sentence."""
    vectors: dict[int, np.ndarray] = {}
    for space in {tagger.space for tagger in taggers if tagger.space}:
        places = [place for place, tagger in enumerate(taggers) if tagger.space == space]
        targets = [Target(taggers[at].lemma, uses[at], len(uses[at])) for at in places]
        found = spaces.embedder(space).embed(targets, [taggers[at].state for at in places])
        vectors.update(zip(places, found, strict=True))
    return [vectors.get(place) for place in range(len(taggers))]


def _features(
    uses: Sequence[Instance], vectors: np.ndarray | None, space: str | None, language: str
) -> np.ndarray:
    """The encoder's vectors suffice. Weaker ones are joined to a hashed bag of context words."""
    parts = [] if vectors is None else [vectors.astype(np.float16).astype(np.float32)]
    if space != ENCODER:
        parts.append(_bags(uses, language))
    return (unit_rows(np.hstack([*map(unit_rows, parts)])) * LENGTH).round()


def _bags(uses: Sequence[Instance], language: str) -> np.ndarray:
    bags = np.zeros((len(uses), WORD_BUCKETS), np.float32)
    for bag, use in zip(bags, uses, strict=True):
        # A file's own lemmas are left out, because the text to be tagged may have none.
        for word in content_words(msgspec.structs.replace(use, tokens=()), language) or [""]:
            bag[zlib.crc32(word.encode()) % WORD_BUCKETS] = 1
    return bags


def _squares(vectors: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", vectors, vectors).astype(np.float64)
