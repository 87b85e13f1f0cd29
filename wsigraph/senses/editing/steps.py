"""Making an edit, and stepping back and forth through those made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import Struct

from wsigraph.core.decisions import History
from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError
from wsigraph.senses.editing.draft import Draft
from wsigraph.senses.editing.lines import Example, Exclude, Move, Restore
from wsigraph.senses.editing.shaping import Demote, Merge, Promote, Split
from wsigraph.senses.editing.wording import Define, Order, Rename
from wsigraph.senses.placing import placed
from wsigraph.senses.resolving import resolved


class Undo(Struct, frozen=True, tag="undo"):
    """Take back the last edit, and leave the cut as it is."""


class Redo(Struct, frozen=True, tag="redo"):
    """Make the edit that was last undone again."""


Wording = Rename | Define | Order
Shaping = Merge | Split | Promote | Demote
Step = Wording | Shaping | Move | Exclude | Restore | Example | Undo | Redo


class Stepped(NamedTuple):
    """The entry after a step, a few words on what was done, and the ids of any followers."""

    entry: Entry
    description: str
    followers: Sequence[str] = ()


def take_step(entry: Entry, step: Step) -> Stepped:
    """The entry after an edit, an undo or a redo."""
    edits, applied = entry.history.edits, entry.history.applied
    if isinstance(step, Undo):
        if not applied:
            raise NotFoundError(f"{entry.lemma} has no edit to undo.")
        return Stepped(_after(entry, applied - 1), f"undo: {edits[applied - 1].description}")
    if isinstance(step, Redo):
        if applied == len(edits):
            raise NotFoundError(f"{entry.lemma} has no undone edit to redo.")
        return Stepped(_after(entry, applied + 1), f"redo: {edits[applied].description}")
    draft = Draft(entry)
    description = step.apply(draft)
    return Stepped(resolved(draft.finished(description)), description, draft.followers)


def _after(entry: Entry, applied: int) -> Entry:
    return resolved(placed(replace(entry, history=History(entry.history.edits, applied))))
