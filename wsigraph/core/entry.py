"""All that is known of one lemma in one corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from wsigraph.core.counts import Counts
from wsigraph.core.cut import Cut, Ledger, Placement
from wsigraph.core.decisions import History
from wsigraph.core.errors import NotFoundError, WsigraphError
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.inventory import NONE, Inventory
from wsigraph.core.settings import Settings

FORMAT = 2  # of the graph, the archive and the saved inventory


def require_format(found: int, what: str) -> None:
    """Refuse what a later release wrote."""
    if found > FORMAT:
        raise WsigraphError(
            f"{what} has format {found}, but this wsigraph reads only up to {FORMAT}; upgrade it."
        )


@dataclass(frozen=True)
class Entry:
    """A lemma's instances, their hypergraph and their inventories, the current one first.

    The current inventory follows from the cut and the history. The others are as other methods
    left them.
    """

    lemma: Lemma
    instances: Sequence[Instance]
    frequency: int
    hypergraph: Hypergraph
    settings: Settings
    inventories: Sequence[Inventory] = ()
    corpus: str = ""
    variants: tuple[str, ...] = ()
    cut: Cut | None = None
    history: History = field(default_factory=History)
    ledger: Ledger = field(default_factory=Ledger)
    counts: Counts | None = None

    @cached_property
    def ids(self) -> list[str]:
        """The instances' ids, by row."""
        return [use.id for use in self.instances]

    @cached_property
    def stands_for(self) -> np.ndarray:
        """How many of the corpus's uses each instance stands for."""
        return np.array([use.stands_for for use in self.instances], float)

    @property
    def shares(self) -> dict[str, float]:
        """Each current sense's and subsense's share of the corpus's uses, by its id."""
        return self.inventory.shares(self.stands_for)

    @property
    def inventory(self) -> Inventory:
        """The current senses."""
        if not self.inventories:
            raise self._unclustered()
        return self.inventories[0]

    @property
    def current_cut(self) -> Cut:
        """The cut, which only a lemma without senses lacks."""
        if not self.cut:
            raise self._unclustered()
        return self.cut

    @property
    def placement(self) -> Placement:
        """Which senses the cut's clusters are, under the decisions that hold."""
        return self.ledger.placements[self.current_cut.digest][self.history.applied]

    def with_current(self, inventory: Inventory) -> "Entry":
        """The entry with this inventory first, in place of any other of its method."""
        method = inventory.settings.method
        others = [other for other in self.inventories if other.settings.method != method]
        return replace(self, inventories=[inventory, *others])

    def take(self, rows: np.ndarray) -> "Entry":
        """The entry on some of its instances."""
        return replace(
            self,
            instances=[self.instances[row] for row in rows.tolist()],
            hypergraph=self.hypergraph.take(rows),
            inventories=[inventory.take(rows) for inventory in self.inventories],
            cut=self.cut and replace(self.cut, clusters=self.cut.clusters.take(rows)),
        )

    def included(self) -> "Entry":
        """The entry without its excluded instances, as pages and exports show it."""
        if not self.inventories or (self.inventory.labels != NONE).all():
            return self
        return self.take(np.flatnonzero(self.inventory.labels != NONE))

    def attested(self) -> "Entry":
        """The included instances, without those of a dictionary's senses that none of them has."""
        entry = self.included()
        return entry.with_current(entry.inventory.attested()) if entry.inventories else entry

    def _unclustered(self) -> NotFoundError:
        return NotFoundError(f"{self.lemma} has no senses yet; cluster it first.")
