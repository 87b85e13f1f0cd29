"""A file per kind of hyperedge. The file's name, with dashes for underscores, is the kind's.

A kind defines:

- `Parameters`, a Struct of what users may set;
- `gather(targets, background, settings)`, which reads the corpus and runs models that lemmas
  share, and returns one picklable material for each target;
- `build(target, material, settings)`, which makes `Hyperedges` and may run on another machine;
- optionally `embed(targets, embedders)`, which returns each target's vectors for tagging.
"""

from collections.abc import Callable, Iterable
from typing import Protocol

import numpy as np

from wsigraph.core.instance import Instance, Lemma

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
