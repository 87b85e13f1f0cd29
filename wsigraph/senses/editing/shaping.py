"""Edits that unite, divide or nest senses."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from wsigraph.core.decisions import NO_KEY, Claim
from wsigraph.core.errors import UsageError
from wsigraph.core.inventory import Sense, SenseName
from wsigraph.senses.cluster import cluster
from wsigraph.senses.editing.draft import Draft


class Merge(Struct, frozen=True, tag="merge"):
    """Unite senses under the id of the first, and the first name and definition that were given."""

    senses: tuple[SenseName, ...]

    def apply(self, draft: Draft) -> str:
        senses = list(dict.fromkeys(map(draft.find, self.senses)))
        if len(senses) < 2:
            raise UsageError("A merge needs at least two different senses.")
        first, *others = senses
        if draft.parent(first.key) in [other.key for other in others]:
            raise UsageError(f"{first.id} is part of a sense that you named; give that one first.")
        for sense in senses:
            draft.shape(sense.key)
        _inherit_wording(draft, first, others)
        for other in others:
            if draft.parent(other.key) and not draft.parent(first.key):
                draft.decisions.claims[other.key] = Claim(parent=first.key, dissolved=True)
            else:
                _absorb(draft, other.key, first.key)
        return f"merge {' + '.join(sense.label for sense in senses)}"


class Split(Struct, frozen=True, tag="split"):
    """Cluster one sense's instances. The largest part keeps its id, its name and its pins."""

    sense: SenseName
    parts: int = 2

    def apply(self, draft: Draft) -> str:
        sense, sorting = draft.find(self.sense), draft.sorting
        if self.parts < 2:
            raise UsageError("A split needs at least two parts.")
        claimed_below = [each.key for each in sense.subsenses if each.key in draft.decisions.claims]
        staying = sorting.pinned | sorting.excluded | np.isin(sorting.subsenses, claimed_below)
        rows = np.flatnonzero(sorting.rows(sense.key) & ~staying)
        settings = draft.entry.current_cut.settings.choose(method="consensus", senses=self.parts)
        parts = cluster(draft.entry.hypergraph.take(rows), settings) if len(rows) else None
        if parts is None or parts.memberships.shape[1] < 2:
            raise UsageError(
                f"{sense.id} has too few different instances to split, "
                "apart from those that are pinned or in an edited subsense."
            )

        figures = [None] * parts.memberships.shape[1]
        if parts.stability is not None:
            figures = parts.stability.astype(float).round(3).tolist()
        draft.shape(sense.key, figures[0])
        parent = draft.claim(sense.key).parent
        for part, figure in enumerate(figures[1:], 1):
            key = draft.add(Claim(parent=parent, shaped=True, stability=figure))
            draft.enrol((draft.entry.ids[row] for row in rows[parts.labels == part]), key)
        return f"split {sense.label} in {self.parts}"


class Promote(Struct, frozen=True, tag="promote"):
    """Make a subsense a sense."""

    subsense: SenseName

    def apply(self, draft: Draft) -> str:
        subsense = draft.find(self.subsense)
        if not draft.parent(subsense.key):
            raise UsageError(f"{subsense.id} is a sense already; name a subsense, such as 1a.")
        draft.shape(subsense.key, subsense.stability)
        draft.revise(subsense.key, parent=NO_KEY, rank=None)
        return f"promote {subsense.label}"


class Demote(Struct, frozen=True, tag="demote"):
    """Make a sense, or another sense's subsense, a subsense of the sense `under`."""

    sense: SenseName
    under: SenseName

    def apply(self, draft: Draft) -> str:
        sense, under = draft.find(self.sense), draft.find(self.under)
        if draft.parent(under.key):
            raise UsageError(f"{under.id} is a subsense, and has none of its own; name a sense.")
        if under.key in (sense.key, draft.parent(sense.key)):
            raise UsageError(f"{sense.id} lies in {under.id} already; name another sense.")
        draft.claim(under.key)
        draft.shape(sense.key, sense.stability)
        _hand_over_subsenses(draft, sense.key, sense.key, under.key)
        draft.revise(sense.key, parent=under.key, rank=None)
        return f"demote {sense.label} under {under.label}"


def _inherit_wording(draft: Draft, first: Sense, others: Sequence[Sense]) -> None:
    """A subsense's name and definition are too narrow for a whole sense."""
    is_nested = bool(draft.parent(first.key))
    peers = [other for other in others if is_nested or not draft.parent(other.key)]
    claims = [draft.claim(sense.key) for sense in (first, *peers)]
    name = next((claim.name for claim in claims if claim.name), "")
    definition = next((claim.definition for claim in claims if claim.definition), "")
    draft.revise(first.key, name=name, definition=definition)


def _absorb(draft: Draft, key: int, into: int) -> None:
    _hand_over_subsenses(draft, key, into, draft.decisions.top(into))
    _transfer_members(draft, key, into)
    draft.decisions.claims[key] = Claim(shaped=True, heir=into)  # so no later cluster has its id
    draft.redirect(key, into)


def _hand_over_subsenses(draft: Draft, key: int, heir: int, parent: int) -> None:
    """Put a sense's claimed subsenses under `parent`. Dissolved ones go where the sense goes."""
    for below in [each for each in draft.decisions.claims if draft.claim(each).parent == key]:
        if draft.claim(below).dissolved and heir != parent:
            _transfer_members(draft, below, heir)
        draft.revise(below, parent=parent, rank=None)


def _transfer_members(draft: Draft, key: int, to: int) -> None:
    members = draft.decisions.members
    members.update({each: to for each, own in members.items() if own == key})
