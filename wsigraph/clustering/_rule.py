"""The learned rule that unites cores into leaves, and leaves into senses.

`scripts/learn_rule.py` writes rule.json.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.clustering._cues import Cues, Partition
from wsigraph.core.hypergraph import NAME, VERB

UNLIKE_USAGE = 0.5  # of `Partition.contrast`; groups that differ more never share a leaf


class Weight(Struct, frozen=True):
    """A cue counts by its difference from `usual`, so that a missing one counts for nothing."""

    weight: float
    usual: float


class Level(Struct, frozen=True):
    """A logistic model of whether two groups differ in sense. Log odds over `bar` part them.

    `doubt` discounts small groups, which any large sample holds by chance.
    """

    weights: dict[str, Weight]
    bias: float
    bar: float
    doubt: float = 0

    def odds(self, cues: Cues) -> np.ndarray:
        """The log odds that each two groups differ."""
        known = [(cues[name], each) for name, each in self.weights.items() if name in cues]
        return self.bias + np.sum([w.weight * (cue - w.usual) for cue, w in known], axis=0)


class Rule(Struct, frozen=True):
    leaves: Level
    senses: Level


class Rules(Struct, frozen=True):
    """For hypergraphs with the encoder's substitutes, and for those without."""

    encoded: Rule
    plain: Rule


class Union(NamedTuple):
    """The least separated pair of a partition's groups."""

    kept: int
    gone: int
    separation: float


@cache
def learned() -> Rules:
    """The rules that ship with wsigraph."""
    return msgspec.json.decode((files(__package__) / "rule.json").read_bytes(), type=Rules)


def unions(partition: Partition, level: Level, by_usage: bool) -> Iterator[Union]:
    """Propose the next union, and make it when the one after is asked for.

    With `by_usage`, a name is not united with another word, nor a verb with a noun.
    """
    while len(partition) > 1:
        separation = level.odds(partition.cues()) + level.doubt * np.log(_trust(partition))
        if by_usage:
            contrast = np.maximum(partition.contrast(NAME), partition.contrast(VERB))
            separation[contrast > UNLIKE_USAGE] = np.inf
        firsts, seconds = np.triu_indices(len(partition), 1)
        least = separation[firsts, seconds].argmin()
        kept, gone = int(firsts[least]), int(seconds[least])
        yield Union(kept, gone, float(separation[kept, gone]))
        partition.unite(kept, gone)


def _trust(partition: Partition) -> np.ndarray:
    """h / (h + sqrt(n) / 2), with h = 1 / (1/|a| + 1/|b|) and n all instances."""
    size = 1 / np.add.outer(1 / partition.sizes, 1 / partition.sizes)
    return size / (size + np.sqrt(len(partition.members)) / 2)
