"""Groups of instances that are a fixed expression, such as `capital punishment` or `draw up`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wsigraph.core.instance import Instance
from wsigraph.text.grammar import ARTICLES, PARTICLES, POSSESSIVES, PREPOSITIONS
from wsigraph.text.words import is_content

LEAST_COVERED = 0.6  # of the group's instances, for it to be a phrase
LEAST_TYPICAL = 0.25  # the same, for a collocation to be part of its name
LEAST_OWNED = 0.5  # of all instances with the expression
LEAST_INSTANCES = 3
LEAST_FOR_LONG = 6  # instances, for an expression to go on beyond its first content word
LONGEST_SIDE = 3  # words, without determiners
REACH = 45  # characters on each side
TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|[^\w\s-]")
LEFT, RIGHT = 0, 1
INFLECTED = 0.9  # a form with this share belongs to the expression


class Word(NamedTuple):
    """A word beside the target, in lower case.

    Its `key` has no plural ending, and determiners are passed over, so `broke a law` and
    `break the laws` have the same keys. `stretch` is the text from the target up to this word.
    """

    text: str
    key: str
    after_determiner: bool
    stretch: str


Side = tuple[Word, ...]  # the nearest first, up to a punctuation mark


class Phrases:
    """Finds the expressions of any group of a lemma's instances, given as rows."""

    def __init__(self, uses: Sequence[Instance], lemma: str, language: str) -> None:
        self._uses, self._lemma, self._language = uses, lemma, language
        self._is_english = language == "en"
        self._determiners = ARTICLES | POSSESSIVES if self._is_english else frozenset()
        self._sides = [(self._read(use, LEFT), self._read(use, RIGHT)) for use in uses]
        self._keys = cache(self._keys_on)

    def fixed(self, inside: np.ndarray, everywhere: np.ndarray, is_verb: bool) -> str | None:
        """The expression that most of the rows `inside` have, and few others of `everywhere`."""
        rows, lengths = self._longest(inside)
        left, right = self._trimmed(*self._commonest(rows, lengths), is_verb)
        return self._if_owned(left, right, inside, everywhere) if left or right else None

    def typical(self, inside: np.ndarray, everywhere: np.ndarray, is_verb: bool) -> str | None:
        """The target with a content word that is often beside it here, and seldom elsewhere."""
        count, side, key = self._commonest_next(inside, [0, 0], content_only=True)
        if count < max(LEAST_TYPICAL * len(inside), LEAST_INSTANCES):
            return None
        rows = inside[self._keys(side, 0)[inside] == key]
        left, right = self._commonest(rows, [side == LEFT, side == RIGHT])
        has_subject = is_verb and left and not left[0].stretch.endswith("-")
        return None if has_subject else self._if_owned(left, right, inside, everywhere)

    def _read(self, use: Instance, side: int) -> Side:
        if side == LEFT:
            text = use.text[max(0, use.start - REACH) : use.start]
            tokens = [(match[0], text[match.start() :]) for match in TOKEN.finditer(text)][::-1]
        else:
            text = use.text[use.end : use.end + REACH]
            tokens = [(match[0], text[: match.end()]) for match in TOKEN.finditer(text)]
        words: list[Word] = []
        previous = ""
        for token, stretch in tokens:
            if len(words) == LONGEST_SIDE or not token[0].isalpha():
                break
            token = token.lower()
            if token not in self._determiners:
                key = token.removesuffix("s") if self._is_english else token
                words.append(Word(token, key, previous in self._determiners, stretch))
            previous = token
        return tuple(words)

    def _keys_on(self, side: int, place: int) -> np.ndarray:
        """Each instance's key at one place, or ""."""
        words = (sides[side][place : place + 1] for sides in self._sides)
        return np.array([word[0].key if word else "" for word in words], str)

    def _commonest_next(
        self, rows: np.ndarray, lengths: Sequence[int], content_only: bool = False
    ) -> tuple[int, int, str]:
        """The count, side and key of the commonest word just beyond these lengths."""
        options = [(0, LEFT, "")]
        for side, length in enumerate(lengths):
            words = (word for row in rows for word in self._sides[row][side][length : length + 1])
            keys = Counter(word.key for word in words if not content_only or self._is_content(word))
            options += [(count, side, key) for key, count in keys.most_common(1)]
        return max(options)

    def _longest(self, rows: np.ndarray) -> tuple[np.ndarray, list[int]]:
        """Grow the target by the commonest next word, while enough rows have it all.

        Returns those rows, and the number of words on each side.
        """
        enough = max(LEAST_COVERED * len(rows), LEAST_INSTANCES)
        lengths = [0, 0]
        while True:
            count, side, key = self._commonest_next(rows, lengths)
            if count < enough:
                return rows, lengths
            rows = rows[self._keys(side, lengths[side])[rows] == key]
            if self._is_content(self._sides[rows[0]][side][lengths[side]]):
                enough = max(enough, LEAST_FOR_LONG)
            lengths[side] += 1

    def _commonest(self, rows: np.ndarray, lengths: Sequence[int]) -> tuple[Side, Side]:
        """The usual wording of so many words on each side."""
        left, right = (
            Counter(self._sides[row][side][:length] for row in rows).most_common(1)[0][0]
            for side, length in enumerate(lengths)
        )
        return left, right

    def _trimmed(self, left: Side, right: Side, is_verb: bool) -> tuple[Side, Side]:
        """Without the function words at the ends, but for those that English builds idioms with."""
        while True:
            if right and not self._may_end(left, right, is_verb):
                right = right[:-1]
            elif left and not self._may_begin(left, right):
                left = left[:-1]
            else:
                return left, right

    def _may_end(self, left: Side, right: Side, is_verb: bool) -> bool:
        """As `draw up`, `run for` and `in charge of` do, but not `interest in`."""
        last = right[-1]
        if self._is_english and last.text in PARTICLES:
            return len(right) == 1 or is_verb
        if self._is_english and last.text in PREPOSITIONS:
            if is_verb:
                return not last.after_determiner
            is_framed = bool(left) and left[-1].text in PREPOSITIONS
            return len(right) == 1 and last.text == "of" and is_framed
        return self._is_content(last)

    def _may_begin(self, left: Side, right: Side) -> bool:
        """As `at hand`, `on the other hand` and `in charge of` do, but not `on the bank`."""
        first = left[-1]
        if self._is_english and first.text in PREPOSITIONS:
            only_grammar = not any(map(self._is_content, left[:-1] + right))
            is_bare = not left[0].after_determiner
            return first.text not in ("of", "to") and only_grammar and (is_bare or bool(right))
        return self._is_content(first)

    def _is_content(self, word: Word) -> bool:
        return is_content(word.text, self._language)

    def _if_owned(
        self, left: Side, right: Side, inside: np.ndarray, everywhere: np.ndarray
    ) -> str | None:
        """The expression as it is written, unless it is commoner outside the group."""
        has_it = np.ones(len(self._uses), bool)
        for side, words in enumerate([left, right]):
            for place, word in enumerate(words):
                has_it &= self._keys(side, place) == word.key
        if has_it[inside].sum() < LEAST_OWNED * has_it[everywhere].sum():
            return None
        before, after = (_plain(words[-1].stretch) if words else "" for words in (left, right))
        return before + self._form(inside[has_it[inside]], left, right) + after

    def _form(self, rows: np.ndarray, left: Side, right: Side) -> str:
        """The lemma, unless the expression has a form of its own: `shake hands`, `running mate`."""
        [(form, count)] = Counter(self._uses[row].form.lower() for row in rows).most_common(1)
        if not self._is_english:
            return form
        before_noun = right and self._is_content(right[0]) and not right[0].after_determiner
        may_be_fixed = left or (before_noun and form.endswith(("ing", "ed")))
        return form if may_be_fixed and count >= INFLECTED * len(rows) else self._lemma


def _plain(stretch: str) -> str:
    """With single spaces, and capitals only in abbreviations."""
    words = re.split(r"\s+", stretch)
    return " ".join(word if word.isupper() and len(word) > 1 else word.lower() for word in words)
