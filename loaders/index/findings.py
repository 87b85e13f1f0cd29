"""What a search for a lemma found, and the notes that tell the user of it."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from wsigraph.core.counts import Counts
from wsigraph.core.instance import Target
from wsigraph.core.progress import log

SHOWN = 8  # forms in a note
FULLY_TOLD = 5  # lemmas of a run; of the later ones only the doubtful are told
MOST_TOLD = 25
DOUBTFUL = 0.2  # the share of a lemma's uses that near forms or repeats must come to


class Findings(NamedTuple):
    """`forms` were counted and `near` forms were not. `repeats` were left out of the sample."""

    target: Target
    forms: dict[str, int]
    near: dict[str, int]
    repeats: int
    counts: Counts

    def __str__(self) -> str:
        sentences = [f"{self.target.lemma}: counted {listed(self.forms)}."]
        if self.near:
            sentences.append(f"Not counted: {listed(self.near)}; `variants=` adds a form.")
        if self.repeats:
            sentences.append(
                "Sentences that recur, or differ only in numbers, are sampled once "
                f"({self.repeats:,} left out)."
            )
        return " ".join(sentences)

    @property
    def is_doubtful(self) -> bool:
        """Whether much may have been missed, or much of the sample was repeats."""
        many_near = sum(self.near.values()) >= DOUBTFUL * self.target.frequency
        return many_near or self.repeats >= DOUBTFUL * len(self.target.instances)


class Notes:
    """Logs the findings of a run, in a few lines however many lemmas it has."""

    def __init__(self) -> None:
        self.told = 0

    def tell(self, findings: Findings) -> None:
        if self.told > MOST_TOLD or (self.told >= FULLY_TOLD and not findings.is_doubtful):
            return
        self.told += 1
        log.info("%s", findings)
        if self.told > MOST_TOLD:
            log.info("No more forms are listed; `wsigraph corpus` shows those of any lemma.")


def listed(counts: Mapping[str, int]) -> str:
    """The first few forms with their counts."""
    shown = [f"{form} ({count:,})" for form, count in islice(counts.items(), SHOWN)]
    rest = len(counts) - len(shown)
    return ", ".join(shown) + (f" and {rest:,} more" if rest else "")


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
