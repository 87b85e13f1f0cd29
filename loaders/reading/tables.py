"""Rows into passages: running text, concordance lines, or contexts with a target's offsets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any
from unicodedata import normalize

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document, Lemma
from wsigraph.loaders.reading import columns, guard, limits
from wsigraph.loaders.reading.documents import document, inside, typed
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.passage import Passage, marked
from wsigraph.loaders.reading.tags import headword
from wsigraph.text.tokens import WORD

PREAMBLE = 50  # rows that may stand above the header
STRUCTURE = re.compile(r"</?(?:s|p|g|doc|coll)\b[^<>]*>")  # Sketch Engine leaves these in
CONSUMED = ("text", "left", "key", "right", "span")
WANTED = {
    "text": "of text",
    "key": "of key words between its contexts",
    "left": "of left contexts",
    "right": "of right contexts",
}
# A CSV export puts an apostrophe before a cell that a spreadsheet would run as a formula.
GUARD = re.compile(r"\A'(?=\s*[-=+@＝＋－＠])")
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
    if _is_headerless(top, file.options):
        names = tuple(str(number) for number in range(1, max(map(len, top)) + 1))
        body = top
    else:
        place = place if known else widths.index(max(widths))
        if above := sum(map(bool, widths[:place])):
            file.summary.skip("rows above a table's header", file.name, above)
        names, body = _names(top[place]), top[place + 1 :]
    for row in chain(body, rows):
        if len(names) == 1:  # every line is a text, whatever separators it has
            yield {names[0]: ", ".join(str(cell) for cell in row if _filled(cell))}
        elif any(map(_filled, row[len(names) :])):
            file.summary.skip("rows with more cells than the header", file.name)
            yield {}
        elif any(map(_filled, row)):
            yield dict(zip(names, chain(row, [None] * len(names)), strict=False))


def _is_headerless(top: list[Row], options: ReadOptions) -> bool:
    """Whether the user numbers the columns. In a header such as pandas writes, 0 is a name."""
    first = [_text(cell).strip() for cell in top[0]]
    has_numbers_as_names = all(cell.isdecimal() for cell in first if cell) and "0" in first
    numbers = [str(number) for number in range(1, max(map(len, top)) + 1)]
    return not has_numbers_as_names and (options.text_column or options.key_column) in numbers


def passages(records: Iterable[Record], file: File) -> Iterator[Passage]:
    """A document for each record. Files count their rows from 1, Python's tables from 0."""
    records = iter(records)
    top = list(islice(records, PREAMBLE))
    file.columns = tuple(dict.fromkeys(chain(*top)))
    _check_columns(file.columns, file)
    if text := columns.roles(file.columns, file.options).get("text"):
        guard.check_cells([_text(record.get(text)) for record in top], file)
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
    if not names:
        return
    if lacking := _lacking(names, file.options):
        column = columns.chosen(file.options).get(lacking) or WANTED[lacking]
        raise InputError(
            f"{file.name or 'The table'} has no column {column}; name one of "
            f"{', '.join(name[:30] for name in names[:30])} with `{lacking}_column=`, "
            "or give its number if there is no header row."
        )
    text = columns.roles(names, file.options).get("text")
    if text and not file.options.text_column and columns.find("text", set(names) - {text}):
        cause = f"Tables read by their column {text}, which `text_column=` overrules"
        file.summary.note(cause, file.name or "in memory")


def _lacking(names: tuple[str, ...], options: ReadOptions) -> str | None:
    """The first role that needs a column and has none."""
    chosen, role = columns.chosen(options), columns.roles(names, options)
    if options.metadata:
        chosen.pop("date", None)
    # Beside a left and a right context, a column such as Comment is not the text.
    has_text = columns.plain(role.get("text")) in ("text", "context", "sentence")
    has_sides = columns.has_sides(names, options) and not has_text
    is_concordance = "text" not in chosen and (has_sides or columns.CONCORDANCE & chosen.keys())
    needed = ["key", "left", "right"] if is_concordance else [] if "key" in role else ["text"]
    wanted = [*needed, *chosen]
    return next((one for one in wanted if not columns.find(one, names, chosen.get(one))), None)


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
    return document(name, {key: _unguarded(fields[key]) for key in kept})


def _use(source: Document, text: str, cells: Record, id: str, file: File) -> Iterator[Passage]:
    span = cells.get("span") or f"{typed(cells.get('start'))}:{typed(cells.get('end'))}"
    offsets = re.fullmatch(r"\s*(\d{1,9}):(\d{1,9})\s*", str(span))
    start, end = map(int, offsets.groups()) if offsets else (0, 0)
    # Saving may have padded the cell or changed its accents since the offsets were counted.
    bare = _unguarded(text)
    readings = (bare, text, bare.strip(), normalize("NFC", bare.strip()))
    text = next((reading for reading in readings if _on_words(reading, start, end)), bare)
    if end > len(text) or not text[start:end].strip():
        file.summary.skip("rows whose offsets mark no word", source.name)
        return
    # In a uses.csv, `pos` is a tagger's guess at each token, not a part of the headword.
    pos = "" if "span" in cells else _text(cells.get("pos"))
    lemma: Lemma | None = headword(_unguarded(_text(cells.get("lemma"))), pos)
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


def _unguarded(cell: Any) -> Any:
    return GUARD.sub("", cell) if isinstance(cell, str) and cell.startswith("'") else cell


def _filled(cell: Any) -> bool:
    return bool(_text(cell).strip())
