"""Tagging easy uses from their sketches, which take a tenth of the encoder's work.

A lemma's own ridge regression, fitted to its stored instances, reads the senses from a sketch. A
use is easy if that is clear, its nearest sketches agree, and it is not lonely among them.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wsigraph.core.inventory import NONE
from wsigraph.core.workers import same_on_any_cores
from wsigraph.senses.neighbours import WEAKEST, Exemplars

LEAST_INSTANCES = 50
PENALTY = 0.3  # times a sketch's mean squared distance from the centre
MARGIN = 0.15  # between the scores of the best two senses, which add up to about 1
LONELY = 0.06  # this share of the stored sketches is lonelier than an easy use may be
NEAR_COPY = 0.1  # of the usual loneliness; another processor may round a stored use so far off
# Coefficients are whole multiples of this, so that float64 adds their products exactly.
STEP = 2.0**-30


class Guess(NamedTuple):
    """For each use: graded senses, a subsense, and its loneliness, to be trusted if it is `easy`.

    `copies` has the row of the stored instance with the very same sketch, or NONE.
    """

    weights: np.ndarray
    sublabels: np.ndarray
    loneliness: np.ndarray
    easy: np.ndarray
    copies: np.ndarray


@dataclass(frozen=True)
class Shortcut:
    """The stored instances' sketches, senses and subsenses."""

    sketches: Exemplars
    memberships: np.ndarray
    sublabels: np.ndarray

    def guess(self, vectors: np.ndarray) -> Guess:
        """What the sketches of some uses tell."""
        points = self.sketches.points_of((), vectors)
        near = self.sketches.nearest(points)
        coefficients, bias = self._regression
        scores = points.astype(np.float64) @ coefficients + bias
        sense_scores, leaf_scores = np.hsplit(scores, [self.memberships.shape[1]])

        best = sense_scores.argmax(axis=1)
        weights = sense_scores.clip(0)
        weights[weights < WEAKEST * weights.max(axis=1, keepdims=True)] = 0
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), STEP)
        leaf_senses, leaf_sublabels = self._leaves[0].T
        leaves = np.where(leaf_senses == best[:, None], leaf_scores, -np.inf).argmax(axis=1)

        second, first = np.sort(np.pad(sense_scores, [(0, 0), (1, 0)]))[:, -2:].T
        agreed = near.graded(self.memberships).argmax(axis=1) == best
        usual = self.sketches.usual_loneliness
        is_ordinary = near.loneliness <= np.quantile(usual, 1 - LONELY)
        is_fresh = near.gaps[:, 0] > NEAR_COPY * np.median(usual)
        easy = (first - second >= MARGIN) & agreed & is_ordinary & is_fresh
        copies = np.where(near.gaps[:, 0] == 0, near.rows[:, 0], NONE)
        return Guess(weights, leaf_sublabels[leaves], near.loneliness, easy, copies)

    @property
    def is_usable(self) -> bool:
        """Whether there are enough different instances to learn from."""
        return len(self.sketches.usual_loneliness) >= LEAST_INSTANCES

    @cached_property
    def _leaves(self) -> tuple[np.ndarray, np.ndarray]:
        """The pairs of sense and subsense that occur, and the place of each instance's pair."""
        pairs = np.column_stack([self.memberships.argmax(axis=1), self.sublabels])
        return np.unique(pairs, axis=0, return_inverse=True)

    @cached_property
    def _regression(self) -> tuple[np.ndarray, np.ndarray]:
        """From a point to a score for each sense, and then for each leaf."""
        from scipy.linalg import solve

        leaves, leaf_of = self._leaves
        senses = np.eye(self.memberships.shape[1])[self.memberships.argmax(axis=1)]
        wanted = np.hstack([senses, np.eye(len(leaves))[leaf_of]])
        points = self.sketches.points.astype(np.float64)
        centre = points.mean(axis=0)
        points -= centre
        with same_on_any_cores():
            scatter = points.T @ points
            scatter[np.diag_indices_from(scatter)] += PENALTY * scatter.trace() / len(points)
            coefficients = solve(scatter, points.T @ wanted, assume_a="pos")
            coefficients = (coefficients / STEP).round() * STEP
            return coefficients, wanted.mean(axis=0) - centre @ coefficients
