"""A person's corrections. Each takes an entry and returns its new inventory."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed

from wsigraph.core.entry import Entry, Inventory, Sense
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.senses.align import extend
from wsigraph.senses.cluster import cluster
from wsigraph.senses.inventory import Labelling, new_senses, settle

MAX_NAME = 200


def find_sense(senses: Sequence[Sense], wanted: str | int) -> int:
    """The place of the sense with this id, or else this name, or else this number."""
    wanted = str(wanted).strip().casefold()
    for key in ("id", "name", "number"):
        for place, sense in enumerate(senses):
            if str(getattr(sense, key)).casefold() == wanted:
                return place
    listed = "; ".join(f"{sense.id} ({sense.name})" for sense in senses)
    raise NotFoundError(f"There is no sense {wanted!r}; choose from {listed}.")


def rename(entry: Entry, sense: str | int, name: str) -> Inventory:
    senses = list(entry.inventory.senses)
    at = find_sense(senses, sense)
    senses[at] = _named(senses[at], name, senses)
    return settle(entry, replace(entry.inventory, senses=senses))


def merge(entry: Entry, wanted: Sequence[str | int]) -> Inventory:
    """Unite senses under the id of the first, and the first name that a person gave."""
    old = entry.inventory
    senses = list(old.senses)
    first, *others = columns = list(dict.fromkeys(find_sense(senses, each) for each in wanted))
    if not others:
        raise UsageError("A merge needs at least two different senses.")
    namer = next((senses[at] for at in columns if senses[at].named), senses[first])
    senses[first] = Sense(senses[first].id, namer.name, named=namer.named, shaped=True)

    # The greatest weight, not the sum, which could draw instances out of other senses.
    weights = old.memberships.copy()
    weights[:, first] = weights[:, columns].max(axis=1)
    weights[:, others] = 0
    return settle(entry, replace(old, senses=senses, memberships=weights))


def split(entry: Entry, sense: str | int, parts: int = 2) -> Inventory:
    """Cluster one sense's instances. The largest part keeps its id, its name and its pins."""
    old = entry.inventory
    at = find_sense(old.senses, sense)
    if parts < 2:
        raise UsageError("A split needs at least two parts.")
    free = np.array([use.id not in old.pinned for use in entry.instances])
    rows = np.flatnonzero((old.labels == at) & free)
    settings = old.settings.choose(method="consensus", senses=parts)
    found, stability = cluster(entry.hypergraph.take(rows), settings)[:2]
    if found.shape[1] < 2:
        raise UsageError(f"{old.senses[at].id} has too few different instances to split.")

    added = found.shape[1] - 1
    senses = [*old.senses, *new_senses(entry.lemma, old.last_number, added)]
    columns = [at, *range(len(old.senses), len(senses))]
    for part, column in enumerate(columns):
        figure = None if stability is None else round(float(stability[part]), 3)
        senses[column] = changed(senses[column], shaped=True, stability=figure)
    weights = np.pad(old.memberships, [(0, 0), (0, added)])
    # The best part inherits the whole weight, so the instance cannot fall to another sense.
    weights[rows[:, None], columns] = found / found.max(axis=1)[:, None] * weights[rows, at, None]
    last_number = old.last_number + added
    return settle(entry, replace(old, senses=senses, memberships=weights, last_number=last_number))


def move(entry: Entry, ids: Sequence[str], sense: str | int, new: bool = False) -> Inventory:
    """Pin instances to a sense, or with `new` to a new sense of that name."""
    old = entry.inventory
    row = {use.id: number for number, use in enumerate(entry.instances)}
    if missing := [each for each in ids if each not in row]:
        raise NotFoundError(
            f"{entry.lemma} has no instance {missing[0]!r}; `wsigraph senses --all` shows the ids."
        )
    senses = list(old.senses)
    if new:
        [added] = new_senses(entry.lemma, old.last_number, 1)
        senses.append(changed(_named(added, str(sense), senses), shaped=True))
    weights = np.pad(old.memberships, [(0, 0), (0, int(new))])
    at = len(senses) - 1 if new else find_sense(senses, sense)
    weights[[row[each] for each in ids]] = np.eye(len(senses))[at]
    moved = Inventory(senses, weights, old.settings, old.pinned.union(ids), old.last_number + new)
    return settle(entry, moved)


def restore(entry: Entry, before: Labelling) -> Inventory:
    """Go back to an earlier labelling. Instances loaded since are tagged by the others."""
    rows = np.flatnonzero([use.id in before.weights for use in entry.instances])
    if not len(rows):
        raise NotFoundError("None of the instances of that edit is stored now, so it must stand.")
    instances = [use for use in entry.instances if use.id in before.weights]
    then = replace(entry, instances=instances, hypergraph=entry.hypergraph.take(rows))
    inventory = replace(before.on(instances), last_number=entry.inventory.last_number)
    return settle(entry, extend(then, inventory, entry))


def _named(sense: Sense, name: str, senses: Sequence[Sense]) -> Sense:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise UsageError(f"A name needs 1 to {MAX_NAME} characters.")
    for other in senses:
        if other.id != sense.id and name.casefold() in (other.id, other.name.casefold()):
            raise UsageError(f"{other.id} is already called {name!r}; choose another name.")
    return changed(sense, name=name, named=True)
