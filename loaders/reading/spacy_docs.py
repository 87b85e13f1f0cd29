"""The text, lemmas and parts of speech of a spaCy Doc or Span."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from wsigraph.core.instance import Document, Token
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.tags import part_of_speech
from wsigraph.text.sentences import split
from wsigraph.text.tokens import fold

BLANK = re.compile(r"[\s\x00-\x1f]")


def is_doc(row: Any) -> bool:
    """Whoever holds one has imported spaCy."""
    classes = sys.modules.get("spacy.tokens")
    return classes is not None and isinstance(row, classes.Doc | classes.Span)


def is_tagged(doc: Any) -> bool:
    return any(word.pos_ or word.tag_ or word.lemma_ for word in doc)


def tokens(doc: Any) -> tuple[Token, ...]:
    """The tokens, by their places in `doc.text`."""
    first = getattr(doc, "start_char", 0)
    return tuple(
        Token(
            word.idx - first,
            word.idx - first + len(word),
            fold(word.lemma_),
            part_of_speech(word.pos_ or word.tag_),
        )
        for word in doc
        if not word.is_space
    )


def sentences(document: Document, doc: Any) -> Iterator[Passage]:
    """The sentences that its text would give. They keep their spacing, so that offsets hold."""
    text, found = doc.text, tokens(doc)
    has_tags = any(word.pos_ or word.tag_ for word in doc)
    starts = [token.start for token in found]
    for start, end in pairwise([*(offset for offset, _ in split(text)), len(text)]):
        own = tuple(
            token._replace(start=token.start - start, end=min(token.end, end) - start)
            for token in found[bisect_left(starts, start) : bisect_left(starts, end)]
        )
        sentence = BLANK.sub(" ", text[start:end]).rstrip()
        yield Passage(document, sentence, start, own, has_tags=has_tags)
