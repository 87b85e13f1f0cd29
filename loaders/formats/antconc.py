"""Concordances without a header, as AntConc saves them: hit number, context, and file name.

The context is one cell with the hit in its middle, two cut before the hit, or three.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wsigraph.loaders.reading import dates
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage, marked

FILE_NAME = re.compile(r"(?i).+\.(?:txt|xml|html?|csv|tsv|docx|pdf|srt)")
REACH = 12  # characters from the middle of a single cell within which its hit lies


class Hit(NamedTuple):
    context: list[str]
    file: str
    is_numbered: bool


def recognises(file: File) -> bool:
    hits = [_hit(line) for line in file.top if "\t" in line.strip()]
    if len(hits) <= len(file.top) / 2:
        return False
    shapes = {(len(hit.context), hit.is_numbered, bool(hit.file)) for hit in hits}
    has_words = any(cell.strip().count(" ") > 1 for hit in hits for cell in hit.context)
    is_named = all(name and (size == 3 or (size < 3 and number)) for size, number, name in shapes)
    return has_words and is_named


def read(file: File) -> Iterator[Passage]:
    widths = [len("\t".join(_hit(line).context)) for line in file.top if "\t" in line]
    is_centred = len(widths) > 1 and max(widths) - min(widths) < REACH
    for number, line in enumerate((line for line in file.lines() if not line.isspace()), 1):
        hit, name = _hit(line), inside(file.name, number)
        text = " ".join(hit.context)
        start, end = _span(hit.context, is_centred)
        is_title = bool(widths) and "\t" not in line.strip()
        if is_title or len(hit.context) > 3 or not text[start:end].strip():
            file.summary.skip("rows that are not concordance lines", name)
            continue
        if year := dates.year_in_name(hit.file):
            file.summary.note("Documents dated by the year in their file's name", hit.file)
        yield marked(document(name, {"file": hit.file, "year": year}), text, start, end)


def _hit(line: str) -> Hit:
    cells = line.rstrip("\n\t").split("\t")
    is_numbered = len(cells) > 1 and cells[0].strip().isdecimal()
    cells = cells[is_numbered:]
    if len(cells) > 1 and FILE_NAME.fullmatch(cells[0].strip()):
        return Hit(cells[1:], cells[0].strip(), is_numbered)
    named = [place for place, cell in enumerate(cells) if FILE_NAME.fullmatch(cell.strip())]
    if named and all(cell.strip().isdecimal() for cell in cells[named[-1] + 1 :]):
        return Hit(cells[: named[-1]], cells[named[-1]].strip(), is_numbered)
    return Hit(cells, "", is_numbered)


def _span(context: list[str], is_centred: bool) -> tuple[int, int]:
    """Where in the joined context to look for the hit."""
    if len(context) > 1:
        start = len(context[0]) + 1
        return start, start + len(context[1])
    width = len("".join(context))
    return (max(0, width // 2 - REACH), width // 2 + REACH) if is_centred else (0, width)
