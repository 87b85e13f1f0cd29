"""Senses and instances in other programs' formats."""

from collections.abc import Callable, Iterable
from math import inf
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import msgspec

from wsigraph.core.entry import Entry
from wsigraph.core.errors import UsageError
from wsigraph.core.folders import replacing
from wsigraph.evaluation.keys import Key, labelling, write_key
from wsigraph.export.cells import write_csv
from wsigraph.export.networks import MOST_INSTANCES, write_graphml, write_hif
from wsigraph.export.rows import instance_rows, spool
from wsigraph.export.tei import write_tei
from wsigraph.export.workbook import MAX_ROWS, write_workbook


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    write: Callable[[Iterable[Entry], Path], None]
    has_hyperedges: bool = False
    most_instances: float = inf


def _write_csv(entries: Iterable[Entry], path: Path) -> None:
    with spool(path) as rows, path.open("w", encoding="utf-8", newline="") as file:
        rows.extend(instance_rows(entries))
        write_csv(rows, file)


def _write_json_lines(entries: Iterable[Entry], path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(msgspec.json.encode(row) + b"\n" for row in instance_rows(entries))


def _write_key(entries: Iterable[Entry], path: Path) -> None:
    key: Key = {}
    for entry in entries:
        senses = [sense.entry or sense.id for sense in entry.inventory.senses]
        labels = labelling(entry.ids, entry.inventory.memberships, senses)
        key.setdefault(str(entry.lemma), {}).update(labels)
    write_key(key, path)


FORMATS = {
    "csv": Format((".csv",), _write_csv),
    "xlsx": Format((".xlsx",), write_workbook, most_instances=MAX_ROWS),
    "jsonl": Format((".jsonl", ".ndjson"), _write_json_lines),
    "key": Format((".key",), _write_key),
    "graphml": Format((".graphml",), write_graphml, True, MOST_INSTANCES),
    "hif": Format((".hif", ".hif.json"), write_hif, True, MOST_INSTANCES),
    "tei": Format((".xml", ".tei"), write_tei),
}


def export(entries: Iterable[Entry], path: str | PathLike[str], format: str | None = None) -> None:
    """Write the current senses of entries in one of FORMATS, by default the one of the suffix."""
    write = FORMATS[chosen_format(Path(path), format)].write
    with replacing(Path(path)) as draft:
        write(entries, draft)


def chosen_format(path: Path, format: str | None) -> str:
    fitting = (
        name for name, known in FORMATS.items() if path.name.lower().endswith(known.suffixes)
    )
    if (format := format or next(fitting, "")) not in FORMATS:
        problem = f"There is no format {format!r}" if format else f"{path} has no known suffix"
        raise UsageError(
            f"{problem}; choose a format from {', '.join(FORMATS)} "
            "or, in the command and in SenseGraph, wsigraph and inventory."
        )
    return format
