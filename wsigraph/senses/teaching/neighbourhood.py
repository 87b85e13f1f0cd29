"""A lemma's uses as a graph of nearest neighbours, over which evidence spreads."""

import numpy as np
from scipy import sparse

from wsigraph.core.hypergraph import unit_rows

NEIGHBOURS = 10
LANDMARKS = 1000  # among more uses, only so many are others' neighbours
STEPS = 8


class Neighbourhood:
    """`points` have length 1 and the lemma's mean taken away, so two at random have cosine 0."""

    def __init__(self, points: np.ndarray) -> None:
        self._centre = unit_rows(points).mean(axis=0)
        self.points = self.centred(points)
        count = len(points)
        landmarks = np.arange(0, count, 1 + (count - 1) // LANDMARKS)
        likeness = self.points @ self.points[landmarks].T
        likeness[landmarks, np.arange(len(landmarks))] = -np.inf
        kept = max(1, min(NEIGHBOURS, len(landmarks) - 1))
        nearest = np.argpartition(-likeness, kept - 1, axis=1)[:, :kept]
        order = np.argsort(-np.take_along_axis(likeness, nearest, axis=1), axis=1, kind="stable")
        columns = landmarks[np.take_along_axis(nearest, order, axis=1)]
        by_rank = np.arange(1, kept + 1) ** -0.5
        weights = np.tile(by_rank / by_rank.sum(), count)
        starts = np.arange(count + 1) * kept
        self.links = sparse.csr_array((weights, columns.ravel(), starts), shape=(count, count))

    def centred(self, points: np.ndarray) -> np.ndarray:
        """Any points of the lemma's space, seen from its centre."""
        return unit_rows(unit_rows(points) - self._centre)

    def likeness(self, rows: np.ndarray) -> np.ndarray:
        """Each use's mean cosine with those in a mask, not counting itself."""
        totals = self.points @ self.points[rows].sum(axis=0) - rows
        return totals / np.maximum(rows.sum() - rows, 1)

    def spread(self, scores: np.ndarray, share: float) -> np.ndarray:
        """The scores, of which each use takes this share from its neighbours (Zhou et al. 2004)."""
        result = scores
        for _ in range(STEPS):
            result = share * (self.links @ result) + (1 - share) * scores
        return result
