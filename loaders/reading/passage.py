"""What every format is read into."""

from typing import NamedTuple

from wsigraph.core.instance import Document, Lemma, Token
from wsigraph.text.sentences import tidy


class Mark(NamedTuple):
    """A target that the file points out, with its lemma and id where the file gives them."""

    start: int
    end: int
    lemma: Lemma | None = None
    id: str = ""


class Passage(NamedTuple):
    """Text that begins at `position` in its document.

    With `tokens` it is a tagged sentence, with a `mark` one target's context, and with neither
    it is running text that has yet to be split into sentences.
    """

    document: Document
    text: str
    position: int = 0
    tokens: tuple[Token, ...] = ()
    mark: Mark | None = None
    has_tags: bool = False  # false if the tokens have only lemmas
    line: int | None = None
    particles: tuple[tuple[Token, Token], ...] = ()  # each after the verb that it belongs to


def marked(
    document: Document, text: str, start: int, end: int, lemma: Lemma | None = None, id: str = ""
) -> Passage:
    """The passage whose target is `text[start:end]`, tidied without losing the span."""
    form = tidy(text[start:end])
    # A stand-in for the target's first letter keeps the space before it, if there is one.
    start = len(tidy(text[:end].removesuffix(text[start:end].lstrip()) + "x")) - 1
    return Passage(document, tidy(text), mark=Mark(start, start + len(form), lemma, id))
