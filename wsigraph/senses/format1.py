"""The migration from format 1, which kept edits inside the senses and a snapshot for each undo."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.core.cut import Assignment, Clusters, Ledger, Placement
from wsigraph.core.decisions import NO_KEY, Claim, Decisions, Edit, History
from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import ENCODER
from wsigraph.core.inventory import NONE, Inventory, Sense
from wsigraph.core.settings import Settings
from wsigraph.senses.decided import commonest
from wsigraph.senses.resolving import new_cut


class OldSense(Struct, frozen=True):
    """`shaped` means that a person merged, split or made the sense."""

    id: str
    name: str = ""
    stability: float | None = None
    named: bool = False
    shaped: bool = False
    keywords: tuple[str, ...] = ()
    substitutes: tuple[str, ...] = ()
    collocates: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()

    def upgraded(self) -> Sense:
        """The same sense, whose number is its key."""
        return msgspec.convert(msgspec.structs.asdict(self) | {"key": number(self.id)}, Sense)


class Snapshot(Struct, frozen=True):
    """An inventory, with each instance's weights by its id and the sense's, the best first."""

    senses: tuple[OldSense, ...]
    weights: dict[str, dict[str, float]]
    settings: Settings
    pinned: tuple[str, ...]
    last_number: int

    def upgraded(self, ids: Sequence[str]) -> Inventory:
        """The same inventory, on the instances with these ids."""
        weights = [[self.weights[each].get(sense.id, 0.0) for sense in self.senses] for each in ids]
        senses = [sense.upgraded() for sense in self.senses]
        sublabels = np.full(len(ids), NONE)
        return Inventory(
            senses, np.array(weights), sublabels, self.settings, frozenset(self.pinned)
        )


def number(sense_id: str) -> int:
    """The number in the id of a sense."""
    return int(sense_id.rpartition(".")[2])


def space_of(kind: str) -> str:
    """The space of the vectors that a kind of hyperedge used to hold."""
    return ENCODER if kind == "substitute" else kind


def upgraded(entry: Entry, current: Snapshot, edits: Sequence[tuple[str, bytes]]) -> Entry:
    """The entry with a cut and a history that give its current senses, and undo its old edits.

    `edits` has what each did and the compressed snapshot before it, the oldest first. The cut's
    clusters are the sets of instances that stayed together through all of them.
    """
    snapshots = [msgspec.json.decode(zlib.decompress(each), type=Snapshot) for _, each in edits]
    snapshots.append(current)
    ledger = _ledger(snapshots)
    if not entry.inventories:  # its instances were deleted, and may come back at the next load
        return replace(entry, ledger=ledger)

    keys = np.array([sense.key for sense in entry.inventory.senses])
    sortings = [keys[entry.inventory.labels]]
    for after, before in pairwise(reversed(snapshots)):
        sortings.insert(0, _undone(entry.ids, sortings[0], before, after))
    states = [_decisions(entry.ids, *pair) for pair in zip(snapshots, sortings, strict=True)]
    descriptions = [_without_ids(description) for description, _ in edits]
    if states[0] != Decisions():  # the record of these edits was deleted
        states.insert(0, Decisions())
        sortings.insert(0, sortings[0])
        descriptions.insert(0, "earlier edits")
    changes = [after.since(before) for before, after in pairwise(states)]
    history = History(tuple(map(Edit, descriptions, changes)), len(changes))

    paths, labels = np.unique(np.transpose(sortings), axis=0, return_inverse=True)
    cut = new_cut(entry, _clusters(entry.inventory, labels, paths[:, -1]), current.settings)
    placements = {
        applied: _placement(paths[:, 0], paths[:, applied], state)
        for applied, state in enumerate(states)
    }
    ledger = msgspec.structs.replace(ledger, placements={cut.digest: placements})
    return replace(entry, cut=cut, history=history, ledger=ledger)


def _ledger(snapshots: Sequence[Snapshot]) -> Ledger:
    last = max(snapshot.last_number for snapshot in snapshots)
    return Ledger(last, last, {NO_KEY: {key: str(key) for key in range(1, last + 1)}})


def _undone(ids: Sequence[str], keys: np.ndarray, before: Snapshot, after: Snapshot) -> np.ndarray:
    """Each instance's sense before an edit. What a later cut found, and no edit touched, stays."""
    old_keys = np.array([_best(before, each) for each in ids])
    shaped = [number(sense.id) for sense in after.senses if sense.shaped]
    touched = np.isin(keys, shaped) | np.isin(ids, after.pinned)
    undone = np.where(touched & (old_keys != NO_KEY), old_keys, keys)
    for key in set(shaped) - {number(sense.id) for sense in before.senses}:
        came_from = old_keys[(keys == key) & (old_keys != NO_KEY)]
        if len(came_from):  # instances loaded since go where the others came from
            undone[undone == key] = commonest(came_from)
    return undone


def _best(snapshot: Snapshot, instance: str) -> int:
    weights = snapshot.weights.get(instance)
    return number(max(weights, key=weights.__getitem__)) if weights else NO_KEY


def _decisions(ids: Sequence[str], snapshot: Snapshot, keys: np.ndarray) -> Decisions:
    key_of = dict(zip(ids, keys.tolist(), strict=True))
    pinned = [each for each in snapshot.pinned if each in key_of]
    claims: dict[int, Claim | None] = {key_of[each]: Claim() for each in pinned}
    for sense in snapshot.senses:
        if sense.named or sense.shaped:
            name = sense.name if sense.named else ""
            stability = sense.stability if sense.shaped else None
            claims[number(sense.id)] = Claim(name, shaped=sense.shaped, stability=stability)
    members: dict[str, int | None] = {each: key for each, key in key_of.items() if key in claims}
    return Decisions(claims, members, dict.fromkeys(pinned, True))


def _clusters(inventory: Inventory, labels: np.ndarray, owners: np.ndarray) -> Clusters:
    """An instance's best weight goes to its own cluster, and any other to that sense's first."""
    memberships = np.zeros((len(labels), len(owners)))
    stability = np.full(len(owners), np.nan)
    for column, sense in enumerate(inventory.senses):
        weights = inventory.memberships[:, column]
        clusters = np.where(inventory.labels == column, labels, (owners == sense.key).argmax())
        memberships[np.arange(len(labels)), clusters] = weights
        stability[owners == sense.key] = np.nan if sense.stability is None else sense.stability
    return Clusters(memberships, stability, np.full(len(labels), NONE))


def _placement(first_keys: np.ndarray, owners: np.ndarray, decisions: Decisions) -> Placement:
    """A cluster of a shaped sense keeps the key that it began with, for when that is undone."""
    shaped = [key for key in decisions.claims if decisions.claim(key).shaped]
    keys = np.where(np.isin(owners, shaped), first_keys, owners)
    return Placement(Assignment(tuple(keys.tolist()), tuple(owners.tolist())), Assignment())


def _without_ids(description: str) -> str:
    """A move listed its instances, which may be forgotten one day."""
    if not description.startswith("move "):
        return description
    ids, _, sense = description.partition(" to ")
    count = ids.count(",") + 1
    return f"move {count:,} instance{'s' * (count != 1)} to {sense}"
