"""The lemmas that a user asks for, typed or in a file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from wsigraph.core.errors import InputError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.core.progress import log
from wsigraph.loaders.formats import xlsx
from wsigraph.loaders.reading import columns, tables
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.reader import explained
from wsigraph.loaders.reading.summary import Summary
from wsigraph.loaders.reading.tags import headword

MAX_LEMMAS = 100_000
HEADINGS = ["lemma", "lemmas", "headword", "headwords", "word", "words", "item", "lempos"]
TOTALS = ("Total", "TOTAL", "Grand Total")
NUMBERING = re.compile(r"^\d+[.)]?\s+|\s+[\d.,]+$")


def headwords(spellings: Iterable[str], variants: Sequence[str] = ()) -> dict[Lemma, Sequence[str]]:
    """Each lemma with its other spellings, which may follow it as in `colour=color=coloure`."""
    wanted: dict[Lemma, Sequence[str]] = {}
    for spelling in spellings:
        head, *others = spelling.split("=")
        others += variants.split(",") if isinstance(variants, str) else variants
        wanted[Lemma.parse(head)] = [other.strip() for other in others if other.strip()]
    if variants and len(wanted) != 1:
        raise UsageError("--variants is for one lemma; with several, write each as colour=color.")
    return wanted


def read_headwords(path: Path, language: str = "en") -> list[str]:
    """A list, a frequency list or a sheet: the column headed as lemmas, or else the first word."""
    if not path.exists():
        raise InputError(f"{path} does not exist; give --lemmas a file with a lemma on each line.")
    file = File(path.name, lambda: path.open("rb"), ReadOptions(), language, Summary())
    with explained(path.name):
        found = list(islice(filter(_is_word, _lemma_cells(_rows(file))), MAX_LEMMAS + 1))
    # Among lemmas in lower case, a spreadsheet's last row stands out.
    if len(found) > 1 and found[-1] in TOTALS and found[-2].islower():
        *found, total = found
        log.info("The last row of %s, %s, is not taken for a lemma.", path.name, total)
    if not 0 < len(found) <= MAX_LEMMAS:
        raise InputError(f"{path} must have 1 to {MAX_LEMMAS:,} lemmas, one on each line.")
    return found


def _rows(file: File) -> Iterator[list[str]]:
    if xlsx.recognises(file):
        with xlsx.workbook(file) as sheets:
            yield from ([str(cell or "").strip() for cell in row] for row in xlsx.rows(sheets[0]))
    else:
        for line in file.lines():
            cells = re.split("[\t,;]", re.sub(r"(^|\s)#.*", "", line))
            yield [cell.strip().strip('"') for cell in cells]


def _lemma_cells(rows: Iterator[list[str]]) -> Iterator[str]:
    top = list(islice(rows, tables.PREAMBLE))
    for place, row in enumerate(top):
        names = [columns.plain(cell) for cell in row]
        heading = next((name for name in HEADINGS if name in names), None)
        # Alone on its line, `word` is as likely to be a lemma as a heading.
        if heading and (sum(map(bool, names)) > 1 or (not place and heading in HEADINGS[:4])):
            records = (dict(zip(names, row, strict=False)) for row in chain(top[place + 1 :], rows))
            cells = ((record.get(heading, ""), record.get("pos", "")) for record in records)
            return (str(headword(*pair) or "") if pair[1] else pair[0] for pair in cells)
    return (NUMBERING.sub("", next(filter(_is_word, row), "")) for row in chain(top, rows))


def _is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell))
