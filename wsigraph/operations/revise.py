"""Changing a stored lemma's senses, without keeping other writers waiting meanwhile."""

from collections.abc import Callable

from wsigraph.core.entry import Entry
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_stored, with_instances
from wsigraph.graph.write import writing


def revise(connection: Connection, owner: str, change: Callable[[Entry], Entry]) -> None:
    """Read, compute, and write what differs. If another command came between, start again."""
    while True:
        stored = read_stored(connection, owner)
        entry = change(with_instances(stored.entry))
        with writing(connection) as writer:
            if writer.is_current(owner, stored):
                writer.update(owner, stored, entry)
                return
