"""Carrying sense ids and a person's edits over to new clusters and new instances."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed

from wsigraph.core.entry import Entry, Inventory
from wsigraph.core.instance import Instance
from wsigraph.core.settings import Settings
from wsigraph.senses.cluster import Clusters
from wsigraph.senses.inventory import new_senses, settle
from wsigraph.senses.tagger import Tagger, embed

ANCHORS = 10


def recognised(entry: Entry, sample: Sequence[Instance]) -> list[Instance]:
    """The sample, in which a stored instance that has moved keeps its id, and so its edits.

    It moves when its file is renamed, or when rows are inserted above it.
    """
    stored, sampled = {use.id for use in entry.instances}, {use.id for use in sample}
    moved = {(use.text, use.start): use.id for use in entry.instances if use.id not in sampled}
    return [
        use if use.id in stored else changed(use, id=moved.pop((use.text, use.start), use.id))
        for use in sample
    ]


def anchors(entry: Entry, sample: Sequence[Instance]) -> list[Instance]:
    """The stored instances that must join a new sample for every edit to survive in it.

    These are the pinned ones, and a few of each edited sense that the sample hardly meets.
    """
    if not entry.inventories:
        return []
    inventory, sampled = entry.inventory, {use.id for use in sample}
    needed, labels = set(inventory.pinned), inventory.labels
    for column, sense in enumerate(inventory.senses):
        ids = [entry.instances[row].id for row in np.flatnonzero(labels == column).tolist()]
        if (sense.named or sense.shaped) and len(sampled.intersection(ids)) < ANCHORS:
            needed.update(ids[:: 1 + (len(ids) - 1) // ANCHORS])
    needed -= sampled
    return [use for use in entry.instances if use.id in needed]


def extend(old: Entry, inventory: Inventory, new: Entry) -> Inventory:
    """An inventory of `old` on the instances of `new`: shared ones stay, the rest are tagged."""
    row = {use.id: number for number, use in enumerate(old.instances)}
    rows = np.array([row.get(use.id, -1) for use in new.instances])
    memberships = inventory.memberships[rows]
    if unseen := np.flatnonzero(rows < 0).tolist():
        tagger = Tagger.of(old, inventory)
        uses = [new.instances[at] for at in unseen]
        edges = new.hypergraph.embeddings.get(tagger.space or "")
        if edges and edges.state == tagger.state:
            vectors: np.ndarray | None = edges.vectors[unseen]
        else:
            [vectors] = embed([tagger], [uses])
        memberships[unseen] = tagger.label(uses, vectors)[0]
    pinned = inventory.pinned.intersection(use.id for use in new.instances)
    return replace(inventory, memberships=memberships, pinned=pinned)


def reloaded(old: Entry | None, new: Entry, clusters: Clusters | None) -> Entry:
    """`new` with the inventories of `old`, and its own clusters, if any, as the current one."""
    if old and old.inventories:
        inventories = [settle(new, extend(old, each, new)) for each in old.inventories]
        new = replace(new, inventories=inventories)
    seen = {use.id for use in old.instances} if old else set()
    known = np.array([use.id in seen for use in new.instances])
    return adopt(new, clusters, new.settings, known) if clusters else new


def adopt(
    entry: Entry, clusters: Clusters, settings: Settings, known: np.ndarray | None = None
) -> Entry:
    """The entry with these clusters as its current inventory.

    A cluster takes the id and name of the old sense that it matches. A sense that was merged or
    split keeps its instances, and so does a named or pinned one that no cluster matches. `known`
    marks the instances that the old senses were made on; the others were only tagged.
    """
    memberships, stability = clusters[:2]
    count, found = len(memberships), memberships.argmax(axis=1)
    if entry.inventories:
        old = entry.inventory
        known = np.ones(count, bool) if known is None else known
        column, stays = _match(entry, found, known)
    else:
        old = Inventory([], np.zeros((count, 0)), settings)
        column, stays = np.full(memberships.shape[1], -1), np.zeros(count, bool)

    fresh = np.flatnonzero(column < 0)
    column[fresh] = len(old.senses) + np.arange(len(fresh))
    senses = [*old.senses, *new_senses(entry.lemma, old.last_number, len(fresh))]
    for cluster in np.unique(found[~stays]):
        figure = None if stability is None else round(float(stability[cluster]), 3)
        senses[column[cluster]] = changed(senses[column[cluster]], stability=figure)

    weights = np.zeros((count, len(senses)))
    for cluster in range(len(column)):
        weights[:, column[cluster]] = np.maximum(
            weights[:, column[cluster]], memberships[:, cluster]
        )
    weights[np.arange(count), column[found]] += 1e-9  # a tie must not change the best sense
    weights[stays] = np.pad(old.memberships[stays], [(0, 0), (0, len(fresh))])
    inventory = Inventory(senses, weights, settings, old.pinned, old.last_number + len(fresh))
    return entry.with_current(settle(entry, inventory))


def _match(entry: Entry, found: np.ndarray, known: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's old sense, or -1 for a new one, and the instances that keep their senses."""
    old = entry.inventory
    labels, sizes = old.labels, np.bincount(found)
    pinned = np.array([use.id in old.pinned for use in entry.instances])
    # A cluster with far fewer known instances than its size predicts came with the new text, and
    # it is no evidence for an old sense whose known instances lie elsewhere.
    expected = sizes * known.mean()
    arrived = (expected >= 3) & (np.bincount(found, known) < 0.2 * expected)
    counted = known | ~arrived[found] | ~np.isin(labels, labels[known])
    overlap = np.zeros((len(sizes), len(old.senses)))
    np.add.at(overlap, (found[counted], labels[counted]), 1)

    held = np.array([sense.shaped for sense in old.senses])
    column = np.full(len(sizes), -1)
    union = sizes[:, None] + old.sizes - overlap
    fit = np.where(2 * overlap >= np.minimum.outer(sizes, old.sizes), overlap / union, 0)
    fit[:, held] = fit[2 * overlap[:, held].sum(axis=1) > sizes] = 0
    cared_for = np.array([sense.named for sense in old.senses])
    cared_for[labels[pinned]] = True
    fit[cared_for & (3 * overlap < 2 * sizes[:, None])] = 0  # or a name would change its meaning
    while fit.any():
        cluster, sense = np.unravel_index(fit.argmax(), fit.shape)
        column[cluster] = sense
        fit[cluster] = fit[:, sense] = 0

    held |= cared_for & ~np.isin(np.arange(len(held)), column)
    absorbed = (column < 0) & (2 * overlap[:, held].sum(axis=1) > sizes)
    column[absorbed] = (overlap * held)[absorbed].argmax(axis=1)
    return column, pinned | (held[labels] & counted) | absorbed[found]
