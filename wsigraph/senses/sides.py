"""The two parts of a corpus that are compared: two spans of years, or two values of a field."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsigraph.core.counts import YEAR
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Value
from wsigraph.core.inventory import NONE
from wsigraph.core.progress import log

SPAN = re.compile(r"(-?\d+)?\s*(?:\.\.|(?<=\d)[-–]|(?<=\d) to )\s*(-?\d+)?")
LISTED = 20  # values in a message


class Sides(NamedTuple):
    """`between` has two values of the field `by`, or two spans such as `1800..1899` and `1950..`.

    `split` is the year that parts them, if one does.
    """

    by: str
    between: tuple[str, str]
    split: int | None = None

    @classmethod
    def around(cls, split: int) -> "Sides":
        """The years before one, and those from it on."""
        return cls(YEAR, (f"..{split - 1}", f"{split}.."), split)

    def of(self, values: Sequence[Value | None]) -> np.ndarray:
        """For each year or value of the field: 0, 1 or NONE."""
        side = {value: self._side(value) for value in set(values)}
        return np.array([side[value] for value in values], int)

    def name(self, value: Value) -> str | None:
        """The side that a year or value lies on, as `between` has it."""
        return (*self.between, None)[self._side(value)]

    def _side(self, value: Value | None) -> int:
        if value is None:
            return NONE
        if self.by == YEAR:
            holds = [first <= int(value) <= last for first, last in map(_span, self.between)]
        else:
            holds = [str(value).casefold() == each.strip().casefold() for each in self.between]
        if all(holds):
            raise UsageError(f"Both sides hold {value}; give `between=` two that do not overlap.")
        return holds.index(True) if any(holds) else NONE


def choose_sides(
    by: str, split: int | None, between: Sequence[Value] | None, sizes: Counter[Value]
) -> Sides:
    """The sides that were asked for, given the size of each year or value.

    By default they are the two commonest values, or the halves of the span of years.
    """
    if split is not None and (by != YEAR or between):
        raise UsageError("`split=` is a year; leave it out to compare by `between=` or a field.")
    if between is not None:
        return _checked(by, between, sizes)
    if by == YEAR:
        return Sides.around(_split_year(sizes, split))
    if len(sizes) < 2:
        raise NotFoundError(f"The field {by} has no two values to compare; choose another.")
    first, second = sorted(sizes, key=lambda value: (-sizes[value], str(value)))[:2]
    if len(sizes) > 2:
        log.info("Comparing %s with %s, the commonest; `between=` names others.", first, second)
    return Sides(by, (str(first), str(second)))


def _checked(by: str, between: Sequence[Value], sizes: Counter[Value]) -> Sides:
    if isinstance(between, str) or len(between) != 2:
        raise UsageError("`between=` takes two values of the field, or two spans of years.")
    sides = Sides(by, (str(between[0]), str(between[1])))
    found = sides.of(list(sizes))
    for side, name in enumerate(sides.between):
        if side not in found:
            known = ", ".join(str(value) for value, _ in sizes.most_common(LISTED))
            known = f"{min(sizes)} to {max(sizes)}" if by == YEAR else known
            raise NotFoundError(f"Nothing has the {by} {name}; choose from {known}.")
    return sides


def _split_year(sizes: Counter[Value], chosen: int | None) -> int:
    """The chosen year, or the middle of the span that holds the central 90% of the dates."""
    years, weights = np.array(list(sizes), int), np.array(list(sizes.values()))
    if chosen is None:
        first, last = np.quantile(years, [0.05, 0.95], method="inverted_cdf", weights=weights)
        first, last = (first, last) if first < last else (years.min(), years.max())
        return int(first + last + 1) // 2
    if not years.min() < chosen <= years.max():
        raise UsageError(
            f"The dates run from {years.min()} to {years.max()}, all on one side of {chosen}; "
            "split at a year in between."
        )
    return chosen


def _span(text: str) -> tuple[float, float]:
    """The first and last year of `1900`, `1800-1899`, `..1799` or `1950..`."""
    if re.fullmatch(r"-?\d+", text.strip()):
        return int(text), int(text)
    if not (ends := SPAN.fullmatch(text.strip())):
        raise UsageError(
            f"{text!r} is no span of years; write 1800-1899, or name a field with `by=`."
        )
    return float(ends[1] or "-inf"), float(ends[2] or "inf")
