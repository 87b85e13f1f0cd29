"""Normalized Hypergraph Cut (Zhou, Huang & Schölkopf 2006)."""

import numpy as np
from scipy import sparse

from wsigraph.clustering import Clustering, _cuts, _spectral
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.settings import Settings

KIND = None
MAX_INSTANCES = None

Parameters = _cuts.Labelling


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    return _spectral.fit(hypergraph, settings, spectrum)


def spectrum(
    incidence: sparse.csr_array, weights: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """The leading eigenpairs of B B^T, where B = diag(d)^(-1/2) H diag(w(e) / |e|)^(1/2).

    The Laplacian is I - B B^T. B^T B has the same positive eigenvalues, so the smaller is solved.
    """
    from scipy.sparse.linalg import aslinearoperator

    degrees, sizes = incidence @ weights, incidence.sum(axis=0)
    factor = sparse.csr_array(incidence * degrees[:, None] ** -0.5 * np.sqrt(weights / sizes))
    forth, back = aslinearoperator(factor), aslinearoperator(factor.T)
    if len(degrees) <= len(sizes):
        return _spectral.leading(forth @ back, count)
    values, vectors = _spectral.leading(back @ forth, count)
    return values, factor @ vectors / np.sqrt(values)
