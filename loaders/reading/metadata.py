"""Completes each document with its source, its row of the metadata table and its year."""

from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document, Value
from wsigraph.loaders import formats
from wsigraph.loaders.reading import columns, dates
from wsigraph.loaders.reading.documents import ROW, document, typed
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.summary import Summary
from wsigraph.text.sentences import tidy

KEYS = ["file", "filename", "path", "fileid", "id", "docid", "document", "name"]

Table = dict[str, dict[str, Value]]


def read_table(options: ReadOptions, language: str) -> Table:
    """Each row by its key: the column with a usual name for one, else the first."""
    if not options.metadata:
        return {}
    path = Path(options.metadata).expanduser()
    file = File(path.name, lambda: path.open("rb"), ReadOptions(), language, Summary())
    format = formats.recognise(file) if path.is_file() else None
    if format is None or not hasattr(format, "records"):
        raise InputError(f"{path} is not a table; give --metadata a CSV, xlsx or JSON Lines file.")
    table = {}
    for record in filter(None, format.records(file)):
        found = (name for key in KEYS if (name := columns.find("id", record, key)))
        key = record.pop(next(found, next(iter(record))))
        table[str(typed(key))] = document("", record).metadata
    return table


def complete(bare: Document, source: str, table: Table, file: File) -> Document:
    fields = bare.metadata
    if table:
        path = PurePosixPath(tidy(file.name))
        names = [bare.name, bare.name.rpartition(ROW)[2], str(path), path.name, path.stem]
        row = next((table[name] for name in names if name in table), None)
        if row is None:
            file.summary.note("Documents that the metadata table lacks", bare.name)
        fields = fields | (row or {})
    return replace(bare, source=source, metadata=fields, year=_year(bare.name, fields, file))


def _year(name: str, fields: dict[str, Value], file: File) -> int | None:
    chosen = file.options.date_column
    if column := fields and columns.find("date", fields, chosen):
        if (year := dates.year_of(fields[column])) is None:
            cause = "Dates without a clear year (write it in full, or use --date-column)"
            file.summary.note(cause, f"{str(fields[column])[:40]!r} in {name}")
        return year
    if chosen:
        file.summary.note(f"Documents with no value for --date-column {chosen}", name)
    elif year := dates.year_in_name(file.name):
        file.summary.note("Documents dated by the year in their file's name", file.name)
        return year
    return None
