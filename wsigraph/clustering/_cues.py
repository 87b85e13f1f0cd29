"""The cues that two groups of instances differ in meaning.

A cue is named by a measure, after the evidence that it is taken on if there is a choice, as in
`chain angle`. Only `vectors chord` and `vectors remoteness` depend on a model's scale.
"""

import numpy as np
from scipy import sparse

from wsigraph.clustering._expressions import LEAST_USES
from wsigraph.clustering._likeness import Comparer, mean_of_pairs
from wsigraph.clustering._rounds import one_hot
from wsigraph.core.hypergraph import NAME

NEIGHBOURS = 10
LIKENESS, KINSHIP, LINKS = "likeness", "kinship", "links"
MOST_INSTANCES = 200  # of the lemmas that the rule is learned from


class Partition:
    """Groups of the fitted instances, at first the cores, that are united a pair at a time.

    `of_core` has the present group of each core. Only sums over groups are kept, so a union costs
    the same however many instances there are.
    """

    def __init__(self, comparer: Comparer, cores: np.ndarray) -> None:
        own = comparer.own
        matrices = own.cosines | {LIKENESS: own.likeness, KINSHIP: own.kinship}
        matrices[LINKS] = _links(own.likeness)
        # How far two instances lie from each other on average.
        self.spreads = {
            name: max(1 - mean_of_pairs(matrix, comparer.ordinary), 1e-4)
            for name, matrix in matrices.items()
        }
        self.instances = len(cores)
        self.of_core = np.arange(cores.shape[1])
        self.sizes = cores.sum(axis=0)
        self.expressions = one_hot(own.expressions, own.expressions.max() + 1).T @ cores
        self._usage = own.usage.T @ cores
        self._evidence = list(matrices)
        members = sparse.csr_array(cores.T)
        sums = [members @ (members @ matrix).T for matrix in matrices.values()]
        with_selves = [np.diag(members @ matrix.diagonal()) for matrix in matrices.values()]
        self._sums = np.subtract(sums, with_selves)

    def __len__(self) -> int:
        return len(self.sizes)

    def unite(self, kept: int, gone: int) -> None:
        """Put a group into one with a lower number."""

        def united(array: np.ndarray, axis: int = -1) -> np.ndarray:
            fewer = np.delete(array, gone, axis)
            fewer.swapaxes(0, axis)[kept] += array.swapaxes(0, axis)[gone]
            return fewer

        self.sizes = united(self.sizes)
        self.expressions = united(self.expressions)
        self._usage = united(self._usage)
        self._sums = united(united(self._sums), axis=1)
        self.of_core = np.where(self.of_core == gone, kept, self.of_core - (self.of_core > gone))

    def sums(self, evidence: str) -> np.ndarray:
        """Groups by groups, the sum over pairs of two different instances."""
        return self._sums[self._evidence.index(evidence)]

    def means(self, evidence: str) -> np.ndarray:
        """Groups by groups, the mean over such pairs."""
        counts = np.outer(self.sizes, self.sizes) - np.diag(self.sizes)
        return self.sums(evidence) / np.maximum(counts, 1)

    def signs(self, column: int) -> np.ndarray:
        """Each group's mean in a column of the usage."""
        return self._usage[column] / self.sizes

    def contrast(self, column: int) -> np.ndarray:
        """From 0 to 1, how far each two groups differ in a column of the usage."""
        signs = self.signs(column)
        return np.abs(signs[:, None] - signs) / 2

    def cue(self, name: str) -> np.ndarray | None:
        """A matrix of groups by groups, or None where the hypergraph lacks the evidence."""
        if name in OF_GROUPS:
            return OF_GROUPS[name](self)
        evidence, measure = name.split()
        return OF_EVIDENCE[measure](self, evidence) if evidence in self._evidence else None


def _instances(groups: Partition) -> np.ndarray:
    return np.full((len(groups),) * 2, np.log(min(groups.instances, MOST_INSTANCES)))


def _linked(groups: Partition) -> np.ndarray:
    """The weight of the links between two groups, for each instance of the smaller."""
    smaller = np.minimum.outer(groups.sizes, groups.sizes)
    return np.log(groups.sums(LINKS) / smaller + 0.01)


def _one_name(groups: Partition) -> np.ndarray:
    return groups.contrast(NAME)


def _both_names(groups: Partition) -> np.ndarray:
    signs = groups.signs(NAME)
    return np.minimum.outer(signs, signs).clip(0)


def _phrase(groups: Partition) -> np.ndarray:
    """The most by which an expression's share of one group passes its share of the other."""
    counts = groups.expressions.copy()
    counts[0] = 0  # of those with no expression
    shares = (counts / groups.sizes)[counts.argmax(axis=0)]
    excess = (shares.diagonal()[:, None] - shares) * (counts.max(axis=0) >= LEAST_USES)[:, None]
    return np.maximum(excess, excess.T).clip(0) ** 2


def _distance(groups: Partition, evidence: str) -> np.ndarray:
    """The distance of the true centroids, over that of an instance from the centre of all."""
    means = groups.means(evidence)
    within = means.diagonal()
    return np.sqrt(np.maximum(within[:, None] + within - 2 * means, 0) / groups.spreads[evidence])


def _angle(groups: Partition, evidence: str) -> np.ndarray:
    """The cosine distance of the true centroids."""
    means = groups.means(evidence)
    within = np.maximum(means.diagonal(), 0.01)
    return (1 - means / np.sqrt(np.outer(within, within))).clip(0, 1)


def _chord(groups: Partition, evidence: str) -> np.ndarray:
    return np.sqrt(_angle(groups, evidence))


def _overlap(groups: Partition, evidence: str) -> np.ndarray:
    return np.log(groups.means(evidence).clip(0) + 0.01)


def _remoteness(groups: Partition, evidence: str) -> np.ndarray:
    return np.log(1.02 - groups.means(evidence))


def _looseness(groups: Partition, evidence: str) -> np.ndarray:
    """How far the smaller group's instances lie from each other, beside how far all do."""
    own = (1 - groups.means(evidence).diagonal()) / groups.spreads[evidence]
    ranks = groups.sizes.argsort(kind="stable").argsort()
    return np.where(ranks[:, None] < ranks, own[:, None], own)


OF_GROUPS = {
    "instances": _instances,
    "links": _linked,
    "one name": _one_name,
    "both names": _both_names,
    "phrase": _phrase,
}
OF_EVIDENCE = {
    "distance": _distance,
    "angle": _angle,
    "chord": _chord,
    "overlap": _overlap,
    "remoteness": _remoteness,
    "looseness": _looseness,
}


def _links(likeness: np.ndarray) -> np.ndarray:
    """The graph in which each instance shares a weight of 1 among its nearest, by their rank."""
    remoteness = -likeness
    np.fill_diagonal(remoteness, np.inf)
    count = min(NEIGHBOURS, len(likeness) - 1)
    nearest = np.argpartition(remoteness, count - 1, axis=1)[:, :count]
    ranks = np.take_along_axis(remoteness, nearest, axis=1).argsort(axis=1).argsort(axis=1)
    weights = (1 + ranks) ** -0.5
    links = np.zeros_like(likeness)
    np.put_along_axis(links, nearest, weights / weights.sum(axis=1, keepdims=True), axis=1)
    return (links + links.T) / 2
