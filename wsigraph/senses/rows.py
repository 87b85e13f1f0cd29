"""An entry's senses and instances as plain rows."""

from typing import Any, TypedDict

import numpy as np

from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE, Inventory, Sense, graded

Row = dict[str, Any]

EXAMPLE_MARKS = {True: "chosen", False: "rejected", None: None}


class InstanceRow(TypedDict):
    """What every instance's row begins with. `definition` is its subsense's, or its sense's."""

    lemma: str
    id: str
    sense: str
    name: str
    weight: float
    senses: dict[str, float]
    pinned: bool
    text: str
    start: int
    end: int
    source: str
    position: int
    year: int | None
    subsense: str | None
    subsense_name: str | None
    definition: str | None
    example: str | None
    entry: str | None


INSTANCE_COLUMNS = list(InstanceRow.__annotations__)


def sense_rows(entry: Entry) -> list[Row]:
    """A row for each sense, with those of its subsenses inside it."""
    inventory = entry.inventory
    size = inventory.size_by_id
    shares = entry.shares

    def row(sense: Sense) -> Row:
        return {
            "lemma": str(entry.lemma),
            "id": sense.id,
            "name": sense.name,
            "size": size[sense.id],
            "share": shares[sense.id],
            "stability": sense.stability,
            "keywords": list(sense.keywords),
            "substitutes": list(sense.substitutes),
            "collocates": list(sense.collocates),
            "definition": sense.definition,
            "kind": sense.kind,
            "entry": sense.entry,
            "status": status(inventory, sense, size[sense.id]),
            "subsenses": [row(subsense) for subsense in sense.subsenses],
        }

    return [row(sense) for sense in inventory.senses]


def status(inventory: Inventory, sense: Sense, size: int) -> str | None:
    """How a sense stands to the dictionary, if there is one. An induced subsense has no status."""
    if sense.entry:
        return "attested" if size else "unattested"
    return "new" if inventory.dictionary and sense in inventory.senses else None


def instance_rows(entry: Entry) -> list[Row]:
    """A row for each instance, with its best sense, its graded senses and its document's fields."""
    inventory, lemma = entry.inventory, str(entry.lemma)
    subsenses = inventory.subsenses
    rows: list[Row] = []
    for use, weights, sublabel, confidence in zip(
        entry.instances, inventory.memberships, inventory.sublabels, _ice(entry), strict=True
    ):
        best = inventory.senses[weights.argmax()]
        subsense = None if sublabel == NONE else subsenses[sublabel]
        row = InstanceRow(
            lemma=lemma,
            id=use.id,
            sense=best.id,
            name=best.name,
            weight=float(weights.max()),
            senses=graded(inventory.senses, weights),
            pinned=use.id in inventory.pinned,
            text=use.text,
            start=use.start,
            end=use.end,
            source=use.document.name,
            position=use.position,
            year=use.document.year,
            subsense=subsense.id if subsense else None,
            subsense_name=subsense.name if subsense else None,
            definition=(subsense.definition if subsense else None) or best.definition,
            example=EXAMPLE_MARKS[inventory.examples.get(use.id)],
            entry=best.entry,
        )
        rows.append({**row, **use.document.fields(taken=row), **confidence})
    blanks = dict.fromkeys(
        name for row in rows for name in row
    )  # not every document has each field
    return [blanks | row for row in rows]


def _ice(entry: Entry) -> list[Row]:
    if ice := entry.hypergraph.embeddings.get("ice"):
        lengths = np.linalg.norm(ice.vectors.astype(float), axis=1).round(3)
        return [{"ice_confidence": length} for length in lengths.tolist()]
    return [{}] * len(entry.instances)
