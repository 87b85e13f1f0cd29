"""Lists of lemmas as people keep them: a line each, with commas between, or as a table."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, takewhile

from wsigraph.core.errors import InputError
from wsigraph.core.progress import log
from wsigraph.loaders.formats import xlsx
from wsigraph.loaders.reading import columns, tables
from wsigraph.loaders.reading.documents import typed
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.tags import headword
from wsigraph.text.sentences import tidy

HEADINGS = ["lemma", "lemmas", "headword", "headwords", "word", "words", "item", "lempos"]
TOTALS = ("Total", "TOTAL", "Grand Total")
SEPARATORS = "\t;,"
COMMENT = re.compile(r"(^|\s)#.*|^```.*|^sep=.$")
TITLE = re.compile(r"[A-Z]\S* .+")
BULLET = re.compile(r"^(?:\d+[.)]|[-*•])\s+")
NUMBER_BEFORE = re.compile(r"\d+\s+(.+)")
NUMBER_AFTER = re.compile(r"(.+?)\s+\d[\d.,]*")
TAG = re.compile(r"(?i)[nvjra]|noun|verb|adj(ective)?|adv(erb)?|propn|nn.?|vb.?|jj|rb")
SHORT_LIST = 4  # lines, so few that all may end in a number by chance: catch 22, formula 1

Row = list[str]


def lemmas(file: File, most: int) -> list[str]:
    """The lemmas in up to so many rows of a file."""
    separator = "\t" if xlsx.recognises(file) else _separator(file)
    filled = (row for row in _rows(file, separator) if any(map(_has_text, row)))
    rows = list(islice(filled, most + tables.PREAMBLE))
    found = _under_heading(rows)
    if found is None and rows:
        found = _without_heading(rows, separator == "\t", file.name)
    return _without_total([each for each in found or [] if _has_text(each)], file.name)


def _separator(file: File) -> str:
    """The one that the most lines have."""
    lines = [COMMENT.sub("", line).strip() for line in file.top]
    return max(SEPARATORS, key=lambda separator: sum(separator in line for line in lines))


def _rows(file: File, separator: str) -> Iterator[Row]:
    if xlsx.recognises(file):
        with xlsx.workbook(file) as sheets:
            yield from ([str(typed(cell)) for cell in row] for row in xlsx.rows(sheets[0]))
        return
    lines = (COMMENT.sub("", line) for line in file.lines())
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield [tidy(cell) for cell in row]
    except csv.Error as error:
        raise InputError(f"{file.name} is no list of lemmas ({error}); check its quotes.") from None


def _under_heading(rows: list[Row]) -> list[str] | None:
    for place, row in enumerate(rows[: tables.PREAMBLE]):
        names = [columns.plain(cell) for cell in row]
        heading = next((name for name in HEADINGS if name in names), None)
        # Alone on its line, or with no line below, `word` may as well be a lemma as a heading.
        is_clear = not place and heading in HEADINGS[:4]
        if heading and (is_clear or (sum(map(bool, names)) > 1 and place + 1 < len(rows))):
            records = [dict(zip(names, row, strict=False)) for row in rows[place + 1 :]]
            pairs = [(record.get(heading, ""), record.get("pos", "")) for record in records]
            return [str(headword(word, pos) or "") if pos else word for word, pos in pairs]
    return None


def _without_heading(rows: list[Row], has_columns: bool, name: str) -> list[str]:
    """Every cell is a lemma, unless tabs, or a column of numbers or tags, make the rows a table."""
    rows = [[cell for cell in row if _has_text(cell)] for row in rows]
    if all(len(row) == 1 for row in rows):
        return _without_numbering([line for (line,) in rows], name)
    titles = list(takewhile(lambda row: len(row) == 1 and TITLE.fullmatch(row[0]), rows))
    full_columns = list(zip(*rows[len(titles) :], strict=False))
    worded = [column for column in full_columns if not all(map(_is_number_or_tag, column))]
    has_figures = len(worded) < len(full_columns)
    is_table = (has_columns or has_figures) if len(rows) > 1 else len(worded) == 1
    if not is_table:
        cells = [BULLET.sub("", cell) for row in rows for cell in row]
        log.info("Each of the %d cells of %s is taken for a lemma.", len(cells), name)
        return cells
    if titles or len(worded) > 1:
        log.info("In %s, only the first column of words, below any title, is taken.", name)
    return [BULLET.sub("", cell) for cell in (worded or full_columns)[0]]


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
