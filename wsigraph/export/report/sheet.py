"""A lemma's senses as the page gets them, and the sense of each row of its text."""

import numpy as np
from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE, Sense, SenseKind
from wsigraph.senses.attention import unsure
from wsigraph.senses.timeline import attestations


class SheetSense(Struct, frozen=True):
    """`examples` are rows, and so are the first and last use in `attested`."""

    id: str
    label: str
    name: str
    named: bool
    definition: str | None
    kind: SenseKind
    entry: str | None
    size: int
    share: float
    stability: float | None
    substitutes: tuple[str, ...]
    collocates: tuple[str, ...]
    examples: list[int]
    attested: list[int]
    subsenses: list["SheetSense"]


class Sheet(Struct, frozen=True):
    """The senses at one `revision`, for the text with the digest `text`.

    `labels` has each row's subsense, or else its sense, or null if it is excluded. `undo` and
    `redo` describe the edits that they would take back or make again.
    """

    revision: str
    text: str
    method: str
    granularity: float
    dictionary: str | None
    senses: list[SheetSense]
    labels: list[str | None]
    weights: list[float]
    unsure: list[int]
    pinned: list[int]
    chosen: list[int]
    rejected: list[int]
    undo: str | None
    redo: str | None


def sheet_of(entry: Entry, text: str, revision: str = "") -> Sheet:
    """The entry's current senses."""
    inventory, history = entry.inventory, entry.history
    row = {each: at for at, each in enumerate(entry.ids)}
    done, undone = history.edits[: history.applied], history.edits[history.applied :]
    return Sheet(
        revision=revision,
        text=text,
        method=inventory.settings.method,
        granularity=inventory.settings.granularity,
        dictionary=inventory.dictionary,
        senses=_senses(entry, row),
        labels=labels_of(entry),
        weights=inventory.memberships.max(axis=1).round(2).tolist(),
        unsure=np.flatnonzero(unsure(inventory)).tolist(),
        pinned=[at for each, at in row.items() if each in inventory.pinned],
        chosen=[at for each, at in row.items() if inventory.examples.get(each) is True],
        rejected=[at for each, at in row.items() if inventory.examples.get(each) is False],
        undo=done[-1].description if done else None,
        redo=undone[0].description if undone else None,
    )


def labels_of(entry: Entry) -> list[str | None]:
    """The label of each instance's subsense, or else of its sense; None if it is excluded."""
    inventory = entry.inventory
    senses = [*(sense.label for sense in inventory.senses), None]  # NONE is the last place
    subsenses = [subsense.label for subsense in inventory.subsenses]
    places = zip(inventory.labels.tolist(), inventory.sublabels.tolist(), strict=True)
    return [senses[label] if below == NONE else subsenses[below] for label, below in places]


def _senses(entry: Entry, row: dict[str, int]) -> list[SheetSense]:
    inventory, shares, labels = entry.inventory, entry.shares, entry.inventory.labels
    members = {sense.id: labels == at for at, sense in enumerate(inventory.senses)}
    members |= {sense.id: inventory.sublabels == at for at, sense in enumerate(inventory.subsenses)}

    def shown(sense: Sense) -> SheetSense:
        inside = members[sense.id]
        return SheetSense(
            id=sense.id,
            label=sense.label,
            name=sense.name or sense.id,
            named=sense.named,
            definition=sense.definition,
            kind=sense.kind,
            entry=sense.entry,
            size=int(inside.sum()),
            share=shares[sense.id],
            stability=sense.stability,
            substitutes=sense.substitutes,
            collocates=sense.collocates,
            examples=[row[each] for each in sense.examples],
            attested=[row[use.id] for use in attestations(entry, inside) or ()],
            subsenses=[shown(subsense) for subsense in sense.subsenses],
        )

    return [shown(sense) for sense in inventory.senses]
