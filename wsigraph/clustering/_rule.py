"""The learned rule that unites cores into leaves, and leaves into senses.

`python -m scripts.learn_rule` writes rule.json.
"""

from collections.abc import Container, Iterator
from copy import copy
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.clustering._cues import MOST_INSTANCES, Partition
from wsigraph.clustering._likeness import SUBSTITUTE, VECTORS
from wsigraph.core.hypergraph import ENCODER, NAME, VERB, Hypergraph

UNLIKE_USAGE = 0.5  # of `Partition.contrast`; groups that differ more never share a leaf
STARKNESS = -2.0, 1.0  # in log odds, the least and the most that count


class Weight(Struct, frozen=True):
    """A cue counts by its difference from `usual`, so that a missing one counts for nothing."""

    weight: float
    usual: float


class Level(Struct, frozen=True):
    """A logistic model of whether two groups differ in sense. Log odds over `bar` part them.

    `doubt` discounts small groups, which any large sample holds by chance. The bar rises `by_size`
    of the sample and `by_starkness` of its clearest split, so that slight splits count in a word
    with many near senses, and not beside a homonym.
    """

    weights: dict[str, Weight]
    bias: float
    bar: float
    doubt: float = 0
    by_size: float = 0
    by_starkness: float = 0

    def bar_in(self, partition: Partition) -> float:
        """The bar for these groups."""
        return self.bar + float(bar_cues(partition, self) @ [self.by_size, self.by_starkness])

    def odds(self, partition: Partition) -> np.ndarray:
        """The log odds that each two groups differ; infinite for a group with itself."""
        odds = np.full((len(partition),) * 2, self.bias, float)
        for name, each in self.weights.items():
            if (cue := partition.cue(name)) is not None:
                odds += each.weight * (cue - each.usual)
        np.fill_diagonal(odds, np.inf)
        return odds


class Rule(Struct, frozen=True):
    leaves: Level
    senses: Level


class Scale(Struct, frozen=True):
    """What fixes the scale of an encoder's vectors: these fields of its stored state."""

    adapters: str = ""
    trained_share: float = 0

    @classmethod
    def of(cls, hypergraph: Hypergraph) -> "Scale":
        try:
            return msgspec.json.decode(hypergraph.embeddings[ENCODER].state, type=cls)
        except (KeyError, msgspec.DecodeError):
            return cls()


class Rules(Struct, frozen=True):
    """`trained` is for vectors on one known `scale`, `encoded` for those of any other encoder, and
    `plain` for hypergraphs without the encoder's evidence.
    """

    scale: Scale
    trained: Rule
    encoded: Rule
    plain: Rule

    def pick(self, hypergraph: Hypergraph, evidence: Container[str]) -> Rule:
        """The rule for a hypergraph, of which only the named `evidence` counts."""
        if SUBSTITUTE not in evidence:
            return self.plain
        is_known = VECTORS in evidence and Scale.of(hypergraph) == self.scale
        return self.trained if is_known else self.encoded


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
        separation = level.odds(partition) + level.doubt * np.log(_trust(partition))
        if by_usage:
            contrast = np.maximum(partition.contrast(NAME), partition.contrast(VERB))
            separation[contrast > UNLIKE_USAGE] = np.inf
        separation[np.tri(len(partition), dtype=bool)] = np.inf
        kept, gone = divmod(int(separation.argmin()), len(partition))
        gone = gone or 1  # where all are kept apart
        yield Union(kept, gone, float(separation[kept, gone]))
        partition.unite(kept, gone)


def bar_cues(partition: Partition, level: Level) -> np.ndarray:
    """The sample's size and its starkness. A proper name, however stark, does not count."""
    groups, starkest = copy(partition), STARKNESS[0]
    for union in unions(groups, level, by_usage=False):
        if groups.contrast(NAME)[union.kept, union.gone] < UNLIKE_USAGE:
            starkest = max(starkest, union.separation)
    size = np.log(min(partition.instances / MOST_INSTANCES, 1))
    return np.array([size, min(starkest, STARKNESS[1])])


def _trust(partition: Partition) -> np.ndarray:
    """h / (h + sqrt(n) / 2), with h = 1 / (1/|a| + 1/|b|) and n all instances."""
    size = 1 / np.add.outer(1 / partition.sizes, 1 / partition.sizes)
    return size / (size + np.sqrt(partition.instances) / 2)
