"""A file per kind of hyperedge, each meeting `Kind`.

The file's name, with dashes for underscores, is the kind's.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from msgspec import Struct

from wsigraph.core.hypergraph import Embedding, Hyperedges
from wsigraph.core.instance import Instance, Lemma, Target
from wsigraph.core.settings import Settings

Material = TypeVar("Material")
Arrays = dict[str, np.ndarray]


class Background(Protocol):
    """The text that models learn from."""

    @property
    def size(self) -> int:
        """The number of words."""

    def sentences(self, words: int | None = None) -> Iterable[list[str]]:
        """A restartable stream of tokens: the whole text, or about `words` of it, evenly spread."""

    def auxiliary(self, lemma: Lemma, count: int, seed: int) -> list[Instance]:
        """Random sentences without the lemma, as instances with an empty span."""

    def cached(self, key: str, compute: Callable[[], Arrays]) -> Arrays:
        """What `compute` returns, kept until the text changes."""


class Layer(NamedTuple):
    """What one kind adds to a hypergraph: its hyperedges, and any vectors made on the way."""

    hyperedges: Hyperedges
    embeddings: Mapping[str, Embedding] = {}


class Kind(Protocol[Material]):
    """What a module of this package defines."""

    @property
    def Parameters(self) -> type[Struct]:
        """What users may set."""

    def gather(
        self, targets: Sequence[Target], background: Background, settings: Settings
    ) -> Sequence[Material]:
        """Read the corpus and run the models that lemmas share. A material must pickle."""

    def build(self, target: Target, material: Material, settings: Settings) -> Layer:
        """One lemma's hyperedges. This may run on another machine."""
