"""Changing a stored lemma's senses, without keeping other writers waiting meanwhile."""

from collections.abc import Callable

from wsigraph.core.entry import Entry
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import Stored, read_stored, with_instances
from wsigraph.graph.steady import revision
from wsigraph.graph.write import writing


def revise(connection: Connection, owner: str, change: Callable[[Entry], Entry]) -> None:
    """Read, compute, and write what differs. If another command came between, start again."""
    while True:
        stored = read_stored(connection, owner)
        if store_if_current(connection, owner, stored, change(with_instances(stored.entry))):
            return


def store_if_current(
    connection: Connection, owner: str, stored: Stored, entry: Entry
) -> Stored | None:
    """Write the entry over the one that it was made from, unless another has replaced that."""
    with writing(connection) as writer:
        if not writer.is_current(owner, stored):
            return None
        writer.update(owner, stored, entry)
        written = revision(connection, owner)
    return Stored(entry, written.name, outdated=False) if written else None
