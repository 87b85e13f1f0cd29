"""What the three methods of Qian et al. (2014) share: the way in, and the way to graded labels."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from scipy import sparse

from wsigraph.clustering import Clustering
from wsigraph.core.hypergraph import Hypergraph, unit_rows

SENSES = 10
SECOND_SENSE = 0.5  # least affinity to another cluster, as a share of that to an instance's own

MinCosine = Annotated[
    float, Meta(ge=0, le=1, description="lambda: least cosine of an unseen instance with a sense")
]
MaxLabels = Annotated[int, Meta(ge=1, description="most senses that an unseen instance gets")]


class Labelling(Struct, frozen=True):
    min_cosine: MinCosine = 0.04
    max_labels: MaxLabels = 100


def pruned(incidence: sparse.csr_array, weights: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
    """Only the hyperedges that have a weight and two members."""
    incidence = sparse.csr_array(incidence.multiply(incidence > 0), dtype=np.float64)
    kept = ((incidence > 0).sum(axis=0) >= 2) & (weights > 0)
    return incidence[:, kept], weights[kept]


def components(incidence: sparse.csr_array) -> list[np.ndarray]:
    """The hyperedges of each connected component."""
    from scipy.sparse.csgraph import connected_components

    graph = sparse.block_array([[None, incidence.T], [incidence, None]])
    labels = connected_components(graph, directed=False)[1][: incidence.shape[1]]
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []


def affinities(
    incidence: sparse.csr_array, weights: np.ndarray, clusters: np.ndarray
) -> np.ndarray:
    """For vertex v and cluster C, the sum of w(e) |C ∩ e| / |e| over the hyperedges of v."""
    return incidence @ ((incidence.T @ clusters) * (weights / incidence.sum(axis=0))[:, None])


def graded(hypergraph: Hypergraph, clusters: np.ndarray, labelling: Labelling) -> Clustering:
    """Turn clusters, a 0/1 matrix of instances by clusters, into senses.

    A sense's vector counts the words of its cluster. An unseen instance gets every sense whose
    cosine with its own counts passes lambda, or else the best one. A fitted instance is graded by
    its hyperedges, with a cluster of its own first; if they reach no cluster, it counts as unseen.
    """
    if not clusters.any():
        clusters = np.ones((len(hypergraph), 1))
    senses = unit_rows((hypergraph.words.T @ clusters).T)

    def label(unseen: Hypergraph) -> np.ndarray:
        lengths = np.sqrt(unseen.words.power(2).sum(axis=1))
        cosines = unseen.words @ senses.T / np.where(lengths > 0, lengths, 1)[:, None]
        ranks = np.argsort(np.argsort(-cosines, axis=1, kind="stable"), axis=1)
        passed = (cosines > labelling.min_cosine) & (ranks < labelling.max_labels)
        return cosines * (passed | (ranks == 0))

    affinity = affinities(*pruned(*hypergraph.merged()), clusters)
    own = np.where(clusters.any(axis=1, keepdims=True), affinity * clusters, affinity)
    best = own.max(axis=1, keepdims=True)
    shares = np.minimum(affinity / np.where(best > 0, best, 1), 0.99)
    shares[np.arange(len(own)), own.argmax(axis=1)] = 1
    shares[shares < SECOND_SENSE] = 0
    return Clustering(np.where(best > 0, shares, label(hypergraph)), label)
