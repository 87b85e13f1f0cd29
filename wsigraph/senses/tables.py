"""An entry as rows and as DataFrames."""

from collections.abc import Mapping
from itertools import chain
from math import inf
from typing import Any

import numpy as np
import pandas as pd

from wsigraph.core.entry import Entry
from wsigraph.core.errors import UsageError
from wsigraph.senses.edit import find_sense
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import tokenize
from wsigraph.text.words import sides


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
    table = pd.DataFrame(rows).astype({"year": "Int64"})
    if ice := entry.hypergraph.embeddings.get("ice"):
        table["ice_confidence"] = np.linalg.norm(ice.vectors.astype(float), axis=1).round(3)
    return table


def concordance(
    entry: Entry,
    sense: str | int | None = None,
    since: int | None = None,
    until: int | None = None,
    where: Mapping[str, object] | None = None,
    collocate: str | None = None,
    unsure: int | None = None,
) -> pd.DataFrame:
    """The instances that pass every filter given. `unsure` keeps that many of the least sure."""
    table, senses = instance_table(entry), entry.inventory.senses
    kept = pd.Series(True, table.index)
    if sense is not None:
        kept &= table.sense == senses[find_sense(senses, sense)].id
    if since is not None or until is not None:
        if table.year.isna().all():
            raise UsageError(f"No instance of {entry.lemma} has a date; load it with dates.")
        kept &= table.year.astype(float).between(
            -inf if since is None else since, inf if until is None else until
        )
    for field, value in (where or {}).items():
        if field not in table:
            raise UsageError(f"There is no field {field!r}; choose from {', '.join(table)}.")
        values = table.filter([field, f"meta_{field}"]).map(_spelling)
        kept &= (values == _spelling(value)).any(axis=1)
    if collocate is not None:
        language = entry.settings.language
        wanted = {lemmatize(word, language) for word in tokenize(collocate)}
        contexts = (chain(*sides(use)) for use in entry.instances)
        kept &= pd.Series(wanted <= {lemmatize(w, language) for w in words} for words in contexts)
    table = table[kept]
    return (table if unsure is None else table.nsmallest(unsure, "weight")).reset_index(drop=True)


def _spelling(value: object) -> str:
    """One spelling for what is typed and what is stored: a column with gaps turns 3 into 3.0."""
    return str(value).casefold().removesuffix(".0")
