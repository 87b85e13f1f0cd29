"""Which words look like forms of a lemma, though no rule or dictionary says that they are."""

import re
import unicodedata
from collections.abc import Set

from wsigraph.text.lemmas import listed_lemma, may_be

# Letters that older or other spellings exchange, each with the one that stands for it here.
EXCHANGED = {"v": "u", "j": "i", "y": "i", "k": "c", "z": "s", "ı": "i"}
ONE_SPELLING = str.maketrans(EXCHANGED)
ACCENTS = re.compile("[\u0300-\u036f]")
DOUBLED = re.compile(r"(.)\1")
ENGLISH_ENDINGS = ("", "e", "s", "es", "d", "ed", "ing", "inge", "eth", "est", "st")
LAST_VOWELS = re.compile("(?<=...)(?:[aei][rn]e?|[aeiouаеиоыяь]|[аеия]ть)$|(?<=.)[다ةה]$")
LONGEST_ENDING = 5  # letters, after the stem of a word that the dictionary lacks
LONGEST_KNOWN_ENDING = 2  # after that of a word that it lists; one less for a headword


class Resemblance:
    """Tests words against a folded lemma. Any that pass begin with one of `openings`."""

    def __init__(self, word: str, forms: Set[str], language: str) -> None:
        self.word, self.language = word, language
        self.stem = outline(LAST_VOWELS.sub("", word))
        self.english = set()
        if language == "en":
            stem = outline(word.removesuffix("e"))
            self.english = {outline(stem + ending) for ending in ENGLISH_ENDINGS}
            self.english.update(map(outline, forms))
        start = word[:2] if len(self.stem) > 1 else word[:1]
        self.openings = {start, ACCENTS.sub("", unicodedata.normalize("NFD", start))}
        self.openings |= {a + b for a in _exchanges(start[0]) for b in _exchanges(start[1:])}

    def __call__(self, other: str) -> bool:
        shape = outline(other)
        if self.language == "en":
            return shape in self.english and self._is_no_other_english_word(other)
        if not shape.startswith(self.stem):
            return False
        ending = len(shape) - len(self.stem)
        owner = listed_lemma(other, self.language)
        if owner is None:
            return ending <= LONGEST_ENDING
        return len(self.stem) > 2 and ending <= LONGEST_KNOWN_ENDING - (owner == other)

    def _is_no_other_english_word(self, other: str) -> bool:
        """A listed word passes if it is `banking` beside `bank`, or `color` beside `colour`."""
        owner = listed_lemma(other, "en")
        if owner is None:
            return True
        if other == self.word.removesuffix("e") + "ing":
            return may_be(self.word, "v")
        own, its = outline(self.word), outline(owner)
        return (len(own) > 4 and its == own) or (len(own) > 6 and own + "e" == its)


def outline(word: str) -> str:
    """What is left of a word without the differences between its usual spellings.

    >>> outline("loue") == outline("love") and outline("colour") == outline("color")
    True
    """
    if not word.isascii():
        word = unicodedata.normalize("NFC", ACCENTS.sub("", unicodedata.normalize("NFD", word)))
    word = word.replace("our", "or").replace("dge", "dg").replace("tre", "ter")
    return DOUBLED.sub(r"\1", word.translate(ONE_SPELLING))


def _exchanges(letter: str) -> set[str]:
    usual = EXCHANGED.get(letter, letter)
    return {usual, *(other for other in EXCHANGED if EXCHANGED[other] == usual)}
