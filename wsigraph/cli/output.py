"""Printing. Text from a corpus is never read as markup, and never reaches the terminal raw."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
Row = Mapping[str, Any]


def console() -> Console:
    terminal = Console(markup=False, highlight=False, emoji=False)
    if not terminal.is_terminal:
        terminal.width = 10_000  # a row stays on its line, for grep
    return terminal


def harmless(text: str) -> str:
    return CONTROLS.sub(" ", text)


def to_json(value: Any, indent: int = 0) -> str:
    text = msgspec.json.format(msgspec.json.encode(value, enc_hook=_plain), indent=indent).decode()
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text)


def _plain(value: Any) -> Any:
    """A numpy value, or one of Neo4j's dates or points."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def print_json(value: Any) -> None:
    print(to_json(value, indent=2))


def print_table(rows: Sequence[Row], title: str = "", as_json: bool = False) -> None:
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
        return f"{value:.3f}"
    return "" if value is None else str(value)
