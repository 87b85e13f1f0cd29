"""Running text with a tag on each word, as in the Brown corpus: `bank/nn`, `bank_NN`, `bank|NN`.

A lemma may stand before or after the tag: `banks/NNS/bank`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import tags
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SEPARATORS = "/_|"
OPENING = 4000  # characters from which the layout is judged
FEWEST = 3  # tokens, below which it could be anything
WRAPPED = 200  # characters that no hard-wrapped line reaches
MARKUP = re.compile(r"</?[A-Za-z][\w-]*(?: [^<>]{0,200})?>(?![/_|])")
# The Penn Treebank's chunk brackets and rules, and the start of a sentence in CLAWS.
LAYOUT_SIGN = re.compile(r"[\[\]^]|={5,}")
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


class Layout(NamedTuple):
    """A token has `size` parts, of which the first is the word. `lemma` is 0 if there is none."""

    separator: str
    size: int
    tag: int
    lemma: int


def recognises(file: File) -> bool:
    return file.suffix not in (".csv", ".tsv", ".xml") and _layout(file) is not None


def read(file: File) -> Iterator[Passage]:
    layout = _layout(file) or _likeliest(file)
    is_wrapped = _is_wrapped(file.top, layout)
    has_paragraphs = is_wrapped or max(map(len, file.top), default=0) >= WRAPPED
    pieces = _pieces(file, layout, is_wrapped)
    return tags.passages(file.name, pieces, ends_at_stops=has_paragraphs or len(file.top) == 1)


def _pieces(file: File, layout: Layout, is_wrapped: bool) -> Iterator[tags.Piece]:
    for line in file.lines():
        yield from (_word(token, layout) for token in _tokens(line))
        if line.isspace() or not is_wrapped:
            yield tags.END


def _tokens(line: str) -> list[str]:
    return [token for token in MARKUP.sub(" ", line).split() if not LAYOUT_SIGN.fullmatch(token)]


def _word(token: str, layout: Layout) -> tags.Word:
    parts = token.rsplit(layout.separator, layout.size - 1)
    if len(parts) < layout.size or not parts[0]:
        return tags.Word(token, "_")
    form = BRACKETS.get(parts[0], parts[0]).replace("\\/", "/")
    return tags.Word(form, parts[layout.lemma] if layout.lemma else "_", parts[layout.tag])


def _layout(file: File) -> Layout | None:
    """The layout that nearly every token has, if it gives what are surely tags."""
    text = " ".join(line[:OPENING] for line in file.top)[:OPENING]
    for separator in SEPARATORS:
        if text.count(separator) < len(text.split()) / 3:
            continue
        tokens = _tokens(text)
        for size, tag, lemma in ((3, 1, 2), (3, 2, 1), (2, 1, 0)):
            split = [token.rsplit(separator, size - 1) for token in tokens]
            found = [parts[tag] for parts in split if len(parts) == size]
            if len(found) >= max(FEWEST, 0.8 * len(tokens)) and tags.are_tags(found):
                return Layout(separator, size, tag, lemma)
    return None


def _likeliest(file: File) -> Layout:
    """For tags of an unknown kind, when the user has named the format."""
    separator = max(SEPARATORS, key="".join(file.top).count)
    if separator not in file.head:
        raise InputError(f"{file.name} has no word/TAG, word_TAG or word|TAG; give `format=text`.")
    return Layout(separator, size=2, tag=1, lemma=0)


def _is_wrapped(lines: list[str], layout: Layout) -> bool:
    """Whether sentences end inside short lines, or lines are chunks that seldom end one."""
    rows = [[_word(token, layout).form for token in _tokens(line)] for line in lines]
    final = sum(row[-1] in tags.STOPS for row in rows if row)
    inner = sum(form in tags.STOPS for row in rows for form in row[:-2])
    is_short = max(map(len, lines), default=0) < WRAPPED
    return is_short and (inner > final or 0 < final < len(rows) / 3)
