"""Many fine clusterings of subsamples, and the cores that they agree on (Monti et al. 2003)."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wsigraph.clustering._likeness import Comparison

MOST_ROUNDS = 30
EFFORT = 15_000  # rounds times instances, at most; larger samples vary less
SUBSAMPLE = 0.75
CLUSTERS = 1, 2  # the fewest and the most of a round, in roots of the number of instances
CORE_AGREEMENT = 0.6
ACROSS_EXPRESSIONS = 0.55  # of the agreement counts, which is too little for a core
USAGE_WEIGHT = 0.2  # sets a name or a verb apart by 0.8, where the mean squared distance is 2


class Rounds:
    """Each round clusters a subsample by Ward's linkage, on likeness and kinship in equal parts.

    Ward's linkage keeps a few distant instances together, where others leave them single. A round
    has at least `least` clusters.
    """

    def __init__(self, own: Comparison, least: int, seed: int) -> None:
        self._spreads = [_distances(each).mean() + 1e-9 for each in (own.likeness, own.kinship)]
        self._own = own
        products = self._products(own)
        self.distances = np.sqrt(_distances(products))
        size = len(products)
        random = np.random.default_rng(seed)
        self._count = min(MOST_ROUNDS, EFFORT // size)
        rounds = []
        for count in np.linspace(*CLUSTERS, self._count) * max(size**0.5, least):
            rows = random.permutation(size)[: max(2, round(SUBSAMPLE * size))]
            tree = _tree(self.distances[rows][:, rows], "ward")
            clusters = _without_loners(_cut(tree, min(round(count), max(2, len(rows) // 2))))
            weights = np.zeros((size, clusters.shape[1]), np.float32)
            weights[rows] = clusters / clusters.sum(axis=0)
            rounds.append(weights)
        self._centroids = sparse.csc_array(np.hstack(rounds))
        self._squares = (self._centroids * (products @ self._centroids)).sum(axis=0)
        self._ends = np.cumsum([weights.shape[1] for weights in rounds])[:-1]
        self._votes = self._vote(own)

        # For stability, a cluster's voters are told apart by their expressions.
        voters, clusters = np.nonzero(self._votes)
        kinds = own.expressions.max() + 1
        parts, part = np.unique(clusters * kinds + own.expressions[voters], return_inverse=True)
        self._parts = sparse.csr_array((np.ones(len(part), np.float32), (part, voters)))
        self._part_starts = np.searchsorted(parts // kinds, np.r_[0, self._ends])

    def _products(self, comparison: Comparison) -> np.ndarray:
        products = comparison.likeness / self._spreads[0] + comparison.kinship / self._spreads[1]
        return products + USAGE_WEIGHT * comparison.usage @ self._own.usage.T

    def _vote(self, comparison: Comparison) -> np.ndarray:
        """Instances by the centroids of all rounds, with a 1 for the nearest in each round."""
        nearness = self._products(comparison) @ self._centroids - self._squares / 2
        rounds = np.hsplit(nearness, self._ends)
        return np.hstack([one_hot(each.argmax(axis=1), each.shape[1]) for each in rounds])

    def cores(self, least: int) -> np.ndarray:
        """Instances by cores: as many as the agreement shows, and no fewer than `least`.

        Two instances agree by the share of rounds in which they vote alike.
        """
        expressions = self._own.expressions
        counted = np.where(expressions[:, None] == expressions, 1, ACROSS_EXPRESSIONS)
        disagreement = 1 - counted * (self._votes @ self._votes.T) / self._count
        tree = _tree(disagreement + 0.001 * self.distances, "average")  # distance breaks ties
        for count in range(1 + np.sum(tree[:, 2] > 1 - CORE_AGREEMENT), len(disagreement)):
            cores = _without_loners(_cut(tree, count))
            if cores.shape[1] >= least:
                return cores
        return _cut(tree, least)

    def agreement(self, comparison: Comparison, cores: np.ndarray) -> np.ndarray:
        """Each instance's mean agreement with the instances of each core."""
        votes = self._votes if comparison is self._own else self._vote(comparison)
        shares = cores / cores.sum(axis=0)
        same = (comparison.expressions[:, None] == self._own.expressions) @ shares
        counted = ACROSS_EXPRESSIONS + (1 - ACROSS_EXPRESSIONS) * same
        tie_breakers = 1 - 1e-5 * np.arange(cores.shape[1], dtype=np.float32)
        return votes @ (self._votes.T @ shares) / self._count * counted * tie_breakers

    def stability(self, members: np.ndarray) -> np.ndarray:
        """Each group's mean Jaccard index with those clusters of a round that lie mostly in it.

        After Hennig (2007). Instances that come back together in every subsample have 1.
        """
        shared = self._parts @ members
        owned = one_hot(shared.argmax(axis=1), members.shape[1])
        both = np.add.reduceat(owned * shared, self._part_starts)
        found = np.add.reduceat(owned * self._parts.sum(axis=1)[:, None], self._part_starts)
        either = found + members.sum(axis=0) - both
        return np.mean(both / np.maximum(either, 1), axis=0, dtype=float)


def one_hot(labels: np.ndarray, count: int) -> np.ndarray:
    """A row for each label, with a 1 in its column."""
    return (labels[:, None] == np.arange(count)).astype(np.float32)


def _distances(products: np.ndarray) -> np.ndarray:
    """Squared distances of points with these inner products."""
    squares = products.diagonal()
    return np.maximum(squares[:, None] + squares - 2 * products, 0)


def _tree(distances: np.ndarray, method: str) -> np.ndarray:
    return linkage(squareform(distances, checks=False), method)


def _cut(tree: np.ndarray, count: int) -> np.ndarray:
    """Instances by exactly `count` clusters, even where merges tie."""
    ranked = np.column_stack([tree[:, :2], np.arange(len(tree)), tree[:, 3]])
    labels = fcluster(ranked, len(tree) - count + 0.5, "distance")
    return one_hot(labels - 1, labels.max())


def _without_loners(clusters: np.ndarray) -> np.ndarray:
    sizes = clusters.sum(axis=0)
    return clusters[:, sizes >= min(2, sizes.max())]
