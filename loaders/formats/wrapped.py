"""Hard-wrapped plain text, whose paragraphs end at blank lines."""

from collections.abc import Iterator

from wsigraph.instance import Document
from wsigraph.loaders.files import File
from wsigraph.loaders.formats.lines import PIECE, paragraphs
from wsigraph.loaders.passage import Passage


def read(file: File) -> Iterator[Passage]:
    return paragraphs(Document(file.name), _joined(file))


def _joined(file: File) -> Iterator[str]:
    lines, size = [], 0
    for line in file.pieces(PIECE):
        lines.append(line)
        size += len(line)
        if line.isspace() or size >= PIECE:
            yield "".join(lines)
            lines, size = [], 0
    yield "".join(lines)
