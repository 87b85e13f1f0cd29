"""Which sense each cluster of a cut is: a claimed one, one from the cut before, or a new one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import msgspec
import numpy as np

from wsigraph.core.cut import Assignment, Clusters, Placement
from wsigraph.core.decisions import NO_KEY, Decisions
from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE
from wsigraph.senses.decided import Decided, commonest

MOSTLY = 2 / 3  # of a cluster, for a claimed sense to take it; or a name would change its meaning


class Lineage(NamedTuple):
    """The keys that an earlier cut gave its clusters and groups, by row."""

    clusters: np.ndarray
    groups: np.ndarray

    @classmethod
    def of(cls, clusters: Clusters, placement: Placement) -> "Lineage":
        """The lineage that a placed cut leaves."""
        own = keys_by_row(placement.clusters.keys, clusters.labels)
        return cls(own, keys_by_row(placement.groups.keys, clusters.groups))


class _Members(NamedTuple):
    """The claims on one level, by row. Only `counted` rows say what a cluster is."""

    keys: np.ndarray
    held: np.ndarray
    counted: np.ndarray


def keys_by_row(keys: Sequence[int], labels: np.ndarray) -> np.ndarray:
    """The key of each row's cluster, and NO_KEY for a row in none."""
    return np.array([*keys, NO_KEY])[labels]  # NONE is the last place


def placed(entry: Entry, lineage: Lineage | None = None) -> Entry:
    """The entry with a placement for its cut under its decisions, if it has none yet.

    A cut that was seen before has its own keys. Any other takes those of the `lineage`.
    """
    cut = entry.current_cut
    earlier = entry.ledger.placements.get(cut.digest, {})
    if entry.history.applied in earlier:
        return entry
    if earlier:
        nearest = earlier[min(earlier, key=lambda applied: abs(applied - entry.history.applied))]
        cluster_keys, group_keys = nearest.clusters.keys, nearest.groups.keys
    else:
        lineage = lineage or Lineage(*np.full((2, len(entry.instances)), NO_KEY))
        clusters = cut.clusters
        cluster_keys = _inherited(clusters.labels, clusters.memberships.shape[1], lineage.clusters)
        group_keys = _inherited(clusters.groups, clusters.groups.max() + 1, lineage.groups)

    decisions, new_keys = entry.history.decisions, count(entry.ledger.last_key + 1)
    decided = Decided.of(decisions, entry.ids)
    counted = ~decided.pinned & ~decided.excluded
    senses = _Members(decided.senses, decided.held, counted)
    subsenses = _Members(decided.subsenses, decided.subsenses != NO_KEY, counted)
    placement = Placement(
        _assigned(cut.clusters.labels, cluster_keys, senses, decisions, new_keys),
        _assigned(cut.clusters.groups, group_keys, subsenses, decisions, new_keys),
    )
    return with_placement(entry, placement, last_key=next(new_keys) - 1)


def with_placement(entry: Entry, placement: Placement, last_key: int) -> Entry:
    """The entry with this placement in its ledger, for its cut and the edits applied."""
    digest, placements = entry.current_cut.digest, entry.ledger.placements
    of_cut = placements.get(digest, {}) | {entry.history.applied: placement}
    ledger = msgspec.structs.replace(
        entry.ledger, placements=placements | {digest: of_cut}, last_key=last_key
    )
    return replace(entry, ledger=ledger)


def _inherited(labels: np.ndarray, clusters: int, old_keys: np.ndarray) -> tuple[int, ...]:
    """For each cluster, the key of the old one that it continues, or NO_KEY."""
    keys, overlap = _overlap(labels, clusters, old_keys)
    sizes = np.bincount(labels[labels != NONE], minlength=clusters)
    old_sizes = (old_keys[:, None] == keys).sum(axis=0)
    pairs = _best_pairs(overlap, sizes, old_sizes)
    return tuple(int(keys[pairs[at]]) if at in pairs else NO_KEY for at in range(clusters))


def _assigned(
    labels: np.ndarray,
    inherited: Sequence[int],
    members: _Members,
    decisions: Decisions,
    new_keys: Iterator[int],
) -> Assignment:
    matched = _matched(labels, len(inherited), members)
    is_member = members.keys != NO_KEY
    held = members.held | (is_member & ~np.isin(members.keys, list(matched.values())))
    keys, owners = [], []
    for cluster, old_key in enumerate(inherited):
        rows = (labels == cluster) & members.counted
        claim = decisions.claims.get(old_key)
        if cluster in matched:
            key = owner = matched[cluster]
        elif rows.any() and held[rows].mean() >= MOSTLY:
            # The cluster keeps a key of its own, for the day when the claim is undone.
            is_spare = old_key != NO_KEY and (not claim or claim.shaped or claim.parent)
            key = old_key if is_spare else next(new_keys)
            owner = commonest(members.keys[rows & held])
        else:
            key = owner = old_key if old_key != NO_KEY and not claim else next(new_keys)
        keys.append(key)
        owners.append(owner)
    return Assignment(tuple(keys), tuple(owners))


def _matched(labels: np.ndarray, clusters: int, members: _Members) -> dict[int, int]:
    """The claimed senses that some cluster stands for, by cluster."""
    loose = np.where(members.counted & ~members.held, members.keys, NO_KEY)
    keys, overlap = _overlap(labels, clusters, loose)
    is_stranger = members.counted & (members.keys == NO_KEY) & (labels != NONE)
    strangers = np.bincount(labels[is_stranger], minlength=clusters)
    sizes = overlap.sum(axis=1) + strangers
    claimed_sizes = overlap.sum(axis=0)
    mostly_claimed = overlap >= MOSTLY * (overlap + strangers[:, None])
    pairs = _best_pairs(overlap * mostly_claimed, sizes, claimed_sizes)
    return {cluster: int(keys[column]) for cluster, column in pairs.items()}


def _overlap(labels: np.ndarray, clusters: int, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The keys that occur, and how many rows each cluster shares with each of them."""
    rows = (labels != NONE) & (keys != NO_KEY)
    present, columns = np.unique(keys[rows], return_inverse=True)
    overlap = np.zeros((clusters, len(present)))
    np.add.at(overlap, (labels[rows], columns), 1)
    return present, overlap


def _best_pairs(overlap: np.ndarray, sizes: np.ndarray, other_sizes: np.ndarray) -> dict[int, int]:
    """Pair sets that share half of the smaller one, those with the greatest Jaccard index first."""
    union = sizes[:, None] + other_sizes - overlap
    share_enough = 2 * overlap >= np.minimum.outer(sizes, other_sizes)
    jaccard = share_enough * overlap / np.maximum(union, 1)
    pairs = {}
    while jaccard.any():
        one, other = np.unravel_index(jaccard.argmax(), jaccard.shape)
        pairs[int(one)] = int(other)
        jaccard[one] = 0
        jaccard[:, other] = 0
    return pairs
