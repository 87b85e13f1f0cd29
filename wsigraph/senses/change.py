"""Comparing a lemma's senses on two sides: before a year and from it on, or in two genres."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from wsigraph.core.counts import YEAR
from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Value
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


def statuses(counts: np.ndarray, least: np.ndarray, comparison: Comparison) -> np.ndarray:
    """Which senses were gained or lost, given their instances on each side: sides by senses.

    A sense is gained if it has at most `absent` uses before and at least `present` after,
    as in SemEval-2020 Task 1, and so few would seldom come by chance (Fisher's exact test).
    `least` has the uses that are known from the corpus itself.
    """
    known = np.maximum(counts, least)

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
    """What a change score needs of a lemma: a row for each instance."""

    memberships: np.ndarray
    weights: np.ndarray


def score(profile: Profile, sides: np.ndarray) -> float:
    """The Jensen-Shannon distance between the mean memberships on the two sides."""
    from scipy.special import rel_entr

    masks = [sides == 0, sides == 1]
    if min(map(np.count_nonzero, masks)) < MIN_SIDE:
        return math.nan
    means = np.array([np.average(profile.memberships, 0, profile.weights * each) for each in masks])
    divergence = rel_entr(means, means.mean(axis=0)).sum() / 2 / math.log(2)
    return math.sqrt(np.clip(divergence, 0, 1))
