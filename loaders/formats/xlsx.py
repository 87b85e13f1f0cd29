"""Excel workbooks: every sheet that has a column of text."""

import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from wsigraph.errors import InputError
from wsigraph.loaders import limits, tables
from wsigraph.loaders.files import File
from wsigraph.loaders.passage import Passage


def recognises(file: File) -> bool:
    return file.suffix in (".xlsx", ".xlsm")


def read(file: File) -> Iterator[Passage]:
    return tables.passages(records(file), file)


def records(file: File) -> Iterator[tables.Record]:
    import openpyxl

    with file.seekable() as stream:
        limits.check_archive(zipfile.ZipFile(stream), file.name)
        try:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            sheets = book.worksheets
            with_text = [s for s in sheets if tables.header(_rows(s), file.options)[1]] or sheets[
                :1
            ]
            for sheet in sheets:
                if sheet in with_text:
                    yield from tables.records(_rows(sheet), file)
                else:
                    file.summary.skip("sheets with no text column", f"{sheet.title} in {file.name}")
        except (KeyError, SyntaxError, TypeError, ValueError) as error:
            raise InputError(
                f"{file.name} is not a sound workbook ({error}); save it again."
            ) from None


def _rows(sheet: Any) -> Iterator[tables.Row]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    return sheet.iter_rows(values_only=True)
