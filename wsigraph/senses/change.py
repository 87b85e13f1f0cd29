"""Comparing a lemma's senses before a year and from it on."""

import math
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from wsigraph.core.errors import UsageError

MIN_SIDE = 5  # instances before and after; with fewer, a change score is noise
SIGNIFICANCE = 0.05


class Comparison(Struct, frozen=True):
    """`split` is the year that begins "after", by default the middle one.

    A sense is absent from a side with at most `absent` instances, and present with `present`.
    """

    split: int | None = None
    absent: int = 1
    present: int = 5


class Change(NamedTuple):
    """Each sense's instances on either side and its status, and the lemma's change score."""

    before: np.ndarray
    after: np.ndarray
    status: np.ndarray
    score: float


def split_year(years: np.ndarray, chosen: int | None) -> int:
    """The chosen year, or the middle of the span that holds the central 90% of the dates."""
    if chosen is None:
        first, last = np.quantile(years, [0.05, 0.95], method="nearest")
        first, last = (first, last) if first < last else (years.min(), years.max())
        return int(first + last + 1) // 2
    if not years.min() < chosen <= years.max():
        raise UsageError(
            f"The instances date from {years.min()} to {years.max()}, all on one side of {chosen}; "
            "split at a year in between."
        )
    return chosen


def compare(years: np.ndarray, memberships: np.ndarray, comparison: Comparison) -> Change:
    """Which senses were gained or lost, and the Jensen-Shannon distance of the mean memberships.

    A sense is gained if it has at most `absent` instances before and at least `present` after,
    as in SemEval-2020 Task 1, and so few would seldom come by chance (Fisher's exact test).
    """
    split, absent, present = comparison.split, comparison.absent, comparison.present
    if not 0 <= absent < present:
        raise UsageError(f"absent is {absent} and present {present}; give 0 <= absent < present.")
    sides = memberships[years < split], memberships[years >= split]
    before, after = (np.bincount(side.argmax(axis=1), minlength=side.shape[1]) for side in sides)

    def missing(here: np.ndarray, there: np.ndarray) -> np.ndarray:
        if (found := (here <= absent) & (there >= present)).any():
            from scipy.stats import hypergeom

            chance = hypergeom.cdf(here, here.sum() + there.sum(), here + there, here.sum())
            found &= chance < SIGNIFICANCE
        return found

    cases = [missing(before, after), missing(after, before), np.minimum(before, after) > absent]
    status = np.select(cases, ["gained", "lost", "kept"], "unclear")
    return Change(before, after, status, _distance(*sides))


def _distance(before: np.ndarray, after: np.ndarray) -> float:
    if min(len(before), len(after)) < MIN_SIDE:
        return math.nan
    from scipy.special import rel_entr

    means = np.array([before.mean(axis=0), after.mean(axis=0)])
    divergence = rel_entr(means, means.mean(axis=0)).sum() / 2 / math.log(2)
    return math.sqrt(np.clip(divergence, 0, 1))
