"""Choosing instances by their sense, date, document or context."""

from collections.abc import Callable, Iterator
from math import inf

from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Instance
from wsigraph.core.inventory import SenseName, find_sense
from wsigraph.senses.rows import Row, instance_rows
from wsigraph.senses.teaching.asking import most_telling
from wsigraph.text.lemmas import lemmatize
from wsigraph.text.tokens import tokenize
from wsigraph.text.words import sides

Test = Callable[[Row, Instance], bool]


class Filters(Struct, frozen=True, forbid_unknown_fields=True):
    """An instance must pass each one that is given.

    `unsure` keeps that many, those whose label would teach most first.
    """

    sense: SenseName | None = None
    since: int | None = None
    until: int | None = None
    where: dict[str, object] | None = None
    collocate: str | None = None
    unsure: int | None = None

    def __bool__(self) -> bool:
        return self not in (Filters(), Filters(where={}))


def concordance(entry: Entry, filters: Filters) -> list[Row]:
    """The rows of the instances that pass."""
    rows = instance_rows(entry)
    tests = list(_tests(entry, rows, filters))
    uses = enumerate(entry.instances)
    passed = [at for at, use in uses if all(test(rows[at], use) for test in tests)]
    if filters.unsure is not None:
        if filters.unsure < 0:
            raise UsageError(f"`unsure=` takes a number of instances, not {filters.unsure}.")
        passed = most_telling(entry, passed, filters.unsure)
    return [rows[at] for at in passed]


def _tests(entry: Entry, rows: list[Row], filters: Filters) -> Iterator[Test]:
    if filters.sense is not None:
        wanted = find_sense(entry.inventory.senses, filters.sense).id
        yield lambda row, _: wanted in (row["sense"], row["subsense"])
    if filters.since is not None or filters.until is not None:
        if all(row["year"] is None for row in rows):
            raise UsageError(f"No instance of {entry.lemma} has a date; load it with dates.")
        first = -inf if filters.since is None else filters.since
        last = inf if filters.until is None else filters.until
        yield lambda row, _: row["year"] is not None and first <= row["year"] <= last
    for field, value in (filters.where or {}).items():
        yield _has_value(rows, field, value)
    if filters.collocate is not None:
        yield _has_words(filters.collocate, entry.settings.language)


def _has_value(rows: list[Row], field: str, value: object) -> Test:
    fields = rows[0]
    if field not in fields:
        raise UsageError(f"There is no field {field!r}; choose from {', '.join(fields)}.")
    names, wanted = (field, f"meta_{field}"), _spelling(value)
    return lambda row, _: any(_spelling(row[name]) == wanted for name in names if name in row)


def _has_words(words: str, language: str) -> Test:
    wanted = {lemmatize(word, language) for word in tokenize(words)}
    if not wanted:  # or an edit would take every instance
        raise UsageError(f"{words!r} has no word in it; give a word of the context.")
    return lambda _, use: (
        wanted <= {lemmatize(word, language) for side in sides(use) for word in side}
    )


def _spelling(value: object) -> str:
    """One spelling for what is typed and what is stored: a column with gaps turns 3 into 3.0."""
    return str(value).casefold().removesuffix(".0")
