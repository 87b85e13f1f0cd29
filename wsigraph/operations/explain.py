"""Single instances: why one has its sense, the text around it, and which to look at next."""

from typing import Literal

import numpy as np
from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError
from wsigraph.core.inventory import NONE, graded
from wsigraph.export.report.figures import caption, kinds_in_order
from wsigraph.graph import catalog
from wsigraph.loaders.opened import reopen
from wsigraph.operations.desk import Desk, Opened
from wsigraph.operations.selection import Selection
from wsigraph.senses.decided import Decided
from wsigraph.senses.teaching.asking import MOST_VARIED, most_telling

HYPEREDGES = 2  # of each kind
NEIGHBOURS = 4
SENTENCES = 3  # on each side

Reason = Literal["excluded", "pinned", "followed", "member", "cut"]


class Support(Struct, frozen=True):
    """One of an instance's hyperedges. Of its `others`, so many are `agreeing` on the sense."""

    kind: str
    caption: str
    others: int
    agreeing: int


class Explanation(Struct, frozen=True):
    """The `reason` is the cut, or the kind of decision that holds the instance where it is.

    `senses` has its weights by sense id, and `nearest` the ids of the instances most like it.
    """

    reason: Reason
    senses: dict[str, float]
    hyperedges: list[Support]
    nearest: list[str]


class Surroundings(Struct, frozen=True):
    """The sentences of the document before an instance's text, and those after it."""

    before: str
    after: str


def explain(desk: Desk, selection: Selection, instance: str) -> Explanation:
    """The decisions and the evidence that bear on one instance."""
    opened = desk.open(selection)
    entry, row = opened.entry, _row(opened, instance)
    [near] = opened.exemplars.nearest(opened.exemplars.points[[row]]).rows.tolist()
    return Explanation(
        _reason(entry, row),
        graded(entry.inventory.senses, entry.inventory.memberships[row]),
        [each for kind in kinds_in_order(entry) for each in _supports(entry, row, kind)],
        [entry.ids[each] for each in near if each != row][:NEIGHBOURS],
    )


def surroundings(desk: Desk, selection: Selection, instance: str) -> Surroundings:
    """An instance's wider context, from the corpus as it is now."""
    opened = desk.open(selection)
    use = opened.entry.instances[_row(opened, instance)]
    corpora = {corpus.key: corpus for corpus in catalog.corpora(desk.connection)}
    if not (found := reopen(corpora[opened.listed.corpus_key]).around(use, SENTENCES)):
        raise NotFoundError(f"{use.document.name} no longer has this sentence; induce again.")
    return Surroundings(*found)


def telling(desk: Desk, selection: Selection) -> list[str]:
    """The ids of the instances whose label would teach most, in that order."""
    entry = desk.open(selection).entry.attested()
    return [entry.ids[row] for row in most_telling(entry, [*range(len(entry.ids))], MOST_VARIED)]


def _row(opened: Opened, instance: str) -> int:
    if instance not in opened.entry.ids:
        raise NotFoundError(f"{opened.entry.lemma} has no instance {instance!r}; check the id.")
    return opened.entry.ids.index(instance)


def _reason(entry: Entry, row: int) -> Reason:
    id, decisions = entry.ids[row], entry.history.decisions
    if entry.inventory.labels[row] == NONE:
        return "excluded"
    if id in entry.inventory.pinned:
        return "pinned"
    if decisions.taught.get(id):
        return "followed"
    return "member" if Decided.of(decisions, [id]).held[0] else "cut"


def _supports(entry: Entry, row: int, kind: str) -> list[Support]:
    """The instance's best hyperedges of one kind, ranked as in the query `why`."""
    labels, edges = entry.inventory.labels, entry.hypergraph.kinds[kind]
    own = edges.incidence[[row]]
    members = (edges.incidence[:, own.indices] > 0).astype(int)
    is_other = (labels != NONE) & (np.arange(len(labels)) != row)
    others, agreeing = is_other @ members, (is_other & (labels == labels[row])) @ members
    ranked = np.argsort(-own.data * agreeing / (others + 2), kind="stable")
    return [
        Support(kind, caption(edges, own.indices[at]), int(others[at]), int(agreeing[at]))
        for at in ranked[others[ranked] > 0][:HYPEREDGES]
    ]
