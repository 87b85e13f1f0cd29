"""k-means on instance-context embeddings (Kågebäck et al. 2015)."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from wsigraph.clustering import Clustering
from wsigraph.clustering._kmeans import kmeans
from wsigraph.core.hypergraph import Hypergraph, unit_rows
from wsigraph.core.settings import Settings

KIND = "ice"
MAX_INSTANCES = None
RESTARTS = 5


class Parameters(Struct, frozen=True):
    pham_max_senses: Annotated[
        int, Meta(ge=2, le=100, description="largest number of senses that is tried")
    ] = 10
    pham_threshold: Annotated[
        float, Meta(ge=0, description="a word has one sense unless some f(k) is below this")
    ] = float("inf")


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    """Cluster the instances that are in an ICE hyperedge, and label all by the nearest centroid."""
    chosen = settings.read(Parameters)
    points = _units(hypergraph)[hypergraph.kinds[KIND].incidence.sum(axis=1) > 0]
    distinct = len(np.unique(points @ np.arange(1, points.shape[1] + 1)))
    if distinct < 2:
        centroids = np.zeros((1, points.shape[1]))
    elif settings.senses:
        centroids, _ = _solve(points, settings.senses, settings.seed)
    else:
        # With a cluster for nearly every point, f falls to 0 whatever the data.
        most = min(chosen.pham_max_senses, max(len(points) // 4, 2), distinct)
        solutions = [_solve(points, count, settings.seed) for count in range(1, most + 1)]
        scores = pham([distortion for _, distortion in solutions], points.shape[1])
        best = 1 + scores[1:].argmin()
        centroids, _ = solutions[best if scores[best] < chosen.pham_threshold else 0]

    def label(unseen: Hypergraph) -> np.ndarray:
        cosines = _units(unseen) @ unit_rows(centroids).T
        return np.eye(len(centroids))[cosines.argmax(axis=1)] * cosines.any(axis=1, keepdims=True)

    return Clustering(label(hypergraph), label)


def pham(distortions: Sequence[float], dimensions: int) -> np.ndarray:
    """f(K) = S(K) / (alpha(K) S(K - 1)) for K = 1, 2, ... (Pham, Dimov & Nguyen 2005).

    alpha(K) = 1 - 3 / (4 dimensions) * (5/6)^(K - 2). f is 1 for K = 1 and where S(K - 1) = 0.
    """
    before, after = np.array(distortions[:-1]), np.array(distortions[1:])
    alpha = 1 - 3 / (4 * dimensions) * (5 / 6) ** np.arange(len(after))
    return np.r_[1, np.divide(after, alpha * before, out=np.ones(len(after)), where=before > 0)]


def _units(hypergraph: Hypergraph) -> np.ndarray:
    return unit_rows(hypergraph.embeddings[KIND].vectors.astype(np.float32))


def _solve(points: np.ndarray, count: int, seed: int) -> tuple[np.ndarray, float]:
    """The clusters' means, and the sum of squared distances to them."""
    labels = kmeans(points, count, seed, RESTARTS)
    means = np.array([points[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    return means, float(np.square(points - means[labels]).sum(dtype=np.float64))
