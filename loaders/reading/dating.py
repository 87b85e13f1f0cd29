"""Which of a document's fields gives its year."""

import re
from collections.abc import Mapping
from functools import lru_cache

from wsigraph.core.instance import Value
from wsigraph.loaders.reading import columns, dates
from wsigraph.loaders.reading.files import File

DATE_LIKE = re.compile(r"(?:^|[\W_])(?i:date|year)(?![a-z])|[a-z](?:Date|Year)")
# These may tell when a record was made, so they do not stand in for a better column's empty cell.
OF_THE_RECORD = ("created", "createdat", "datecreated", "datetime", "timestamp")
EARLY = "Numbers taken for years before 1000, and not for a spreadsheet's days since 1900"
UNCLEAR = "Dates without a clear year (write it in full, or name another with `date_column=`)"


def year(name: str, own: Mapping[str, Value], given: Mapping[str, Value], file: File) -> int | None:
    """A document's year: from what the metadata tables give, its own fields or its file's name."""
    chosen, fields = file.options.date_column, {**own, **given}
    column = _column(tuple(given), chosen) or _column(tuple(own), chosen)
    if column and columns.plain(column) in OF_THE_RECORD and column not in given:
        column = _column((*file.columns, *own), chosen)
    if column and column in fields:
        found = dates.year_of(fields[column], file.language)
        if found is None:
            file.summary.note(UNCLEAR, f"{str(fields[column])[:40]!r} in {name}")
        elif 0 < found < 1000 and fields[column] == found:
            file.summary.note(EARLY, f"{found} in {name}")
        elif not chosen and (rival := _rival(column, found, fields, file.language)):
            cause = f"Documents dated by {column} and not {rival}, which `date_column=` overrules"
            file.summary.note(cause, name)
        return found
    if chosen or column:
        file.summary.note(f"Documents with no date in {chosen or column}", name)
        return None
    if rival := _rival("", None, fields, file.language):
        file.summary.note(f"Documents that `date_column=` could date by {rival}", name)
    if found := dates.year_in_name(file.name):
        file.summary.note("Documents dated by the year in their file's name", file.name)
    return found


@lru_cache(maxsize=2**8)
def _column(names: tuple[str, ...], chosen: str | None) -> str | None:
    return columns.find("date", names, chosen)


def _rival(column: str, year: int | None, fields: Mapping[str, Value], language: str) -> str | None:
    """Another field that could be the date, and gives another year."""
    others = (name for name in fields if name != column and _is_date_like(name))
    return next((n for n in others if dates.year_of(fields[n], language) not in (None, year)), None)


@lru_cache(maxsize=2**10)
def _is_date_like(name: str) -> bool:
    return bool(DATE_LIKE.search(name) or columns.find("date", [name]))
