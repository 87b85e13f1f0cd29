"""What the report shows of an entry, as plain data. Instances and senses go by their positions."""

from typing import Any

import numpy as np
from scipy import sparse

from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import Hyperedges
from wsigraph.core.instance import PARTS_OF_SPEECH, Value
from wsigraph.core.inventory import NONE, Inventory, Sense, flattened
from wsigraph.export.report.projection import project
from wsigraph.senses import timeline
from wsigraph.senses.frequencies import is_sample

MOST_VALUES = 30  # of a field that is worth a chart
HYPEREDGES = 6  # for each sense, shared among the kinds
LINKED_WORDS = 6


def content(whole: Entry, points: int) -> dict[str, Any]:
    entry = whole.attested()
    inventory = entry.inventory
    documents: dict[tuple[Any, ...], int] = {}
    instances = []
    subsenses, places = inventory.subsenses, (inventory.memberships, inventory.sublabels)
    for use, weights, sublabel in zip(entry.instances, *places, strict=True):
        document = use.document.name, use.document.year, tuple(use.document.metadata.items())
        instances.append(
            {
                "id": use.id,
                # Split here, because JavaScript counts characters in another way.
                "text": [use.text[: use.start], use.form, use.text[use.end :]],
                "sense": int(weights.argmax()),
                "weight": round(float(weights.max()), 2),
                "document": documents.setdefault(document, len(documents)),
            }
            | ({"pinned": True} if use.id in inventory.pinned else {})
            | ({} if sublabel == NONE else {"subsense": subsenses[sublabel].label})
        )
    rows, coordinates = project(entry, points)
    return {
        "lemma": entry.lemma.text,
        "pos": PARTS_OF_SPEECH.get(entry.lemma.pos, ""),
        "language": entry.settings.language,
        "corpus": entry.corpus,
        "frequency": entry.frequency,
        "sampled": is_sample(entry),
        "method": inventory.settings.method,
        "dictionary": inventory.dictionary,
        "senses": _senses(entry),
        "unattested": _unattested(whole.inventory),
        "instances": instances,
        "documents": [{"name": n, "year": year, "fields": fields} for n, year, fields in documents],
        "map": {"rows": rows.tolist(), "points": coordinates.astype(float).round(2).tolist()},
        "groupings": _groupings(entry),
        "hyperedges": _hyperedges(entry),
    }


def _senses(entry: Entry) -> list[dict[str, Any]]:
    inventory = entry.inventory
    row = {use.id: number for number, use in enumerate(entry.instances)}
    words = entry.hypergraph.words.tocsc()
    word_column = {word: number for number, word in enumerate(entry.hypergraph.vocabulary)}
    members = {sense.id: inventory.labels == at for at, sense in enumerate(inventory.senses)}
    members |= {sense.id: inventory.sublabels == at for at, sense in enumerate(inventory.subsenses)}

    def shown(sense: Sense) -> dict[str, Any]:
        inside = members[sense.id]
        collocates = [word for word in sense.collocates if word in word_column]
        return {
            "id": sense.id,
            "label": sense.label,
            "name": sense.name or sense.id,
            "definition": sense.definition,
            "kind": sense.kind,
            "entry": sense.entry,
            "size": int(inside.sum()),
            "share": entry.shares[sense.id],
            "stability": sense.stability,
            "substitutes": sense.substitutes,
            "collocates": [(word, _rows(words, word_column[word])) for word in collocates],
            "examples": [row[id] for id in sense.examples],
            "attested": [row[use.id] for use in timeline.attestations(entry, inside) or ()],
            "subsenses": [shown(subsense) for subsense in sense.subsenses],
        }

    return [shown(sense) for sense in inventory.senses]


def _unattested(inventory: Inventory) -> list[dict[str, Any]]:
    size = inventory.size_by_id
    return [
        {"label": each.label, "name": each.name, "definition": each.definition, "entry": each.entry}
        for each in flattened(inventory.senses)
        if not size[each.id]
    ]


def _groupings(entry: Entry) -> list[dict[str, Any]]:
    """Calendar periods, then each field with a few values. `width` is 0 for a field."""
    found: list[tuple[str, list[Value | None], int]] = []
    if any(use.document.year is not None for use in entry.instances):
        found.append(("period", *timeline.periods(entry)))
    for name in timeline.field_names(entry):
        values = timeline.field_values(entry, name)
        if 2 <= len(set(values) - {None}) <= min(MOST_VALUES, len(values) // 2):
            found.append((name, values, 0))
    return [_grouping(entry, *each) for each in found]


def _grouping(entry: Entry, name: str, values: list[Value | None], width: int) -> dict[str, Any]:
    table, senses = timeline.tabulate(entry, values), len(entry.inventory.senses)
    groups = table["period"].tolist()[::senses]
    number = {value: at for at, value in enumerate(groups)}
    figures = {
        column: table[column].to_numpy().reshape(-1, senses).T.round(4).tolist()
        for column in ("count", "total", "share", "low", "high")
    }
    members = [number.get(value) for value in values]
    return {"name": name, "width": width, "groups": groups, "members": members} | figures


def _hyperedges(entry: Entry) -> list[dict[str, Any]]:
    """For each sense, those of each kind that put the most weight in it and little elsewhere."""
    kinds, labels = entry.hypergraph.kinds, entry.inventory.labels
    senses = np.eye(len(entry.inventory.senses))[labels]
    found = []
    for kind, edges in sorted(kinds.items(), key=lambda item: item[0] != "substitute"):
        mass = edges.incidence.T @ senses
        purity = mass.max(axis=1) / np.maximum(mass.sum(axis=1), 1e-12)
        ranked = np.argsort(-edges.weights * mass.max(axis=1) * purity**2, kind="stable")
        incidence, best = edges.incidence.tocsc(), mass.argmax(axis=1)
        for sense in range(senses.shape[1]):
            for column in ranked[best[ranked] == sense][: max(HYPEREDGES // len(kinds), 1)]:
                found.append(
                    {"kind": kind, "label": _caption(edges, column), "sense": sense}
                    | {"members": _rows(incidence, column)}
                )
    return sorted(found, key=lambda edge: edge["sense"])


def _caption(edges: Hyperedges, column: int) -> str:
    words = edges.links[column] if edges.links else {}
    heaviest = sorted(words, key=lambda word: -words[word])[:LINKED_WORDS]
    return ", ".join(heaviest) or edges.labels[column]


def _rows(matrix: sparse.csc_array, column: int) -> list[int]:
    return matrix.indices[slice(*matrix.indptr[column : column + 2])].tolist()
