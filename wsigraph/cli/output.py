"""Printing. Text from a corpus is never read as markup, and never reaches the terminal raw."""

import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wsigraph.export.cells import flat, write_csv

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
KEYWORD = re.compile(r"`([a-z_]+)=([^`]*)`")
FLAGS = {"everything": "all"}  # where an option has another name than its keyword
Row = Mapping[str, Any]


def console() -> Console:
    terminal = Console(markup=False, highlight=False, emoji=False)
    if not terminal.is_terminal:
        terminal.width = 10_000  # a row stays on its line, for grep
    return terminal


def harmless(text: str) -> str:
    return CONTROLS.sub(" ", text)


def with_flags(message: str) -> str:
    """A library's message, with its keywords spelled as this command's options.

    >>> with_flags("Give `text_column=` or `format=lines`, or add `replace=True`.")
    'Give --text-column or --format lines, or add --replace.'
    """

    def flag(keyword: re.Match[str]) -> str:
        name, value = FLAGS.get(keyword[1], keyword[1]).replace("_", "-"), keyword[2]
        return f"--{name}" if value in ("", "True") else f"--{name} {value}"

    return KEYWORD.sub(flag, message)


def print_csv(rows: Sequence[Row]) -> None:
    """CSV that is safe in a spreadsheet, and in a terminal too."""

    def cell(value: Any) -> Any:
        flattened = flat(value)
        return harmless(flattened) if isinstance(flattened, str) else flattened

    write_csv([{harmless(name): cell(row[name]) for name in row} for row in rows], sys.stdout)


def print_verbatim(pieces: Iterable[str]) -> None:
    """A user's text as it is, a line as soon as it is whole. Only a terminal is spared controls."""
    for piece in pieces:
        if sys.stdout.isatty():
            piece = CONTROLS.sub(lambda found: found[0] if found[0] in "\t\n" else " ", piece)
        sys.stdout.buffer.write(piece.encode(errors="replace"))
        if "\n" in piece:
            sys.stdout.buffer.flush()


def to_json(value: Any, indent: int = 0) -> str:
    text = msgspec.json.format(msgspec.json.encode(value, enc_hook=_plain), indent=indent).decode()
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text)


def _plain(value: Any) -> Any:
    """A numpy value, or one of Neo4j's dates or points."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def print_json(value: Any) -> None:
    print(to_json(value, indent=2))


def print_table(rows: Sequence[Row], title: str = "", as_json: bool = False) -> None:
    """Rows under their column names, or as a JSON list."""
    if as_json:
        print_json(rows)
        return
    if title:
        console().print(Text(harmless(title), "bold"))
    if not rows:
        console().print("(no rows)")
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in rows[0]:
        numeric = any(isinstance(row[column], int | float) for row in rows)
        heading = Text(harmless(str(column)))
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(harmless(_cell(value))) for value in row.values()))
    console().print(table)


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.3f}"
    return "" if value is None else str(value)
