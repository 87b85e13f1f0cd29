"""A file's own lemmas and tags."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wsigraph.core.instance import Document, Lemma, Token
from wsigraph.loaders.reading.passage import Passage
from wsigraph.text.sentences import LONGEST, tidy
from wsigraph.text.tokens import fold

# Universal, Penn, TreeTagger, CLAWS, STTS and WordNet tags. Proper nouns count as nouns.
TAGS = {
    "n": re.compile(r"N(?!UM|EG).*|PROPN|SUBST"),
    "v": re.compile(r"V.*|AUX|MD"),
    "j": re.compile(r"J.*|ADJ.*|AJ.|A"),
    "r": re.compile(r"R(?!P).*|ADV.*|AV."),
}
NO_LEMMA = frozenset(["_", "-", "--", "<unknown>", "(unknown)", "@card@"])
LEMMA_WITH_TAG = re.compile(r"(.+)[_-](nn|vb|jj|rb|[nvjr])")
CLOSING = re.compile(r"[.,;:!?)\]”»…]+|['’](s|d|m|ll|re|ve)|n['’]t")


class Word(NamedTuple):
    """`glued` words follow the one before without a space."""

    form: str
    lemma: str = ""
    tag: str = ""
    glued: bool = False


@lru_cache(maxsize=2**12)
def part_of_speech(tag: str) -> str:
    return next((pos for pos, tags in TAGS.items() if tags.fullmatch(tag.strip().upper())), "")


def headword(spelling: str, tag: str = "") -> Lemma | None:
    """The lemma that a file writes as `plane`, `plane.n` or `plane_nn`."""
    if not any(map(str.isalnum, spelling)):
        return None
    if parts := LEMMA_WITH_TAG.fullmatch(spelling.strip()):
        spelling, tag = parts.groups()
    lemma = Lemma.parse(spelling.replace("_", " "))
    return Lemma(lemma.text, lemma.pos or part_of_speech(tag))


def sentence(document: Document, words: Sequence[Word], position: int) -> Iterator[Passage]:
    """The words joined into a sentence, or into several if there is no end to them."""
    has_tags = any(word.tag.strip("_") for word in words)
    text = ""
    tokens: list[Token] = []
    for word in words:
        form = tidy(word.form)
        if len(text) + len(form) >= LONGEST and text:
            yield Passage(document, text, position, tuple(tokens), None, has_tags)
            text, tokens, position = "", [], position + len(text) + 1
        if text and form and not (word.glued or CLOSING.fullmatch(form)):
            text += " "
        if form and (word.lemma or word.tag):
            end = len(text) + len(form)
            tokens.append(Token(len(text), end, _lemma(word.lemma), part_of_speech(word.tag)))
        text += form
    if text:
        yield Passage(document, text, position, tuple(tokens), None, has_tags)


def _lemma(spelling: str) -> str:
    """Empty where the tagger gave up, or could not decide: `leave|left`."""
    spelling = spelling.strip("| ")
    return "" if spelling in NO_LEMMA or "|" in spelling else fold(spelling)
