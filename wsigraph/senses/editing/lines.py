"""Edits of single instances: moving them, excluding them and choosing them as examples."""

from dataclasses import replace

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.core.decisions import NO_KEY, Claim, Decisions, Edit, History
from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.inventory import SenseName
from wsigraph.senses.editing.draft import Draft
from wsigraph.senses.filters import Filters, concordance
from wsigraph.senses.neighbours import Exemplars
from wsigraph.senses.placing import with_placement
from wsigraph.senses.resolving import resolved
from wsigraph.senses.sorting import sort_instances
from wsigraph.senses.teaching.following import followers, nearer_to
from wsigraph.senses.teaching.neighbourhood import Neighbourhood


class Lines(Struct, frozen=True, forbid_unknown_fields=True):
    """Instances by their ids, or all that pass the filters, or those of the ids that do."""

    ids: tuple[str, ...] = ()
    filters: Filters = Filters()

    def among(self, entry: Entry) -> list[str]:
        """The ids of those that are meant, of the entry's instances."""
        if not self.ids and not self.filters:
            raise UsageError("Say which instances: give their ids, or filters such as `sense=`.")
        stored = set(entry.ids)
        if missing := [each for each in self.ids if each not in stored]:
            raise NotFoundError(
                f"{entry.lemma} has no instance {missing[0]!r} to change in this way; "
                "its concordance shows the ids."
            )
        ids = list(dict.fromkeys(self.ids)) or entry.ids
        if self.filters:
            passed = {row["id"] for row in concordance(entry, self.filters)}
            ids = [each for each in ids if each in passed]
        if not ids:
            raise NotFoundError(f"No instance of {entry.lemma} passes the filters; widen them.")
        return ids


class Move(Struct, frozen=True, tag="move"):
    """Pin instances to a sense, or with `new` to a new sense of that name.

    The uses that are like them follow, unless `only` these are to move.
    """

    lines: Lines
    sense: SenseName
    new: bool = False
    only: bool = False

    def apply(self, draft: Draft) -> str:
        ids = self.lines.among(draft.entry.included())
        if self.new:
            called = draft.free_name(str(self.sense))
            key = draft.add(Claim(name=called, shaped=True))
        else:
            sense = draft.find(self.sense)
            called, key = sense.label, sense.key
            draft.claim(key)
        draft.decisions.members.update(dict.fromkeys(ids, key))
        draft.decisions.pinned.update(dict.fromkeys(ids, True))
        if self.only:
            return f"move {_counted(ids)} to {called}"
        draft.followers = _followers(draft, ids, key)
        draft.decisions.members.update(dict.fromkeys(draft.followers, key))
        draft.decisions.taught.update(dict.fromkeys([*ids, *draft.followers], True))
        return f"move {_counted(ids)} to {called}, and {len(draft.followers):,} followed"


class Exclude(Struct, frozen=True, tag="exclude"):
    """Leave instances out. A whole sense, chosen by that filter alone, takes later ones with it."""

    lines: Lines

    def apply(self, draft: Draft) -> str:
        included = draft.entry.included()
        ids = self.lines.among(included)
        if len(ids) == len(included.instances):
            raise UsageError(f"That is every instance of {included.lemma}; drop the lemma instead.")
        wanted = self.lines.filters.sense
        if wanted is not None and self.lines == Lines(filters=Filters(sense=wanted)):
            sense = draft.find(wanted)
            draft.shape(sense.key, sense.stability)
            draft.revise(sense.key, excluded=True)
            return f"exclude {sense.label}"
        draft.decisions.excluded.update(dict.fromkeys(ids, True))
        return f"exclude {_counted(ids)}"


class Restore(Struct, frozen=True, tag="restore"):
    """Bring excluded instances back: those chosen, or all."""

    lines: Lines = Lines()

    def apply(self, draft: Draft) -> str:
        excluded, decisions = only_excluded(draft.entry), draft.decisions
        if not excluded.instances:
            raise NotFoundError(f"{excluded.lemma} has no excluded instance.")
        ids = excluded.ids if self.lines == Lines() else self.lines.among(excluded)
        returning = np.isin(draft.entry.ids, ids)
        for key in [key for key in decisions.claims if decisions.claim(key).excluded]:
            rows = draft.sorting.rows(key)
            if (rows & returning).any():
                draft.revise(key, excluded=False)
                decisions.excluded.update(dict.fromkeys(draft.ids(rows), True))
        for each in ids:
            del decisions.excluded[each]
        return f"restore {_counted(ids)}"


class Example(Struct, frozen=True, tag="example"):
    """Choose instances as examples of their senses, or with `reject` never show them as such."""

    ids: tuple[str, ...]
    reject: bool = False

    def apply(self, draft: Draft) -> str:
        ids = Lines(self.ids).among(draft.entry.included())
        draft.decisions.examples.update(dict.fromkeys(ids, not self.reject))
        if self.reject:
            return f"reject {_counted(ids)} as examples"
        senses = dict(zip(draft.entry.ids, draft.sorting.senses.tolist(), strict=True))
        for each in ids:
            draft.claim(senses[each])
            draft.enrol([each], senses[each])
        return f"choose {_counted(ids)} as examples"


def only_excluded(entry: Entry) -> Entry:
    """The excluded instances, each in the sense that it would come back to."""
    decisions = entry.history.decisions
    claims: dict[int, Claim | None] = {
        key: msgspec.structs.replace(decisions.claim(key), excluded=False)
        for key in decisions.claims
    }
    change = Decisions(claims, decisions.members, decisions.pinned, taught=decisions.taught)
    with_all = replace(entry, history=History((Edit("", change),), applied=1))
    with_all = resolved(with_placement(with_all, entry.placement, entry.ledger.last_key))
    return with_all.take(np.flatnonzero(sort_instances(entry).excluded))


def _followers(draft: Draft, ids: list[str], key: int) -> list[str]:
    """The instances that follow these. None does that a person placed, or that lies nearer to one
    that a person placed elsewhere.
    """
    entry, sorting = draft.entry, draft.sorting
    around = Neighbourhood(Exemplars.of(entry).points)
    pins = np.isin(entry.ids, ids)
    members = sorting.rows(key) & ~pins & ~sorting.excluded
    chosen = [each for each, is_chosen in draft.decisions.examples.items() if is_chosen]
    placed = (sorting.pinned | np.isin(entry.ids, chosen)) & ~pins & ~members
    movable = ~(pins | members | placed | sorting.excluded)
    following = followers(around, pins, members, np.where(movable, sorting.senses, NO_KEY))
    return draft.ids(following & nearer_to(around, pins, placed & ~sorting.excluded))


def _counted(ids: list[str]) -> str:
    return f"{len(ids):,} instance{'s' * (len(ids) != 1)}"
