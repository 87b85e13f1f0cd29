"""Which copies of a recurring sentence are kept, so that boilerplate forms no sense."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from wsigraph.core.instance import Instance
from wsigraph.loaders.reading.sources import digest
from wsigraph.text.tokens import fold
from wsigraph.text.words import sides

MOST_YEARS = 5  # a sentence that recurs in more is a formula, such as a masthead
NUMBERS = re.compile(r"\d[\d ]*(?:(?:st|nd|rd|th)\b ?)?")

Wording = tuple[str, str, str]


class Drawn(NamedTuple):
    """An instance, and its place among all the occurrences of its lemma."""

    place: int
    use: Instance


class Copies:
    """The copies of one wording that have been drawn: how many, and the first of each year."""

    def __init__(self) -> None:
        self.count = 0
        self.by_year: dict[int | None, Drawn] = {}

    def add(self, drawn: Drawn) -> None:
        self.count += 1
        self.by_year.setdefault(drawn.use.document.year, drawn)

    def kept(self) -> list[Drawn]:
        """The earliest copy, and then one for each later year that has it word for word."""
        years = sorted(year for year in self.by_year if year is not None)
        if not years:
            return [self.by_year[None]]
        earliest = self.by_year[years[0]]
        later = [self.by_year[year] for year in years[1:]] if len(years) <= MOST_YEARS else []
        return [earliest, *(each for each in later if sides(each.use) == sides(earliest.use))]


def wording(use: Instance) -> Wording:
    """The target and the words on each side of it, with every number made alike."""
    before, after = (NUMBERS.sub("0", " ".join(words)) for words in sides(use))
    return before, fold(use.form), after


def with_own_id(use: Instance) -> Instance:
    """A later copy in the file of an earlier one, which has the same id unless its year counts."""
    return replace(use, id=digest(use.id, use.document.year))
