"""Project Gutenberg's header and licence, which would otherwise give `work` a sense."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from wsigraph.loaders.reading.summary import Summary

REACH = 50_000  # characters within which a header or a licence ends; the licence has 19,000
START = re.compile(
    r"(?i)\s*+\*++ *(?:START OF (?:\w+ ){0,2}PROJECT GUTENBERG|END[* ]+THE SMALL PRINT)"
)
END = re.compile(r"(?i)[\s*]*+END OF (?:\w+ ){0,2}PROJECT GUTENBERG")
MENTION = re.compile(r"(?i)gutenberg|new ebooks")


def has_header(text: str) -> bool:
    """Whether a text opens with the header."""
    opening = text[:REACH]
    return "gutenberg" in opening.lower() and any(map(START.match, opening.split("\n")))


def blanked(lines: Iterable[str], name: str, summary: Summary, header: bool) -> Iterator[str]:
    """The lines or paragraphs, with blanks for those around a book, so that positions hold.

    Without `header`, none is looked for at the start, and so no line has to wait.
    """
    lines = iter(lines)
    if header:
        opening = _up_to_a_book(lines)
        if opening and START.match(opening[-1]):
            yield from _blanks(opening, name, summary)
        else:
            lines = chain(opening, lines)
    for line in lines:
        if not END.match(line):
            yield line
            continue
        closing = [line, *_up_to_a_book(lines)]
        size = len(closing)
        if sum(map(len, closing)) > REACH and not START.match(closing[-1]):  # other text follows
            size = 1 + max(place for place, line in enumerate(closing) if MENTION.search(line))
        yield from _blanks(closing[:size], name, summary)
        yield from closing[size:]


def _up_to_a_book(lines: Iterator[str]) -> list[str]:
    """The lines up to the one that starts a book, if it is within reach."""
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        size += len(line)
        if START.match(line) or size > REACH:
            break
    return taken


def _blanks(lines: list[str], name: str, summary: Summary) -> Iterator[str]:
    count = sum(not line.isspace() for line in lines)
    summary.skip("lines of Project Gutenberg's header and licence", name, count)
    return (" " * (len(line) - 1) + "\n" for line in lines)
