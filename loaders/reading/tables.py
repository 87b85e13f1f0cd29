"""Rows into passages: running text, concordance lines, or contexts with a target's offsets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any
from unicodedata import normalize

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document, Lemma
from wsigraph.loaders.reading import columns, limits
from wsigraph.loaders.reading.documents import document, inside, typed
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.passage import Passage, marked
from wsigraph.loaders.reading.tags import headword
from wsigraph.text.tokens import WORD

PREAMBLE = 50  # rows that may stand above the header
STRUCTURE = re.compile(r"</?(?:s|p|g|doc|coll)\b[^<>]*>")  # Sketch Engine leaves these in
CONSUMED = ("text", "left", "key", "right", "span")
ANNOTATIONS = re.compile("(context|indexestarget).*(ized|pos|sentence)")  # of uses.csv

Row = Sequence[Any]
Record = dict[str, Any]


def header(rows: Iterable[Row], options: ReadOptions) -> tuple[int, int]:
    """Which of the first rows names the most known columns, and how many it names."""
    known = [len(columns.roles(_names(row), options)) for row in islice(rows, PREAMBLE)]
    return (known.index(max(known)), max(known)) if known else (0, 0)


def records(rows: Iterable[Row], file: File) -> Iterator[Record]:
    """The rows below the header, by column name."""
    rows = iter(rows)
    top = list(islice(rows, PREAMBLE))
    place, known = header(top, file.options)
    widths = [sum(map(_filled, row)) for row in top]
    if not any(widths):
        return
    place = place if known else widths.index(max(widths))
    if above := sum(map(bool, widths[:place])):
        file.summary.skip("rows above a table's header", file.name, above)
    names = _names(top[place])
    for row in chain(top[place + 1 :], rows):
        if len(names) == 1:  # every line is a text, whatever separators it has
            yield {names[0]: ", ".join(str(cell) for cell in row if _filled(cell))}
        elif any(map(_filled, row[len(names) :])):
            file.summary.skip("rows with more cells than the header", file.name)
            yield {}
        elif any(map(_filled, row)):
            yield dict(zip(names, chain(row, [None] * len(names)), strict=False))


def passages(records: Iterable[Record], file: File) -> Iterator[Passage]:
    """A document for each record. Files count their rows from 1, Python's tables from 0."""
    records = iter(records)
    top = list(islice(records, PREAMBLE))
    file.columns = tuple(dict.fromkeys(chain(*top)))
    _check_columns(file.columns, file)
    for number, record in enumerate(chain(top, records), 1 if file.name else 0):
        if not record:  # its reader has counted it
            continue
        role = columns.roles(tuple(record), file.options)
        cells = {key: record[name] for key, name in role.items()}
        own_id = str(typed(cells.get("id")))
        used = {role.get(key) for key in CONSUMED}
        fields = {key: record[key] for key in record if key not in used}
        name = inside(file.name, own_id if own_id and file.name else number)
        yield from _passage(name, fields, cells, own_id, file)


def _check_columns(names: tuple[str, ...], file: File) -> None:
    options = file.options
    role = columns.roles(names, options)
    lacking = {
        "text": not role and (options.text_column or "of text"),
        "id": "id" not in role and options.id_column,
        "date": "date" not in role and not options.metadata and options.date_column,
    }
    for option, column in lacking.items():
        if names and column:
            raise InputError(
                f"{file.name or 'The table'} has no column {column}; name one of "
                f"{', '.join(name[:30] for name in names[:30])} with --{option}-column, "
                "or add a header row."
            )
    if (
        "text" in role
        and not options.text_column
        and columns.find("text", set(names) - {role.get("text")})
    ):
        cause = f"Tables read by their column {role.get('text')}, which --text-column overrules"
        file.summary.note(cause, file.name or "in memory")


def _passage(name: str, fields: Record, cells: Record, id: str, file: File) -> Iterator[Passage]:
    is_concordance = "key" in cells
    parts = [
        _text(cells.get(k)) for k in (("left", "key", "right") if is_concordance else ["text"])
    ]
    limits.check_record(sum(map(len, parts)), name)
    if not parts[len(parts) // 2].strip():
        file.summary.skip("rows without text", name)
    elif is_concordance:
        left, key, right = (STRUCTURE.sub(" ", part) for part in parts)
        start = len(left) + 1
        yield marked(
            document(name, fields), f"{left} {key} {right}", start, start + len(key), id=id
        )
    elif "span" in cells or _has_offsets(cells):
        yield from _use(_without_offsets(name, fields), parts[0], cells, id, file)
    else:
        yield Passage(document(name, fields), parts[0])


def _has_offsets(cells: Record) -> bool:
    """Transcripts have a start and an end too, so the table must also name the lemma."""
    return cells.keys() >= {"start", "end", "lemma"}


def _without_offsets(name: str, fields: Record) -> Document:
    offsets = {columns.find(role, fields) for role in ("start", "end")}
    kept = (k for k in fields if k not in offsets and not ANNOTATIONS.fullmatch(columns.plain(k)))
    return document(name, {key: fields[key] for key in kept})


def _use(source: Document, text: str, cells: Record, id: str, file: File) -> Iterator[Passage]:
    span = cells.get("span") or f"{typed(cells.get('start'))}:{typed(cells.get('end'))}"
    offsets = re.fullmatch(r"\s*(\d{1,9}):(\d{1,9})\s*", str(span))
    start, end = map(int, offsets.groups()) if offsets else (0, 0)
    # Saving may have padded the cell or changed its accents since the offsets were counted.
    readings = (text, text.strip(), normalize("NFC", text.strip()))
    text = next((reading for reading in readings if _on_words(reading, start, end)), text)
    if end > len(text) or not text[start:end].strip():
        file.summary.skip("rows whose offsets mark no word", source.name)
        return
    # In a uses.csv, `pos` is a tagger's guess at each token, not a part of the headword.
    pos = "" if "span" in cells else _text(cells.get("pos"))
    lemma: Lemma | None = headword(_text(cells.get("lemma")), pos)
    yield marked(source, text, start, end, lemma, id)


def _on_words(text: str, start: int, end: int) -> bool:
    words = list(WORD.finditer(text, max(0, start - 1), end + 1))
    return bool(words) and (words[0].start(), words[-1].end()) == (start, end)


def _names(row: Row) -> tuple[str, ...]:
    """Distinct names for the header's cells, blank or repeated as they may be."""
    names: dict[str, None] = {}
    for number, cell in enumerate(row, 1):
        name = str(typed(cell))
        names[name if name and name not in names else f"{name or 'column'}_{number}"] = None
    return tuple(names)


def _text(cell: Any) -> str:
    return cell if isinstance(cell, str) else str(typed(cell))


def _filled(cell: Any) -> bool:
    return bool(_text(cell).strip())
