"""Tables of separated values: CSV, TSV, concordances and word usage graphs' uses.csv."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import columns, limits, tables
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".csv", ".tsv", ".tab")
LONGEST_HEADER = 10_000  # characters
SEPARATORS = ",\t;|"
CELL_END = re.compile(r"[\t,;](?:(?<=\t)|(?=\S))")
QUOTED_CELL = re.compile(r'(?<![^\t\n]) *"[^"]*(?:""[^"]*)*(?:"(?![^\t\n])|\Z)')

csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD))


def recognises(file: File) -> bool:
    """By its header: AntConc and Excel save tables as .txt, and pipes have no name."""
    if file.suffix not in (*SUFFIXES, ".txt", ""):
        return False
    if not CELL_END.search("\n".join(file.top[: tables.PREAMBLE])):
        return False
    for number, line in enumerate(file.top[: tables.PREAMBLE]):
        cells = tuple(CELL_END.split(line[:LONGEST_HEADER]))
        if len(cells) > 2 and columns.has_sides(cells, file.options):
            return True
        if len(cells) > 1 and number == 0 and columns.roles(cells, file.options):
            return True
    return False


def read(file: File) -> Iterator[Passage]:
    return tables.passages(records(file), file)


def records(file: File) -> Iterator[tables.Record]:
    separator = max(SEPARATORS, key=lambda separator: _fit(file, separator))
    return tables.records((row for _, row in numbered_rows(file, separator)), file)


def numbered_rows(file: File, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it begins on."""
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
            yield line + 1, row
            line = reader.line_num
    except csv.Error:
        raise InputError(
            f"{file.name} has a quotation mark on line {line + 1} that does not close at the end "
            f"of a cell within {limits.RECORD:,} characters; double it, or save the table again."
        ) from None


def _fit(file: File, separator: str) -> tuple[int, int]:
    """How many known columns the separator reveals, then whether it splits the first row.

    Without a header: how many rows it splits alike, then whether it is a tab.
    """
    rows = list(_split(_top(file), separator))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    alike = max(widths.values(), default=0)
    if columns.are_numbered(file.options):
        return alike, separator == "\t"
    has_sides = any(columns.has_sides(row, file.options) for row in rows)
    known = tables.header(rows, file.options)[1] or has_sides
    return known, sum(len(row) > 1 for row in rows[:1])


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)


def _top(file: File) -> list[str]:
    lines = file.head.split("\n", tables.PREAMBLE)
    return [line[:LONGEST_HEADER] for line in islice(lines, tables.PREAMBLE)]
