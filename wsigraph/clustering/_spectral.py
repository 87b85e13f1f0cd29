"""Spectral clustering of a hypergraph that may be disconnected."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from wsigraph.clustering import Clustering, _cuts
from wsigraph.clustering._kmeans import kmeans
from wsigraph.core.hypergraph import Hypergraph, unit_rows
from wsigraph.core.settings import Settings

MIN_COMPONENT = 0.01  # of the vertices; every component uses up a cluster
MAX_DENSE = 300

Spectrum = Callable[[sparse.csr_array, np.ndarray, int], tuple[np.ndarray, np.ndarray]]


def leading(matrix: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest positive eigenvalues of a symmetric operator, falling, with their vectors."""
    from scipy.sparse.linalg import eigsh

    size = matrix.shape[0]
    if size <= max(MAX_DENSE, 2 * count):
        values, vectors = np.linalg.eigh(matrix @ np.eye(size))
    else:
        start = np.random.default_rng(0).random(size)
        values, vectors = eigsh(matrix, count, which="LA", v0=start, tol=1e-8)
    order = np.argsort(-values)[: min(count, np.count_nonzero(values > 1e-10))]
    return values[order], vectors[:, order]


def coordinates(
    incidence: sparse.csr_array, weights: np.ndarray, count: int, spectrum: Spectrum
) -> np.ndarray:
    """The vertices' coordinates on the leading eigenvectors; zeros for a vertex left out.

    Each component is solved alone, since Lanczos iteration can miss a repeated eigenvalue.
    """
    by_column = incidence.tocsc()
    parts = [(np.unique(by_column[:, e].indices), e) for e in _cuts.components(incidence)]
    parts.sort(key=lambda part: -len(part[0]))
    least = MIN_COMPONENT * sum(len(rows) for rows, _ in parts)
    axes = []
    for rows, edges in parts[:1] + [part for part in parts[1:count] if len(part[0]) >= least]:
        values, vectors = spectrum(incidence[rows][:, edges], weights[edges], count)
        axes += [(value, rows, vector) for value, vector in zip(values, vectors.T, strict=True)]
    axes = sorted(axes, key=lambda axis: -axis[0])[:count]
    points = np.zeros((incidence.shape[0], len(axes)))
    for column, (_, rows, vector) in enumerate(axes):
        points[rows, column] = vector
    return points


def fit(hypergraph: Hypergraph, settings: Settings, spectrum: Spectrum) -> Clustering:
    """k-means on the coordinates, scaled to length 1 so that no cluster takes nearly all."""
    incidence, weights = _cuts.pruned(*hypergraph.merged())
    points = coordinates(incidence, weights, settings.senses or _cuts.SENSES, spectrum)
    clusters = np.zeros_like(points)
    if len(rows := np.flatnonzero(points.any(axis=1))):
        clusters[rows, kmeans(unit_rows(points[rows]), points.shape[1], settings.seed)] = 1
    return _cuts.graded(hypergraph, clusters, settings.read(_cuts.Labelling))
