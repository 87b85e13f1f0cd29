"""The evidence for each sense: a name, substitutes, collocates and examples."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np
from scipy import sparse

from wsigraph.core.entry import Entry, Inventory
from wsigraph.core.hypergraph import Hypergraph, unit_rows
from wsigraph.core.instance import Instance

WORDS = 10
NAME_WORDS = 3
COLLOCATE_WEIGHT = 0.6  # beside a substitute, which is more often a synonym
EXAMPLES = 10
CANDIDATES = 60  # the most typical instances, among which unlike ones are chosen


def describe(entry: Entry, inventory: Inventory) -> Inventory:
    """The inventory with fresh evidence. A name that a person gave stays."""
    hypergraph, labels = entry.hypergraph, inventory.labels
    present = (hypergraph.words > 0).astype(np.float32)
    edges = hypergraph.kinds.get("substitute")
    # Repeated text counts once, or boilerplate would supply the keywords.
    distinct = np.zeros(len(labels), bool)
    pairs = np.column_stack([hypergraph.texts, labels])
    distinct[np.unique(pairs, axis=0, return_index=True)[1]] = True

    margins = _margins(hypergraph, inventory)
    taken = {sense.name.casefold() for sense in inventory.senses if sense.named}
    senses = []
    for column, sense in enumerate(inventory.senses):
        inside, outside = distinct & (labels == column), distinct & (labels != column)
        collocates = distinctive(present, hypergraph.vocabulary, inside, outside)
        substitutes = distinctive(edges.incidence, edges.labels, inside, outside) if edges else {}
        keywords = sorted(
            substitutes | collocates,
            key=lambda word: -substitutes.get(word, 0) - COLLOCATE_WEIGHT * collocates.get(word, 0),
        )
        name = sense.name if sense.named else _free_name(keywords, sense.id, taken)
        taken.add(name.casefold())
        rows = np.flatnonzero(inside)
        ranks = (margins[rows].argsort(kind="stable").argsort() + 1) / len(rows)
        typical = inventory.memberships[rows, column] * (0.2 + 0.8 * ranks)
        examples = _examples(
            [entry.instances[row] for row in rows.tolist()], typical, present[rows]
        )
        senses.append(
            msgspec.structs.replace(
                sense,
                name=name,
                keywords=tuple(keywords)[:WORDS],
                substitutes=tuple(substitutes),
                collocates=tuple(collocates),
                examples=examples,
            )
        )
    return replace(inventory, senses=senses)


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


def _free_name(keywords: list[str], fallback: str, taken: set[str]) -> str:
    names = (", ".join(keywords[:count]) for count in range(NAME_WORDS, WORDS))
    return next((name for name in names if name and name.casefold() not in taken), fallback)


def _margins(hypergraph: Hypergraph, inventory: Inventory) -> np.ndarray:
    """How much nearer each instance is to its sense's centre than to that of any other."""
    if not (kind := hypergraph.vector_kind):
        return inventory.memberships.max(axis=1)
    vectors = unit_rows(hypergraph.vectors[kind].astype(np.float32))
    own = np.eye(len(inventory.senses), dtype=bool)[inventory.labels]
    cosines = vectors @ unit_rows(own.T.astype(np.float32) @ vectors).T
    return (cosines[own] - np.where(own, 0, cosines).max(axis=1)).round(4)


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
