"""How alike two instances are by all the evidence of a hypergraph, on no model's own scale."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from wsigraph.clustering._expressions import Expressions
from wsigraph.core.hypergraph import ENCODER, NAME, VERB, Hypergraph, unit_rows

VECTORS, SUBSTITUTE, WORDS = "vectors", "substitute", "words"
NEAR_DUPLICATE = 0.8  # cosine of the contexts' words
LEAST_ORDINARY = 8  # instances without a capital, to measure the others by

Rows: TypeAlias = np.ndarray | sparse.csr_array


class Comparison(NamedTuple):
    """Matrices of some instances by the fitted ones.

    `cosines` has one for each evidence. `likeness` is their weighted mean, each rescaled so that
    two instances at random have 0 and an instance has 1 with itself. `kinship` is the correlation
    of two instances' likenesses with all others, which is high if they keep the same company.

    `usage` is the hypergraph's, from -1 to 1, filled in from the likest instances.
    `expressions` has the number of each instance's fixed expression, or 0.
    """

    cosines: dict[str, np.ndarray]
    likeness: np.ndarray
    kinship: np.ndarray
    usage: np.ndarray
    expressions: np.ndarray


class Comparer:
    """Compares any instances with the fitted ones; `own` compares those with each other.

    The scales are those of the `ordinary` instances, which are not written as proper names. So a
    name, however stark, makes no other difference look slight.
    """

    def __init__(self, fitted: Hypergraph, shares: Mapping[str, float], language: str) -> None:
        self._idf = _idf(fitted)
        evidence = _evidence(fitted, self._idf)
        self.shares = {name: shares.get(name, shares["chain"]) for name in evidence}
        self._rows = {
            name: rows for name, rows in evidence.items() if self.shares[name] and rows.size
        }
        self._signs = np.ones(2, np.float32)
        self._signs[VERB] = language == "en"  # an English verb's signs would mislead elsewhere
        self._usage = fitted.usage * self._signs
        self._expressions = Expressions(fitted, language)
        self.ordinary = fitted.usage[:, NAME] < 1
        if self.ordinary.sum() < LEAST_ORDINARY:
            self.ordinary = np.ones(len(fitted), bool)

        cosines = self._cosines(evidence)
        self._chance = {name: mean_of_pairs(each, self.ordinary) for name, each in cosines.items()}
        likeness = self._likeness(cosines, len(fitted))
        self._profiles = self._profile(likeness)
        kinship = self._profiles @ self._profiles.T
        usage = self._filled(fitted.usage, likeness)
        self.own = Comparison(cosines, likeness, kinship, usage, self._expressions(fitted))

    def __call__(self, hypergraph: Hypergraph) -> Comparison:
        cosines = self._cosines(_evidence(hypergraph, self._idf))
        likeness = self._likeness(cosines, len(hypergraph))
        kinship = self._profile(likeness) @ self._profiles.T
        usage = self._filled(hypergraph.usage, likeness)
        return Comparison(cosines, likeness, kinship, usage, self._expressions(hypergraph))

    def _cosines(self, evidence: Mapping[str, Rows]) -> dict[str, np.ndarray]:
        return {name: _products(evidence[name], rows) for name, rows in self._rows.items()}

    def _likeness(self, cosines: Mapping[str, np.ndarray], count: int) -> np.ndarray:
        likeness = np.zeros((count, len(self.ordinary)), np.float32)
        whole = sum(self.shares[name] for name in cosines)
        for name, each in cosines.items():
            chance = self._chance[name]
            likeness += (each - chance) * (self.shares[name] / whole / max(1 - chance, 1e-4))
        return likeness

    def _profile(self, likeness: np.ndarray) -> np.ndarray:
        """Rows whose products are correlations. Each row's peak, often itself, is cut off."""
        likeness = likeness[:, self.ordinary]
        second_best = np.partition(likeness, -2, axis=1)[:, -2:-1]
        levelled = np.minimum(likeness, second_best)
        return unit_rows(levelled - levelled.mean(axis=1, keepdims=True))

    def _filled(self, usage: np.ndarray, likeness: np.ndarray) -> np.ndarray:
        votes = np.square(np.square(likeness.clip(0)))
        guesses = votes @ self._usage / np.maximum(votes @ np.abs(self._usage), 1e-12)
        return np.where(usage == 0, guesses, usage * self._signs)


def mean_of_pairs(matrix: np.ndarray, chosen: np.ndarray) -> float:
    """The mean entry for two different instances of the chosen ones."""
    total = (chosen @ matrix - matrix.diagonal())[chosen].sum()
    return float(total / (chosen.sum() * (chosen.sum() - 1)))


def distinct(hypergraph: Hypergraph, least: int) -> np.ndarray:
    """One row of each set of near duplicates, lest boilerplate become a sense."""
    words = _unit((hypergraph.words > 0) * _idf(hypergraph))
    repeats = sparse.tril(words @ words.T > NEAR_DUPLICATE, -1).row
    rows = np.setdiff1d(np.arange(len(hypergraph)), repeats)
    return rows if len(rows) >= least else np.arange(len(hypergraph))


def _idf(hypergraph: Hypergraph) -> np.ndarray:
    holders = (hypergraph.words > 0).sum(axis=0)
    return np.log((1 + len(hypergraph)) / np.maximum(holders, 1))


def _evidence(hypergraph: Hypergraph, idf: np.ndarray) -> dict[str, Rows]:
    """Rows of length 1. A kind gives H sqrt(W), with H its incidence and W its weights."""
    evidence: dict[str, Rows] = {WORDS: _unit((hypergraph.words > 0) * idf)}
    for kind, edges in hypergraph.kinds.items():
        evidence[kind] = _unit(edges.incidence * np.sqrt(edges.weights.clip(0)))
    if encoded := hypergraph.embeddings.get(ENCODER):
        evidence[VECTORS] = unit_rows(encoded.vectors.astype(np.float32))
    return evidence


def _unit(rows: sparse.sparray) -> sparse.csr_array:
    lengths = np.sqrt(np.maximum(rows.power(2).sum(axis=1), 1e-30))
    return sparse.csr_array(rows / lengths[:, None], dtype=np.float32)


def _products(rows: Rows, others: Rows) -> np.ndarray:
    products = rows @ others.T
    return products if isinstance(products, np.ndarray) else products.toarray()
