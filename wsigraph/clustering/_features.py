"""All the evidence of a hypergraph as one vector for each instance."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wsigraph.core.hypergraph import ENCODER, Hypergraph, unit_rows


class Features(NamedTuple):
    """Each instance's vector is its dense row followed by its sparse one, of length 1 in all."""

    dense: np.ndarray
    sparse: sparse.csr_array

    def cosines(self, other: "Features") -> np.ndarray:
        return self.dense @ other.dense.T + (self.sparse @ other.sparse.T).toarray()


def featurizer(fitted: Hypergraph, shares: Mapping[str, float]) -> Callable[[Hypergraph], Features]:
    """Features whose dot product is a mean of cosines, weighted by `shares`.

    A kind gives the cosine of rows of H sqrt(W), with H its incidence and W its weights. "words"
    gives that of the contexts' words by idf, and "vectors" that of the encoder's vectors.
    """
    holders = (fitted.words > 0).sum(axis=0)
    idf = np.log((1 + len(fitted)) / np.maximum(holders, 1))

    def features(hypergraph: Hypergraph) -> Features:
        blocks = [_scaled((hypergraph.words > 0) * idf, shares["words"])]
        for kind, edges in hypergraph.kinds.items():
            block = edges.incidence * np.sqrt(edges.weights.clip(0))
            blocks.append(_scaled(block, shares.get(kind, shares["chain"])))
        joined = sparse.hstack(blocks, format="csr", dtype=np.float32)
        vectors = np.zeros((len(hypergraph), 0), np.float32)
        if encoded := hypergraph.embeddings.get(ENCODER):
            vectors = unit_rows(encoded.vectors.astype(np.float32)) * shares["vectors"] ** 0.5
        squares = (vectors**2).sum(axis=1) + joined.power(2).sum(axis=1)
        lengths = np.sqrt(np.maximum(squares, 1e-12))[:, None]
        return Features(vectors / lengths, sparse.csr_array(joined / lengths))

    return features


def _scaled(block: sparse.sparray, share: float) -> sparse.sparray:
    squares = np.maximum(block.power(2).sum(axis=1), 1e-30)
    return block * np.sqrt(share / squares)[:, None]
