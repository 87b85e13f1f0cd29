"""Senses that were learned while the hyperedges were built: one for each hyperedge."""

import numpy as np

from wsigraph.clustering import Clustering
from wsigraph.core.hypergraph import Hypergraph


def senses(hypergraph: Hypergraph, kind: str) -> Clustering:
    def label(instances: Hypergraph) -> np.ndarray:
        edges = instances.kinds[kind]
        if not len(edges.weights):
            return np.ones((len(instances), 1))
        return edges.incidence.toarray() * (edges.weights > 0)

    return Clustering(label(hypergraph), label)
