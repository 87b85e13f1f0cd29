"""A sense as a dictionary's reader finds it, and the lemmas that are looked for."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wsigraph.core.instance import Lemma
from wsigraph.loaders.reading.tags import LEMMA_WITH_TAG, part_of_speech
from wsigraph.text.sentences import tidy
from wsigraph.text.tokens import fold

HOMOGRAPH_NUMBER = re.compile(r"(?<=\w) ?(?:[¹²³⁴⁵⁶⁷⁸⁹]|\(\d\))$")
LEMMA_WITH_LETTER = re.compile(r"(.{2,})\.([nvjar])")
STRESS_MARK = "\u0301"
WORDNET_ADJECTIVES = ("a", "s")


class Example(NamedTuple):
    """A sentence, and the lemma's place in it if the dictionary marks that."""

    text: str
    span: tuple[int, int] | None = None


@dataclass
class Found:
    """A sense with its subsenses. `place` tells a person where it stands in the file."""

    headword: str
    pos: str
    place: str
    id: str = ""
    definition: str = ""
    name: str = ""
    examples: list[Example] = field(default_factory=list)
    subsenses: list["Found"] = field(default_factory=list)

    @property
    def is_blank(self) -> bool:
        """Whether nothing says what it means."""
        said = self.definition or self.name or self.examples
        return not said and all(each.is_blank for each in self.subsenses)


class Sought:
    """The wanted lemmas, by each spelling that a dictionary may head them with."""

    def __init__(self, lemmas: Mapping[Lemma, Sequence[str]], language: str) -> None:
        self.language = language
        self.by_spelling: dict[str, list[Lemma]] = defaultdict(list)
        for lemma, variants in lemmas.items():
            for spelling in dict.fromkeys(map(self._plain, [lemma.text, *variants])):
                self.by_spelling[spelling].append(lemma)

    def lemmas(self, headword: str, pos: str) -> list[Lemma]:
        """Those that an entry with this headword and part of speech is about."""
        spelling = self._plain(headword)
        if spelling not in self.by_spelling:
            written = tidy(headword).lower().removesuffix(".")
            tagged = LEMMA_WITH_TAG.fullmatch(written) or LEMMA_WITH_LETTER.fullmatch(written)
            written, pos = tagged.groups() if tagged else (written, pos)
            spelling = self._plain(written)
        own, lemmas = word_class(pos), self.by_spelling.get(spelling, ())
        return [lemma for lemma in lemmas if lemma.pos in ("", own) or not pos.strip()]

    def _plain(self, headword: str) -> str:
        spelling = tidy(headword.replace("_", " ")).replace(STRESS_MARK, "")
        return fold(HOMOGRAPH_NUMBER.sub("", spelling), self.language)


def word_class(pos: str) -> str:
    """The letter of a part of speech as dictionaries write it: `noun`, `v.`, `adj` or `s`."""
    pos = pos.strip(" .").lower()
    return "j" if pos in WORDNET_ADJECTIVES else part_of_speech(pos)
