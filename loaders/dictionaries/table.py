"""Dictionaries in a table or workbook, with a row for each sense or for each example."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from wsigraph.core.errors import InputError
from wsigraph.loaders.dictionaries.found import Example, Found, Sought
from wsigraph.loaders.formats import csv as separated
from wsigraph.loaders.formats import xlsx
from wsigraph.loaders.reading.columns import plain
from wsigraph.loaders.reading.documents import typed
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.tables import PREAMBLE, Row

# For each role, the usual names in order of preference, without case, spaces or punctuation.
USUAL = {
    "lemma": "lemma headword word lexeme lexicalunit term target targetword entry",
    "pos": "pos partofspeech wordclass",
    "id": "senseid sensekey senseno sensenumber sensenum sense label id number no",
    "definition": "definition definitions gloss def meaning description explanation",
    "name": "name sensename signpost guideword",
    "parent": "parent parentid parentsense subsenseof partof",
    "start": "start targetstart",
    "end": "end targetend",
    "span": "indicestargettoken indexestargettoken",
}
EXAMPLES = re.compile(
    r"(?:(?:usage)?examples?(?:sentences?)?|sentences?|context|text|quotations?|citations?)\d*"
)
BETWEEN_EXAMPLES = re.compile(r"[|\n]")
SPAN = re.compile(r"(\d{1,9}):(\d{1,9})")

Rows = Iterator[tuple[str, Row]]  # each with its place in the file


class Header:
    """The column of each role in a row of names, and all those of examples."""

    def __init__(self, row: Row) -> None:
        self.names = [plain(typed(cell)) for cell in row]
        self.width = max((at + 1 for at, name in enumerate(self.names) if name), default=0)
        self.examples = [at for at, name in enumerate(self.names) if EXAMPLES.fullmatch(name)]
        self.columns = {}
        for role, usual in USUAL.items():
            if found := [name for name in usual.split() if name in self.names]:
                self.columns[role] = self.names.index(found[0])

    def __bool__(self) -> bool:
        return "lemma" in self.columns and bool("definition" in self.columns or self.examples)


def read(file: File, sought: Sought) -> Iterator[Found]:
    """The senses of the sought lemmas. Every row is checked, whatever its lemma."""
    table = _Table(file.name)
    if xlsx.recognises(file):
        with xlsx.workbook(file) as sheets:
            table.read([_sheet_rows(sheet) for sheet in sheets])
    else:
        rows = separated.numbered_rows(file, _separator(file))
        table.read([((f"line {number}", row) for number, row in rows)])
    return (sense for sense in table.senses() if sought.lemmas(sense.headword, sense.pos))


def _separator(file: File) -> str:
    """The one that reveals a header."""

    def roles(separator: str) -> int:
        lines = (line[: separated.LONGEST_HEADER] for line in file.top[:PREAMBLE])
        headers = (Header(next(csv.reader([line], delimiter=separator))) for line in lines)
        return max((len(each.columns) + len(each.examples) for each in headers), default=0)

    return max(separated.SEPARATORS, key=roles)


def _sheet_rows(sheet: Any) -> Rows:
    return ((f"row {at} of {sheet.title}", row) for at, row in enumerate(xlsx.rows(sheet), 1))


class _Table:
    """Gathers rows into senses. Rows with one id, or else one definition, are one sense."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._senses: dict[tuple[str, str, str], Found] = {}
        self._parents: dict[tuple[str, str, str], str] = {}

    def read(self, sheets: Iterable[Rows]) -> None:
        """Take the first sheet with a dictionary's columns, and all with the same ones."""
        first: Header | None = None
        for rows in sheets:
            top = list(islice(rows, PREAMBLE))
            place = next((at for at, (_, row) in enumerate(top) if Header(row)), None)
            if place is not None:
                header = Header(top[place][1])
                first = first or header
                if header.names == first.names:
                    self._read_body(header, chain(top[place + 1 :], rows))
        if not first:
            raise InputError(
                f"{self._name}, line 1: no header row has a column `lemma` and a column "
                "`definition` or `examples`; name the columns so."
            )

    def senses(self) -> Iterator[Found]:
        """Those of the top level, each with its subsenses."""
        for key, parent in self._parents.items():
            above = (*key[:2], parent)
            if above not in self._senses or above in self._parents:
                problem = f"its parent {parent} is no top-level sense of {key[0]}; correct the id"
                raise self._error(self._senses[key].place, problem)
            self._senses[above].subsenses.append(self._senses[key])
        for key, sense in self._senses.items():
            if sense.is_blank:
                problem = f"a sense of {key[0]} has no definition and no example; give it one"
                raise self._error(sense.place, problem)
        return (sense for key, sense in self._senses.items() if key not in self._parents)

    def _read_body(self, header: Header, rows: Rows) -> None:
        headword = pos = ""
        for place, row in rows:
            if not any(map(_text, row)):
                continue
            if any(map(_text, row[header.width :])):
                problem = "it has more cells than the header; put a cell with a separator in quotes"
                raise self._error(place, problem)
            row = [*row, *[None] * (header.width - len(row))]
            cells = {role: _text(row[column]) for role, column in header.columns.items()}
            # A sheet often names its lemma once, above a run of blank or merged cells.
            pos = cells.get("pos") or ("" if cells["lemma"] else pos)
            headword = cells["lemma"] or headword
            if not headword:
                raise self._error(place, "it has no lemma; fill that cell")
            sense = self._sense(Found(headword, pos, place), cells)
            sense.examples += _examples([row[column] for column in header.examples], cells)

    def _sense(self, new: Found, cells: dict[str, str]) -> Found:
        new.id, definition = cells.get("id", ""), cells.get("definition", "")
        key = new.headword.lower(), new.pos, new.id or definition or cells.get("name") or new.place
        sense = self._senses.setdefault(key, new)
        if definition and sense.definition not in ("", definition):
            problem = (
                f"sense {new.id} of {new.headword} has another definition on {sense.place}; "
                "give each sense an id of its own"
            )
            raise self._error(new.place, problem)
        sense.definition = sense.definition or definition
        sense.name = sense.name or cells.get("name", "")
        if parent := cells.get("parent"):
            self._parents[key] = parent
        return sense

    def _error(self, place: str, problem: str) -> InputError:
        return InputError(f"{self._name}, {place}: {problem}.")


def _examples(texts: Sequence[object], cells: dict[str, str]) -> list[Example]:
    """With offsets a cell is one sentence, and otherwise a list of them."""
    texts = [text for text in texts if _text(text)]
    span = SPAN.match(cells.get("span") or f"{cells.get('start')}:{cells.get('end')}")
    if span and len(texts) == 1:
        return [Example(str(texts[0]), (int(span[1]), int(span[2])))]
    parts = (part for text in texts for part in BETWEEN_EXAMPLES.split(str(text)))
    return [Example(part) for part in parts if part.strip()]


def _text(cell: object) -> str:
    return str(typed(cell)) if cell != "" else ""
