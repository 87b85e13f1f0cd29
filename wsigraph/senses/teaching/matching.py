"""How well each use fits each of a dictionary's senses.

A sense's prototype is the sum of its definition, counted twice, and its examples. A use's score is
16 times its cosine with that, plus its nearness to single examples, less the log of the sense's
rank and plus that of its examples, since dictionaries put common senses first and give them more.
Neighbours then share their scores.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from wsigraph.core.hypergraph import unit_rows
from wsigraph.senses.teaching.evidence import Witness
from wsigraph.senses.teaching.neighbourhood import Neighbourhood

SCALE = 16  # as in the encoder's training
GLOSS_WEIGHT = 2  # in examples
RANK_WEIGHT = 2.5
NEARNESS_WEIGHT = 8
NEARNESS_SHARPNESS = 10
CORPUS_WEIGHT = 4
CORPUS_ROUNDS = 3
FEW_IN_A_SENSE = 10  # uses; their centroid counts half
FROM_NEIGHBOURS = 0.4
FEW_USES = 20  # among so many, neighbours count half


class Match(NamedTuple):
    """Matrices of uses by listed senses: log odds, and plain cosines with the prototypes.

    `exemplified` is the share of each prototype that its examples make. `chance` is the cosine of
    two uses at random.
    """

    scores: np.ndarray
    fits: np.ndarray
    exemplified: np.ndarray
    chance: float


def match(
    points: np.ndarray, around: Neighbourhood, witnesses: Sequence[Witness], trained_width: int
) -> Match:
    """Compare uses with senses. Prototypes lie in the trained columns, or in all if none is."""
    columns = slice(-trained_width, None)
    uses = unit_rows(points[:, columns])
    fits = uses @ np.array([_prototype(each, columns) for each in witnesses]).T
    examples = np.array([len(each.examples) for each in witnesses])
    glosses = GLOSS_WEIGHT * np.array([len(each.gloss) for each in witnesses])
    exemplified = examples / (examples + glosses)

    # The order and the corpus itself stand in for examples, and count less the more there are.
    want_of_examples = glosses.mean() / (glosses.mean() + examples.mean())
    priors = -RANK_WEIGHT * want_of_examples * np.log([each.rank for each in witnesses])
    priors += np.log1p(examples)  # a common sense gets more of them
    own = SCALE * fits + priors + NEARNESS_WEIGHT * _nearness(around, witnesses, exemplified)
    shared = FROM_NEIGHBOURS * len(uses) / (len(uses) + FEW_USES)
    scores = around.spread(own, shared)
    for _ in range(CORPUS_ROUNDS):
        company = CORPUS_WEIGHT * want_of_examples * _company(around, softmax(scores, axis=1))
        scores = around.spread(own + company, shared)
    return Match(scores, fits, exemplified, _chance(uses))


def _prototype(witness: Witness, columns: slice) -> np.ndarray:
    gloss, examples = unit_rows(witness.gloss[:, columns]), unit_rows(witness.examples[:, columns])
    return unit_rows(GLOSS_WEIGHT * gloss.sum(axis=0) + examples.sum(axis=0))


def _nearness(
    around: Neighbourhood, witnesses: Sequence[Witness], exemplified: np.ndarray
) -> np.ndarray:
    """A soft maximum of the cosines with a sense's examples, beside that of the other senses'."""
    nearness = np.zeros((len(around.points), len(witnesses)))
    having = np.flatnonzero(exemplified).tolist()
    for sense in having:
        cosines = around.points @ around.centred(witnesses[sense].examples).T
        nearness[:, sense] = logsumexp(NEARNESS_SHARPNESS * cosines, axis=1) / NEARNESS_SHARPNESS
    if having:
        nearness[:, having] -= nearness[:, having].mean(axis=1, keepdims=True)
        nearness *= np.maximum(exemplified, exemplified[having].mean())
    return nearness


def _company(around: Neighbourhood, chances: np.ndarray) -> np.ndarray:
    """Each use's mean cosine with the other uses that each sense has drawn so far."""
    totals = around.points @ (around.points.T @ chances) - chances
    return totals / (chances.sum(axis=0) - chances + FEW_IN_A_SENSE)


def _chance(uses: np.ndarray) -> float:
    count = len(uses)
    return float((np.square(uses.sum(axis=0)).sum() - count) / max(count * (count - 1), 1))
