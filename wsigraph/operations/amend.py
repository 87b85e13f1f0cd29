"""Edits and cuts by someone who is looking at a lemma. One made on a stale view is refused."""

from msgspec import Struct

from wsigraph.core.settings import Share
from wsigraph.export.report.sheet import Sheet
from wsigraph.operations.desk import Desk
from wsigraph.operations.selection import Selection
from wsigraph.senses.editing.steps import Step, take_step


class Amendment(Struct, frozen=True, forbid_unknown_fields=True):
    """One step, on the senses as they were at `revision`."""

    revision: str
    step: Step


class Recut(Struct, frozen=True, forbid_unknown_fields=True):
    """The cut that `cluster` makes at this granularity, of the lemma as it was at `revision`."""

    revision: str
    granularity: Share


class Amended(Struct, frozen=True):
    """What was done, the senses afterwards, and the ids of the instances that followed a move."""

    description: str
    sheet: Sheet
    followers: list[str] = []


def amend(desk: Desk, selection: Selection, request: Amendment) -> Amended:
    """Take the step and store it."""
    with desk.changing(selection, request.revision) as opened:
        entry, description, followers = take_step(opened.entry, request.step)
        return Amended(description, desk.store(opened, entry).sheet(), list(followers))


def preview_cut(desk: Desk, selection: Selection, granularity: float) -> Sheet:
    """The senses that a cut would give under the decisions so far. Nothing is stored."""
    opened = desk.open(selection)
    return opened.sheet(opened.cut_at(granularity))


def keep_cut(desk: Desk, selection: Selection, request: Recut) -> Amended:
    """Store the cut that was previewed."""
    with desk.changing(selection, request.revision) as opened:
        kept = desk.store(opened, opened.cut_at(request.granularity))
        return Amended(f"cut at granularity {request.granularity:g}", kept.sheet())
