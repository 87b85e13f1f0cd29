"""The evidence for each sense: a name, substitutes, collocates and examples."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import Hypergraph, unit_rows
from wsigraph.core.instance import Instance
from wsigraph.core.inventory import SenseKind

WORDS = 10
NAME_WORDS = 3
COLLOCATE_WEIGHT = 0.6  # beside a substitute, which is more often a synonym
EXAMPLES = 10
CANDIDATES = 60  # the most typical instances, among which unlike ones are chosen


class Evidence(NamedTuple):
    """`names` are those that a sense could be called by, the best first; there may be none.

    `examples` are instance ids, the most telling first.
    """

    names: tuple[str, ...]
    kind: SenseKind
    keywords: tuple[str, ...]
    substitutes: tuple[str, ...]
    collocates: tuple[str, ...]
    examples: tuple[str, ...]


class Group(NamedTuple):
    """The instances of a sense or subsense, and those that it is to be told from: two masks.

    `weights` says how well each instance belongs, and is 0 for one that may not be an example.
    """

    inside: np.ndarray
    outside: np.ndarray
    weights: np.ndarray


def describe(entry: Entry, groups: Sequence[Group]) -> list[Evidence]:
    """The evidence for each group of the entry's instances."""
    hypergraph = entry.hypergraph
    present = (hypergraph.words > 0).astype(np.float32)
    edges = hypergraph.kinds.get("substitute")
    vectors = _unit_vectors(hypergraph)
    found = []
    for group in groups:
        inside = _distinct(hypergraph, group.inside)
        outside = _distinct(hypergraph, group.outside)
        collocates = distinctive(present, hypergraph.vocabulary, inside, outside)
        substitutes = distinctive(edges.incidence, edges.labels, inside, outside) if edges else {}
        keywords = sorted(
            substitutes | collocates,
            key=lambda word: -substitutes.get(word, 0) - COLLOCATE_WEIGHT * collocates.get(word, 0),
        )
        rows = np.flatnonzero(inside & (group.weights > 0))
        margins = group.weights if vectors is None else _margins(vectors, inside, outside)
        ranks = (margins[rows].argsort(kind="stable").argsort() + 1) / max(len(rows), 1)
        typical = group.weights[rows] * (0.2 + 0.8 * ranks)
        uses = [entry.instances[row] for row in rows.tolist()]
        names = (", ".join(keywords[:count]) for count in range(NAME_WORDS, WORDS))
        found.append(
            Evidence(
                names=tuple(dict.fromkeys(filter(None, names))),
                kind="meaning",
                keywords=tuple(keywords[:WORDS]),
                substitutes=tuple(substitutes),
                collocates=tuple(collocates),
                examples=_examples(uses, typical, present[rows]),
            )
        )
    return found


def _distinct(hypergraph: Hypergraph, mask: np.ndarray) -> np.ndarray:
    """Repeated text counts once, or boilerplate would supply the keywords."""
    rows = np.flatnonzero(mask)
    _, firsts = np.unique(hypergraph.texts[rows], return_index=True)
    distinct = np.zeros(len(mask), bool)
    distinct[rows[firsts]] = True
    return distinct


def distinctive(
    matrix: sparse.csr_array, words: Sequence[str], inside: np.ndarray, outside: np.ndarray
) -> dict[str, float]:
    """The words common inside and rare outside, scored p (p / (p + q))^2 by their means p and q.

    A word of one instance alone says little about the sense, so it counts a tenth.
    """
    rows = matrix[np.flatnonzero(inside)].astype(np.float64)
    p = rows.sum(axis=0) / inside.sum()
    q = matrix[np.flatnonzero(outside)].astype(np.float64).sum(axis=0) / max(outside.sum(), 1)
    scores = p * (p / np.maximum(p + q, 1e-12)) ** 2
    scores *= (p > q) * np.where((rows > 0).sum(axis=0) > 1, 1, 0.1)
    best = np.argsort(-scores, kind="stable")[:WORDS].tolist()
    return {words[column]: scores[column] for column in best if scores[column]}


def _unit_vectors(hypergraph: Hypergraph) -> np.ndarray | None:
    if space := hypergraph.best_space:
        return unit_rows(hypergraph.embeddings[space].vectors.astype(np.float32))
    return None


def _margins(vectors: np.ndarray, inside: np.ndarray, outside: np.ndarray) -> np.ndarray:
    """How much nearer each instance is to the centre of those inside than to that of the rest."""
    own, other = unit_rows(np.array([inside, outside], np.float32) @ vectors)
    return (vectors @ (own - other)).round(4)


def _examples(
    uses: list[Instance], typical: np.ndarray, words: sparse.csr_array
) -> tuple[str, ...]:
    """Greedily take typical, whole sentences, marking down those like one already taken."""
    scores = typical * np.array([_readability(use) for use in uses])
    best = np.argsort(-scores, kind="stable")[:CANDIDATES]
    scores, uses = scores[best], [uses[place] for place in best]
    shared = (words[best] @ words[best].T).toarray()
    overlap = shared / np.maximum(np.minimum.outer(shared.diagonal(), shared.diagonal()), 1)
    documents = np.array([use.document.name for use in uses])
    chosen = []
    for _ in range(min(EXAMPLES, len(uses))):
        place = scores.argmax()
        chosen.append(uses[place].id)
        scores *= (1 - 0.9 * overlap[place]) * np.where(documents == documents[place], 0.8, 1)
        scores[place] = -1
    return tuple(chosen)


def _readability(use: Instance) -> float:
    """1 for a whole sentence of 8 to 30 words, and less for anything else."""
    text = use.text.strip(" \"'“”‘’«»()")
    whole = not text[:1].islower() and text.endswith(tuple(".!?。।"))
    length = len(text.split())
    return (1 if whole else 0.6) * min(1, (length + 1) / 9, 30 / max(length, 1))
