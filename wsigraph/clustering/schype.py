"""Schype (Michoel & Nachtergaele 2012): peel off the densest vertex sets, then merge them."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from scipy import sparse

from wsigraph.clustering import Clustering, _cuts, _merge
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.settings import Settings

KIND = None
MAX_INSTANCES = 3000  # each set that is peeled off costs a pass over all that is left
MAX_STEPS = 1000
TOLERANCE = 1e-5


class Parameters(Struct, frozen=True):
    min_cosine: _cuts.MinCosine = 0.1
    max_labels: _cuts.MaxLabels = _cuts.Labelling().max_labels
    schype_memberships: Annotated[
        float, Meta(ge=0, description="mean hyperedges that an instance keeps; 0 keeps them all")
    ] = 1.1
    schype_p: Annotated[
        float, Meta(ge=1, le=100, description="the norm: a larger one favours larger clusters")
    ] = 1.0
    schype_min_score: Annotated[
        float, Meta(ge=0, description="least density of a cluster, at a mean hyperedge weight of 1")
    ] = 0.0
    schype_min_size: Annotated[int, Meta(ge=1, description="least instances in a cluster")] = 1


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    """Find dense sets in a thinned hypergraph, and merge them by their links in the full one."""
    chosen = settings.read(Parameters)
    full, weights = _cuts.pruned(*hypergraph.merged())
    thin, weights = _cuts.pruned(thinned(full, weights, chosen.schype_memberships), weights)
    sets = [
        vertices
        for vertices, score in dense_sets(thin, weights, chosen.schype_p)
        if score >= chosen.schype_min_score * weights.mean()
        and len(vertices) >= chosen.schype_min_size
    ]
    clusters = _merge.merge(sets, full.sign(), settings.senses or _cuts.SENSES)
    return _cuts.graded(hypergraph, clusters, _cuts.Labelling(chosen.min_cosine, chosen.max_labels))


def thinned(incidence: sparse.csr_array, weights: np.ndarray, mean: float) -> sparse.csr_array:
    """Keep each vertex's strongest membership, and the closest runners-up up to a mean number.

    With several hyperedges to a vertex, the densest set is nearly the whole hypergraph.
    """
    if not mean or not incidence.nnz:
        return incidence
    rows = incidence.tocoo().row
    strengths = incidence.data * weights[incidence.indices]
    strongest = np.zeros(incidence.shape[0])
    np.maximum.at(strongest, rows, strengths)
    shares = strengths / strongest[rows]
    by_share = np.lexsort((incidence.indices, -shares))
    firsts = by_share[np.unique(rows[by_share], return_index=True)[1]]
    ranked = np.r_[firsts, by_share[~np.isin(by_share, firsts)]]
    thin = incidence.copy()
    thin.data[ranked[int(min(mean, len(weights)) * len(firsts)) :]] = 0
    return thin


def dense_sets(
    incidence: sparse.csr_array, weights: np.ndarray, p: float
) -> list[tuple[np.ndarray, float]]:
    """Vertex sets X that part the hyperedges, by falling score: weight inside X / |X|^(1/p).

    The best set's hyperedges are taken out, and both they and the rest are split in the same way.
    """
    by_column = incidence.sign().tocsc()
    found, waiting = [], _cuts.components(incidence)
    while waiting:
        edges = waiting.pop()
        part = by_column[:, edges]
        vertices = np.unique(part.indices)
        inside = _densest(part[vertices], weights[edges], p) if len(edges) > 1 else np.ones(1, bool)
        if inside.all():
            found.append((vertices, weights[edges].sum() / len(vertices) ** (1 / p)))
        else:
            for side in edges[inside], edges[~inside]:
                waiting += [side[columns] for columns in _cuts.components(by_column[:, side])]
    return sorted(found, key=lambda cluster: -cluster[1])


def _densest(incidence: sparse.csc_array, weights: np.ndarray, p: float) -> np.ndarray:
    """Which hyperedges of a connected hypergraph lie in the best level set of its Perron vector."""
    sizes, members = np.diff(incidence.indptr), incidence.T
    x, previous = np.ones(incidence.shape[0]), np.inf
    for _ in range(MAX_STEPS):
        means = np.exp(members @ np.log(x) / sizes)  # a plain product would underflow
        y = (incidence @ (weights * means / sizes)) ** (1 / p)
        norm = float(np.linalg.norm(y, p))
        x = np.maximum(y / norm, 1e-300)
        if abs(1 - norm / previous) <= TOLERANCE:
            break
        previous = norm

    levels = np.minimum.reduceat(x[incidence.indices], incidence.indptr[:-1])
    order = np.argsort(-levels)
    counts = len(x) - np.searchsorted(np.sort(x), levels[order])
    scores = np.cumsum(weights[order]) / counts ** (1 / p)
    return levels >= levels[order][scores >= scores.max() * (1 - 1e-12)].min()
