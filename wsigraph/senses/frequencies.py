"""Each sense's share and frequency per million words, in each part of a corpus."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wsigraph.core.census import Census
from wsigraph.core.counts import Tally
from wsigraph.core.entry import Entry
from wsigraph.core.instance import Value
from wsigraph.core.inventory import NONE, Inventory
from wsigraph.senses import intervals

MILLION = 1e6
RATES = ["per_million", "per_million_low", "per_million_high"]


class Grouping(NamedTuple):
    """`values` has each instance's value of the field `by`, and `group` the part of each value."""

    by: str
    values: Sequence[Value | None]
    group: Callable[[Value], Value | None] = lambda value: value


class _Uses(NamedTuple):
    """Groups by senses: what was counted, and the uses that this stands for.

    `every` has each group's uses, the excluded too. The squares are as in `effective_sizes`.
    """

    counts: np.ndarray
    uses: np.ndarray
    every: np.ndarray
    own_squares: np.ndarray
    document_squares: np.ndarray


def frequencies(
    entry: Entry, grouping: Grouping, census: Census | None = None, leaves: bool = False
) -> pd.DataFrame:
    """A row for each group that has uses and each sense, or with `leaves` each subsense."""
    inventory = entry.inventory.leaves() if leaves else entry.inventory
    tallies = _tallies(entry, grouping.by, census)
    groups, rows, tally_rows = _grouped(grouping, tallies)
    figures = np.array([tally[1:] for tally in tallies]).reshape(-1, len(Tally._fields) - 1)
    sums = _summed(tally_rows, figures, len(groups)).tolist()
    totals = [Tally(group, *own) for group, own in zip(groups, sums, strict=True)]

    found, rho = _sampled(entry, inventory, rows, len(groups))
    exact = census.uses.get(_field(grouping.by, census.uses)) if census and census.uses else None
    if exact:
        counts = _summed(tally_rows, _exact(inventory, exact, leaves), len(groups))
        every, squares = np.array([(each.uses, each.uses_squared) for each in totals]).T
        found = _Uses(counts.astype(int), counts, every, every, squares)
    kept = np.flatnonzero(found.counts.any(axis=1))
    found, totals = _Uses(*(each[kept] for each in found)), [totals[at] for at in kept]
    basis = "corpus" if exact or not is_sample(entry) else "sample"
    return _table(inventory, found, rho, totals).assign(basis=basis)


def is_sample(entry: Entry) -> bool:
    """Whether uses were left out for lack of room, and not only as repeats."""
    is_full = entry.frequency > len(entry.instances) >= entry.settings.sample
    return is_full or bool((entry.stands_for > 1).any())


def _table(
    inventory: Inventory, found: _Uses, rho: np.ndarray, totals: list[Tally]
) -> pd.DataFrame:
    size = intervals.effective_sizes(found.every, found.own_squares, found.document_squares, rho)
    share = found.uses / found.uses.sum(axis=1, keepdims=True)
    low, high = intervals.wilson(share, size)
    columns = {
        "period": np.array([each.value for each in totals], object)[:, None],
        "sense": [sense.id for sense in inventory.senses],
        "name": [sense.name for sense in inventory.senses],
        "count": found.counts,
        "total": found.counts.sum(axis=1, keepdims=True),
        "share": share,
        "low": low,
        "high": high,
        **_rates(found.uses / found.every[:, None], size, totals),
    }
    flat = {name: np.broadcast_to(cells, share.shape).ravel() for name, cells in columns.items()}
    return pd.DataFrame(flat).infer_objects().astype({"uses": "Int64", "words": "Int64"})


def _grouped(
    grouping: Grouping, tallies: list[Tally]
) -> tuple[list[Value], np.ndarray, np.ndarray]:
    """The groups in order, and the place among them of each instance and of each tally."""
    members = [None if value is None else grouping.group(value) for value in grouping.values]
    parts = [grouping.group(tally.value) for tally in tallies]
    found = {group for group in (*members, *parts) if group is not None}
    groups = sorted(found, key=lambda group: (isinstance(group, str), group))
    place = {group: at for at, group in enumerate(groups)} | {None: NONE}
    rows, tally_rows = (np.array([place[each] for each in own], int) for own in (members, parts))
    return groups, rows, tally_rows


def _field(by: str, counted: Container[str]) -> str:
    """The graph gives some fields a prefix, which the corpus does not."""
    return by if by in counted else by.removeprefix("meta_")


def _tallies(entry: Entry, by: str, census: Census | None) -> list[Tally]:
    counts = census.counts if census else entry.counts
    return counts.tallies.get(_field(by, counts.tallies), []) if counts else []


def _sampled(
    entry: Entry, inventory: Inventory, rows: np.ndarray, groups: int
) -> tuple[_Uses, np.ndarray]:
    """The sample's figures, and how strongly each sense keeps to documents."""
    hits = inventory.labels[:, None] == np.arange(len(inventory.senses))
    weights = entry.stands_for
    names = [(use.document.source, use.document.name) for use in entry.instances]
    documents = pd.factorize(pd.Series(names))[0]
    in_document = np.bincount(documents, weights)[documents]
    terms = hits, hits * weights[:, None], weights, weights**2, weights * in_document
    counts, *others = (_summed(rows, term, groups) for term in terms)
    inside = (rows != NONE) & hits.any(axis=1)
    rho = intervals.correlations(hits[inside], rows[inside], documents[inside])
    return _Uses(counts.astype(int), *others), rho


def _exact(inventory: Inventory, counted: dict[str, list[int]], leaves: bool) -> np.ndarray:
    """Tallies by senses. Among leaves, a sense has only the uses that lie in no subsense."""
    counts = np.array([counted[sense.id] for sense in inventory.senses])
    for own, sense in zip(counts, inventory.senses, strict=True):
        for subsense in sense.subsenses if leaves else ():
            own -= counted[subsense.id]
    return counts.T


def _rates(share: np.ndarray, size: np.ndarray, totals: list[Tally]) -> dict[str, np.ndarray]:
    """The lemma's exact counts, and each sense's part of them. NaN where there are no counts."""
    figures = [
        (each.uses, each.words, *intervals.count_factors(each))
        if each.uses and each.words
        else (np.nan,) * 4
        for each in totals
    ]
    uses, words, down, up = np.array(figures).reshape(-1, 4).T[:, :, None]
    ends = intervals.product(share, intervals.wilson(share, size), (down, up))
    rates = (MILLION * uses / words * each for each in (share, *ends))
    return {**dict(zip(RATES, rates, strict=True)), "uses": uses, "words": words}


def _summed(rows: np.ndarray, terms: np.ndarray, count: int) -> np.ndarray:
    """The sum of the terms of each row. Those whose row is NONE are left out."""
    sums = np.zeros((count + 1, *terms.shape[1:]))
    np.add.at(sums, rows, terms)
    return sums[:-1]
