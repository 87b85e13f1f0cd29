"""Running text, from a plain file's lines or from a document's paragraphs."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from wsigraph.core.instance import Document
from wsigraph.loaders.reading import gutenberg
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.lemmas import is_known
from wsigraph.text.tokens import fold

SOFT_HYPHEN = "\xad"  # which text copied from a PDF may have on a line of its own
HYPHEN_AT_END = re.compile(r"[-¬\xad] *\n")
LETTER = r"[\w\u0300-\u036f]"  # with its accent, if that is saved apart
SPLIT_WORD = re.compile(
    rf"(?<!{LETTER})({LETTER}{{1,40}}+)([-¬\xad]| *\n *\xad) *\n *({LETTER}+)(\S{{0,40}})"
)


def lines(file: File, longest: int) -> Iterator[str]:
    """A plain file's lines, in pieces of at most `longest` characters."""
    has_header = gutenberg.has_header(file.head)
    return gutenberg.blanked(file.pieces(longest), file.name, file.summary, has_header)


def passages(source: Document, paragraphs: Iterable[str], file: File) -> Iterator[Passage]:
    """A passage for each paragraph of a document that has any text."""
    filled = filter(str.strip, paragraphs)
    position = 0
    for paragraph in gutenberg.blanked(filled, file.name, file.summary, header=True):
        if text := " ".join(paragraph.split()):
            yield Passage(source, text, position)
            position += len(text) + 1


def mended(text: str, language: str) -> str:
    """The text with each word that a line's end divides joined again. Positions do not move."""
    if not HYPHEN_AT_END.search(text):  # far quicker to rule out
        return text
    return SPLIT_WORD.sub(partial(_joined, language), text)


def _joined(language: str, split: re.Match[str]) -> str:
    """A hard hyphen stays unless the dictionary knows the word without it."""
    head, hyphen, tail, rest = split.groups()
    if hyphen.endswith(SOFT_HYPHEN):
        return (head + tail + rest).ljust(len(split[0]))
    whole = head + tail if is_known(fold(head + tail), language) else f"{head}-{tail}"
    return (whole + rest).ljust(len(split[0])) if tail[0].islower() else split[0]
