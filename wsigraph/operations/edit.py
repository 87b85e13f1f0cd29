"""Editing a lemma's senses, and undoing or redoing an edit."""

from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.graph.connection import Connection
from wsigraph.operations.revise import revise
from wsigraph.operations.selection import Selection
from wsigraph.operations.show import InventorySummary, inventory_summary
from wsigraph.senses.editing.steps import Step, Stepped, take_step


class EditRequest(Struct, frozen=True):
    """One step on one lemma."""

    selection: Selection
    step: Step


class Edited(Struct, frozen=True):
    """What was done, the senses afterwards, and the instances that followed a move."""

    description: str
    inventory: InventorySummary
    followers: list[str]


def edit(connection: Connection, request: EditRequest) -> Edited:
    """Take the step, and store what it changes."""
    [stored] = request.selection.clustered(connection)
    attempts: list[Stepped] = []

    def stepped(entry: Entry) -> Entry:
        attempts.append(take_step(entry, request.step))
        return attempts[-1].entry

    revise(connection, stored.key, stepped)
    _, description, followers = attempts[-1]
    return Edited(description, inventory_summary(connection, stored), list(followers))
