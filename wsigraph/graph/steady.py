"""Reading a lemma in one state, with no lock.

Neo4j shows a reader each part of a commit as it lands. So a writer marks the lemma as changing,
commits the change with a new revision, and takes the mark away; and a reader that sees a mark or
two revisions reads again.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple

from neo4j import Record

from wsigraph.core.errors import NotFoundError, ServerError
from wsigraph.graph.connection import Connection, RefusedError

PAUSE_SECONDS = 0.2

Results = dict[str, list[Record]]


class Revision(NamedTuple):
    """`name` is another after every change to the lemma."""

    name: str
    changing: bool


def revision(connection: Connection, owner: str) -> Revision | None:
    """A lemma's revision, or None if it is not stored."""
    records = connection.read("read/revision", owner=owner)
    return Revision(*records[0]) if records else None


def read_steadily(connection: Connection, owner: str, names: Sequence[str]) -> tuple[Results, str]:
    """What these statements of `read/` give on one state of a lemma, and that state's revision."""
    earlier: tuple[Revision, Results | str] | None = None
    while before := revision(connection, owner):
        results = _attempt(connection, owner, names)
        if revision(connection, owner) != before:
            continue
        # A killed writer leaves its mark, and then two readings that agree must do.
        if not before.changing or (before, results) == earlier:
            if isinstance(results, str):
                raise ServerError(results)
            return results, before.name
        earlier = before, results
        time.sleep(PAUSE_SECONDS)
    raise NotFoundError("The lemma was dropped meanwhile; induce it again.")


def _attempt(connection: Connection, owner: str, names: Sequence[str]) -> Results | str:
    """The results, or else Neo4j's complaint: it may meet a node that is just being deleted."""
    try:
        return {name: connection.read(f"read/{name}", owner=owner) for name in names}
    except RefusedError as error:
        return str(error)
