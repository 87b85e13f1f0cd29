"""An entry as plain rows for the exports."""

import re
from collections.abc import Iterable
from typing import Any

from wsigraph.entry import Entry
from wsigraph.senses.tables import instance_table, sense_table

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def instance_rows(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    return [row for entry in entries for row in _records(instance_table(entry))]


def sense_rows(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    return [row for entry in entries for row in _records(sense_table(entry))]


def _records(frame: Any) -> list[dict[str, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def xml_safe(value: Any) -> Any:
    """A space for each character that XML forbids, so that offsets into the text still hold."""
    return NOT_XML.sub(" ", value) if isinstance(value, str) else value
