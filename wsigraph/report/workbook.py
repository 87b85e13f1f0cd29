"""An Excel workbook with a sheet of senses and a sheet of instances."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from wsigraph.entry import Entry
from wsigraph.errors import UsageError
from wsigraph.report.cells import Row, columns, flat, looks_like_formula
from wsigraph.report.rows import instance_rows, sense_rows, xml_safe

MAX_ROWS = 2**20 - 1  # Excel's, less the header
WIDTHS = {
    "text": 100,
    "keywords": 60,
    "substitutes": 60,
    "collocates": 60,
    "name": 32,
    "source": 24,
}


def write_workbook(entries: Sequence[Entry], path: Path) -> None:
    if (count := sum(len(entry.instances) for entry in entries)) > MAX_ROWS:
        raise UsageError(f"{count:,} instances do not fit an Excel sheet; export them as CSV.")
    workbook = Workbook(write_only=True)
    _fill(workbook.create_sheet("senses"), sense_rows(entries))
    _fill(workbook.create_sheet("instances"), instance_rows(entries))
    workbook.save(path)


def _fill(sheet: Any, rows: Sequence[Row]) -> None:
    names = columns(rows)
    for number, name in enumerate(names, 1):
        sheet.column_dimensions[get_column_letter(number)].width = WIDTHS.get(name, 12)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(names))}{len(rows) + 1}"
    header = [_cell(sheet, name) for name in names]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for row in rows:
        sheet.append([_cell(sheet, row.get(name)) for name in names])


def _cell(sheet: Any, value: Any) -> Any:
    cell = WriteOnlyCell(sheet, value := xml_safe(flat(value)))
    if isinstance(value, str):
        cell.data_type = "s"  # or "=1+1" is stored as a formula, and "#N/A" as an error
    if looks_like_formula(value):
        cell.quotePrefix = True  # it stays text when someone edits the cell, too
    return cell
