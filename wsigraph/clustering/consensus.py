"""Senses and subsenses, from the small groups that many clusterings agree on.

1. Each round clusters a subsample finely, and every instance votes for its nearest centroid.
   Instances that vote alike in most rounds form a core.
2. The two cores least likely to differ in meaning are united, and so on, until all may differ.
   These are the leaves.
3. Leaves are united in the same way, until all are likely to differ. These are the senses, and the
   leaves of one sense are its subsenses.
4. An instance belongs to a sense by its best agreement with one of its cores, so an unseen instance
   is labelled as the fitted ones are.
"""

from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import asdict

from wsigraph.clustering import Clustering, Groups
from wsigraph.clustering._cues import MOST_INSTANCES, Partition
from wsigraph.clustering._likeness import Comparer, distinct
from wsigraph.clustering._rounds import Rounds, one_hot
from wsigraph.clustering._rule import Level, Rule, learned, unions
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.settings import Settings

KIND = None
MAX_INSTANCES = 1000

LEAST_DISTINCT = 8  # with fewer, near duplicates are kept
GRANULARITY_RANGE = 4  # of the senses' bar, in log odds, from the coarsest to the finest
MOST_LEAVES = {100: 11, 200: 14, 500: 20}  # by the instances, at the default granularity
WARINESS = 0.5  # raises the leaves' bar in samples larger than any that the rule was learned on
LEAST_MEMBERSHIP = 0.35  # of an instance's greatest
DOMINANT = 0.75  # of its sense; such a leaf is the sense itself, and no subsense
# The least size and stability of a sense or subsense. Less is asked in a sample of under MANY
# instances, and of a group whose log odds of differing from its nearest are over DISTANT.
SOUND, SOUND_IF_SCARCE = (3, 0.6), (2, 0.4)
MANY = 100
DISTANT = -1
ROWS_AT_ONCE = 2000


def _share(evidence: str) -> Meta:
    return Meta(ge=0, le=100, description=f"weight of {evidence} in the likeness of instances")


class Parameters(Struct, frozen=True):
    vectors_share: Annotated[float, _share("the encoder's vectors")] = 1
    substitute_share: Annotated[float, _share("substitute hyperedges")] = 1
    words_share: Annotated[float, _share("the contexts' words")] = 0.1
    chain_share: Annotated[float, _share("chain hyperedges, and of any further kind")] = 0.05
    ice_share: Annotated[float, _share("ice hyperedges")] = 0.1


class Consensus:
    """What the rounds agree on, before any rule is applied: the cores of the distinct instances."""

    def __init__(self, hypergraph: Hypergraph, settings: Settings) -> None:
        chosen = asdict(settings.read(Parameters))
        shares = {name.removesuffix("_share"): share for name, share in chosen.items()}
        self.rows = distinct(hypergraph, max(2 * (settings.senses or 0), LEAST_DISTINCT))
        self.comparer = Comparer(hypergraph.take(self.rows), shares, settings.language)
        least = min(settings.senses or 1, len(self.rows))
        self.rounds = Rounds(self.comparer.own, least, settings.seed)
        self.cores = self.rounds.cores(least)

        # Each instance's agreement with each core.
        self.agreement = np.zeros((len(hypergraph), self.cores.shape[1]), np.float32)
        self.agreement[self.rows] = self.rounds.agreement(self.comparer.own, self.cores)
        repeats = np.setdiff1d(np.arange(len(hypergraph)), self.rows)
        self.agreement[repeats] = self.agreement_of(hypergraph.take(repeats))

    def sound(self, partition: Partition, level: Level) -> np.ndarray:
        """Which groups are large and stable enough to be shown."""
        groups = partition.of_core[self.agreement[self.rows].argmax(axis=1)]
        members = one_hot(groups, len(partition))
        is_distant = level.odds(partition).min(axis=1) > DISTANT
        is_scarce = is_distant[:, None] | (len(self.rows) < MANY)
        size, stability = np.where(is_scarce, SOUND_IF_SCARCE, SOUND).T
        return (members.sum(axis=0) >= size) & (self.rounds.stability(members) >= stability)

    def agreement_of(self, hypergraph: Hypergraph) -> np.ndarray:
        """Any instances' agreement with each core."""
        agreement = np.zeros((len(hypergraph), self.cores.shape[1]), np.float32)
        for start in range(0, len(hypergraph), ROWS_AT_ONCE):
            rows = np.arange(start, min(start + ROWS_AT_ONCE, len(hypergraph)))
            comparison = self.comparer(hypergraph.take(rows))
            agreement[rows] = self.rounds.agreement(comparison, self.cores)
        return agreement


