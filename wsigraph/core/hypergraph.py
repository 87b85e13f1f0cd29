"""A lemma's hypergraph: instances are the rows of every matrix, and hyperedges the columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse

ENCODER = "encoder"  # the space of the language model's vectors
SKETCH = "sketch"  # that of its first layers, which suffice to tag an easy use
NAME, VERB = 0, 1  # the columns of a hypergraph's usage


@dataclass(frozen=True)
class Hyperedges:
    """The hyperedges of one kind.

    `links` gives, for each hyperedge, the weighted words that it rests on, if the kind has any.
    """

    incidence: sparse.csr_array
    weights: np.ndarray
    labels: Sequence[str]
    links: Sequence[Mapping[str, float]] = ()

    def take(self, rows: np.ndarray) -> "Hyperedges":
        """The hyperedges on some of the instances."""
        return replace(self, incidence=self.incidence[rows])


@dataclass(frozen=True)
class Embedding:
    """A vector for each instance in one space.

    `state` is all that the space's embedder needs to give a new instance such a vector. It is
    stored too, so that tagging depends on no cache.
    """

    vectors: np.ndarray
    state: bytes = b""

    def take(self, rows: np.ndarray) -> "Embedding":
        """The vectors of some of the instances."""
        return replace(self, vectors=self.vectors[rows])


@dataclass(frozen=True)
class Hypergraph:
    """Hyperedges by kind and vectors by space, with each instance's words and its target's form.

    `words` counts `vocabulary` in each instance. Instances with the same `texts` number are exact
    duplicates, and those with the same `forms` number spell the target alike.
    The columns `NAME` and `VERB` of `usage` hold 1 where the text shows that the target is such a
    word, -1 where it shows that it is not, and else 0. `neighbours` has the words before and after
    each target, or "".
    """

    kinds: Mapping[str, Hyperedges]
    words: sparse.csr_array
    forms: np.ndarray
    texts: np.ndarray
    usage: np.ndarray
    neighbours: np.ndarray
    vocabulary: Sequence[str] = ()
    embeddings: Mapping[str, Embedding] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def best_space(self) -> str | None:
        """The space whose vectors tell senses apart best."""
        return ENCODER if ENCODER in self.embeddings else min(self.embeddings, default=None)

    def take(self, rows: np.ndarray) -> "Hypergraph":
        """The hypergraph of some instances. Columns stay as they are, so some may be empty."""
        return replace(
            self,
            kinds={kind: edges.take(rows) for kind, edges in self.kinds.items()},
            words=self.words[rows],
            forms=self.forms[rows],
            texts=self.texts[rows],
            usage=self.usage[rows],
            neighbours=self.neighbours[rows],
            embeddings={space: each.take(rows) for space, each in self.embeddings.items()},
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
