"""The hypergraph for network tools: GraphML, and the Hypergraph Interchange Format (HIF)."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from wsigraph.core.entry import Entry
from wsigraph.export import graphml
from wsigraph.export.cells import Row
from wsigraph.export.rows import instance_rows, sense_rows, subsense_rows, xml_safe

MOST_INSTANCES = 100_000  # a network is built in memory, where these take 3 GB


def write_hif(entries: Iterable[Entry], path: Path) -> None:
    """Instances are the nodes, with their senses as attributes."""
    nodes, edges, incidences, senses, subsenses = [], [], [], [], []
    for entry in entries:
        senses += sense_rows([entry])
        subsenses += subsense_rows([entry])
        nodes += [{"node": node, "attrs": row} for node, row in _instances(entry)]
        for edge, row, members in _hyperedges(entry):
            edges.append({"edge": edge, "weight": row["weight"], "attrs": row})
            incidences += [{"edge": edge, "node": node, "weight": w} for node, w in members]
    network = {"network-type": "undirected", "metadata": {"senses": senses, "subsenses": subsenses}}
    parts = {"nodes": nodes, "edges": edges, "incidences": incidences}
    path.write_bytes(msgspec.json.encode({**network, **parts}))


def write_graphml(entries: Iterable[Entry], path: Path) -> None:
    """GraphML's readers know no hyperedges, so each is a node, as in Neo4j."""
    graphml.write([item for entry in entries for item in _items(entry)], path)


def _items(entry: Entry) -> Iterator[graphml.Item]:
    def node(id: str, node_type: str, row: Row) -> graphml.Item:
        return graphml.Item("node", {"id": id}, {**row, "node_type": node_type})

    def edge(source: str, target: str, type: str, weight: float | None = None) -> graphml.Item:
        ids = {"source": source, "target": target}
        return graphml.Item("edge", ids, {"type": type, "weight": weight})

    sense_id = partial(_id, entry, "sense")
    for row in sense_rows([entry]):
        yield node(sense_id(row["id"]), "Sense", row | {"label": row["name"]})
    for row in subsense_rows([entry]):
        yield node(sense_id(row["id"]), "Subsense", row | {"label": row["name"]})
        yield edge(sense_id(row["id"]), sense_id(row["sense"]), "PART_OF")
    for id, row in _instances(entry):
        yield node(id, "Instance", row)
        if row["subsense"]:
            yield edge(id, sense_id(row["subsense"]), "HAS_SUBSENSE")
        for sense, weight in row["senses"].items():
            yield edge(id, sense_id(sense), "HAS_SENSE", weight)
    for id, row, members in _hyperedges(entry):
        yield node(id, "Hyperedge", row)
        yield from (edge(id, member, "CONTAINS", weight) for member, weight in members)


def _id(entry: Entry, kind: str, name: object) -> str:
    return xml_safe(f"{entry.corpus}/{entry.lemma}/{kind}/{name}")


def _instances(entry: Entry) -> Iterator[tuple[str, dict[str, Any]]]:
    return ((_id(entry, "instance", row["id"]), row) for row in instance_rows([entry]))


def _hyperedges(entry: Entry) -> Iterator[tuple[str, dict[str, Any], list[tuple[str, float]]]]:
    nodes = [_id(entry, "instance", use.id) for use in entry.instances]
    for kind, edges in entry.hypergraph.kinds.items():
        incidence = edges.incidence.tocsc()
        for column, label in enumerate(edges.labels):
            span = slice(*incidence.indptr[column : column + 2])
            pairs = zip(incidence.indices[span], incidence.data[span].tolist(), strict=True)
            weight = float(edges.weights[column])
            row = {"lemma": str(entry.lemma), "kind": kind, "label": label, "weight": weight}
            yield _id(entry, kind, column), row, [(nodes[at], round(w, 6)) for at, w in pairs]
