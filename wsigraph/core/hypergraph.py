"""A lemma's hypergraph: instances are the rows of every matrix, and hyperedges the columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Hyperedges:
    """The hyperedges of one kind.

    `links` gives, for each hyperedge, the weighted words that it rests on, if the kind has any.
    `vectors` has a row for each instance, and `embedder` is all that the kind's `embed` needs to
    give a new instance such a row. Both are stored, so that tagging depends on no cache.
    """

    incidence: sparse.csr_array
    weights: np.ndarray
    labels: Sequence[str]
    links: Sequence[Mapping[str, float]] = ()
    vectors: np.ndarray | None = None
    embedder: bytes = b""

    def take(self, rows: np.ndarray) -> "Hyperedges":
        vectors = None if self.vectors is None else self.vectors[rows]
        return replace(self, incidence=self.incidence[rows], vectors=vectors)


@dataclass(frozen=True)
class Hypergraph:
    """Hyperedges by kind, with each instance's content words and the form of its target.

    `words` counts `vocabulary` in each instance. Instances with the same `texts` number are exact
    duplicates, and those with the same `forms` number spell the target alike.
    """

    kinds: Mapping[str, Hyperedges]
    words: sparse.csr_array
    forms: np.ndarray
    texts: np.ndarray
    vocabulary: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def vectors(self) -> dict[str, np.ndarray]:
        """The instances' vectors, of each kind that has them."""
        kinds = self.kinds.items()
        return {kind: edges.vectors for kind, edges in kinds if edges.vectors is not None}

    @property
    def vector_kind(self) -> str | None:
        """The kind whose vectors tell senses apart best."""
        return min(self.vectors, key=lambda kind: kind != "substitute", default=None)

    def take(self, rows: np.ndarray) -> "Hypergraph":
        """The hypergraph of some instances. Columns stay as they are, so some may be empty."""
        kinds = {kind: edges.take(rows) for kind, edges in self.kinds.items()}
        return Hypergraph(
            kinds, self.words[rows], self.forms[rows], self.texts[rows], self.vocabulary
        )

    def merged(self) -> tuple[sparse.csr_array, np.ndarray]:
        """One incidence matrix and its weights, in which every kind has the same total weight."""
        kinds = [edges for edges in self.kinds.values() if edges.weights.sum() > 0]
        if not kinds:
            return sparse.csr_array((len(self), 0)), np.zeros(0)
        incidence = sparse.hstack([edges.incidence for edges in kinds], format="csr")
        return incidence, np.concatenate([edges.weights / edges.weights.sum() for edges in kinds])


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return matrix / np.where(lengths > 0, lengths, 1)


def count_matrix(rows: Sequence[Mapping[str, float]]) -> tuple[sparse.csr_array, list[str]]:
    """Turn weighted names into a matrix with a column for each name, in sorted order."""
    names = sorted({name for row in rows for name in row})
    column = {name: number for number, name in enumerate(names)}
    matrix = sparse.csr_array(
        (
            np.array([value for row in rows for value in row.values()], np.float32),
            np.array([column[name] for row in rows for name in row], np.int32),
            np.cumsum([0, *map(len, rows)], dtype=np.int32),
        ),
        shape=(len(rows), len(names)),
    )
    matrix.sort_indices()
    return matrix, names
