"""The senses, as a function of a cut and a person's decisions."""

from dataclasses import replace
from string import ascii_lowercase

import msgspec
import numpy as np

from wsigraph.core.article import Article, Listed
from wsigraph.core.cut import Assignment, Clusters, Cut
from wsigraph.core.decisions import NO_KEY
from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE, Inventory, Sense, subsenses_of
from wsigraph.core.settings import Settings
from wsigraph.senses.listing import listings
from wsigraph.senses.placing import Lineage, keys_by_row, placed
from wsigraph.senses.settling import settled
from wsigraph.senses.sorting import Sorting, cluster_owners, sort_instances


def adopt(
    entry: Entry,
    clusters: Clusters,
    settings: Settings,
    article: Article | None = None,
    lineage: Lineage | None = None,
) -> Entry:
    """The entry under a new cut, whose clusters continue those of the `lineage` or the old cut.

    With an `article`, they are clusters that follow it.
    """
    lineage = lineage or Lineage.of(entry, article)
    entry = replace(entry, cut=new_cut(entry, clusters, settings, article))
    return resolved(placed(entry, lineage))


def new_cut(
    entry: Entry, clusters: Clusters, settings: Settings, article: Article | None = None
) -> Cut:
    """A cut of the entry's instances, rounded as it will be stored."""
    clusters = clusters._replace(memberships=clusters.memberships.astype(np.float32))
    shape = clusters.memberships.shape
    sorted_as = entry.ids, shape, clusters.labels.tolist(), clusters.groups.tolist()
    listed = [(each.id, each.parent, each.gloss) for each in article.listed] if article else []
    return Cut(clusters, settings, digest(sorted_as, listed), article)


def resolved(entry: Entry) -> Entry:
    """The entry with the current inventory that its cut and its decisions give."""
    decisions, sorting = entry.history.decisions, sort_instances(entry)
    if sorting.excluded.all():  # all else was forgotten since
        sorting.excluded[:] = False
    shown = _Shown(entry, sorting)
    senses = shown.senses()
    place = {subsense.key: at for at, subsense in enumerate(subsenses_of(senses))}
    sublabels = np.array([place.get(key, NONE) for key in sorting.subsenses.tolist()], int)
    stored = set(entry.ids)
    inventory = Inventory(
        senses,
        _weights(entry, sorting, [sense.key for sense in senses]),
        np.where(sorting.excluded, NONE, sublabels),
        entry.current_cut.settings,
        frozenset(stored.intersection(decisions.pinned)),
        {each: bool(chosen) for each, chosen in decisions.examples.items() if each in stored},
        article.source if (article := entry.current_cut.article) else None,
    )
    ledger = msgspec.structs.replace(
        entry.ledger, labels=shown.labels, last_number=shown.last_number
    )
    return replace(entry, ledger=ledger).with_current(settled(entry, inventory))


class _Shown:
    """Orders the senses that have instances or are listed, and gives each new one a label."""

    def __init__(self, entry: Entry, sorting: Sorting) -> None:
        self.labels = {parent: dict(own) for parent, own in entry.ledger.labels.items()}
        self.last_number = entry.ledger.last_number
        self._lemma, self._decisions = entry.lemma, entry.history.decisions
        self._listings = listings(entry)
        self._senses = sorting.senses[~sorting.excluded]
        self._subsenses = sorting.subsenses[~sorting.excluded]
        clusters, placement = entry.current_cut.clusters, entry.placement
        self._stability = _stabilities(placement.groups, clusters.group_stability)
        self._stability |= _stabilities(placement.clusters, clusters.stability)

    def senses(self) -> list[Sense]:
        senses = []
        for key in self._ordered(self._senses, NO_KEY):
            sense = self._sense(key, NO_KEY)
            below = self._ordered(self._subsenses[self._senses == key], key)
            subsenses = tuple(self._sense(each, key) for each in below)
            senses.append(msgspec.structs.replace(sense, subsenses=subsenses))
        return senses

    def _ordered(self, keys: np.ndarray, parent: int) -> list[int]:
        """Those that a person ordered come first, then the dictionary's, then the rest by size."""
        present, sizes = np.unique(keys[keys != NO_KEY], return_counts=True)
        listed = {key: each.place for key, each in self._listings.items() if each.parent == parent}
        size = dict.fromkeys(listed, 0) | dict(zip(present.tolist(), sizes.tolist(), strict=True))

        def place(key: int) -> tuple[float, float, int]:
            rank = self._decisions.claim(key).rank
            return np.inf if rank is None else rank, listed.get(key, np.inf), -size[key]

        return sorted(size, key=place)

    def _sense(self, key: int, parent: int) -> Sense:
        claim = self._decisions.claim(key)
        listed = self._listings[key].listed if key in self._listings else Listed("")
        return Sense(
            id=f"{self._lemma}.{self._label(key, parent)}",
            name=claim.name or listed.name,
            definition=claim.definition or listed.definition or None,
            stability=claim.stability if claim.shaped else self._stability.get(key),
            named=bool(claim.name),
            key=key,
            entry=listed.id or None,
        )

    def _label(self, key: int, parent: int) -> str:
        given = self.labels.setdefault(parent, {})
        if key not in given and parent == NO_KEY:
            self.last_number += 1
            given[key] = str(self.last_number)
        elif key not in given:
            given[key] = self.labels[NO_KEY][parent] + letters(len(given))
        return given[key]


def letters(place: int) -> str:
    """The letters of a sense's subsenses, in turn.

    >>> letters(0), letters(25), letters(26)
    ('a', 'z', 'aa')
    """
    rounds, last = divmod(place, len(ascii_lowercase))
    return (letters(rounds - 1) if rounds else "") + ascii_lowercase[last]


def _stabilities(assignment: Assignment, figures: np.ndarray | None) -> dict[int, float]:
    """The stability of each sense that is a cluster of its own."""
    if figures is None:
        return {}
    clusters = zip(assignment.keys, assignment.owners, figures.tolist(), strict=False)
    return {
        key: round(figure, 3)
        for key, owner, figure in clusters
        if key == owner and not np.isnan(figure)
    }


def _weights(entry: Entry, sorting: Sorting, keys: list[int]) -> np.ndarray:
    """Graded memberships. An instance takes its best cluster's weight along to its own sense."""
    clusters, owners = entry.current_cut.clusters, cluster_owners(entry)
    column = {key: at for at, key in enumerate(keys)}
    weights = np.zeros((len(entry.instances), len(keys)))
    for owner, memberships in zip(owners, clusters.memberships.T, strict=True):
        if owner in column:  # the greatest weight, as a sum could outweigh an instance's own sense
            weights[:, column[owner]] = np.maximum(weights[:, column[owner]], memberships)
    is_proposed = keys_by_row(owners, clusters.labels)[:, None] == keys
    is_own = sorting.senses[:, None] == keys
    weights[is_proposed | sorting.pinned[:, None]] = 0
    best = clusters.memberships.max(axis=1, keepdims=True).astype(float)
    weights = np.where(is_own, best + 1e-9, weights)  # a tie must not change the best sense
    weights[sorting.excluded] = 0
    weights[:, ~is_own[~sorting.excluded].any(axis=0)] = 0  # a listed sense that nothing attests
    return weights
