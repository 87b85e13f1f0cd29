"""Comparing a lemma's senses on two sides: before a year and from it on, or in two genres."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy import sparse

from wsigraph.core.counts import YEAR
from wsigraph.core.entry import Entry
from wsigraph.core.errors import UsageError
from wsigraph.core.hypergraph import ENCODER, Embedding, unit_rows
from wsigraph.core.instance import Value
from wsigraph.core.inventory import NONE, Inventory
from wsigraph.models.encoder.embedder import trained_width
from wsigraph.senses.attesting import sure_instances
from wsigraph.senses.sides import Sides, choose_sides

MIN_SIDE = 5  # instances before and after; with fewer, a change score is noise
SIGNIFICANCE = 0.05


class Comparison(Struct, frozen=True):
    """`split` is the year that begins "after", by default the middle one.

    In its place, `between` has two spans of years, or two values of the field `by`.
    A sense is absent from a side with at most `absent` instances, and present with `present`.
    """

    split: int | None = None
    absent: int = 1
    present: int = 5
    by: str = YEAR
    between: tuple[Value, Value] | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.absent < self.present:
            raise UsageError(
                f"absent is {self.absent} and present {self.present}; give 0 <= absent < present."
            )

    def sides(self, sizes: Counter[Value]) -> Sides:
        """The sides that are meant, among years or values of these sizes."""
        return choose_sides(self.by, self.split, self.between, sizes)


def by_side(inventory: Inventory, on_side: np.ndarray, counted: np.ndarray | bool) -> np.ndarray:
    """Sides by senses: how many of the `counted` instances each has."""
    labels = inventory.labels
    masks = [(on_side == side) & counted & (labels != NONE) for side in (0, 1)]
    return np.array([np.bincount(labels[mask], minlength=len(inventory.senses)) for mask in masks])


def sample_statuses(
    inventory: Inventory, on_side: np.ndarray, comparison: Comparison
) -> np.ndarray:
    """The `statuses` by the stored instances alone."""
    sure = by_side(inventory, on_side, sure_instances(inventory))
    return statuses(by_side(inventory, on_side, True), sure, comparison)


def statuses(counts: np.ndarray, known: np.ndarray, comparison: Comparison) -> np.ndarray:
    """Which senses were gained or lost, given their instances on each side: sides by senses.

    A sense is gained if it has at most `absent` uses before and at least `present` after,
    as in SemEval-2020 Task 1, and so few would seldom come by chance (Fisher's exact test).
    Only the `known` uses, which are not in doubt, count against its absence.
    """

    def missing(side: int) -> np.ndarray:
        here, there = counts[side], counts[1 - side]
        if (found := (known[side] <= comparison.absent) & (there >= comparison.present)).any():
            from scipy.stats import hypergeom

            chance = hypergeom.cdf(here, counts.sum(), here + there, here.sum())
            found &= chance < SIGNIFICANCE
        return found

    cases = [missing(0), missing(1), known.min(axis=0) > comparison.absent]
    return np.select(cases, ["gained", "lost", "kept"], "unclear")


class Profile(NamedTuple):
    """What a change score needs of a lemma: sums over the instances that have each value.

    `memberships` and `vectors` are weighed. There are `vectors` only from trained weights.
    """

    values: list[Value | None]
    sizes: np.ndarray
    weights: np.ndarray
    squared_weights: np.ndarray
    memberships: np.ndarray
    vectors: np.ndarray

    @classmethod
    def of(cls, entry: Entry, values: Sequence[Value | None]) -> "Profile":
        """From an entry without excluded instances, and each instance's year or value."""
        embedding = entry.hypergraph.embeddings.get(ENCODER)
        vectors = trained(embedding) if embedding else None
        return cls.summed(values, entry.stands_for, entry.inventory.memberships, vectors)

    @classmethod
    def summed(
        cls,
        values: Sequence[Value | None],
        stands_for: np.ndarray,
        memberships: np.ndarray,
        vectors: np.ndarray | None = None,
    ) -> "Profile":
        """From a row for each instance."""
        place = {value: at for at, value in enumerate(dict.fromkeys(values))}
        cells = [place[value] for value in values], np.arange(len(values))
        sums = sparse.csr_array((stands_for, cells))
        vectors = np.zeros((len(values), 0)) if vectors is None else vectors
        return cls(
            list(place),
            np.diff(sums.indptr),
            sums.sum(axis=1),
            sums.power(2).sum(axis=1),
            sums @ memberships,
            (sums @ vectors).astype(np.float32),
        )


def score(profile: Profile, sides: Sides) -> float:
    """The mean of two distances between the sides: of their senses, and of their vectors."""
    on_side = np.equal.outer([0, 1], sides.of(profile.values))
    sizes, weights, squares, memberships, vectors = (on_side @ each for each in profile[1:])
    if sizes.min() < MIN_SIDE:
        return math.nan
    by_senses = _jensen_shannon(memberships / weights[:, None])
    return (by_senses + shift(vectors, weights, squares)) / 2 if vectors.size else by_senses


def shift(sums: np.ndarray, weights: np.ndarray, squared_weights: np.ndarray) -> float:
    """How far apart two sides' mean vectors are, from their sums of weighed vectors of length 1.

    Its square is the mean cosine within a side less that across them, which noise does not raise.
    """
    pairs = np.maximum(weights**2 - squared_weights, 1e-9)
    within = (np.vecdot(sums, sums) - squared_weights) / pairs
    across = np.vecdot(*sums) / weights.prod()
    return math.sqrt(np.clip(within.mean() - across, 0, 1))


def trained(embedding: Embedding) -> np.ndarray:
    """The part of the encoder's vectors that was trained on senses, at length 1, if any."""
    width = trained_width(embedding.state) if embedding.state else 0
    return unit_rows(embedding.vectors[:, embedding.vectors.shape[1] - width :].astype(float))


def _jensen_shannon(shares: np.ndarray) -> float:
    from scipy.special import rel_entr

    divergence = rel_entr(shares, shares.mean(axis=0)).sum() / 2 / math.log(2)
    return math.sqrt(np.clip(divergence, 0, 1))