class Cut(NamedTuple):
    """The sense of each core, and its subsense or -1."""

    senses: np.ndarray
    subsenses: np.ndarray

    def memberships(self, agreement: np.ndarray) -> np.ndarray:
        by_sense = [agreement[:, self.senses == sense] for sense in range(self.senses.max() + 1)]
        # Fine clusters seldom straddle two senses, so even a little agreement shows doubt.
        weights = np.sqrt(np.column_stack([cores.max(axis=1) for cores in by_sense]))
        return weights * (weights >= LEAST_MEMBERSHIP * weights.max(axis=1, keepdims=True))

    def groups(self, agreement: np.ndarray) -> np.ndarray:
        in_best_sense = self.senses == self.memberships(agreement).argmax(axis=1)[:, None]
        return self.subsenses[np.where(in_best_sense, agreement, -1).argmax(axis=1)]


def fit(hypergraph: Hypergraph, settings: Settings) -> Clustering:
    consensus = Consensus(hypergraph, settings)
    rule = learned().pick(hypergraph, consensus.comparer.own.cosines)
    cut = unite(consensus, rule, settings)
    agreement = consensus.agreement
    if settings.senses:  # so that none of them ends up empty
        inside, core = np.nonzero(consensus.cores)
        rows = consensus.rows[inside]
        agreement[rows, core] = 1.01 * agreement[rows].max(axis=1)
    memberships, groups = cut.memberships(agreement), cut.groups(agreement)

    rounds, rows = consensus.rounds, consensus.rows
    senses = memberships[rows].argmax(axis=1)
    stability = rounds.stability(one_hot(senses, memberships.shape[1]))
    subsenses = cut.subsenses.max() + 1
    leaves = np.where(groups[rows] < 0, subsenses + senses, groups[rows])
    group_stability = rounds.stability(one_hot(leaves, subsenses + len(stability)))[:subsenses]

    def label_both(new: Hypergraph) -> tuple[np.ndarray, np.ndarray]:
        agreement = consensus.agreement_of(new)
        return cut.memberships(agreement), cut.groups(agreement)

    return Clustering(
        memberships,
        lambda new: label_both(new)[0],
        stability,
        Groups(groups, group_stability, label_both),
    )


def unite(consensus: Consensus, rule: Rule, settings: Settings) -> Cut:
    """Unite the cores into leaves, and those into senses."""
    partition = Partition(consensus.comparer, consensus.cores)
    _into_leaves(partition, consensus, rule.leaves, settings)
    leaves, leaf_sizes = partition.of_core, partition.sizes
    is_sound = consensus.sound(partition, rule.leaves)
    _into_senses(partition, consensus, rule, settings)
    senses = partition.of_core
    is_part = leaf_sizes[leaves] < DOMINANT * partition.sizes[senses]
    return Cut(senses, np.where(is_sound[leaves] & is_part, leaves, -1))


def _into_leaves(
    partition: Partition, consensus: Consensus, level: Level, settings: Settings
) -> None:
    fineness = settings.granularity - 0.5
    excess = np.log(max(partition.instances / MOST_INSTANCES, 1))
    bar = level.bar - fineness * GRANULARITY_RANGE / 2 + WARINESS * excess
    usual_most = np.interp(partition.instances, list(MOST_LEAVES), list(MOST_LEAVES.values()))
    most = usual_most * 4**fineness
    for union in unions(partition, level, by_usage=True):
        if len(partition) <= (settings.senses or 1) or union.separation == np.inf:
            break
        if union.separation > bar and consensus.sound(partition, level).sum() <= most:
            break


def _into_senses(
    partition: Partition, consensus: Consensus, rule: Rule, settings: Settings
) -> None:
    fineness = settings.granularity - 0.5
    bar = rule.senses.bar_in(partition) - fineness * GRANULARITY_RANGE
    for union in unions(partition, rule.senses, by_usage=False):
        is_done = len(partition) <= settings.senses if settings.senses else union.separation > bar
        if is_done:
            break
    if settings.senses:
        return
    # A group that came together by chance is no sense, however far it lies from the others.
    while len(partition) > 1 and not (sound := consensus.sound(partition, rule.leaves)).all():
        weakest = int(np.where(sound, np.inf, partition.sizes).argmin())
        odds = rule.senses.odds(partition)[weakest]
        partition.unite(*sorted([weakest, int(odds.argmin())]))
