"""Storing the lemmas of an archive, with their edits."""

from pathlib import Path

from msgspec import Struct

from wsigraph.core.errors import NotFoundError, WsigraphError
from wsigraph.core.progress import Listener, reporting, track
from wsigraph.graph import catalog
from wsigraph.graph.archive import Archived, read_archive
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import Stored, read_stored
from wsigraph.graph.write import clear_leftovers, writing
from wsigraph.operations.show import LemmaSummary, lemma_summaries


class ImportRequest(Struct, frozen=True):
    """With `replace`, a stored lemma that differs from the archive's is overwritten."""

    path: Path
    replace: bool = False


def import_archive(
    connection: Connection, request: ImportRequest, progress: Listener | None = None
) -> list[LemmaSummary]:
    """Store each lemma, and list them. The whole archive is checked before any write."""
    needed = {
        archived.key: request.replace or _is_missing(connection, archived)
        for archived in read_archive(request.path)
    }
    clear_leftovers(connection)
    with reporting(progress):
        for archived in track(read_archive(request.path), "Importing", total=len(needed)):
            if needed[archived.key]:
                with writing(connection) as writer:
                    stored = _stored(connection, archived, hyperedges=False)
                    writer.replace(archived.entry, archived.corpus, stored)
    return lemma_summaries(each for each in catalog.lemmas(connection) if each.key in needed)


def _is_missing(connection: Connection, archived: Archived) -> bool:
    stored = _stored(connection, archived, hyperedges=True)
    if stored and not archived.equals(stored.entry):
        raise WsigraphError(
            f"{stored.entry.corpus} has another {stored.entry.lemma}; "
            "add `replace=True` to overwrite it."
        )
    return not stored


def _stored(connection: Connection, archived: Archived, hyperedges: bool) -> Stored | None:
    try:
        return read_stored(connection, archived.key, hyperedges)
    except NotFoundError:
        return None
