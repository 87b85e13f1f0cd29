"""The fixed expressions that a lemma's instances may be part of."""

from collections import Counter

import numpy as np

from wsigraph.core.hypergraph import Hypergraph
from wsigraph.text.grammar import PARTICLES
from wsigraph.text.words import is_content

LEAST_USES = 3
LEAST_SHARE = 0.005  # of the instances
LEAST_BOUND = 0.6  # of the contexts with a word, the share that have it next to the target
AFTER = 1  # the column of a hypergraph's neighbours


class Expressions:
    """The neighbours that seldom come but beside the target, as `lading` does with `bill`.

    An English particle after the target always counts.
    """

    def __init__(self, fitted: Hypergraph, language: str) -> None:
        holders = dict(zip(fitted.vocabulary, (fitted.words > 0).sum(axis=0), strict=False))
        least = max(LEAST_USES, LEAST_SHARE * len(fitted))
        self._neighbours = []
        for side, words in enumerate(fitted.neighbours.T.tolist()):
            for word, count in Counter(words).items():
                contexts = holders.get(word) or holders.get(word.removesuffix("s"), 0)
                is_bound = is_content(word, language) and count >= LEAST_BOUND * contexts
                is_particle = language == "en" and side == AFTER and word in PARTICLES
                if count >= least and (is_bound or is_particle):
                    self._neighbours.append((count, side, word))

    def __call__(self, hypergraph: Hypergraph) -> np.ndarray:
        """The number of each instance's commonest expression, or 0 for none."""
        numbers = np.zeros(len(hypergraph), int)
        for number, (_, side, word) in enumerate(sorted(self._neighbours), 1):
            numbers[hypergraph.neighbours[:, side] == word] = number
        return numbers
