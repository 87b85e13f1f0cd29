"""Which sense each cluster of a cut is: a claimed one, one from the cut before, or a new one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import msgspec
import numpy as np

from wsigraph.core.article import Article
from wsigraph.core.cut import Assignment, Placement
from wsigraph.core.decisions import NO_KEY, Decisions
from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE
from wsigraph.senses.decided import Decided, commonest
from wsigraph.senses.listing import continued_keys

MOSTLY = 2 / 3  # of a cluster, for a claimed sense to take it; or a name would change its meaning


class Lineage(NamedTuple):
    """The keys that an earlier cut gave its clusters and groups, by row.

    `listed` has those of the dictionary's senses, by their ids in the article that holds now.
    """

    clusters: np.ndarray
    groups: np.ndarray
    listed: Mapping[str, int]

    @classmethod
    def of(cls, entry: Entry, article: Article | None) -> "Lineage":
        """The lineage that an entry leaves to a cut that follows this article."""
        if not entry.cut:
            none = np.full(len(entry.instances), NO_KEY)
            return cls(none, none, {})
        clusters, placement = entry.cut.clusters, entry.placement
        return cls(
            keys_by_row(placement.clusters.keys, clusters.labels),
            keys_by_row(placement.groups.keys, clusters.groups),
            continued_keys(entry, article),
        )


class _Inheritance(NamedTuple):
    """A key or NO_KEY for each cluster. The first `listed` clusters are the dictionary's.

    `fixed` has, by cluster, those of their keys that they had before, and so keep in any case.
    """

    keys: tuple[int, ...]
    listed: int
    fixed: dict[int, int]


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
    clusters = cut.clusters
    if earlier:
        nearest = earlier[min(earlier, key=lambda applied: abs(applied - entry.history.applied))]
        of_clusters = _as_before(nearest.clusters, len(cut.listed_senses))
        of_groups = _as_before(nearest.groups, len(cut.listed_subsenses))
    else:
        lineage = lineage or Lineage.of(replace(entry, cut=None), None)
        counts = clusters.memberships.shape[1], clusters.groups.max() + 1
        known = [lineage.listed.get(each.id, NO_KEY) for each in cut.listed_senses]
        of_clusters = _inherited(clusters.labels, counts[0], lineage.clusters, known)
        known = [lineage.listed.get(each.id, NO_KEY) for each in cut.listed_subsenses]
        of_groups = _inherited(clusters.groups, max(counts[1], len(known)), lineage.groups, known)

    decisions, new_keys = entry.history.decisions, count(entry.ledger.last_key + 1)
    decided = Decided.of(decisions, entry.ids)
    counted = ~decided.pinned & ~decided.excluded
    senses = _Members(decided.senses, decided.held, counted)
    subsenses = _Members(decided.subsenses, decided.subsenses != NO_KEY, counted)
    placement = Placement(
        _assigned(clusters.labels, of_clusters, senses, decisions, new_keys),
        _assigned(clusters.groups, of_groups, subsenses, decisions, new_keys),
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


def _as_before(assignment: Assignment, listed: int) -> _Inheritance:
    return _Inheritance(assignment.keys, listed, dict(enumerate(assignment.keys[:listed])))


def _inherited(
    labels: np.ndarray, clusters: int, old_keys: np.ndarray, listed_keys: Sequence[int]
) -> _Inheritance:
    """For each cluster, the key of the old one that it continues."""
    fixed = {at: key for at, key in enumerate(listed_keys) if key != NO_KEY}
    labels, old_keys = _without(fixed, labels, old_keys)
    keys, overlap = _overlap(labels, clusters, old_keys)
    sizes = np.bincount(labels[labels != NONE], minlength=clusters)
    old_sizes = (old_keys[:, None] == keys).sum(axis=0)
    pairs = _best_pairs(overlap, sizes, old_sizes)
    found = {at: int(keys[column]) for at, column in pairs.items()} | fixed
    every = tuple(found.get(at, NO_KEY) for at in range(clusters))
    return _Inheritance(every, len(listed_keys), fixed)


def _without(
    fixed: Mapping[int, int], labels: np.ndarray, keys: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rows' clusters and keys, less those that are paired already."""
    free_labels = np.where(np.isin(labels, list(fixed)), NONE, labels)
    return free_labels, np.where(np.isin(keys, list(fixed.values())), NO_KEY, keys)


def _assigned(
    labels: np.ndarray,
    inheritance: _Inheritance,
    members: _Members,
    decisions: Decisions,
    new_keys: Iterator[int],
) -> Assignment:
    free_labels, free_keys = _without(inheritance.fixed, labels, members.keys)
    matched = _matched(free_labels, len(inheritance.keys), members._replace(keys=free_keys))
    matched |= inheritance.fixed
    is_member = members.keys != NO_KEY
    held = members.held | (is_member & ~np.isin(members.keys, list(matched.values())))
    keys: list[int] = []
    owners: list[int] = []
    for cluster, old_key in enumerate(inheritance.keys):
        rows = (labels == cluster) & members.counted
        claim = decisions.claims.get(old_key)
        if cluster in matched:
            key, owner = matched[cluster], decisions.survivor(matched[cluster])
        elif rows.any() and held[rows].mean() >= MOSTLY:
            owner = commonest(members.keys[rows & held])
            if cluster < inheritance.listed and owner not in (*keys, *matched.values()):
                key = owner  # a sense that was made by hand has come into the dictionary
            else:  # the cluster keeps a key of its own, for the day when the claim is undone
                is_spare = old_key != NO_KEY and (not claim or claim.shaped or claim.parent)
                key = old_key if is_spare and old_key not in keys else next(new_keys)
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
