"""A file per clustering method, each meeting `Method`.

The file's name, with dashes for underscores, is the method's.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from msgspec import Struct

from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.settings import Settings


class Groups(NamedTuple):
    """Smaller groups within the senses: each instance's number, or -1 for none.

    A group lies within one sense. `label` gives unseen instances their memberships and numbers.
    """

    numbers: np.ndarray
    stability: np.ndarray
    label: Callable[[Hypergraph], tuple[np.ndarray, np.ndarray]]


class Clustering(NamedTuple):
    """Graded memberships, instances by senses, and the rule that gives them to unseen instances.

    The hypergraph given to `label` has the same columns as the fitted one. An instance with a row
    of zeros goes to the largest sense.
    """

    memberships: np.ndarray
    label: Callable[[Hypergraph], np.ndarray]
    stability: np.ndarray | None = None
    groups: Groups | None = None


class Method(Protocol):
    """What a module of this package defines."""

    @property
    def Parameters(self) -> type[Struct]:
        """What users may set."""

    @property
    def KIND(self) -> str | None:
        """The kind of hyperedge that it cannot do without."""

    @property
    def MAX_INSTANCES(self) -> int | None:
        """The size of the sample that it is fitted on, if not all instances."""

    def fit(self, hypergraph: Hypergraph, settings: Settings) -> Clustering:
        """Find the senses."""
