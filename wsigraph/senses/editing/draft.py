"""The decisions of one edit, while it is being worked out."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

import msgspec
import numpy as np

from wsigraph.core.cut import Assignment, Placement
from wsigraph.core.decisions import NO_KEY, Claim, Decisions, Edit
from wsigraph.core.entry import Entry
from wsigraph.core.errors import UsageError
from wsigraph.core.inventory import Sense, SenseName, find_sense, flattened
from wsigraph.senses.placing import with_placement
from wsigraph.senses.sorting import sort_instances

MAX_NAME = 200


class Draft:
    """A copy of the entry's decisions to change. `sorting` stays as it was before the edit.

    `followers` are the instances that move though the edit does not name them.
    """

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.sorting = sort_instances(entry)
        self.decisions = Decisions.joined([entry.history.decisions])
        self.followers: list[str] = []
        self._placement = entry.placement
        self._last_key = entry.ledger.last_key

    def find(self, wanted: SenseName) -> Sense:
        """The sense or subsense that a person means."""
        return find_sense(self.entry.inventory.senses, wanted)

    def parent(self, key: int) -> int:
        """The key of the sense that a subsense is part of, and NO_KEY for a sense."""
        for sense in self.entry.inventory.senses:
            if key in (subsense.key for subsense in sense.subsenses):
                return sense.key
        senses = self.sorting.senses[self.sorting.subsenses == key]  # of an excluded subsense
        return int(senses[0]) if len(senses) else NO_KEY

    def ids(self, rows: np.ndarray) -> list[str]:
        """The ids of the instances in a mask."""
        return list(compress(self.entry.ids, rows))

    def claim(self, key: int) -> Claim:
        """The claim on a sense. The first takes the sense's present instances as its members."""
        if key not in self.decisions.claims:
            if parent := self.parent(key):
                self.claim(parent)
            self.decisions.claims[key] = Claim(parent=parent)
            self.enrol(self.ids(self.sorting.rows(key)), key)
        return self.decisions.claim(key)

    def revise(self, key: int, **fields: object) -> None:
        """Change some fields of the claim on a sense."""
        self.decisions.claims[key] = msgspec.structs.replace(self.claim(key), **fields)

    def shape(self, key: int, stability: float | None = None) -> None:
        """Make a sense keep exactly the instances that it has now, in any cut."""
        self.revise(key, shaped=True, stability=stability)
        members = self.decisions.members
        for each in self.ids(~self.sorting.rows(key)):
            if members.get(each) == key:
                del members[each]
                self.decisions.taught.pop(each, None)
        self.enrol(self.ids(self.sorting.rows(key)), key)

    def enrol(self, ids: Iterable[str], key: int) -> None:
        """Make instances members of a sense, unless they are members of one of its subsenses."""
        members = self.decisions.members
        for each in ids:
            if self.decisions.top(members.get(each) or NO_KEY) != key:
                members[each] = key

    def add(self, claim: Claim) -> int:
        """Claim a sense that no cut has, and return its key."""
        self._last_key += 1
        self.decisions.claims[self._last_key] = claim
        return self._last_key

    def redirect(self, key: int, to: int) -> None:
        """Send the clusters and groups of one sense to another."""

        def redirected(assignment: Assignment) -> Assignment:
            owners = (to if owner == key else owner for owner in assignment.owners)
            return Assignment(assignment.keys, tuple(owners))

        clusters, groups = self._placement.clusters, self._placement.groups
        self._placement = Placement(redirected(clusters), redirected(groups))

    def free_name(self, name: str, key: int = NO_KEY) -> str:
        """The name, tidied, if no other sense answers to it."""
        name = " ".join(name.split())
        if not 0 < len(name) <= MAX_NAME:
            raise UsageError(f"A name needs 1 to {MAX_NAME} characters.")
        for other in flattened(self.entry.inventory.senses):
            calls = {other.id.casefold(), other.label, other.name.casefold()}
            if other.key != key and name.casefold() in calls:
                raise UsageError(f"{other.id} is already called {name!r}; choose another name.")
        for other_key in self.decisions.claims.keys() - {key}:
            claim = self.decisions.claim(other_key)
            if claim.excluded and claim.name.casefold() == name.casefold():
                raise UsageError(f"An excluded sense is called {name!r}; choose another name.")
        return name

    def finished(self, description: str) -> Entry:
        """The entry with this edit in its history. Its inventory is still the old one."""
        history, ledger = self.entry.history, self.entry.ledger
        edit = Edit(description, self.decisions.since(history.decisions))
        # Placements under edits that were undone go with those edits.
        placements = {
            cut: {applied: each for applied, each in of_cut.items() if applied <= history.applied}
            for cut, of_cut in ledger.placements.items()
        }
        ledger = msgspec.structs.replace(ledger, placements=placements)
        entry = replace(self.entry, history=history.then(edit), ledger=ledger)
        return with_placement(entry, self._placement, self._last_key)
