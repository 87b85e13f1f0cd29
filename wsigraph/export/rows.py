"""An entry as plain rows for the exports."""

import pickle
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from wsigraph.core.entry import Entry
from wsigraph.senses import rows as of_entry

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
NAME_LETTERS = range(0xC0, 0xD7A4)


def instance_rows(entries: Iterable[Entry]) -> Iterator[dict[str, Any]]:
    """A row for each instance of these entries."""
    return (row for entry in entries for row in of_entry.instance_rows(entry))


def sense_rows(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """A row for each sense, without its subsenses."""
    return [_alone(row) for entry in entries for row in of_entry.sense_rows(entry)]


def subsense_rows(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """A row for each subsense, which names the `sense` that it is part of."""
    return [
        {"lemma": row["lemma"], "sense": sense["id"]} | _alone(row)
        for entry in entries
        for sense in of_entry.sense_rows(entry)
        for row in sense["subsenses"]
    ]


def _alone(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name != "subsenses"}


class Spool:
    """Rows that wait on disk, since a table's columns are known only after the last of them."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._count = file, 0

    def extend(self, rows: Iterable[dict[str, Any]]) -> None:
        for row in rows:
            pickle.dump(row, self._file)
            self._count += 1

    def __iter__(self) -> Iterator[dict[str, Any]]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


@contextmanager
def spool(beside: Path) -> Iterator[Spool]:
    with TemporaryFile(dir=beside.parent) as file:  # the usual folder may be in memory
        yield Spool(file)


def xml_safe(value: Any) -> Any:
    """A space for each character that XML forbids, so that offsets into the text still hold."""
    return NOT_XML.sub(" ", value) if isinstance(value, str) else value


def xml_name(text: str, also: str = "") -> str:
    """The text with a code such as `_20_` for each character that an XML name may not have."""

    def is_kept(character: str) -> bool:
        if character.isascii():
            return character.isalnum() or character in ".-" + also
        return character.isalpha() and ord(character) in NAME_LETTERS

    return "".join(each if is_kept(each) else f"_{ord(each):x}_" for each in text)
