"""A map of instances in two dimensions, by t-SNE (van der Maaten & Hinton 2008)."""

import numpy as np
from scipy import sparse

from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import Hypergraph

DIMENSIONS = 50  # kept before t-SNE, which is slow in many
SMALL_SENSE = 20  # a sample has this many instances of each sense, if there is room


def project(entry: Entry, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows of at most `limit` instances, and their coordinates."""
    from sklearn.manifold import TSNE
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    random = np.random.default_rng(0)
    rows = _sample(entry.inventory.labels, limit, random)
    features = _features(entry.hypergraph.take(rows))
    if len(rows) < 4 or not abs(features).sum():
        angles = np.linspace(0, 2 * np.pi, len(rows), endpoint=False)
        return rows, np.column_stack([np.cos(angles), np.sin(angles)])
    left, scales, _ = randomized_svd(normalize(features), DIMENSIONS, random_state=0)
    # Noise parts identical instances, and gives t-SNE the two dimensions that it starts from.
    points = random.normal(0, 1e-3, (len(rows), DIMENSIONS))
    points[:, : len(scales)] += left * scales
    tsne = TSNE(perplexity=min(30, len(rows) / 4), max_iter=500, angle=0.7, random_state=0)
    return rows, tsne.fit_transform(points)


def _sample(labels: np.ndarray, limit: int, random: np.random.Generator) -> np.ndarray:
    priority = random.random(len(labels))
    for sense in np.unique(labels):
        priority[random.permutation(np.flatnonzero(labels == sense))[:SMALL_SENSE]] -= 1
    return np.sort(np.argsort(priority)[:limit])


def _features(hypergraph: Hypergraph) -> np.ndarray | sparse.csr_array:
    if space := hypergraph.best_space:
        return hypergraph.embeddings[space].vectors.astype(np.float32)
    incidence, weights = hypergraph.merged()
    return incidence @ sparse.diags_array(np.sqrt(weights)) if incidence.nnz else hypergraph.words
