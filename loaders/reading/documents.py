"""Documents, with the user's columns and attributes as their properties."""

import json
import math
from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any

from wsigraph.core.instance import Document, Value
from wsigraph.text.sentences import tidy

ROW = "#"  # joins a file's name to that of a row or another document inside it


def document(name: str, fields: Mapping[str, Any]) -> Document:
    values = {key: value for key in fields if (value := typed(fields[key])) != ""}
    return Document(name, metadata=values)


class Numbered(str):
    """The name of a document that has no id, only its place in the file."""


def inside(file: str, part: object) -> str:
    """The name of a document in a file: `part` is its id as a string, or else its number."""
    name = f"{file}{ROW}{part}" if file else str(part)
    return Numbered(name) if isinstance(part, int) else name


def typed(cell: Any) -> Value:
    """The same value whether a CSV file, a workbook or JSON held it; "" for an empty cell."""
    if isinstance(cell, str):
        return _number(tidy(cell))
    if cell is None or (isinstance(cell, float) and not math.isfinite(cell)):
        return ""
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    if isinstance(cell, date):
        return cell.isoformat()
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return cell if isinstance(cell, bool) else _number(str(cell))


def _number(text: str) -> Value:
    """A number only if nothing is lost: `007` and `1.10` are names."""
    if not 0 < len(text) < 19 or not text[-1].isdigit():
        return text
    whole = text.removesuffix(".0")
    try:
        number = float(whole) if "." in whole else int(whole)
    except ValueError:
        return text
    return number if str(number) == whole else text
