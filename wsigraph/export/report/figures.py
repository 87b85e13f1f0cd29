"""The page's figures: the map, the senses' shares by period or field, and their hyperedges."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import Hyperedges
from wsigraph.core.instance import Value
from wsigraph.core.inventory import NONE
from wsigraph.export.report.projection import project
from wsigraph.senses import timeline

MOST_POINTS = 1500
MOST_VALUES = 30  # of a field that is worth a chart
HYPEREDGES = 6  # for each sense, shared among the kinds
LINKED_WORDS = 6


class Map(Struct, frozen=True):
    """Some rows of the text with the digest `text`, and the place of each."""

    text: str
    rows: list[int]
    points: list[tuple[float, float]]


class Series(Struct, frozen=True):
    """One sense in each group, with the 95% interval of its share."""

    label: str
    count: list[int]
    share: list[float]
    low: list[float]
    high: list[float]


class Shares(Struct, frozen=True):
    """The groups are values of the field `by`, or first years of periods that are `width` long."""

    by: str
    width: int | None
    groups: list[Value]
    totals: list[int]
    series: list[Series]


class Tie(Struct, frozen=True):
    """A hyperedge that holds the sense `label` together, with its members as rows."""

    id: str
    kind: str
    caption: str
    label: str
    members: list[int]


class Figures(Struct, frozen=True):
    """What follows from the senses, for the text with the digest `text`."""

    text: str
    shares: list[Shares]
    hyperedges: list[Tie]


def map_of(entry: Entry, text: str, most: int = MOST_POINTS) -> Map:
    """The instances in two dimensions."""
    rows, points = project(entry, most)
    return Map(text, rows.tolist(), points.astype(float).round(2).tolist())


def figures_of(entry: Entry, text: str) -> Figures:
    """The shares over time and by each field with a few values, and the strongest hyperedges."""
    return Figures(text, list(_all_shares(entry.attested())), list(_ties(entry)))


def kinds_in_order(entry: Entry) -> list[str]:
    """The kinds of hyperedge. Substitutes come first, as they say most to a reader."""
    return sorted(entry.hypergraph.kinds, key=lambda kind: (kind != "substitute", kind))


def caption(edges: Hyperedges, column: int) -> str:
    """The words that a hyperedge rests on, or else its label."""
    words = edges.links[column] if edges.links else {}
    heaviest = sorted(words, key=lambda word: -words[word])[:LINKED_WORDS]
    return ", ".join(heaviest) or edges.labels[column]


def _all_shares(entry: Entry) -> Iterator[Shares]:
    if any(use.document.year is not None for use in entry.instances):
        yield _shares(entry, "period", *timeline.periods(entry))
    for name in timeline.field_names(entry):
        values = timeline.field_values(entry, name)
        if 2 <= len(set(values) - {None}) <= min(MOST_VALUES, len(values) // 2):
            yield _shares(entry, name, values, None)


def _shares(entry: Entry, by: str, values: list[Value | None], width: int | None) -> Shares:
    table, senses = timeline.tabulate(entry, values), entry.inventory.senses
    columns = [
        table[name].to_numpy().reshape(-1, len(senses)).T.round(4).tolist()
        for name in ("count", "share", "low", "high")
    ]
    series = [Series(sense.label, *own) for sense, *own in zip(senses, *columns, strict=True)]
    groups, totals = (table[name].tolist()[:: len(senses)] for name in ("period", "total"))
    return Shares(by, width, groups, totals, series)


def _ties(entry: Entry) -> Iterator[Tie]:
    """For each sense, those of each kind that put the most weight in it and little elsewhere."""
    kinds, labels, senses = entry.hypergraph.kinds, entry.inventory.labels, entry.inventory.senses
    inside = (labels[:, None] == np.arange(len(senses))).astype(float)
    for kind in kinds_in_order(entry):
        edges = kinds[kind]
        mass = edges.incidence.T @ inside
        purity = mass.max(axis=1) / np.maximum(mass.sum(axis=1), 1e-12)
        ranked = np.argsort(-edges.weights * mass.max(axis=1) * purity**2, kind="stable")
        incidence = edges.incidence.tocsc()
        best = np.where(mass.any(axis=1), mass.argmax(axis=1), NONE)
        for place, sense in enumerate(senses):
            for column in ranked[best[ranked] == place][: max(HYPEREDGES // len(kinds), 1)]:
                members = incidence.indices[slice(*incidence.indptr[column : column + 2])]
                id = f"{kind}:{edges.labels[column]}"
                yield Tie(id, kind, caption(edges, column), sense.label, members.tolist())
