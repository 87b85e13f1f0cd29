"""A lemma's senses and dates, read without its text."""

from typing import NamedTuple

import numpy as np

from wsigraph.core.errors import NotFoundError
from wsigraph.core.inventory import Inventory
from wsigraph.graph.connection import Connection
from wsigraph.graph.inventories import read_inventory
from wsigraph.graph.steady import read_steadily


class Outline(NamedTuple):
    """The current inventory, and each instance's year and the uses that it stands for."""

    inventory: Inventory
    years: list[int | None]
    stands_for: np.ndarray


def read_outline(connection: Connection, owner: str) -> Outline:
    """The outline of a lemma that has senses."""
    results, _ = read_steadily(connection, owner, ["outline", "inventories"])
    uses = [record["instance"] for record in results["outline"]]
    inventory = results["inventories"] and read_inventory(results["inventories"][0], uses)
    if not inventory:
        raise NotFoundError("The lemma has no senses; induce it again.")
    stands_for = np.array([use["standsFor"] for use in uses])
    return Outline(inventory, [use["year"] for use in uses], stands_for)
