"""Excel workbooks: every sheet that has a column of text."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import limits, tables
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage


def recognises(file: File) -> bool:
    return file.suffix in (".xlsx", ".xlsm")


def read(file: File) -> Iterator[Passage]:
    return tables.passages(records(file), file)


def records(file: File) -> Iterator[tables.Record]:
    with workbook(file) as sheets:
        with_text = [sheet for sheet in sheets if tables.header(rows(sheet), file.options)[1]]
        for sheet in sheets:
            if sheet in (with_text or sheets[:1]):
                yield from tables.records(rows(sheet), file)
            else:
                file.summary.skip("sheets with no text column", f"{sheet.title} in {file.name}")


@contextmanager
def workbook(file: File) -> Iterator[list[Any]]:
    import openpyxl

    with file.seekable() as stream:
        limits.check_archive(zipfile.ZipFile(stream), file.name)
        try:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            yield book.worksheets
        except (KeyError, SyntaxError, TypeError, ValueError) as error:
            raise InputError(
                f"{file.name} is not a sound workbook ({error}); save it again."
            ) from None


def rows(sheet: Any) -> Iterator[tables.Row]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    return sheet.iter_rows(values_only=True)
