"""Groups of instances that are a fixed expression, such as `capital punishment` or `draw up`."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsigraph.core.instance import Instance
from wsigraph.text.grammar import ARTICLES, PARTICLES, POSSESSIVES, PREPOSITIONS
from wsigraph.text.words import is_content

LEAST_COVERED = 0.6  # of the group's instances
LEAST_OWNED = 0.5  # of all instances with the expression
LEAST_INSTANCES = 3
LONGEST_SIDE = 3  # words, without determiners
REACH = 45  # characters on each side
TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|[^\w\s-]")
LEFT, RIGHT = 0, 1
INFLECTED = 0.9  # a form with this share belongs to the expression


class Side(NamedTuple):
    """The words on one side of a target, the nearest first, up to a punctuation mark.

    A key is a word with no plural ending, and its wording has the determiner that it follows or
    precedes on the way from the target. So `broke a law` and `break the laws` have the same keys.
    """

    keys: tuple[str, ...]
    wordings: tuple[tuple[str, ...], ...]


class Phrases:
    """Finds the expression of any group of a lemma's instances."""

    def __init__(self, uses: Sequence[Instance], lemma: str, language: str) -> None:
        self._uses, self._lemma, self._language = uses, lemma, language
        self._is_english = language == "en"
        self._skipped = ARTICLES | POSSESSIVES if self._is_english else frozenset()
        self._sides = [self._read(use) for use in uses]

    def _read(self, use: Instance) -> tuple[Side, Side]:
        before = TOKEN.findall(use.text[max(0, use.start - REACH) : use.start].lower())
        after = TOKEN.findall(use.text[use.end : use.end + REACH].lower())
        return self._side(before[::-1]), self._side(after)

    def _side(self, tokens: list[str]) -> Side:
        keys: list[str] = []
        wordings = []
        wording: tuple[str, ...] = ()
        for token in tokens:
            if len(keys) == LONGEST_SIDE or not token[0].isalpha():
                break
            wording += (token,)
            if token not in self._skipped:
                keys.append(token.removesuffix("s") if self._is_english else token)
                wordings.append(wording)
                wording = ()
        return Side(tuple(keys), tuple(wordings))

    def of(self, inside: np.ndarray, everywhere: np.ndarray, is_verb: bool) -> str | None:
        """The expression that most of the rows `inside` have, and few others of `everywhere`."""
        rows, lengths = self._longest(inside.tolist())
        left, right = (self._wording(rows, side, lengths[side]) for side in (LEFT, RIGHT))
        self._trim(left, right, is_verb)
        if not left and not right:
            return None
        model = self._sides[rows[0]]
        expression = model[LEFT].keys[: len(left)], model[RIGHT].keys[: len(right)]
        if self._count(inside, *expression) < LEAST_OWNED * self._count(everywhere, *expression):
            return None
        before = [word for wording in left for word in wording][::-1]
        after = [word for wording in right for word in wording]
        return " ".join([*before, self._form(rows, before, after), *after])

    def _count(self, rows: np.ndarray, left: tuple[str, ...], right: tuple[str, ...]) -> int:
        sides = (self._sides[row] for row in rows.tolist())
        return sum(a.keys[: len(left)] == left and b.keys[: len(right)] == right for a, b in sides)

    def _longest(self, rows: list[int]) -> tuple[list[int], list[int]]:
        """Grow the target by the commonest next word, while enough rows have it all.

        Returns those rows, and the number of words on each side.
        """
        enough = max(LEAST_COVERED * len(rows), LEAST_INSTANCES)
        lengths = [0, 0]
        while True:
            options = []
            for side, length in enumerate(lengths):
                following = Counter(self._sides[r][side].keys[length : length + 1] for r in rows)
                options += [(n, side, key) for key, n in following.most_common(2) if key]
            count, side, key = max(options, default=(0, LEFT, ()))
            if count < enough:
                return rows, lengths
            length = lengths[side]
            rows = [row for row in rows if self._sides[row][side].keys[length : length + 1] == key]
            lengths[side] += 1

    def _wording(self, rows: list[int], side: int, length: int) -> list[tuple[str, ...]]:
        if not length:
            return []
        [(wording, _)] = Counter(self._sides[r][side].wordings[:length] for r in rows).most_common(
            1
        )
        return list(wording)

    def _trim(self, left: list[tuple[str, ...]], right: list[tuple[str, ...]], verb: bool) -> None:
        """Drop the function words at the ends, but for those that English builds idioms with."""
        while right and not self._may_end(left, right, verb):
            right.pop()
        while left and not self._may_begin(left, right):
            left.pop()
        while right and not self._may_end(left, right, verb):
            right.pop()

    def _may_end(
        self, left: list[tuple[str, ...]], right: list[tuple[str, ...]], verb: bool
    ) -> bool:
        """As `draw up`, `run for` and `in charge of` do, but not `interest in`."""
        last = right[-1][-1]
        if self._is_english and last in PARTICLES:
            return len(right) == 1 or verb
        if self._is_english and last in PREPOSITIONS:
            if verb:
                return len(right[-1]) == 1
            return right == [("of",)] and bool(left) and left[-1][-1] in PREPOSITIONS
        return is_content(last, self._language)

    def _may_begin(self, left: list[tuple[str, ...]], right: list[tuple[str, ...]]) -> bool:
        """As `at hand`, `on the other hand` and `in charge of` do, but not `on the bank`."""
        first = left[-1][-1]
        if self._is_english and first in PREPOSITIONS:
            only_grammar = not any(is_content(words[-1], "en") for words in [*left[:-1], *right])
            is_bare = len(left[0]) == 1
            return first not in ("of", "to") and only_grammar and (is_bare or bool(right))
        return is_content(first, self._language)

    def _form(self, rows: list[int], before: list[str], after: list[str]) -> str:
        """The lemma, unless the expression has a form of its own: `shake hands`, `running mate`."""
        [(form, count)] = Counter(self._uses[row].form.lower() for row in rows).most_common(1)
        if not self._is_english:
            return form
        modifies = not before and is_content(after[0], "en") and after[0] not in PARTICLES
        return form if count >= INFLECTED * len(rows) and (before or modifies) else self._lemma
