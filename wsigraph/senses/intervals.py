"""95% intervals that allow for documents: the uses in one text tend to share a sense.

A figure's variance is that of a smaller, *effective* number of independent uses.
"""

import numpy as np
import pandas as pd
from scipy.special import gammaincinv

from wsigraph.core.counts import Tally

Z = 1.959964  # 95% of the normal distribution
TAIL = 0.025

Interval = tuple[np.ndarray, np.ndarray]


def correlations(hits: np.ndarray, groups: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """For each column of `hits`, how alike two instances of a document are, beyond their group.

    This is the intraclass correlation of a nested analysis of variance, or 0 if there is none.
    """
    table = pd.DataFrame(hits.astype(float))
    in_document, in_group = (table.groupby(by).transform("mean") for by in (documents, groups))
    document_sizes, group_sizes = np.bincount(documents), np.bincount(groups)
    between_freedom = np.count_nonzero(document_sizes) - np.count_nonzero(group_sizes)
    within_freedom = len(hits) - np.count_nonzero(document_sizes)
    if not (between_freedom and within_freedom):
        return np.zeros(hits.shape[1])
    between = ((in_document - in_group) ** 2).sum().to_numpy() / between_freedom
    within = ((table - in_document) ** 2).sum().to_numpy() / within_freedom
    size = (len(hits) - (document_sizes[documents] / group_sizes[groups]).sum()) / between_freedom
    return ((between - within) / np.maximum(between + (size - 1) * within, 1e-12)).clip(0, 1)


def effective_sizes(
    weights: np.ndarray, own_squares: np.ndarray, document_squares: np.ndarray, rho: np.ndarray
) -> np.ndarray:
    """Groups by senses, given each group's sum of weights and of squares, and each sense's rho.

    Weights are squared one by one for `own_squares`, and by document for `document_squares`.
    """
    spread = np.outer(own_squares, 1 - rho) + np.outer(document_squares, rho)
    return weights[:, None] ** 2 / spread


def wilson(share: np.ndarray, size: np.ndarray) -> Interval:
    """The interval of a share of so many independent uses."""
    centre = (share + Z**2 / (2 * size)) / (1 + Z**2 / size)
    margin = Z * np.sqrt(share * (1 - share) / size + Z**2 / (4 * size**2)) / (1 + Z**2 / size)
    return (centre - margin).clip(0, share), (centre + margin).clip(share, 1)


def count_factors(tally: Tally) -> tuple[float, float]:
    """The ends of the interval of a lemma's count, as multiples of it.

    It is Poisson's, widened by as much as the documents' rates differ more than by chance.
    """
    rate = tally.uses / tally.words
    scatter = tally.uses_squared - 2 * rate * tally.words_by_uses + rate**2 * tally.words_squared
    variance = scatter * tally.documents / max(tally.documents - 1, 1)
    uses = tally.uses / max(1, variance / tally.uses)
    return gammaincinv(uses, TAIL) / uses, gammaincinv(uses + 1, 1 - TAIL) / uses


def product(share: np.ndarray, shares: Interval, factors: Interval) -> Interval:
    """The interval of a share of a count, relative to the count. Errors add in the logarithm."""
    with np.errstate(divide="ignore", invalid="ignore"):
        down, up = (np.hypot(np.log(shares[end] / share), np.log(factors[end])) for end in (0, 1))
        low, high = share * np.exp(-down), share * np.exp(up)
    return np.where(share > 0, low, 0), np.where(share > 0, high, shares[1])
