"""What in a lemma's senses asks for a person's attention."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from wsigraph.core.inventory import NONE, Inventory
from wsigraph.senses import change

SURE_FROM = 0.75  # the weight of an instance's best sense


class Share(Struct, frozen=True):
    """A sense's part of the lemma's uses."""

    label: str
    name: str
    share: float


class Attention(Struct, frozen=True):
    """`new` senses are not in the lemma's dictionary, and `unattested` ones only there.

    `change`, `gained` and `lost` compare the sample's earlier years with its later ones. `change`
    is the distance of the senses' shares alone, so that no vector need be read.
    """

    senses: list[Share]
    unnamed: int
    new: int
    unattested: int
    unsure: int
    change: float | None = None
    gained: list[str] = []
    lost: list[str] = []


def unsure(inventory: Inventory) -> np.ndarray:
    """Which instances have much of their weight in other senses."""
    return (inventory.memberships.max(axis=1) < SURE_FROM) & (inventory.labels != NONE)


def attention(
    inventory: Inventory, years: Sequence[int | None], stands_for: np.ndarray
) -> Attention:
    """The counts for an inventory whose instances have these years and weights."""
    senses, shares = inventory.senses, inventory.shares(stands_for)
    unlisted = sum(sense.entry is None for sense in senses)
    return Attention(
        [Share(sense.label, sense.name, shares[sense.id]) for sense in senses],
        sum(not (sense.named or sense.entry) for sense in senses),
        unlisted if inventory.dictionary else 0,
        int((inventory.sizes == 0).sum()),
        int(unsure(inventory).sum()),
        *_change(inventory, years, stands_for),
    )


def _change(
    inventory: Inventory, years: Sequence[int | None], stands_for: np.ndarray
) -> tuple[float | None, list[str], list[str]]:
    labels, senses, comparison = inventory.labels, inventory.senses, change.Comparison()
    dates = [None if label == NONE else year for year, label in zip(years, labels, strict=True)]
    if len({*dates} - {None}) < 2:
        return None, [], []
    halves = comparison.sides(Counter(year for year in dates if year is not None))
    sides = halves.of(dates)
    score = change.score(change.Profile.summed(dates, stands_for, inventory.memberships), halves)
    statuses = change.sample_statuses(inventory, sides, comparison)
    gained, lost = (
        [sense.name for sense, status in zip(senses, statuses, strict=True) if status == event]
        for event in ("gained", "lost")
    )
    return None if math.isnan(score) else round(score, 3), gained, lost
