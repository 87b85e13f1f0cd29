"""The spaces that instances have vectors in, and what gives a new instance its vector."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from wsigraph.core.hypergraph import ENCODER, SKETCH
from wsigraph.core.instance import Target


class Embedder(Protocol):
    """What the module behind a space defines."""

    def embed(self, targets: Sequence[Target], states: Sequence[bytes]) -> list[np.ndarray]:
        """Each target's vectors, given the state of its stored `Embedding`."""


def embedder(space: str) -> Embedder:
    """The language model, or for every other space the weighted context words."""
    if space in (ENCODER, SKETCH):
        from wsigraph.models.encoder import embedder as language_model

        return language_model
    from wsigraph.models import contexts

    return contexts
