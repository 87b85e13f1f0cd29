"""The parts of a corpus that a sample must cover, and how many uses it takes from each.

Part of the sample is shared equally among the strata, as the least that each gets. The rest follows
their sizes. So an even corpus is sampled evenly, and a thin period is not lost in a thick one.
"""

from typing import NamedTuple

import numpy as np

from wsigraph.core import periods
from wsigraph.core.counts import YEAR
from wsigraph.core.errors import UsageError
from wsigraph.core.inventory import NONE
from wsigraph.loaders.index.layout import Layout
from wsigraph.senses.sides import Sides

SHARED = 0.5  # of the sample
SHARED_BY_SIDES = 0.9  # when the sample is meant for comparing two of them
STRATUM = 20  # uses of the sample that there must be for each period, or fewer periods are made


class Strata(NamedTuple):
    """`labels` has each occurrence's stratum, and `quotas` how many to take from each."""

    labels: np.ndarray
    quotas: np.ndarray

    def order(self, seed: int) -> np.ndarray:
        """The occurrences in a random order in which every beginning follows the quotas."""
        # Unlike a shuffle, random ranks keep most of a sample when text is appended.
        shuffled = np.argsort(np.random.default_rng(seed).random(len(self.labels)))
        if len(self.quotas) == 1:
            return shuffled
        grouped = shuffled[np.argsort(self.labels[shuffled], kind="stable")]
        labels = self.labels[grouped]
        ranks = np.arange(len(labels)) - np.searchsorted(labels, labels)
        return grouped[np.argsort(ranks / self.quotas[labels], kind="stable")]

    def weights(self, seen: list[int]) -> np.ndarray:
        """How many occurrences of each stratum there are for each one that was drawn."""
        sizes = np.bincount(self.labels)
        return sizes / np.maximum(np.bincount(self.labels[seen], minlength=len(sizes)), 1)


def stratify(
    layout: Layout,
    documents: np.ndarray,
    size: int,
    by: str | None,
    between: tuple[str, str] | None,
) -> Strata:
    """Strata for occurrences in these documents: the periods of each group that `by` makes."""
    codes = _groups(layout, by or YEAR, between)[documents]
    if len(documents) <= size:
        return Strata(np.zeros(len(documents), np.int16), np.array([size]))
    present, groups = np.unique(codes, return_inverse=True)
    if len(present) > size:
        raise UsageError(f"{by} has {len(present)} values; give a `sample=` of at least so many.")
    most = min(periods.MOST_PERIODS, size // STRATUM // len(present))
    cells = groups * (periods.MOST_PERIODS + 1) + _periods(layout, documents, most)
    _, firsts, labels = np.unique(cells, return_index=True, return_inverse=True)

    owners = groups[firsts]
    claims = 1 / np.bincount(owners)[owners]
    if between and (present != NONE).any():
        claims *= present[owners] != NONE
    floors = size * (SHARED_BY_SIDES if between else SHARED) * claims / claims.sum()
    return Strata(labels.astype(np.int16), _quotas(np.bincount(labels), floors, size))


def _groups(layout: Layout, by: str, between: tuple[str, str] | None) -> np.ndarray:
    if by == YEAR and not between:
        return np.zeros(len(layout.words), int)
    values, codes = layout.field(by)
    return Sides(by, between).of([*values, None])[codes] if between else codes


def _periods(layout: Layout, documents: np.ndarray, most: int) -> np.ndarray:
    """The number of each occurrence's period, from 1; or 0 without a date."""
    if YEAR not in layout.fields or most < 2:
        return np.zeros(len(documents), int)
    values, codes = layout.fields[YEAR]
    years, codes = np.array(values), codes[documents]
    attested = years[np.unique(codes[codes != NONE])]
    width = periods.narrowest(attested, most)
    numbers = np.searchsorted(np.unique(attested // width), years // width) + 1
    return np.append(numbers, 0)[codes]


def _quotas(sizes: np.ndarray, floors: np.ndarray, size: int) -> np.ndarray:
    """Each stratum's floor or its part at a common rate, whichever is more, adding up to `size`."""
    from scipy.optimize import brentq

    def quotas(rate: float) -> np.ndarray:
        return np.minimum(sizes, np.maximum(floors, rate * sizes))

    return quotas(brentq(lambda rate: quotas(rate).sum() - size, 0, 1))
