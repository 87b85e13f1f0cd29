"""Plain text, hard-wrapped or not."""

import re
from collections.abc import Iterator
from itertools import pairwise

from wsigraph.loaders.formats import lines, wrapped
from wsigraph.loaders.reading import gutenberg
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.summary import Summary
from wsigraph.text.sentences import split

MARGINS = range(30, 133)
SAMPLE = 2000  # lines from which the layout is judged
STOP = re.compile(r"""[.!?…。！？؟।]["'’”»)\] ]*$""")
INNER_STOP = re.compile(r"""[.!?]["'’”»)]*\s""")
PAUSE = re.compile(r"""[,;:—–-]["'’”»)]*$""")


def read(file: File) -> Iterator[Passage]:
    rows = [f"{row}\n" for row in file.head.split("\n", SAMPLE)[:SAMPLE]]
    if gutenberg.has_header(file.head):  # which is wrapped, whatever the book is
        rows = list(gutenberg.blanked(rows, file.name, Summary(), header=True))
    return (wrapped if is_wrapped([row.rstrip() for row in rows]) else lines).read(file)


def is_wrapped(rows: list[str]) -> bool:
    """Whether lines break in mid-sentence, and do so because the next word would not fit."""
    widths = sorted(len(row) for row in rows if row)
    breaks = [(row, below) for row, below in pairwise(rows) if row and below]
    broken = [(row, below) for row, below in breaks if not STOP.search(row[-8:])]
    if not broken:
        return False
    if any(row.endswith("\xad") for row, _ in broken):
        return True
    if (margin := widths[len(widths) * 9 // 10]) not in MARGINS or len(broken) < len(breaks) / 2:
        return False
    full = sum(len(row) + len(below.split()[0]) >= 0.85 * margin for row, below in broken)
    # Headlines and other unpunctuated sentences may be of one length by chance.
    return full >= 0.7 * len(broken) and _is_punctuated(rows) and not _begin_anew(broken)


def _is_punctuated(rows: list[str]) -> bool:
    """Whether the text has full stops, other than those of Mr. and its like."""
    text = "\n".join(rows).strip() + "\n"
    enough = sum(map(bool, rows)) / 12
    if len(INNER_STOP.findall(text)) < enough:
        return False
    return bool(STOP.search(text[-9:-1])) or len(list(split(text))) - 1 >= enough / 2


def _begin_anew(broken: list[tuple[str, str]]) -> bool:
    """Whether each line starts with a capital, though none ends in a comma as verse does."""
    starts = [below.lstrip(" \t\"'‘“([") for _, below in broken]
    capitals = sum(not start[:1].islower() and start != start.upper() for start in starts)
    pauses = sum(bool(PAUSE.search(row[-4:])) for row, _ in broken)
    return len(broken) > 1 and capitals >= 0.8 * len(broken) and pauses < 0.15 * len(broken)
