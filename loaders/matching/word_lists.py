"""Lists of lemmas as people keep them: a line each, with commas between, or as a table."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from wsigraph.core.progress import log
from wsigraph.loaders.formats import xlsx
from wsigraph.loaders.reading import columns, tables
from wsigraph.loaders.reading.documents import typed
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.tags import headword

HEADINGS = ["lemma", "lemmas", "headword", "headwords", "word", "words", "item", "lempos"]
TOTALS = ("Total", "TOTAL", "Grand Total")
COMMENT = re.compile(r"(^|\s)#.*")
BULLET = re.compile(r"^(?:\d+[.)]|[-*•])\s+")
NUMBER_BEFORE = re.compile(r"\d+\s+(.+)")
NUMBER_AFTER = re.compile(r"(.+?)\s+\d[\d.,]*")
TAG = re.compile(r"(?i)[nvjra]|noun|verb|adj(ective)?|adv(erb)?|propn|nn.?|vb.?|jj|rb")
SHORT_LIST = 4  # lines, so few that all may end in a number by chance: catch 22, formula 1

Row = list[str]


def lemmas(file: File, most: int) -> list[str]:
    """The lemmas in up to so many rows of a file."""
    has_columns = xlsx.recognises(file) or bool(re.search(r"\S\t+\S", file.head))
    filled = (row for row in _rows(file, has_columns) if any(map(_has_text, row)))
    rows = list(islice(filled, most + tables.PREAMBLE))
    found = _under_heading(rows)
    if found is None and rows:
        found = _without_heading(rows, has_columns, file.name)
    return _without_total([each for each in found or [] if _has_text(each)], file.name)


def _rows(file: File, has_columns: bool) -> Iterator[Row]:
    if xlsx.recognises(file):
        with xlsx.workbook(file) as sheets:
            yield from ([str(typed(cell)) for cell in row] for row in xlsx.rows(sheets[0]))
        return
    separator = "\t" if has_columns else ";" if ";" in file.head else ","
    for line in file.lines():
        text = COMMENT.sub("", line[: csv.field_size_limit()])
        for row in csv.reader([text], delimiter=separator, skipinitialspace=True):
            yield [cell.strip() for cell in row]


def _under_heading(rows: list[Row]) -> list[str] | None:
    for place, row in enumerate(rows[:-1][: tables.PREAMBLE]):
        names = [columns.plain(cell) for cell in row]
        heading = next((name for name in HEADINGS if name in names), None)
        # Alone on its line, `word` is as likely to be a lemma as a heading.
        if heading and (sum(map(bool, names)) > 1 or (not place and heading in HEADINGS[:4])):
            records = [dict(zip(names, row, strict=False)) for row in rows[place + 1 :]]
            pairs = [(record.get(heading, ""), record.get("pos", "")) for record in records]
            return [str(headword(word, pos) or "") if pos else word for word, pos in pairs]
    return None


def _without_heading(rows: list[Row], has_columns: bool, name: str) -> list[str]:
    """Every cell is a lemma, unless tabs, or a column of numbers or tags, make the rows a table."""
    rows = [[cell for cell in row if _has_text(cell)] for row in rows]
    cells = [cell for row in rows for cell in row]
    if len(cells) == len(rows):
        return _without_numbering(cells, name)
    full_columns = list(zip(*rows, strict=False))
    worded = [column for column in full_columns if not all(map(_is_number_or_tag, column))]
    if len(rows) == 1:
        return cells if len(worded) != 1 else list(worded[0])
    if has_columns or len(worded) < len(full_columns):
        return [BULLET.sub("", cell) for cell in (worded or full_columns)[0]]
    log.info("Each of the %d cells of %s is taken for a lemma.", len(cells), name)
    return [BULLET.sub("", cell) for cell in cells]


def _without_numbering(lines: list[str], name: str) -> list[str]:
    """A bare number is a rank or a frequency only if every line has one."""
    lines = [BULLET.sub("", line) for line in lines]
    if len(lines) < 2:
        return lines
    before = [match for line in lines if (match := NUMBER_BEFORE.fullmatch(line))]
    if len(before) == len(lines):
        lines = [match[1] for match in before]
        log.info("The number that begins each line of %s is not taken for part of a lemma.", name)
    after = [match for line in lines if (match := NUMBER_AFTER.fullmatch(line))]
    has_large_number = any(len(line.split()[-1]) > 2 for line in lines)
    if len(after) == len(lines) and (len(lines) > SHORT_LIST or has_large_number):
        lines = [match[1] for match in after]
        log.info("The number that ends each line of %s is not taken for part of a lemma.", name)
    return lines


def _without_total(found: list[str], name: str) -> list[str]:
    """Among lemmas in lower case, a spreadsheet's last row stands out."""
    if len(found) > 1 and found[-1] in TOTALS and found[-2].islower():
        log.info("The last row of %s, %s, is not taken for a lemma.", name, found[-1])
        return found[:-1]
    return found


def _has_text(cell: str) -> bool:
    return any(map(str.isalnum, cell))


def _is_number_or_tag(cell: str) -> bool:
    return not any(map(str.isalpha, cell)) or bool(TAG.fullmatch(cell))
