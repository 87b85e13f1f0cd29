"""An Excel workbook with a sheet of senses, one of instances, and one of any subsenses."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from wsigraph.core.entry import Entry
from wsigraph.core.progress import log
from wsigraph.export.cells import Row, columns, flat, looks_like_formula
from wsigraph.export.rows import instance_rows, sense_rows, spool, subsense_rows, xml_safe

MAX_ROWS = 2**20 - 1  # Excel's, less the header
MAX_CELL = 2**15 - 1  # Excel's, in UTF-16 units
FITTING = MAX_CELL // 2 - 1  # so many characters always fit, with an ellipsis
WIDTHS = {
    "text": 100,
    "keywords": 60,
    "substitutes": 60,
    "collocates": 60,
    "name": 32,
    "subsense_name": 32,
    "definition": 60,
    "source": 24,
}


def write_workbook(entries: Iterable[Entry], path: Path) -> None:
    workbook, senses, subsenses = Workbook(write_only=True), [], []
    with spool(path) as instances:
        for entry in entries:
            senses += sense_rows([entry])
            subsenses += subsense_rows([entry])
            instances.extend(map(_around_target, instance_rows([entry])))
        _fill(workbook.create_sheet("senses"), senses)
        _fill(workbook.create_sheet("instances"), instances)
    if subsenses:
        _fill(workbook.create_sheet("subsenses"), subsenses)
    workbook.save(path)


def _is_too_long(value: Any) -> bool:
    return isinstance(value, str) and len(xml_safe(value).encode("utf-16-le")) // 2 > MAX_CELL


def _around_target(row: dict[str, Any]) -> dict[str, Any]:
    """The row with as much of its text as a cell holds, and with offsets into that."""
    if not _is_too_long(row["text"]):
        return row
    log.warning("The text of %s is too long for Excel, and is cut around its target.", row["id"])
    first = max(0, row["start"] - FITTING // 2)
    return row | {
        "text": row["text"][first : first + FITTING],
        "start": row["start"] - first,
        "end": row["end"] - first,
        "position": row["position"] + first,
    }


def _fill(sheet: Any, rows: Iterable[Row]) -> None:
    names = columns(rows)
    for number, name in enumerate(names, 1):
        sheet.column_dimensions[get_column_letter(number)].width = WIDTHS.get(name, 12)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(names))}{sum(1 for _ in rows) + 1}"
    header = [_cell(sheet, name) for name in names]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for row in rows:
        sheet.append([_cell(sheet, row.get(name)) for name in names])


def _cell(sheet: Any, value: Any) -> Any:
    value = xml_safe(flat(value))
    if _is_too_long(value):
        value = value[:FITTING] + "…"
    cell = WriteOnlyCell(sheet, value)
    if isinstance(value, str):
        cell.data_type = "s"  # or "=1+1" is stored as a formula, and "#N/A" as an error
    if looks_like_formula(value):
        cell.quotePrefix = True  # it stays text when someone edits the cell, too
    return cell
