"""Merging Schype's many small clusters. Clusters are the 0/1 rows of a matrix, and may overlap."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse


def merge(sets: Sequence[np.ndarray], incidence: sparse.csr_array, count: int) -> np.ndarray:
    """At most `count` clusters, the largest ones, as a 0/1 matrix of vertices by clusters."""
    if not sets:
        return np.zeros((incidence.shape[0], 1))
    starts = np.cumsum([0, *map(len, sets)])
    shape = len(sets), incidence.shape[0]
    clusters = sparse.csr_array((np.ones(starts[-1]), np.concatenate(sets), starts), shape)
    clusters = unite_closest(unite_cohesive(clusters, incidence), incidence, count)
    return clusters[np.argsort(-clusters.sum(axis=1), kind="stable")[:count]].toarray().T


def cohesion(clusters: sparse.csr_array, incidence: sparse.csr_array) -> np.ndarray:
    """The hyperedges that ordered pairs of a cluster's vertices share, over its size."""
    shared = clusters @ incidence
    return (shared.power(2) - shared).sum(axis=1) / clusters.sum(axis=1)


def links(clusters: sparse.csr_array, incidence: sparse.csr_array) -> np.ndarray:
    """1 - separation: the mean hyperedges that vertices of two different clusters share."""
    means = sparse.diags_array(1 / clusters.sum(axis=1)) @ clusters @ incidence
    found = (means @ means.T).toarray()
    np.fill_diagonal(found, 0)
    return found


def unite_cohesive(clusters: sparse.csr_array, incidence: sparse.csr_array) -> sparse.csr_array:
    """Unite clusters of above-average cohesion that are each other's closest (Qian et al. 2014)."""
    while True:
        link, cohesions = links(clusters, incidence), cohesion(clusters, incidence)
        own, partner = np.arange(len(link)), link.argmax(axis=1)
        ready = (cohesions > cohesions.mean()) & (link[own, partner] > 0)
        paired = ready & ready[partner] & (partner[partner] == own)
        if not paired.any():
            return clusters
        clusters = _united(clusters, np.where(paired, np.minimum(own, partner), own))


def unite_closest(
    clusters: sparse.csr_array, incidence: sparse.csr_array, count: int
) -> sparse.csr_array:
    """Average linkage, weighted by size, until `count` clusters are left or no two are linked."""
    link, sizes = links(clusters, incidence), clusters.sum(axis=1)
    groups, partner = np.arange(len(link)), link.argmax(axis=1)
    for _ in range(len(link) - count):
        strongest = link[np.arange(len(link)), partner]
        if not strongest.any():
            break
        pair = [kept, gone] = [strongest.argmax(), partner[strongest.argmax()]]
        link[kept] = link[:, kept] = np.average(link[pair], axis=0, weights=sizes[pair])
        link[gone] = link[:, gone] = link[kept, kept] = 0
        sizes[kept] += sizes[gone]
        groups[groups == gone] = kept
        stale = np.isin(partner, pair) & (strongest > 0)
        partner[stale] = link[stale].argmax(axis=1)
    return _united(clusters, groups)


def _united(clusters: sparse.csr_array, groups: np.ndarray) -> sparse.csr_array:
    rows = np.unique(groups, return_inverse=True)[1]
    return (sparse.csr_array((np.ones(len(rows)), (rows, np.arange(len(rows))))) @ clusters).sign()
