"""Numbered sentences, as in the Leipzig Corpora Collection: a number, a tab and the text."""

import re
from collections.abc import Iterator

from wsigraph.core.instance import Document
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

NUMBER = re.compile(r" *(\d{1,12}) *\t")
YEARS = range(1400, 2100)


def recognises(file: File) -> bool:
    """Numbers that recur are labels, and those that may all be years are not thrown away."""
    if "\t" not in file.head:
        return False
    rows = [row for row in map(NUMBER.match, file.top) if row]
    has_others = any("\t" in line.strip() and not NUMBER.match(line) for line in file.top)
    if has_others or len(rows) <= len(file.top) / 2:
        return False
    numbers = [int(row[1]) for row in rows]
    texts = [row.string[row.end() :].strip() for row in rows]
    are_ids = len(set(numbers)) == len(numbers) and not all(n in YEARS for n in numbers)
    is_one_cell = sum("\t" in text for text in texts) <= len(texts) / 20
    return are_ids and is_one_cell


def read(file: File) -> Iterator[Passage]:
    source, position = Document(file.name), 0
    for count, line in enumerate(file.lines(), 1):
        start = number.end() if (number := NUMBER.match(line)) else 0
        yield Passage(source, line[start:], position + start, line=count)
        position += len(line)
