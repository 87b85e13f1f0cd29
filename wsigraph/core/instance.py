"""A lemma and its uses."""

import re
import unicodedata
from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec import Struct

from wsigraph.core.errors import UsageError

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "j": "adjective", "r": "adverb"}

Value = str | int | float | bool


class Lemma(Struct, frozen=True, order=True):
    """A headword in lower case, with a key of PARTS_OF_SPEECH or "" for any."""

    text: str
    pos: str = ""

    @classmethod
    def parse(cls, spelling: str) -> "Lemma":
        """Read `bank`, `bank.n` or `give up.v`."""
        if re.fullmatch(r"[A-Z]\.[AJNRV]", spelling.strip()):  # U.N is not the noun u
            spelling = f"{spelling.strip()}."
        spelling = " ".join(unicodedata.normalize("NFC", spelling).lower().split())
        if re.fullmatch(r"(\w\.){2,}\w", spelling):  # nor is U.S.A an adjective
            return cls(spelling)
        if not any(character.isalnum() for character in spelling):
            raise UsageError(f"{spelling!r} is not a word; give a lemma such as bank or bank.n.")
        text, _, pos = spelling.rpartition(".")
        pos = "j" if pos == "a" else pos  # WordNet's letter for adjectives
        return cls(text, pos) if text and pos in PARTS_OF_SPEECH else cls(spelling)

    def __str__(self) -> str:
        return f"{self.text}.{self.pos}" if self.pos else self.text


class Token(NamedTuple):
    """A word that its file or a tagger annotated; `pos` is a key of PARTS_OF_SPEECH or ""."""

    start: int
    end: int
    lemma: str
    pos: str


class Document(Struct, frozen=True):
    """`source` is the resolved path that the user gave; `name` is unique within it."""

    name: str = ""
    source: str = ""
    year: int | None = None
    metadata: dict[str, Value] = {}

    def fields(self, taken: Container[str]) -> dict[str, Value]:
        """The metadata, with a prefix on each name that wsigraph uses itself."""
        fields = {}
        for name, value in self.metadata.items():
            shown = name
            while not shown or shown in taken or (shown != name and shown in self.metadata):
                shown = f"meta_{shown}"
            fields[shown] = value
        return fields


class Instance(Struct, frozen=True):
    """One use of a lemma: `text[start:end]`, where `text` begins at `position` in the document.

    In a sample, it `stands_for` so many of the corpus's uses.
    """

    id: str
    text: str
    start: int
    end: int
    document: Document = Document()
    position: int = 0
    tokens: tuple[Token, ...] = ()
    line: int | None = None  # known only while plain text is streamed
    stands_for: float = 1.0

    @classmethod
    def glossing(cls, lemma: str, gloss: str) -> "Instance":
        """A definition as a use: "lemma: gloss"."""
        return cls("", f"{lemma}: {gloss}", 0, len(lemma))

    @property
    def form(self) -> str:
        return self.text[self.start : self.end]


class Target(NamedTuple):
    """A lemma with a sample of its instances, and how many the corpus has in all."""

    lemma: Lemma
    instances: Sequence[Instance]
    frequency: int
