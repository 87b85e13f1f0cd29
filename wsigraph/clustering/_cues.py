"""The cues that two groups of instances differ in meaning. None depends on the vectors' scale."""

import numpy as np

from wsigraph.clustering._expressions import LEAST_USES
from wsigraph.clustering._likeness import SUBSTITUTE, VECTORS, Comparer, pairs
from wsigraph.clustering._rounds import one_hot
from wsigraph.core.hypergraph import NAME

NEIGHBOURS = 10
LIKENESS, KINSHIP, LINKS = "likeness", "kinship", "links"
MOST_INSTANCES = 200  # of the lemmas that the rule is learned from
TINY = 1e-4

Cues = dict[str, np.ndarray]


class Partition:
    """Groups of the fitted instances, at first the cores, that are united a pair at a time.

    `of_core` has the present group of each core.
    """

    def __init__(self, comparer: Comparer, cores: np.ndarray) -> None:
        own = comparer.own
        matrices = own.cosines | {LIKENESS: own.likeness, KINSHIP: own.kinship}
        self._spreads = {
            name: max(1 - pairs(matrices[name], comparer.ordinary).mean(), TINY)
            for name in matrices.keys() & {VECTORS, LIKENESS, KINSHIP}
        }
        self._structure = max(pairs(own.likeness, comparer.ordinary).std(), TINY)
        self._usage = own.usage
        matrices[LINKS] = _links(own.likeness)
        self._expressions = one_hot(own.expressions, own.expressions.max() + 1).T
        self.members = cores
        self.of_core = np.arange(cores.shape[1])
        # Each instance's sum over the other instances of each group.
        self._totals = {
            name: matrix @ cores - matrix.diagonal()[:, None] * cores
            for name, matrix in matrices.items()
        }

    def __len__(self) -> int:
        return self.members.shape[1]

    @property
    def sizes(self) -> np.ndarray:
        return self.members.sum(axis=0)

    def unite(self, kept: int, gone: int) -> None:
        """Put a group into one with a lower number."""

        def united(columns: np.ndarray) -> np.ndarray:
            fewer = np.delete(columns, gone, axis=1)
            fewer[:, kept] += columns[:, gone]
            return fewer

        self.members = united(self.members)
        self._totals = {name: united(totals) for name, totals in self._totals.items()}
        self.of_core = np.where(self.of_core == gone, kept, self.of_core - (self.of_core > gone))

    def contrast(self, column: int) -> np.ndarray:
        """From 0 to 1, how far each two groups differ in a column of the usage."""
        shares = self._usage[:, column] @ self.members / self.sizes
        return np.abs(shares[:, None] - shares) / 2

    def cues(self) -> Cues:
        """Each cue as a matrix of groups by groups. One whose evidence is missing is left out."""
        sizes = self.sizes
        count = len(self.members)
        smaller = np.minimum.outer(sizes, sizes)
        others = np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
        sums = {name: self.members.T @ totals for name, totals in self._totals.items()}
        means = {name: each / others for name, each in sums.items()}
        names = self._usage[:, NAME] @ self.members / sizes
        cues = {
            "instances": np.full_like(smaller, np.log(min(count, MOST_INSTANCES))),
            "structure": np.full_like(smaller, np.log(self._structure)),
            "smaller size": np.log(smaller),
            "larger share": np.log(np.maximum.outer(sizes, sizes) / count),
            "links": np.log(sums[LINKS] / smaller + 0.01),
            "name": self.contrast(NAME),
            "both names": np.minimum.outer(names, names).clip(0),
            "phrase": self._phrase(),
        }
        for name in means.keys() - {LINKS}:
            if name in self._spreads:
                spread = self._spreads[name]
                cues[f"{name} distance"] = _distance(means[name], spread)
                cues[f"{name} gap"] = self._gap(self._totals[name], spread)
                cues[f"{name} looseness"] = self._of_smaller(1 - means[name].diagonal()) / spread
            else:
                cues[f"{name} angle"] = _angle(means[name])
        if SUBSTITUTE in means:
            cues["shared substitutes"] = np.log(means[SUBSTITUTE] + 0.01)
        return cues

    def _phrase(self) -> np.ndarray:
        """The most by which an expression's share of one group passes its share of the other."""
        counts = self._expressions @ self.members
        counts[0] = 0  # of those with no expression
        shares = counts / self.sizes
        own = shares[counts.argmax(axis=0)]
        excess = (own.diagonal()[:, None] - own) * (counts.max(axis=0) >= LEAST_USES)[:, None]
        return np.maximum(excess, excess.T).clip(0) ** 2

    def _of_smaller(self, values: np.ndarray) -> np.ndarray:
        is_smaller = np.triu(self.sizes[:, None] <= self.sizes)
        is_smaller |= self.sizes[:, None] < self.sizes
        return np.where(is_smaller, values[:, None], values)

    def _gap(self, totals: np.ndarray, spread: float) -> np.ndarray:
        """log(1 + d), with d the distance of two groups along the line that joins them, in
        standard deviations of the larger one. The number of dimensions does not sway it.
        """
        sizes = self.sizes[:, None]
        means = totals / np.maximum(self.sizes - self.members, 1) / spread
        margins = (means * self.members).sum(axis=1, keepdims=True) - means
        mean = self.members.T @ margins / sizes
        squares = self.members.T @ margins**2 - sizes * mean**2
        variance = np.maximum(squares, 0) / np.maximum(sizes - 1, 1)
        of_larger = np.where(sizes > self.sizes, variance, variance.T)
        return np.log1p(np.maximum(mean + mean.T, 0) / np.sqrt(of_larger + 0.005))


def _links(likeness: np.ndarray) -> np.ndarray:
    """The graph in which each instance shares a weight of 1 among its nearest, by their rank."""
    others = likeness - 9 * np.eye(len(likeness), dtype=np.float32)
    count = min(NEIGHBOURS, len(others) - 1)
    nearest = np.argpartition(-others, count - 1, axis=1)[:, :count]
    ranks = np.take_along_axis(-others, nearest, axis=1).argsort(axis=1).argsort(axis=1)
    weights = (1 + ranks) ** -0.5
    links = np.zeros_like(likeness)
    np.put_along_axis(links, nearest, weights / weights.sum(axis=1, keepdims=True), axis=1)
    return (links + links.T) / 2


def _distance(means: np.ndarray, spread: float) -> np.ndarray:
    """The distance of the true centroids, over that of an instance from the centre of all."""
    within = means.diagonal()
    return np.sqrt(np.maximum(within[:, None] + within - 2 * means, 0) / spread)


def _angle(means: np.ndarray) -> np.ndarray:
    """The cosine distance of the true centroids, for sparse evidence, whose zero is its own."""
    within = np.maximum(means.diagonal(), 0.01)
    return (1 - means / np.sqrt(np.outer(within, within))).clip(0, 1)
