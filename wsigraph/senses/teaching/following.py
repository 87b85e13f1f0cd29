"""The uses that follow pinned lines into their sense."""

import numpy as np

from wsigraph.senses.teaching.neighbourhood import Neighbourhood

FROM_NEIGHBOURS = 0.7
ROUNDS = 3
ENOUGH_FOLLOWERS = 5  # to weigh as much as the pins in the next round
# By how much a use must be more like the evidence than like its own sense: one odd line proves
# little, so a part of the margin is shared among the pins.
MARGIN, MARGIN_OF_ONE = 0.15, 0.1
OF_THE_PINS_MARGIN = 0.5  # a follower has at least this much of the pins' own margin


def followers(
    around: Neighbourhood, pins: np.ndarray, members: np.ndarray, senses: np.ndarray
) -> np.ndarray:
    """Which uses are clearly more like the `pins` than like the rest of their own sense.

    `members` are already in the pins' sense. `senses` has each other use's sense, as a number
    from 1, or 0 for a use that cannot move.
    """
    to_pins = around.likeness(pins)
    to_pins[pins] = to_pins.max()
    count = pins.sum()
    members_share = 2 / (2 + count) if members.any() else 0
    to_members = around.likeness(members)
    following = np.zeros(len(pins), bool)
    for _ in range(ROUNDS):
        weight = min(1, following.sum() / ENOUGH_FOLLOWERS)
        evidence = (to_pins + weight * around.likeness(following)) / (1 + weight)
        evidence = (1 - members_share) * evidence + members_share * to_members
        staying = np.where(following, 0, senses)
        for sense in np.unique(staying[staying > 0]):
            margins = around.spread(evidence - around.likeness(staying == sense), FROM_NEIGHBOURS)
            least = max(MARGIN + MARGIN_OF_ONE / count, OF_THE_PINS_MARGIN * margins[pins].mean())
            following[senses == sense] = margins[senses == sense] > least
    return following


def nearer_to(around: Neighbourhood, pins: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Which uses have one of the `pins` nearer than any of the `others`."""

    def nearest(rows: np.ndarray) -> np.ndarray:
        return (around.points @ around.points[rows].T).max(axis=1, initial=-np.inf)

    return nearest(pins) >= nearest(others)
