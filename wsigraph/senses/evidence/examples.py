"""Typical, readable examples that are unlike each other."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from wsigraph.core.hypergraph import unit_rows
from wsigraph.core.instance import Instance

EXAMPLES = 10
CANDIDATES = 60  # the most typical instances, among which unlike ones are chosen


def margins(vectors: np.ndarray, inside: np.ndarray, outside: np.ndarray) -> np.ndarray:
    """How much nearer each instance is to the centre of those inside than to that of the rest."""
    own, other = unit_rows(np.array([inside, outside], np.float32) @ vectors)
    return (vectors @ (own - other)).round(4)


def examples(
    uses: Sequence[Instance], rows: np.ndarray, scores: np.ndarray, words: sparse.csr_array
) -> tuple[str, ...]:
    """Greedily take the ids of the best of `rows`, marking down those like one already taken."""
    best = np.argsort(-scores, kind="stable")[:CANDIDATES]
    scores, rows = scores[best], rows[best]
    candidates = words[rows]
    shared = (candidates @ candidates.T).toarray()
    overlap = shared / np.maximum(np.minimum.outer(shared.diagonal(), shared.diagonal()), 1)
    documents = np.array([uses[row].document.name for row in rows.tolist()])
    markdowns = (1 - 0.9 * overlap) * np.where(documents[:, None] == documents, 0.8, 1)
    chosen = []
    for _ in range(min(EXAMPLES, len(rows))):
        place = scores.argmax()
        chosen.append(uses[rows[place]].id)
        scores *= markdowns[place]
        scores[place] = -1
    return tuple(chosen)


def readability(use: Instance) -> float:
    """1 for a whole sentence of 8 to 30 words, and less for anything else."""
    text = use.text.strip(" \"'“”‘’«»()")
    whole = not text[:1].islower() and text.endswith(tuple(".!?。।"))
    length = len(text.split())
    return (1 if whole else 0.6) * min(1, (length + 1) / 9, 30 / max(length, 1))
