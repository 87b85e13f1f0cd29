"""Where the corpus and the dictionary differ."""

from typing import Literal

from msgspec import Struct

from wsigraph.core.errors import NotFoundError
from wsigraph.core.progress import Listener, log, reporting, track
from wsigraph.graph.connection import Connection
from wsigraph.graph.summary import SenseSummary
from wsigraph.operations.selection import Selection
from wsigraph.operations.show import InventorySummary, inventory_summary


class Gap(Struct, frozen=True):
    """A sense that the dictionary lacks, or one of its own that none of the `instances` has."""

    status: Literal["new", "unattested"]
    lemma: str
    corpus: str
    dictionary: str
    instances: int
    sense: SenseSummary


def gaps(
    connection: Connection, selection: Selection, progress: Listener | None = None
) -> list[Gap]:
    """The new senses of all the lemmas, best supported first, and then the unattested ones."""
    with reporting(progress):
        stored = track(selection.clustered(connection), "Lemmas")
        inventories = [inventory_summary(connection, each) for each in stored]
    without = [each.lemma for each in inventories if not each.dictionary]
    if len(without) == len(inventories):
        raise NotFoundError(
            f"{', '.join(without[:10]) or 'The database'} has no dictionary; "
            "give one to `induce` or `cluster` with `dictionary=`."
        )
    if without:
        log.info("Lemmas left out, as they have no dictionary: %d.", len(without))
    return sorted((gap for each in inventories for gap in _gaps(each)), key=_place)


def _gaps(inventory: InventorySummary) -> list[Gap]:
    if not inventory.dictionary:
        return []
    about = inventory.lemma, inventory.corpus, inventory.dictionary, inventory.instances
    found = []
    for sense in inventory.senses:
        if sense.entry is None:
            found.append(Gap("new", *about, sense))
        unattested = [each for each in sense.subsenses if not each.size] if sense.size else [sense]
        found += [Gap("unattested", *about, each) for each in unattested]
    return found


def _place(gap: Gap) -> tuple[int, float]:
    return -gap.sense.size, -(gap.sense.stability or 0)
