"""Keeping the first and last uses of each sense, from any number of labelled ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsigraph.core.census import Attestation, End, Record
from wsigraph.core.entry import Entry
from wsigraph.core.instance import Instance
from wsigraph.core.inventory import NONE, Inventory

SURE = 0.8  # the least confidence of a use that is cited
SURE_KEPT = 5
DOUBTFUL_KEPT = 3


class Labels(NamedTuple):
    """For each use: its sense's and subsense's places, or NONE, and how far to trust them."""

    senses: np.ndarray
    subsenses: np.ndarray
    confidence: np.ndarray
    sure: np.ndarray

    @classmethod
    def stored(cls, entry: Entry) -> "Labels":
        """Those of the entry's own instances."""
        inventory = entry.inventory
        confidence = inventory.memberships.max(axis=1).round(4)
        return cls(inventory.labels, inventory.sublabels, confidence, sure_instances(inventory))


def sure_instances(inventory: Inventory) -> np.ndarray:
    """Which instances may date their sense: those that fit it well, or as well as most of it do."""
    weights, labels = inventory.memberships.max(axis=1), inventory.labels
    sure = np.zeros(len(labels), bool)
    for label in np.unique(labels[labels != NONE]):
        own = labels == label
        sure[own] = weights[own] >= min(SURE, np.median(weights[own]))
    return sure


class Witness:
    """Watches one end of the corpus's span. It starts from the entry's own instances."""

    def __init__(self, entry: Entry, end: End) -> None:
        self.inward = 1 if end == "first" else -1
        self._senses = [sense.id for sense in entry.inventory.senses]
        self._subsenses = [sense.id for sense in entry.inventory.subsenses]
        self._uses: dict[str, list[Attestation]] = {id: [] for id in self._senses + self._subsenses}
        self.add(entry.instances, Labels.stored(entry))

    def add(self, uses: Sequence[Instance], labels: Labels) -> None:
        """Take note of labelled uses."""
        columns = (column.tolist() for column in labels)
        for use, sense, subsense, confidence, sure in zip(uses, *columns, strict=True):
            if (year := use.document.year) is None or sense == NONE:
                continue
            seen = Attestation(
                year, use.document.name, use.text, use.start, use.end, confidence, sure
            )
            self._uses[self._senses[sense]].append(seen)
            if subsense != NONE:
                self._uses[self._subsenses[subsense]].append(seen)
        self._uses = {id: self._outermost(own) for id, own in self._uses.items()}

    def is_settled(self, year: int, subsenses: bool) -> bool:
        """Whether no use from this year inwards could add to any sense's sure uses."""
        for id in self._senses + self._subsenses * subsenses:
            sure = [use for use in self._uses[id] if use.sure]
            if len(sure) < SURE_KEPT or self.inward * sure[-1].year > self.inward * year:
                return False
        return True

    def records(self, reached: int | None) -> dict[str, Record]:
        """By sense id. `reached` is the year of the outermost use that was not labelled, if any."""
        records = {}
        for id, uses in self._uses.items():
            cited = next((use for use in uses if use.sure), None)
            is_beyond = reached is None or (cited and self.inward * (reached - cited.year) >= 0)
            records[id] = Record(uses, "corpus" if is_beyond else "sample")
        return records

    def _outermost(self, uses: list[Attestation]) -> list[Attestation]:
        """A few sure uses, and the surest doubtful ones beyond them. A sentence counts once."""
        sure = self._distinct([use for use in uses if use.sure])[:SURE_KEPT]
        edge = self.inward * sure[0].year if sure else np.inf
        beyond = self._distinct([use for use in uses if self.inward * use.year < edge])
        doubtful = sorted(beyond, key=lambda use: -use.confidence)[:DOUBTFUL_KEPT]
        return self._distinct(doubtful) + sure

    def _distinct(self, uses: list[Attestation]) -> list[Attestation]:
        by_text: dict[str, Attestation] = {}
        for use in sorted(uses, key=lambda use: (self.inward * use.year, -use.confidence)):
            by_text.setdefault(use.text, use)
        return list(by_text.values())
