"""Reading a lemma back from Neo4j."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, groupby
from typing import Any

import msgspec
import numpy as np
from neo4j import Record
from scipy import sparse

from wsigraph.core.entry import Entry, Inventory
from wsigraph.core.errors import NotFoundError, WsigraphError
from wsigraph.core.hypergraph import Embedding, Hyperedges
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.settings import Settings
from wsigraph.graph import nodes
from wsigraph.graph.connection import Connection, Transaction
from wsigraph.senses.build import assemble


@contextmanager
def _steady(connection: Connection, owner: str) -> Iterator[Transaction]:
    """Neo4j shows a reader each commit as it lands, so hold the lock that writers publish under."""
    with connection.transaction(commit=False) as run:
        run("write/lock", key=owner)
        if not run("write/lock", key=owner):  # the first may have waited for a drop to end
            raise NotFoundError("The lemma was dropped meanwhile; run `wsigraph induce` on it.")
        yield run


def read_entry(connection: Connection, owner: str, hyperedges: bool = True) -> Entry:
    """A lemma whole, or without its hyperedges, which are most of the reading."""
    with _steady(connection, owner) as run:
        [head] = run("read/lemma", owner=owner)
        uses = run("read/instances", owner=owner)
        edges = run("read/hyperedges", owner=owner) if hyperedges else []
        inventories = run("read/inventories", owner=owner)
    if not uses:
        raise NotFoundError("The lemma's instances were deleted; run `wsigraph induce` on it.")
    node, embedders = head["lemma"], dict(head["embedders"])
    lemma, settings = Lemma(node["lemma"], node["pos"]), _settings(node)
    instances = [nodes.read_instance(use["instance"], use["document"]) for use in uses]
    rows = np.array(
        [use["instance"]["row"] for use in uses], int
    )  # with gaps after a user's DELETE

    by_kind = {kind: list(group) for kind, group in groupby(edges, lambda edge: str(edge["kind"]))}
    kinds = {kind: _hyperedges(by_kind.get(kind, []), rows) for kind in {*settings.edges, *by_kind}}
    embeddings = {
        nodes.named_space(space): Embedding(vectors, state)
        for space, state in embedders.items()
        if (vectors := _vectors(uses, space)) is not None
    }
    return Entry(
        lemma,
        instances,
        node["frequency"],
        assemble(instances, kinds, embeddings, [dict(use["words"]) for use in uses]),
        settings,
        [_inventory(record, instances, rows) for record in inventories],
        head["corpus"],
        tuple(node["variants"]),
    )


def read_senses(connection: Connection, owner: str) -> list[dict[str, Any]]:
    """The current senses with their evidence and examples, as `senses --json` prints them."""
    with _steady(connection, owner) as run:
        records = run("read/senses", owner=owner)
    shown = ("id", "name", "size", "share", "stability", "keywords", "substitutes", "collocates")
    fields = ("id", "text", "start", "end", "source", "year", "weight")
    senses = []
    total = sum(record["size"] for record in records) or 1
    for sense, size, examples in records:
        sense |= {"size": size, "share": size / total}
        examples.sort(key=lambda example: sense["examples"].index(example["id"]))
        ordered = [{name: example[name] for name in fields} for example in examples]
        senses.append({name: sense.get(name) for name in shown} | {"examples": ordered})
    return senses


def read_edits(connection: Connection, owner: str, limit: int = 2**31) -> list[tuple[str, bytes]]:
    """What each edit did and the labelling before it, the last edit first."""
    return [tuple(record) for record in connection.run("read/edits", owner=owner, limit=limit)]


def _settings(node: nodes.Properties) -> Settings:
    return msgspec.json.decode(node["settings"], type=Settings)


def _vectors(uses: Sequence[Record], kind: str) -> np.ndarray | None:
    stored = [use["instance"].get(nodes.vector_property(kind)) for use in uses]
    if not stored or None in stored:
        return None
    return np.frombuffer(b"".join(stored), "<f2").reshape(len(uses), -1)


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


def _inventory(record: Record, instances: Sequence[Instance], rows: np.ndarray) -> Inventory:
    senses = [nodes.read_sense(each["sense"]) for each in record["senses"]]
    memberships, pinned = np.zeros((len(instances), len(senses))), set()
    for column, each in enumerate(record["senses"]):
        places = np.searchsorted(rows, [member[0] for member in each["members"]])
        memberships[places, column] = [member[1] for member in each["members"]]
        pinned |= {
            instances[at].id
            for at, member in zip(places, each["members"], strict=True)
            if member[2]
        }
    memberships[~memberships.any(axis=1), 0] = 1  # its sense was deleted in Cypher
    node = record["inventory"]
    return Inventory(senses, memberships, _settings(node), frozenset(pinned), node["lastNumber"])
