"""The words that tell a group of instances from the others."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from scipy import sparse

from wsigraph.text.grammar import VAGUE

WORDS = 10
VAGUE_WEIGHT = 0.2
COLLOCATE_WEIGHT = 0.6  # beside a substitute, which is more often a synonym


class Scorer:
    """Scores the columns of a matrix of instances by words."""

    def __init__(self, matrix: sparse.csr_array, words: Sequence[str]) -> None:
        self._by_word = sparse.csr_array(matrix.T, dtype=np.float64)
        self._holders = self._by_word.sign()
        self._words = words

    def distinctive(self, inside: np.ndarray, outside: np.ndarray) -> dict[str, float]:
        """The words with a high mean p inside and a low mean q outside, by p (p / (p + q))^2.

        A word of one instance alone says little about the sense, so it counts a tenth.
        """
        p = self._by_word @ inside / max(inside.sum(), 1)
        q = self._by_word @ outside / max(outside.sum(), 1)
        scores = p * (p / np.maximum(p + q, 1e-12)) ** 2
        scores *= (p > q) * np.where(self._holders @ inside > 1, 1, 0.1)
        scored = np.flatnonzero(scores)
        best = scored[np.argsort(-scores[scored], kind="stable")[:WORDS]].tolist()
        return {self._words[column]: scores[column] for column in best}


def keywords(
    substitutes: dict[str, float], collocates: dict[str, float], lemma: str, language: str
) -> list[str]:
    """The best of both, without the opposites of the lemma or of a better keyword.

    A language model offers `hire` wherever `fire` fits, which would mislead a reader.
    """

    def score(word: str) -> float:
        both = substitutes.get(word, 0) + COLLOCATE_WEIGHT * collocates.get(word, 0)
        return both * (VAGUE_WEIGHT if language == "en" and word in VAGUE else 1)

    antonyms = _english_antonyms() if language == "en" else {}
    misleading = set(antonyms.get(lemma, ()))
    chosen = []
    for word in sorted(substitutes | collocates, key=score, reverse=True):
        if word not in misleading:
            chosen.append(word)
            misleading.update(antonyms.get(word, ()))
    return chosen[:WORDS]


@cache
def _english_antonyms() -> dict[str, list[str]]:
    """From WordNet, through scripts/list_antonyms.py."""
    antonyms: dict[str, list[str]] = defaultdict(list)
    for line in (files(__package__) / "antonyms.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            one, other = map(str.split, line.split("|"))
            for words, opposites in (one, other), (other, one):
                for word in words:
                    antonyms[word] += opposites
    return antonyms
