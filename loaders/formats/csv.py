"""Tables of separated values: CSV, TSV, concordances and word usage graphs' uses.csv."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import columns, limits, tables
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SEPARATORS = ",\t;|"
QUOTED_CELL = re.compile(r'(?<![^\t\n]) *"[^"]*(?:""[^"]*)*(?:"(?![^\t\n])|\Z)')


def recognises(file: File) -> bool:
    """By its name, or by its header: AntConc and Excel save tables as .txt, and pipes have none."""
    if file.suffix in (".csv", ".tsv", ".tab"):
        return True
    if file.suffix not in (".txt", ""):
        return False
    rows = [tuple(re.split(r"\t|[,;](?=\S)", line)) for line in _top(file)]
    roles = [columns.roles(row, file.options) if len(row) > 1 else {} for row in rows]
    return bool(roles[0]) or any("key" in role for role in roles)


def read(file: File) -> Iterator[Passage]:
    return tables.passages(records(file), file)


def records(file: File) -> Iterator[tables.Record]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD))
    return tables.records(_rows(file), file)


def _rows(file: File) -> Iterator[list[str]]:
    separator = max(SEPARATORS, key=lambda separator: _fit(file, separator))
    # Whoever quotes cells quotes all that hold a quotation mark. Many TSV files quote none.
    literal = separator == "\t" and '"' in QUOTED_CELL.sub("", file.head)
    reader = csv.reader(
        file.lines(),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=separator != "\t" and all(f"{separator} " in r for r in _top(file)[:1]),
        strict=True,
    )
    line = 0
    try:
        for row in reader:
            yield row
            line = reader.line_num
    except csv.Error:
        raise InputError(
            f"{file.name} has a quotation mark on line {line + 1} that does not close at the end "
            f"of a cell within {limits.RECORD:,} characters; double it, or save the table again."
        ) from None


def _fit(file: File, separator: str) -> tuple[int, int]:
    """How many known columns the separator reveals, then how many rows it splits."""
    rows = list(_split(_top(file), separator))
    return tables.header(rows, file.options)[1], sum(len(row) > 1 for row in rows[:1])


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)


def _top(file: File) -> list[str]:
    lines = file.head.split("\n", tables.PREAMBLE)
    return [line[:10_000] for line in islice(lines, tables.PREAMBLE)]
