"""Rows for spreadsheets, in which text stays text."""

import csv
import json
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, TextIO

Row = Mapping[str, Any]
FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def records(frame: Any) -> list[dict[str, Any]]:
    """The rows of a DataFrame, with None for a missing value."""
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def columns(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def flat(value: Any) -> Any:
    """A value that fits one cell: a list with commas between its items, and a mapping as JSON."""
    if isinstance(value, Mapping):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, list | tuple):
        return ", ".join(str(flat(item)) for item in value)
    return value


def looks_like_formula(value: Any) -> bool:
    return isinstance(value, str) and value.lstrip().startswith(FORMULA_SIGNS)


def write_csv(rows: Iterable[Row], stream: TextIO) -> None:
    """Text that would run as a formula gets an apostrophe in front. `rows` are read twice."""
    names = columns(rows)
    writer = csv.writer(stream)
    for cells in chain([names], ([flat(row.get(name)) for name in names] for row in rows)):
        writer.writerow(f"'{cell}" if looks_like_formula(cell) else cell for cell in cells)
