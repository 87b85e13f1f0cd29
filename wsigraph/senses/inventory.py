"""Keeping an inventory in its one normal form."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec import Struct
from msgspec.structs import replace as changed

from wsigraph.core.entry import Entry, Inventory, Sense
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.settings import Settings
from wsigraph.senses.evidence.describe import Group, describe

DIGITS = 4


class Labelling(Struct, frozen=True):
    """An inventory by ids instead of rows and columns: what undo and an archive keep."""

    senses: tuple[Sense, ...]
    weights: dict[str, dict[str, float]]
    settings: Settings
    pinned: tuple[str, ...]
    last_number: int

    @classmethod
    def of(cls, inventory: Inventory, instances: Sequence[Instance]) -> "Labelling":
        rows = zip(instances, inventory.memberships, strict=True)
        weights = {use.id: inventory.graded(row) for use, row in rows}
        senses, pinned = tuple(inventory.senses), tuple(sorted(inventory.pinned))
        return cls(senses, weights, inventory.settings, pinned, inventory.last_number)

    def on(self, instances: Sequence[Instance]) -> Inventory:
        rows = [self.weights[use.id] for use in instances]
        matrix = np.array([[row.get(sense.id, 0.0) for sense in self.senses] for row in rows])
        pinned = frozenset(self.pinned)
        return Inventory(self.senses, matrix, self.settings, pinned, self.last_number)


def new_senses(lemma: Lemma, last_number: int, count: int) -> list[Sense]:
    return [Sense(f"{lemma}.{last_number + step}") for step in range(1, count + 1)]


def settle(entry: Entry, inventory: Inventory) -> Inventory:
    """Drop empty senses, put the largest first, round the weights and renew the evidence.

    The best weight of a row ends strictly above the others, so that no reader meets a tie.
    """
    sizes, senses = inventory.sizes, inventory.senses
    kept = sorted(np.flatnonzero(sizes).tolist(), key=lambda at: (-sizes[at], senses[at].number))
    place = np.zeros(len(senses), int)
    place[kept] = range(len(kept))
    best = np.arange(len(entry.instances)), place[inventory.labels]

    weights = inventory.memberships[:, kept]
    weights = (weights / weights.sum(axis=1, keepdims=True)).round(DIGITS)
    for _ in range(2):  # the second pass sees the best weight as the rounding of the rest left it
        weights = np.minimum(weights, weights[best][:, None] - 10.0**-DIGITS)
        weights[best] = 0
        weights[best] = 1 - weights.sum(axis=1)
    ordered = [senses[at] for at in kept]
    return described(entry, replace(inventory, senses=ordered, memberships=weights.round(DIGITS)))


def described(entry: Entry, inventory: Inventory) -> Inventory:
    """The inventory with fresh evidence. A name that a person gave stays."""
    labels = inventory.labels
    groups = [Group(labels == n, labels != n, w) for n, w in enumerate(inventory.memberships.T)]
    taken = {sense.name.casefold() for sense in inventory.senses if sense.named}
    senses = []
    for sense, evidence in zip(inventory.senses, describe(entry, groups), strict=True):
        free = (name for name in evidence.names if name.casefold() not in taken)
        name = sense.name if sense.named else next(free, sense.id)
        taken.add(name.casefold())
        words = evidence.keywords, evidence.substitutes, evidence.collocates, evidence.examples
        fields = ("keywords", "substitutes", "collocates", "examples")
        senses.append(changed(sense, name=name, **dict(zip(fields, words, strict=True))))
    return replace(inventory, senses=senses)
