"""Completes each document with its source, its rows of the metadata tables and its year."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document, Value
from wsigraph.loaders import formats
from wsigraph.loaders.reading import columns, dating, sources
from wsigraph.loaders.reading.documents import ROW, Numbered, document, typed
from wsigraph.loaders.reading.files import UNPACKERS, File
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.sources import Source
from wsigraph.loaders.reading.summary import Summary
from wsigraph.text.sentences import tidy

KEYS = ["file", "filename", "path", "fileid", "id", "docid", "document", "name"]
AMBIGUOUS = "Documents given no metadata, as the match is ambiguous (name each by its full path)"
UNNAMED = (
    "Rows given no metadata, as they have no id and are not joined by number "
    "(name their column of ids with `id_column=`)"
)

Fields = dict[str, Value]


def paths(options: ReadOptions) -> list[Path]:
    """The metadata tables, which the option joins with `os.pathsep`."""
    joined = options.metadata or ""
    names = [joined] if os.path.isfile(joined) else joined.split(os.pathsep)  # noqa: PTH113
    return [Path(name).expanduser().resolve() for name in names if name]


class Table:
    """A metadata table. A row's key is a document's id, or the end of a file's path."""

    def __init__(self, path: Path, source: Source, language: str) -> None:
        self.folder = PurePosixPath(tidy(path.parent.as_posix()))
        self.key_column = ""
        self.rows: dict[str, list[Fields]] = defaultdict(list)
        for self.key_column, key, row in _keyed_rows(path, language):
            if row not in self.rows[key]:
                self.rows[key].append(row)
        self.keys_in_any_case = {key.casefold(): key for key in self.rows}
        self.root = PurePosixPath()
        self.folders: dict[str, set[PurePosixPath]] = defaultdict(set)  # of the files a key fits
        if sources.is_path(source):
            self.root = PurePosixPath(tidy(sources.root(source).as_posix()))
            for name, _ in sources.listing(source):
                self._meet(self.root / tidy(name))

    def matches(self, bare: Document, file: File) -> list[Fields] | None:
        """The rows that name the document; None if its row may as well mean another file."""
        for key in self._ids(bare, file.options):
            if key in self.rows:
                return self.rows[key]
        path = self.root / tidy(file.name)
        keys = self._meet(path)  # the members of an archive are only met here
        for key in keys:
            if self._meant_folders(key) == {path.parent}:
                return self.rows[key]
        is_ambiguous = any(path.parent in self._meant_folders(key) for key in keys)
        return None if is_ambiguous else []

    def _ids(self, bare: Document, options: ReadOptions) -> Iterator[str]:
        if ROW in bare.name:
            yield bare.name
        for chosen in (options.id_column, self.key_column):
            if column := columns.find("id", bare.metadata, chosen):
                yield _key(bare.metadata[column])
        if ROW in bare.name and not isinstance(bare.name, Numbered):
            yield _key(bare.name.rpartition(ROW)[2])

    def _meet(self, path: PurePosixPath) -> list[str]:
        """Record which keys fit a file, and return them, longest first."""
        endings = list(_endings(path))
        keys = [ending for ending in endings if ending in self.rows]
        if not keys:
            folded = (ending.casefold() for ending in endings)
            keys = [self.keys_in_any_case[key] for key in folded if key in self.keys_in_any_case]
        for key in keys:
            self.folders[key].add(path.parent)
        return keys

    def _meant_folders(self, key: str) -> set[PurePosixPath]:
        """Of several files that fit, a key means the one that it leads to from the table."""
        folders = self.folders[key]
        if len(folders) > 1:
            if (beside := (self.folder / key).parent) in folders:
                return {beside}
            below = {folder for folder in folders if folder.is_relative_to(self.folder)}
            if len(below) == 1:
                return below
            if (from_the_top := (self.root / key).parent) in folders:
                return {from_the_top}
        return folders


def complete(bare: Document, source: str, tables: Sequence[Table], file: File) -> Document:
    """The document as it is stored."""
    name = str(bare.name)
    given = _joined(bare, tables, file) if tables else {}
    year = dating.year(name, bare.metadata, given, file)
    return replace(bare, name=name, source=source, metadata=bare.metadata | given, year=year)


def _joined(bare: Document, tables: Sequence[Table], file: File) -> Fields:
    name = str(bare.name)
    matches = [table.matches(bare, file) for table in tables]
    rows = [rows[0] for rows in matches if rows and len(rows) == 1]
    fields = {column: value for row in rows for column, value in row.items()}
    if any(row.items() - fields.items() for row in rows):
        file.summary.note("Documents on which the metadata tables differ (the last counts)", name)
    if rows:
        return fields
    if any(rows != [] for rows in matches):
        file.summary.note(AMBIGUOUS, name)
    elif isinstance(bare.name, Numbered):
        file.summary.note(UNNAMED, name)
    else:
        file.summary.note("Documents that the metadata table lacks", name)
    return {}


def _keyed_rows(path: Path, language: str) -> Iterator[tuple[str, str, Fields]]:
    """Each row with its key's column (one with a usual name, else the first) and its key."""
    file = File(path.name, lambda: path.open("rb"), ReadOptions(), language, Summary())
    format = formats.recognise(file) if path.is_file() else None
    if format is None or not hasattr(format, "records"):
        raise InputError(f"{path} is not a table; give `metadata=` a CSV, xlsx or JSON Lines file.")
    for record in filter(None, format.records(file)):
        usual = (name for key in KEYS if (name := columns.find("id", record, key)))
        column = next(usual, next(iter(record)))
        key = _key(record.pop(column))
        yield column, key, document("", record).metadata


def _key(cell: object) -> str:
    return str(typed(cell)).replace("\\", "/").removeprefix("./")


def _endings(path: PurePosixPath) -> Iterator[str]:
    """The ways to name a file: with ever fewer folders, and with or without its suffixes."""
    if not path.name:
        return
    if path.suffix.lower() in UNPACKERS:
        path = path.with_suffix("")
    names = [path.name, *(path.name + packing for packing in UNPACKERS), path.stem]
    folders = path.parent.as_posix().split("/")
    for first in range(len(folders) + 1):
        yield from ("/".join([*folders[first:], name]) for name in names)
