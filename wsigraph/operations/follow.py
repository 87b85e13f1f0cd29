"""Following senses over time, or over any field of the documents."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd
from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.core.progress import Listener, reporting
from wsigraph.graph.connection import Connection
from wsigraph.operations.selection import Selection, entries
from wsigraph.senses import timeline
from wsigraph.senses.change import Comparison


class SharesRequest(Struct, frozen=True):
    """One lemma's shares by period or field: of its senses, or with `subsenses` of its leaves."""

    selection: Selection
    by: str = "year"
    period: int | None = None
    subsenses: bool = False


class ChangeRequest(Struct, frozen=True):
    """Lemmas before a year and from it on."""

    selection: Selection
    comparison: Comparison = Comparison()


class Timeline(NamedTuple):
    """There are `changes` only over time."""

    shares: pd.DataFrame
    changes: pd.DataFrame | None


def shares(connection: Connection, request: SharesRequest) -> pd.DataFrame:
    """Each sense's share of each period or value, with counts and intervals."""
    return _shares(_one(connection, request.selection), request)


def changes(connection: Connection, request: ChangeRequest) -> pd.DataFrame:
    """Each sense's first and last use, and whether it was gained or lost."""
    return timeline.changes(_one(connection, request.selection), request.comparison)


def follow(connection: Connection, request: SharesRequest, comparison: Comparison) -> Timeline:
    """Both tables, from one reading of the lemma."""
    entry = _one(connection, request.selection)
    table = _shares(entry, request)
    return Timeline(table, timeline.changes(entry, comparison) if request.by == "year" else None)


def rank(
    connection: Connection, request: ChangeRequest, progress: Listener | None = None
) -> pd.DataFrame:
    """Lemmas by how much their senses' shares changed."""
    with reporting(progress):
        stored = request.selection.distinct(connection)
        return timeline.ranking(entries(connection, stored), request.comparison)


def _one(connection: Connection, selection: Selection) -> Entry:
    [entry] = entries(connection, selection.clustered(connection))
    return entry


def _shares(entry: Entry, request: SharesRequest) -> pd.DataFrame:
    if request.subsenses:
        entry = replace(entry, inventories=[entry.inventory.leaves()])
    return timeline.shares(entry, request.by, request.period)
