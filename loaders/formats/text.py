"""Plain text, hard-wrapped or not."""

import re
from collections.abc import Iterator
from itertools import pairwise

from wsigraph.loaders.formats import lines, wrapped
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

MARGINS = range(30, 133)
STOP = re.compile(r"""[.!?…。！？؟।]["'’”»)\] ]*$""")
INNER_STOP = re.compile(r"""[.!?]["'’”»)]*\s""")


def read(file: File) -> Iterator[Passage]:
    return (wrapped if is_wrapped(file.head) else lines).read(file)


def is_wrapped(text: str) -> bool:
    """Whether lines break in mid-sentence, and do so because the next word would not fit."""
    rows = [row.rstrip() for row in text.split("\n", 2000)[:2000]]
    widths = sorted(len(row) for row in rows if row)
    breaks = [(row, below) for row, below in pairwise(rows) if row and below]
    broken = [(row, below) for row, below in breaks if not STOP.search(row[-8:])]
    if not broken or (margin := widths[len(widths) * 9 // 10]) not in MARGINS:
        return False
    full = sum(len(row) + len(below.split()[0]) >= 0.85 * margin for row, below in broken)
    # Headlines and other unpunctuated sentences may be of one length by chance.
    is_prose = len(INNER_STOP.findall("\n".join(rows) + "\n")) >= len(widths) / 12
    return is_prose and full >= 0.7 * len(broken) and len(broken) >= len(breaks) / 2
