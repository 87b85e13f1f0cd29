"""Reading a lemma back from Neo4j."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import Any, NamedTuple

import msgspec
import numpy as np
from neo4j import Record
from scipy import sparse

from wsigraph.core.counts import Counts
from wsigraph.core.cut import Ledger
from wsigraph.core.decisions import Decisions, Edit, History
from wsigraph.core.entry import Entry
from wsigraph.core.errors import NotFoundError, WsigraphError
from wsigraph.core.hypergraph import Embedding, Hyperedges, Hypergraph
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.inventory import graded
from wsigraph.core.settings import Settings
from wsigraph.graph import nodes
from wsigraph.graph.connection import Connection
from wsigraph.graph.inventories import read_inventory
from wsigraph.graph.records import PackedCut, from_bytes
from wsigraph.graph.steady import Results, read_steadily
from wsigraph.senses import format1
from wsigraph.senses.build import assemble

SHOWN = ["lemma", "instances", "inventories"]


class Stored(NamedTuple):
    """An entry with its cut and history, and what a writer must know to change it.

    An `outdated` lemma is in format 1, and is migrated by the first write to it.
    """

    entry: Entry
    revision: str
    outdated: bool


def read_entry(connection: Connection, owner: str, hyperedges: bool = True) -> Entry:
    """A lemma as it is shown, with or without its hyperedges, which are most of the reading."""
    results, _ = read_steadily(connection, owner, SHOWN + ["hyperedges"] * hyperedges)
    return with_instances(_entry(results))


def read_stored(connection: Connection, owner: str, hyperedges: bool = True) -> Stored:
    """A lemma with all that its senses follow from. It may have no instances left."""
    names = [*SHOWN, "cut", "edits"] + ["hyperedges"] * hyperedges
    results, revision = read_steadily(connection, owner, names)
    entry = _entry(results)
    if results["cut"]:
        return Stored(_with_decisions(entry, results), revision, outdated=False)
    if results["inventories"]:
        return Stored(_upgraded(entry, results), revision, outdated=True)
    return Stored(entry, revision, outdated=False)


def with_instances(entry: Entry) -> Entry:
    """The entry, unless a user deleted all its instances in Cypher."""
    if not entry.instances:
        raise NotFoundError(f"The instances of {entry.lemma} were deleted; induce it again.")
    return entry


def _entry(results: Results) -> Entry:
    [head], uses = results["lemma"], results["instances"]
    node = head["lemma"]
    settings = msgspec.json.decode(node["settings"], type=Settings)
    instances = [nodes.read_instance(use["instance"], use["document"]) for use in uses]
    properties = [use["instance"] for use in uses]
    inventories = (read_inventory(record, properties) for record in results["inventories"])
    return Entry(
        Lemma(node["lemma"], node["pos"]),
        instances,
        node["frequency"],
        _hypergraph(results, instances, settings),
        settings,
        [inventory for inventory in inventories if inventory],
        head["corpus"],
        tuple(node["variants"]),
        counts=msgspec.json.decode(node.get("counts", "null"), type=Counts | None),
    )


def _with_decisions(entry: Entry, results: Results) -> Entry:
    [stored] = results["cut"]
    cut = from_bytes(stored["clusters"], PackedCut).on(entry.ids)
    ledger = from_bytes(stored["ledger"], Ledger)
    records = results["edits"]
    edits = [Edit(each["description"], from_bytes(each["change"], Decisions)) for each in records]
    history = History(tuple(edits), sum(each["applied"] for each in records))
    return replace(entry, cut=cut, history=history, ledger=ledger)


def _upgraded(entry: Entry, results: Results) -> Entry:
    record = results["inventories"][0]
    senses = [msgspec.convert(each["sense"], format1.OldSense) for each in record["senses"]]
    weights: dict[str, dict[str, float]] = {}
    pinned: tuple[str, ...] = ()
    if entry.inventories:
        inventory = entry.inventory
        rows = zip(entry.ids, inventory.memberships, strict=True)
        weights = {each: graded(inventory.senses, row) for each, row in rows}
        pinned = tuple(sorted(inventory.pinned))
    node = record["inventory"]
    settings = msgspec.json.decode(node["settings"], type=Settings)
    last_number = max(node.get("lastNumber", 0), *(format1.number(each.id) for each in senses))
    current = format1.Snapshot(tuple(senses), weights, settings, pinned, last_number)
    edits = [(each["description"], each["before"]) for each in results["edits"] if each["before"]]
    return format1.upgraded(entry, current, edits)


def _hypergraph(results: Results, instances: Sequence[Instance], settings: Settings) -> Hypergraph:
    uses = results["instances"]
    rows = np.array([use["instance"]["row"] for use in uses], int)  # with gaps after a DELETE
    grouped = groupby(results.get("hyperedges", ()), lambda edge: str(edge["kind"]))
    by_kind = {kind: list(edges) for kind, edges in grouped}
    kinds = {kind: _hyperedges(by_kind.get(kind, []), rows) for kind in {*settings.edges, *by_kind}}
    embeddings = {}
    for stored, state in results["lemma"][0]["embedders"]:
        space = nodes.named_space(stored)
        vectors = [use["instance"].get(nodes.vector_property(space)) for use in uses]
        if vectors and None not in vectors:
            matrix = np.frombuffer(b"".join(vectors), "<f2").reshape(len(uses), -1)
            embeddings[space] = Embedding(matrix, state)
    return assemble(instances, kinds, embeddings, [dict(use["words"]) for use in uses])


def _hyperedges(edges: Sequence[Record], rows: np.ndarray) -> Hyperedges:
    members = np.fromiter(chain.from_iterable(edge["members"] for edge in edges), int)
    memberships = _weights([weight for edge in edges for weight in edge["memberships"]])
    starts = np.cumsum([0, *(len(edge["members"]) for edge in edges)])
    arrays = memberships.astype(np.float32), np.searchsorted(rows, members), starts
    links = [dict(sorted(edge["links"])) for edge in edges]
    return Hyperedges(
        sparse.csc_array(arrays, shape=(len(rows), len(edges))).tocsr(),
        _weights([edge["weight"] for edge in edges]),
        [str(edge["label"]) for edge in edges],
        links if any(links) else (),
    )


def _weights(values: list[Any]) -> np.ndarray:
    """Users may set these in Cypher."""
    weights = np.array(values)
    if weights.dtype.kind not in "if" or not (np.isfinite(weights) & (weights >= 0)).all():
        raise WsigraphError("A hyperedge has a weight that is not a number from 0 up; correct it.")
    return weights.astype(np.float64)
