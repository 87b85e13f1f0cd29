"""Hard-wrapped plain text, whose paragraphs end at blank lines."""

import re
from collections.abc import Iterator
from functools import partial

from wsigraph.core.instance import Document
from wsigraph.loaders.formats.lines import PIECE, paragraphs
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.lemmas import is_known
from wsigraph.text.tokens import fold

SPLIT_WORD = re.compile(r"(?<!\w)(\w{1,40})[-¬\xad] *\n *(\w+)(\S{0,40})")


def read(file: File) -> Iterator[Passage]:
    mend = partial(_mended, file.language)
    return paragraphs(Document(file.name), (SPLIT_WORD.sub(mend, text) for text in _joined(file)))


def _mended(language: str, split: re.Match[str]) -> str:
    """The hyphen stays unless the dictionary knows the word without it. Positions do not move."""
    head, tail, rest = split.groups()
    whole = head + tail if is_known(fold(head + tail), language) else f"{head}-{tail}"
    return (whole + rest).ljust(len(split[0])) if tail[0].islower() else split[0]


def _joined(file: File) -> Iterator[str]:
    lines, size = [], 0
    for line in file.pieces(PIECE):
        lines.append(line)
        size += len(line)
        if line.isspace() or size >= PIECE:
            yield "".join(lines)
            lines, size = [], 0
    yield "".join(lines)
