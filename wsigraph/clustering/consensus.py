"""Senses as the groups that many clusterings of subsamples agree on (Monti et al. 2003)."""

import numpy as np
from msgspec import Struct
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wsigraph.clustering import Clustering
from wsigraph.hypergraph import Hypergraph, unit_rows
from wsigraph.settings import Settings

MAX_INSTANCES = 1000


class Parameters(Struct):
    pass


def _similarity(new: Hypergraph, old: Hypergraph) -> np.ndarray:
    total = np.zeros((len(new), len(old)))
    for kind, edges in old.kinds.items():
        scale = sparse.diags_array(edges.weights)
        a, b = (unit_rows((g.kinds[kind].incidence @ scale).toarray()) for g in (new, old))
        total += (1 if kind == "substitute" else 0.1) * a @ b.T
        if kind == "substitute":
            a, b = (np.asarray(g.kinds[kind].vectors, np.float32) for g in (new, old))
            total += 2 * a @ b.T
    return total / max(total.max(), 1e-9)


def _tree(similarity: np.ndarray) -> np.ndarray:
    return linkage(np.maximum(0, 1 - squareform(similarity, checks=False)), "average")


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    similarity = _similarity(hypergraph, hypergraph)
    random, n = np.random.default_rng(settings.seed), len(hypergraph)
    together = np.zeros((n, n))
    for _ in range(30):
        rows = random.permutation(n)[: max(2, round(0.7 * n))]
        labels = fcluster(_tree(similarity[np.ix_(rows, rows)]), random.integers(3, 8), "maxclust")
        members = np.eye(labels.max())[labels - 1]
        best = (similarity[:, rows] @ (members / members.sum(0))).argmax(1)
        together += (best[:, None] == best) / 30
    cut = (
        (settings.senses, "maxclust")
        if settings.senses
        else (1.2 - settings.granularity, "distance")
    )
    labels = fcluster(_tree(together), *cut)
    members = np.eye(labels.max())[labels - 1]
    means = members / members.sum(0)
    weights = together @ means
    stability = np.diag(means.T @ weights)
    weights /= weights.max(1, keepdims=True)

    def label(new: Hypergraph) -> np.ndarray:
        return np.eye(labels.max())[(_similarity(new, hypergraph) @ means).argmax(1)]

    return Clustering(np.where(weights >= 0.5, weights, 0), label, stability)
