"""Editing a lemma's senses, and undoing or redoing an edit."""

from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.graph.connection import Connection
from wsigraph.operations.revise import revise
from wsigraph.operations.selection import Selection
from wsigraph.operations.show import InventorySummary, inventory_summary
from wsigraph.senses.editing.steps import Step, take_step


class EditRequest(Struct, frozen=True):
    """One step on one lemma."""

    selection: Selection
    step: Step


class Edited(Struct, frozen=True):
    """What was done, and the senses afterwards."""

    description: str
    inventory: InventorySummary


def edit(connection: Connection, request: EditRequest) -> Edited:
    """Take the step, and store what it changes."""
    [stored] = request.selection.clustered(connection)
    description = ""

    def stepped(entry: Entry) -> Entry:
        nonlocal description
        entry, description = take_step(entry, request.step)
        return entry

    revise(connection, stored.key, stepped)
    return Edited(description, inventory_summary(connection, stored))
