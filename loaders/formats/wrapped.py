"""Hard-wrapped plain text, whose paragraphs end at blank lines."""

from collections.abc import Iterator

from wsigraph.core.instance import Document
from wsigraph.loaders.formats.lines import PIECE, paragraphs
from wsigraph.loaders.reading import prose
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage


def read(file: File) -> Iterator[Passage]:
    texts = (prose.mended(text, file.language) for text in _joined(file))
    return paragraphs(Document(file.name), texts)


def _joined(file: File) -> Iterator[str]:
    lines, size = [], 0
    for line in prose.lines(file, PIECE):
        lines.append(line)
        size += len(line)
        if line.isspace() or size >= PIECE:
            yield "".join(lines)
            lines, size = [], 0
    yield "".join(lines)
