"""All that is known of one lemma in one corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from msgspec import Struct

from wsigraph.core.errors import NotFoundError, WsigraphError
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.settings import Settings

SenseKind = Literal["meaning", "phrase", "name"]

FORMAT = 1  # of the graph, the archive and the saved inventory


def require_format(found: int, what: str) -> None:
    if found > FORMAT:
        raise WsigraphError(
            f"{what} has format {found}, but this wsigraph reads only up to {FORMAT}; upgrade it."
        )


class Sense(Struct, frozen=True):
    """A sense and its evidence. `examples` are instance ids, the most telling first.

    `named` means that a person chose the name, and `shaped` that one merged or split the sense.
    """

    id: str
    name: str = ""
    stability: float | None = None
    named: bool = False
    shaped: bool = False
    keywords: tuple[str, ...] = ()
    substitutes: tuple[str, ...] = ()
    collocates: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()

    @property
    def number(self) -> int:
        return int(self.id.rpartition(".")[2])


def graded(senses: Sequence[Sense], weights: np.ndarray) -> dict[str, float]:
    """A row of memberships by sense id, the best first."""
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    return {senses[column].id: float(weights[column]) for column in order}


@dataclass(frozen=True)
class Inventory:
    """One method's senses. `memberships` is instances by senses, and its rows add up to 1."""

    senses: Sequence[Sense]
    memberships: np.ndarray
    settings: Settings
    pinned: frozenset[str] = frozenset()
    last_number: int = 0  # of any sense so far: an id is never given to another sense

    @property
    def labels(self) -> np.ndarray:
        """The column of each instance's best sense."""
        return self.memberships.argmax(axis=1)

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels, minlength=len(self.senses))

    def graded(self, weights: np.ndarray) -> dict[str, float]:
        return graded(self.senses, weights)


@dataclass(frozen=True)
class Entry:
    """A lemma's instances, their hypergraph and their inventories, the current one first."""

    lemma: Lemma
    instances: Sequence[Instance]
    frequency: int
    hypergraph: Hypergraph
    settings: Settings
    inventories: Sequence[Inventory] = ()
    corpus: str = ""
    variants: tuple[str, ...] = ()

    @property
    def inventory(self) -> Inventory:
        if not self.inventories:
            raise NotFoundError(f"{self.lemma} has no senses yet; run `wsigraph cluster` on it.")
        return self.inventories[0]

    def with_current(self, inventory: Inventory) -> "Entry":
        """The entry with this inventory first, in place of any other of its method."""
        method = inventory.settings.method
        others = [other for other in self.inventories if other.settings.method != method]
        return replace(self, inventories=[inventory, *others])
