"""One spelling of a lemma: the forms of its words, and the symbols around and between them."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from wsigraph.core.errors import UsageError
from wsigraph.text.forms import Forms, forms, variant_forms
from wsigraph.text.tokens import WORD, fold

JOINERS = " -‐‑–'’"  # any of these may stand for any other between the words of a multiword
WITHOUT_JOINERS = str.maketrans("", "", JOINERS)
WILDCARDS = re.compile(r"[*?]|\[.+\]")
REGULAR_EXPRESSION = re.compile(r"\.[*+?]|\\|\(.*\|.*\)|\]\+|^/.*/$")

Span = tuple[int, int]


class Wildcard:
    """The words that fit a pattern such as `lo[uv]e*`."""

    def __init__(self, pattern: str) -> None:
        self.opening = WILDCARDS.split(pattern)[0]
        self._fits = re.compile(fnmatch.translate(pattern.replace("[^", "[!"))).match

    def __contains__(self, word: str) -> bool:
        return bool(self._fits(word))


Choice = frozenset[str] | Wildcard  # what may stand in one word's place


@dataclass(frozen=True)
class Spelling:
    """`symbols` has what stands before each word and after the last: `("", "++")` for `C++`."""

    words: Sequence[Choice]
    symbols: Sequence[str]
    doubtful: frozenset[str] = frozenset()

    @classmethod
    def of(cls, text: str, lemma: str, language: str, pos: str) -> "Spelling":
        """The spelling of a folded lemma, or of a variant of it."""
        if text != lemma and is_pattern(text):
            pieces = text.split()
            choices = [_choice(piece, language, pos) for piece in pieces]
            return cls(choices, [""] * (len(pieces) + 1))
        words, models = WORD.findall(text), WORD.findall(lemma)
        models = models if len(models) == len(words) else words
        found = [_forms(*pair, language, pos) for pair in zip(words, models, strict=True)]
        symbols = [gap.translate(WITHOUT_JOINERS) for gap in WORD.split(text)]
        doubtful = found[0].doubtful if len(found) == 1 else frozenset()
        return cls([each.sure for each in found], symbols, doubtful)

    @property
    def is_one_word(self) -> bool:
        """Whether each word that fits is a use, whatever stands beside it."""
        return len(self.words) == 1 and not any(self.symbols)

    def span(self, text: str, places: Sequence[Span], words: Sequence[str]) -> Span | None:
        """Where the spelling stands, if these are its words at these places of the text."""
        if len(words) != len(self.words):
            return None
        if not all(word in choice for word, choice in zip(words, self.words, strict=True)):
            return None
        gaps = [text[one[1] : other[0]] for one, other in pairwise(places)]
        if [gap.translate(WITHOUT_JOINERS) for gap in gaps] != self.symbols[1:-1]:
            return None
        start, end = places[0][0], places[-1][1]
        return self._with_symbols(text, start, end) if any(self.symbols) else (start, end)

    def _with_symbols(self, text: str, start: int, end: int) -> Span | None:
        before, *between, after = self.symbols
        if after == "." and any(between):  # U.S. is also written U.S
            after = ""
        if not text.endswith(before, 0, start) or not text.startswith(after, end):
            return None
        start, end = start - len(before), end + len(after)
        if before and text[start - 1 : start].isalnum():  # example.net
            return None
        # Nor may it go on in the same way: C++ is no use of C+, nor U.S.A one of U.S.
        symbols = re.escape("".join(self.symbols))
        last = rf"|{re.escape(after[-1])}" if after.strip(".") else ""
        if re.match(rf"[{symbols}]\w{last}", text[end : end + 2]):
            return None
        if re.fullmatch(rf"\w[{symbols}]", text[max(0, start - 2) : start]):
            return None
        return start, end - (after == ".")  # which may end the sentence too


def is_pattern(variant: str) -> bool:
    """Whether a variant has wildcards. A regular expression is refused, as it would be misread."""
    if REGULAR_EXPRESSION.search(variant):
        raise UsageError(
            f"The variant {variant} looks like a regular expression; write * for any letters, "
            "? for one, and [uv] for a choice, as in lo[uv]e*."
        )
    return bool(WILDCARDS.search(variant))


def _choice(piece: str, language: str, pos: str) -> Choice:
    return Wildcard(piece) if WILDCARDS.search(piece) else forms(fold(piece), language, pos).sure


def _forms(word: str, model: str, language: str, pos: str) -> Forms:
    if word == model:
        return forms(word, language, pos)
    return variant_forms(word, model, language, pos)
