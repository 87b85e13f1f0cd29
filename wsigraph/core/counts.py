"""Exact counts of a lemma in the parts of its corpus."""

from typing import NamedTuple

from msgspec import Struct

from wsigraph.core.instance import Value

YEAR = "year"


class Tally(NamedTuple):
    """Sums over the documents that share a value. The last three tell how evenly uses spread."""

    value: Value
    documents: int
    words: int
    uses: int
    words_squared: float
    uses_squared: float
    words_by_uses: float


class Counts(Struct, frozen=True):
    """A tally for each year, and for each value that has uses in each field with few values.

    `sources` are those that were counted.
    """

    tallies: dict[str, list[Tally]]
    sources: tuple[str, ...]
