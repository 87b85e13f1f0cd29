"""Hyperedge Expansion Clustering (Pu & Faltings 2012), with a random-walk Laplacian."""

import numpy as np
from scipy import sparse

from wsigraph.clustering import Clustering, _cuts, _spectral
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.progress import log
from wsigraph.core.settings import Settings

KIND = None
MAX_INSTANCES = None

Parameters = _cuts.Labelling

MAX_OVERLAP = 0.9  # the share of pairs of hyperedges that meet, above which little is left to cut


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    return _spectral.fit(hypergraph, settings, spectrum)


def spectrum(
    incidence: sparse.csr_array, weights: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """The leading eigenpairs of the expansion, projected on the vertices by a weighted mean.

    The expansion has an arc e+ -> e- of weight w(e), and e- -> f+ of weight w(f) where e and f
    meet. With A the 0/1 matrix of such meetings and a = A w, its random walk has the eigenvalues
    ±sqrt(mu), for each eigenvalue mu of diag(s) A diag(s), s = sqrt(w / a).
    """
    if len(weights) == 1:
        return np.ones(1), np.ones((incidence.shape[0], 1))
    meets = (incidence.T @ incidence).sign() - sparse.eye_array(len(weights))
    if len(weights) > count and meets.sum() > MAX_OVERLAP * len(weights) * (len(weights) - 1):
        log.warning("Nearly all hyperedges overlap, which tells HEC little; try `method=nhc`.")
    reach = meets @ weights
    scale = sparse.diags_array(np.sqrt(weights / reach))
    values, vectors = _spectral.leading(scale @ meets @ scale, count)
    return values, incidence @ (scale @ vectors) / (incidence @ weights)[:, None]
