"""Carrying a lemma's senses and decisions over to a new sample of its instances."""

from dataclasses import replace
from typing import TypeVar

import msgspec
import numpy as np

from wsigraph.core.article import Article
from wsigraph.core.cut import Clusters
from wsigraph.core.decisions import NO_KEY, Decisions, Edit, History
from wsigraph.core.entry import Entry
from wsigraph.core.instance import Target
from wsigraph.core.inventory import NONE, Inventory
from wsigraph.senses.decided import Decided
from wsigraph.senses.listing import continued_keys
from wsigraph.senses.neighbours import Exemplars, Neighbours, embed
from wsigraph.senses.placing import Lineage
from wsigraph.senses.resolving import adopt, new_cut, resolved
from wsigraph.senses.settling import settled
from wsigraph.senses.sorting import sort_instances

# A cluster came with the new text if it should have this many old instances, by its size,
ARRIVAL_EXPECTED = 3
ARRIVAL_FOUND = 0.2  # and has less than this share of them.

Mark = TypeVar("Mark")


def reloaded(
    old: Entry | None,
    new: Entry,
    clusters: Clusters,
    keep_cut: bool,
    article: Article | None = None,
) -> Entry:
    """`new`, whose instances have these clusters, with all that was decided about `old`.

    A new instance follows the stored one that it is most like, unless it came with a whole cluster
    of new text. With `keep_cut`, the old cut is extended in place of the clusters. They follow the
    `article`, if there is one.
    """
    if old is None or old.cut is None or not old.instances:
        return _afresh(old, new, clusters, article)
    kin = _Kinship(old, new)
    arrived = _arrived(clusters.labels, kin.known) | _arrived(clusters.groups, kin.known)
    rows = np.flatnonzero(~kin.known & ~arrived).tolist()
    models = {new.ids[row]: old.ids[kin.models[row]] for row in rows}
    placements = old.ledger.placements if old.ids == new.ids else {}
    new = replace(
        new,
        history=_carried(old.history, set(new.ids), models),
        ledger=msgspec.structs.replace(old.ledger, placements=placements),
        inventories=_other_inventories(old, new, kin, keep_cut),
    )

    if keep_cut:
        memberships = kin.extended(old.cut.clusters.memberships)
        extended = old.cut.clusters.take(kin.models)._replace(memberships=memberships)
        cut = old.cut
        if old.ids != new.ids:
            cut = new_cut(new, extended, cut.settings, cut.article)
        placements = placements | {cut.digest: old.ledger.placements[old.cut.digest]}
        ledger = msgspec.structs.replace(new.ledger, placements=placements)
        return resolved(replace(new, cut=cut, ledger=ledger))
    earlier = Lineage.of(old, article)
    lineage = earlier._replace(
        clusters=np.where(arrived, NO_KEY, earlier.clusters[kin.models]),
        groups=np.where(arrived, NO_KEY, earlier.groups[kin.models]),
    )
    return adopt(new, clusters, new.settings, article, lineage)


class _Kinship:
    """`models` has, for each instance of the new sample, the old row that it is or is most like."""

    def __init__(self, old: Entry, new: Entry) -> None:
        old_row = {each: row for row, each in enumerate(old.ids)}
        self.models = np.array([old_row.get(each, NONE) for each in new.ids])
        self.known = self.models != NONE
        self._neighbours: Neighbours | None = None
        if not self.known.all():
            self._neighbours = near = _neighbours(old, new, np.flatnonzero(~self.known))
            sorting = sort_instances(old)
            sense = sorting.senses[near.elected(sorting.senses)]
            in_sense = sorting.senses[near.rows] == sense[:, None]
            self.models[~self.known] = near.elected(sorting.subsenses, in_sense)

    def extended(self, memberships: np.ndarray) -> np.ndarray:
        """Old memberships on the new sample: stored instances keep theirs, and the rest vote."""
        extended = memberships[self.models]
        if self._neighbours:
            extended[~self.known] = self._neighbours.graded(memberships)
        return extended


def _neighbours(old: Entry, new: Entry, rows: np.ndarray) -> Neighbours:
    """The old instances nearest to some new ones. A line that was excluded is no one's model."""
    excluded = Decided.of(old.history.decisions, old.ids).excluded
    voters = np.flatnonzero(~excluded | excluded.all())
    exemplars = Exemplars.of(old.take(voters))
    uses = [new.instances[row] for row in rows.tolist()]
    embedding = new.hypergraph.embeddings.get(exemplars.space or "")
    if embedding and embedding.state == exemplars.state:
        vectors: np.ndarray | None = embedding.vectors[rows]
    else:
        [vectors] = embed([exemplars], [Target(new.lemma, uses, len(uses))])
    near = exemplars.near(uses, vectors)
    return near._replace(rows=voters[near.rows])


def _arrived(labels: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The new instances in a cluster that has far fewer old ones than its size predicts."""
    places = labels + 1  # NONE comes first
    expected = np.bincount(places) * known.mean()
    found = np.bincount(places, known)
    is_new = (expected >= ARRIVAL_EXPECTED) & (found < ARRIVAL_FOUND * expected)
    return is_new[places] & (labels != NONE) & ~known


def _carried(history: History, stored: set[str], models: dict[str, str]) -> History:
    """Each edit on the instances that are stored now, with new ones as members by their models."""
    decided = {each for edit in history.edits for each in edit.change.members}
    models = {each: model for each, model in models.items() if each not in decided}

    def kept(marks: dict[str, Mark]) -> dict[str, Mark]:
        return {each: mark for each, mark in marks.items() if each in stored}

    def passed_on(marks: dict[str, Mark]) -> dict[str, Mark]:
        return kept(marks) | {
            each: marks[model] for each, model in models.items() if model in marks
        }

    def carried(change: Decisions) -> Decisions:
        return Decisions(
            change.claims,
            passed_on(change.members),
            kept(change.pinned),
            kept(change.excluded),
            kept(change.examples),
            passed_on(change.taught),
        )

    edits = tuple(Edit(edit.description, carried(edit.change)) for edit in history.edits)
    return History(edits, history.applied)


def _other_inventories(old: Entry, new: Entry, kin: _Kinship, keep_cut: bool) -> list[Inventory]:
    """The inventories that the load does not replace, on the new sample."""
    method = old.current_cut.settings.method if keep_cut else new.settings.method
    others = []
    for inventory in old.inventories:
        if inventory.settings.method != method:
            weights = kin.extended(inventory.memberships)
            columns = np.unique(weights[weights.any(axis=1)].argmax(axis=1))
            senses = [inventory.senses[column] for column in columns]
            senses = [msgspec.structs.replace(sense, subsenses=()) for sense in senses]
            sublabels = np.full(len(weights), NONE)
            pinned = inventory.pinned.intersection(new.ids)
            extended = Inventory(senses, weights[:, columns], sublabels, inventory.settings, pinned)
            others += [settled(new, extended)] if senses else []
    return others


def _afresh(old: Entry | None, new: Entry, clusters: Clusters, article: Article | None) -> Entry:
    """With no old instance to go by, decisions hold for those that come back under their ids."""
    lineage = Lineage.of(new, article)
    if old:
        new = replace(new, history=_carried(old.history, set(new.ids), {}), ledger=old.ledger)
        lineage = lineage._replace(listed=continued_keys(old, article))
    return adopt(new, clusters, new.settings, article, lineage)
