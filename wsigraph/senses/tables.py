"""An entry as rows and as DataFrames."""

from typing import Any

import pandas as pd

from wsigraph.entry import Entry


def sense_table(entry: Entry) -> pd.DataFrame:
    """A row for each sense."""
    return pd.DataFrame(
        {
            "lemma": str(entry.lemma),
            "id": sense.id,
            "name": sense.name,
            "size": size,
            "share": size / len(entry.instances),
            "stability": sense.stability,
            "keywords": list(sense.keywords),
            "substitutes": list(sense.substitutes),
            "collocates": list(sense.collocates),
        }
        for sense, size in zip(entry.inventory.senses, entry.inventory.sizes, strict=True)
    )


def instance_table(entry: Entry) -> pd.DataFrame:
    """A row for each instance, with its best sense, its graded senses and its document's fields."""
    inventory = entry.inventory
    rows = []
    for use, weights in zip(entry.instances, inventory.memberships, strict=True):
        best = inventory.senses[weights.argmax()]
        row: dict[str, Any] = {
            "lemma": str(entry.lemma),
            "id": use.id,
            "sense": best.id,
            "name": best.name,
            "weight": weights.max(),
            "senses": inventory.graded(weights),
            "pinned": use.id in inventory.pinned,
            "text": use.text,
            "start": use.start,
            "end": use.end,
            "source": use.document.name,
            "position": use.position,
            "year": use.document.year,
        }
        rows.append(row | use.document.fields(taken=row))
    return pd.DataFrame(rows).astype({"year": "Int64"})
