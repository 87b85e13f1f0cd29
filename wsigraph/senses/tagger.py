"""Labelling new uses by the stored ones that are nearest to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wsigraph.core.entry import Entry
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.inventory import NONE, Sense
from wsigraph.senses.neighbours import Exemplars

NEW_SHARE = 0.02  # a use lonelier than all but this share of the stored ones may be a new sense
USUAL_SHARE = 0.1  # below this share, confidence falls


class Tags(NamedTuple):
    """For each use: graded senses, a subsense or NONE, a confidence and the flag "possibly new"."""

    weights: np.ndarray
    sublabels: np.ndarray
    confidence: np.ndarray
    new: np.ndarray


@dataclass(frozen=True)
class Tagger:
    """A frozen inventory: the senses, and each stored instance's point, senses and subsense."""

    lemma: Lemma
    variants: tuple[str, ...]
    senses: tuple[Sense, ...]
    exemplars: Exemplars
    memberships: np.ndarray
    sublabels: np.ndarray

    @classmethod
    def of(cls, entry: Entry) -> "Tagger":
        """The entry's current senses. Excluded instances have no say."""
        entry = entry.included()
        inventory = entry.inventory
        return cls(
            entry.lemma,
            entry.variants,
            tuple(inventory.senses),
            Exemplars.of(entry),
            inventory.memberships,
            inventory.sublabels,
        )

    def tag(self, uses: Sequence[Instance], vectors: np.ndarray | None) -> Tags:
        """The nearest stored instances vote, and those in the best sense vote on the subsense."""
        neighbours = self.exemplars.near(uses, vectors)
        weights = neighbours.graded(self.memberships)
        rounded = weights.round(4)
        own_senses = self.memberships[neighbours.rows].argmax(axis=2)
        elected = neighbours.elected(self.sublabels, own_senses == rounded.argmax(axis=1)[:, None])
        sublabels = np.where(elected == NONE, NONE, self.sublabels[elected])

        usual_gaps = self.exemplars.usual_gaps
        lonelier = len(usual_gaps) - np.searchsorted(usual_gaps, neighbours.gaps[:, 0])
        usual = np.minimum(1, (lonelier + 1) / (len(usual_gaps) + 1) / USUAL_SHARE)
        confidence = weights.max(axis=1, initial=0) * usual
        return Tags(rounded, sublabels, confidence.round(4), lonelier < NEW_SHARE * len(usual_gaps))
