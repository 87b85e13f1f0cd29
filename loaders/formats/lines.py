"""Plain text with a paragraph or a sentence on each line."""

from collections.abc import Iterable, Iterator

from wsigraph.core.instance import Document
from wsigraph.loaders.reading import prose
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.sentences import cut

PIECE = 2**20  # characters held at once, as a corpus may be one endless line


def read(file: File) -> Iterator[Passage]:
    return paragraphs(Document(file.name), prose.lines(file, PIECE))


def paragraphs(document: Document, pieces: Iterable[str]) -> Iterator[Passage]:
    """A passage for each piece, but for a broken last word, which goes with the next."""
    position, line, rest = 0, 1, ""
    for piece in pieces:
        text = rest + piece
        end = len(text) if len(piece) < PIECE or piece[-1] == "\n" else cut(text, 0, len(text))
        yield Passage(document, text[:end], position, line=line)
        position, rest = position + end, text[end:]
        line += piece.count("\n")
    if rest:
        yield Passage(document, rest, position, line=line)
