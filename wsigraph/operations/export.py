"""Writing stored lemmas to a file: a report, an archive, an inventory or another program's."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from wsigraph.core.errors import UsageError
from wsigraph.core.progress import Listener, reporting, track
from wsigraph.graph import catalog
from wsigraph.graph.archive import Archived, write_archive
from wsigraph.graph.catalog import StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.read import read_stored, with_instances
from wsigraph.operations.selection import Selection, entries
from wsigraph.senses.saved import save_inventories
from wsigraph.senses.tagger import Tagger


class ExportRequest(Struct, frozen=True):
    """The format is by default that of the file's suffix."""

    selection: Selection
    path: Path
    format: str | None = None


def export(
    connection: Connection, request: ExportRequest, progress: Listener | None = None
) -> None:
    """Write the lemmas. The file is replaced only once the new one is whole."""
    selection, path = request.selection, request.path
    own_format = request.format or path.suffix.lower().removeprefix(".")
    with reporting(progress):
        if own_format == "wsigraph":
            write_archive(_archived(connection, selection.loaded(connection)), path)
        elif own_format == "inventory":
            save_inventories(
                map(Tagger.of, entries(connection, selection.distinct(connection))), path
            )
        else:
            from wsigraph.export import formats

            name = formats.chosen_format(path, request.format)
            format, stored = formats.FORMATS[name], selection.distinct(connection)
            _require_room(stored, format.most_instances, name)
            whole = entries(connection, stored, format.has_hyperedges, unattested=True)
            formats.export(whole, path, name)


def report(
    connection: Connection, request: ExportRequest, progress: Listener | None = None
) -> None:
    """Write one HTML file that works offline."""
    from wsigraph.export.report.page import MOST_INSTANCES, write_report

    stored = request.selection.distinct(connection)
    _require_room(stored, MOST_INSTANCES, "a report")
    with reporting(progress):
        whole = entries(connection, stored, hyperedges=True, unattested=True)
        write_report(whole, len(stored), request.path)


def _archived(connection: Connection, stored: Sequence[StoredLemma]) -> Iterator[Archived]:
    corpora = {corpus.key: corpus for corpus in catalog.corpora(connection)}
    for each in track(stored, "Exporting"):
        entry = with_instances(read_stored(connection, each.key).entry)
        yield Archived(entry, corpora[each.corpus_key])


def _require_room(stored: Sequence[StoredLemma], limit: float, format: str) -> None:
    if (count := sum(each.instances for each in stored)) > limit:
        raise UsageError(
            f"{count:,} instances are more than the {limit:,} that {format} holds; "
            "name fewer lemmas, or export them as CSV."
        )
