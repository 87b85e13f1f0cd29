"""Changing a stored lemma's senses: clustering again, an edit, or its undoing."""

import zlib
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from wsigraph.core.entry import Entry, Inventory
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.progress import log
from wsigraph.core.settings import Settings
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_edits, read_entry
from wsigraph.graph.write import writing
from wsigraph.senses import registry
from wsigraph.senses.align import adopt
from wsigraph.senses.cluster import cluster
from wsigraph.senses.edit import restore
from wsigraph.senses.inventory import Labelling


def recluster(connection: Connection, owner: str, choices: Mapping[str, Any]) -> None:
    """The language, seed and parameters of the load carry over; the method and the cut do not."""
    if fixed := choices.keys() & {"edges", "language", "model", "sample"}:
        raise UsageError(f"{min(fixed)} is chosen when a lemma is loaded; give it to `induce`.")
    with writing(connection) as writer:
        entry = read_entry(connection, owner)
        cut = {name: getattr(Settings(), name) for name in ("method", "senses", "granularity")}
        settings = msgspec.structs.replace(entry.settings, **cut).choose(**choices)
        settings = msgspec.structs.replace(registry.checked(settings), edges=entry.settings.edges)
        writer.relabel(owner, adopt(entry, cluster(entry.hypergraph, settings), settings))


def edit(
    connection: Connection, owner: str, description: str, change: Callable[[Entry], Inventory]
) -> None:
    with writing(connection) as writer:
        entry = read_entry(connection, owner)
        before = zlib.compress(msgspec.json.encode(Labelling.of(entry.inventory, entry.instances)))
        writer.relabel(owner, entry.with_current(change(entry)), edit=(description, before))


def undo(connection: Connection, owner: str) -> None:
    with writing(connection) as writer:
        entry = read_entry(connection, owner)
        if not (edits := read_edits(connection, owner, limit=1)):
            raise NotFoundError(f"{entry.lemma} has no edit to undo.")
        description, before = edits[0]
        labelling = msgspec.json.decode(zlib.decompress(before), type=Labelling)
        writer.relabel(owner, entry.with_current(restore(entry, labelling)), undo=True)
    log.info("Undid: %s", description)
