"""Which sense and subsense each instance is in: the cut's word, unless a decision overrules it."""

from typing import NamedTuple

import numpy as np

from wsigraph.core.decisions import NO_KEY, Decisions
from wsigraph.core.entry import Entry
from wsigraph.senses.decided import Decided, commonest
from wsigraph.senses.listing import listings
from wsigraph.senses.placing import keys_by_row

SMALLEST_SUBSENSE = 2  # unless a person claimed it


class Sorting(NamedTuple):
    """Keys by row. An excluded instance has those that it would come back to."""

    senses: np.ndarray
    subsenses: np.ndarray
    pinned: np.ndarray
    excluded: np.ndarray

    def rows(self, key: int) -> np.ndarray:
        """Which instances are in this sense or subsense."""
        return (self.senses == key) | (self.subsenses == key)


def sort_instances(entry: Entry) -> Sorting:
    """Where the entry's cut and decisions together put each instance."""
    decisions = entry.history.decisions
    decided = Decided.of(decisions, entry.ids)
    senses = _senses(entry, decided)
    subsenses = _subsenses(entry, decided, senses)
    rubbish = [key for key in decisions.claims if decisions.claim(key).excluded]
    excluded = decided.excluded | np.isin(senses, rubbish) | np.isin(subsenses, rubbish)
    return Sorting(senses, subsenses, decided.pinned, excluded)


def cluster_owners(entry: Entry) -> list[int]:
    """The sense that each cluster goes to."""
    return [entry.history.decisions.top(owner) for owner in entry.placement.clusters.owners]


def _senses(entry: Entry, decided: Decided) -> np.ndarray:
    """A member leaves its sense only for an unclaimed one, and only if the cut has its own too."""
    assignment, claims = entry.placement.clusters, entry.history.decisions.claims
    proposed = keys_by_row(cluster_owners(entry), entry.current_cut.clusters.labels)
    pairs = zip(assignment.keys, assignment.owners, strict=True)
    in_the_cut = np.isin(decided.senses, [key for key, owner in pairs if key == owner])
    may_leave = ~decided.held & in_the_cut & ~np.isin(proposed, list(claims))
    return np.where(may_leave | (decided.senses == NO_KEY), proposed, decided.senses)


def _subsenses(entry: Entry, decided: Decided, senses: np.ndarray) -> np.ndarray:
    proposed = keys_by_row(entry.placement.groups.owners, entry.current_cut.clusters.groups)
    is_decided = decided.pinned | (decided.subsenses != NO_KEY)
    subsenses = np.where(is_decided, decided.subsenses, proposed)
    decisions, listed = entry.history.decisions, listings(entry)
    for key in np.unique(subsenses[subsenses != NO_KEY]).tolist():
        rows = subsenses == key
        if key in listed:
            subsenses[rows & (senses != listed[key].parent)] = NO_KEY
        else:
            subsenses[rows & ~_within(key, rows, senses, decisions)] = NO_KEY
    return subsenses


def _within(key: int, rows: np.ndarray, senses: np.ndarray, decisions: Decisions) -> np.ndarray:
    """Those of a subsense's rows that lie in its sense; none if it is not worth showing."""
    if claim := decisions.claims.get(key):
        return rows & (senses == claim.parent) & (not claim.dissolved)
    in_parent = senses == commonest(senses[rows])
    is_part = SMALLEST_SUBSENSE <= (rows & in_parent).sum() < in_parent.sum()
    return rows & in_parent & is_part
