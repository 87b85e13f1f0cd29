"""A person's decisions, laid out by row."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wsigraph.core.decisions import NO_KEY, Decisions


class Decided(NamedTuple):
    """For each instance, the claimed sense and subsense that it is a member of, or NO_KEY.

    A `held` instance stays there whatever the cut. Any other member may leave for a new sense.
    """

    senses: np.ndarray
    subsenses: np.ndarray
    held: np.ndarray
    pinned: np.ndarray
    excluded: np.ndarray

    @classmethod
    def of(cls, decisions: Decisions, ids: Sequence[str]) -> "Decided":
        """The decisions on the instances with these ids."""
        members = np.array([decisions.members.get(each, NO_KEY) for each in ids], int)
        senses = np.array([decisions.top(key) for key in members.tolist()], int)
        nested = senses != members
        shaped = np.isin(members, [key for key in decisions.claims if decisions.claim(key).shaped])
        pinned, chosen = _marked(decisions.pinned, ids), _marked(decisions.examples, ids)
        taught = _marked(decisions.taught, ids)
        held = (nested | shaped | pinned | chosen | taught) & (members != NO_KEY)
        subsenses = np.where(nested, members, NO_KEY)
        return cls(senses, subsenses, held, pinned, _marked(decisions.excluded, ids))


def commonest(keys: np.ndarray) -> int:
    """The key that occurs most, and of several the lowest."""
    values, counts = np.unique(keys, return_counts=True)
    return int(values[counts.argmax()])


def _marked(marks: Mapping[str, bool | None], ids: Sequence[str]) -> np.ndarray:
    return np.array([bool(marks.get(each)) for each in ids], bool)
