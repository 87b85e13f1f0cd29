"""Labelling new uses by the stored ones that are nearest to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import SKETCH
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.inventory import NONE, Sense
from wsigraph.senses.calibration import Cues, calibration
from wsigraph.senses.neighbours import Exemplars
from wsigraph.senses.shortcut import Shortcut

FALSE_ALARMS = 0.05  # a use lonelier than all but this share of the stored ones is flagged as new
SUREST_VOTE = 0.99
LEAST_LONELINESS = 0.5  # of the usual; nearer than that says no more


class Tags(NamedTuple):
    """For each use: graded senses, a subsense or NONE, a confidence and the flag "possibly new".

    The confidence is the chance that the inventory has the use's sense and the label is that one.
    """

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
    sketches: Exemplars | None = None

    @classmethod
    def of(cls, entry: Entry) -> "Tagger":
        """The entry's current senses. Excluded instances have no say."""
        entry = entry.attested()
        inventory = entry.inventory
        return cls(
            entry.lemma,
            entry.variants,
            tuple(inventory.senses),
            Exemplars.of(entry),
            inventory.memberships,
            inventory.sublabels,
            Exemplars.of(entry, SKETCH) if SKETCH in entry.hypergraph.embeddings else None,
        )

    @cached_property
    def shortcut(self) -> Shortcut | None:
        """The quick way to tag easy uses, if the lemma has one."""
        shortcut = self.sketches and Shortcut(self.sketches, self.memberships, self.sublabels)
        return shortcut if shortcut and shortcut.is_usable else None

    def tag(self, uses: Sequence[Instance], vectors: np.ndarray | None) -> Tags:
        """The nearest stored instances vote, and those in the best sense vote on the subsense."""
        neighbours = self.exemplars.near(uses, vectors)
        weights = neighbours.graded(self.memberships)
        rounded = weights.round(4)
        own_senses = self.memberships[neighbours.rows].argmax(axis=2)
        elected = neighbours.elected(self.sublabels, own_senses == rounded.argmax(axis=1)[:, None])
        sublabels = np.where(elected == NONE, NONE, self.sublabels[elected])
        return rated(weights, sublabels, neighbours.loneliness, self.exemplars.usual_loneliness)


def rated(
    weights: np.ndarray, sublabels: np.ndarray, loneliness: np.ndarray, usual: np.ndarray
) -> Tags:
    """Labels with their confidence and flag, given the `usual` loneliness of stored uses."""
    cues = confidence_cues(weights, loneliness, usual)
    confidence = calibration().known(cues) * calibration().right(cues)
    return Tags(weights.round(4), sublabels, confidence.round(4), is_flagged(cues))


def confidence_cues(weights: np.ndarray, loneliness: np.ndarray, usual: np.ndarray) -> Cues:
    """How clear each use's vote is, and how lonely it is beside the stored uses.

    Its `surprise` is minus the log of the share of them that are as lonely.
    """
    vote = weights.max(axis=1, initial=0).clip(1 - SUREST_VOTE, SUREST_VOTE)
    ratio = loneliness / np.median(usual) if len(usual) else np.ones(len(loneliness))
    as_lonely = len(usual) - np.searchsorted(usual, loneliness)
    surprise = -np.log((as_lonely + 1) / (len(usual) + 1))
    return {
        "vote": logit(vote),
        "loneliness": np.maximum(ratio, LEAST_LONELINESS),
        "surprise": surprise,
        "loneliest": ((as_lonely == 0) & (len(usual) > 0)).astype(float),
    }


def is_flagged(cues: Cues) -> np.ndarray:
    """Which uses may have a sense that the inventory lacks."""
    return (cues["surprise"] > -np.log(FALSE_ALARMS)) | (cues["loneliest"] > 0)
