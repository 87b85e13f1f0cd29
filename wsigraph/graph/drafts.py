"""Writing a lemma's hypergraph in batches, as drafts that no reader sees."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from wsigraph.entry import Entry
from wsigraph.graph import nodes
from wsigraph.hypergraph import Hyperedges

Statement = tuple[str, dict[str, Any]]

NODES_A_BATCH = 2_000
MEMBERSHIPS_A_BATCH = 50_000


def statements(entry: Entry, corpus_key: str, owner: str) -> Iterator[Statement]:
    """Each statement is small enough for a transaction on a server with a modest heap."""
    kinds = entry.hypergraph.kinds
    linked = {word for edges in kinds.values() for links in edges.links for word in links}
    words = {word: nodes.key("word", word) for word in {*entry.hypergraph.vocabulary, *linked}}
    yield from _shared("Word", {key: {"text": word} for word, key in sorted(words.items())})

    # A document's key covers its properties, so a changed one never alters what readers see.
    documents = [nodes.document_properties(use.document) for use in entry.instances]
    keys = [nodes.key("document", corpus_key, document) for document in documents]
    yield from _shared("Document", dict(zip(keys, documents, strict=True)))

    for first in range(0, len(entry.instances), NODES_A_BATCH):
        rows = range(first, min(first + NODES_A_BATCH, len(entry.instances)))
        instances = [_instance(entry, row, words) | {"document": keys[row]} for row in rows]
        yield "write/instances", {"owner": owner, "instances": instances}
    for kind, edges in kinds.items():
        for batch in _hyperedges(edges, words):
            yield "write/hyperedges", {"owner": owner, "kind": kind, **batch}
    embedders = [{"kind": kind, "state": edges.embedder} for kind, edges in kinds.items()]
    yield "write/embedders", {"owner": owner, "embedders": [e for e in embedders if e["state"]]}


def _shared(label: str, by_key: dict[str, nodes.Properties]) -> Iterator[Statement]:
    keys, properties = list(by_key), list(by_key.values())
    for first in range(0, len(keys), 5 * NODES_A_BATCH):
        batch = slice(first, first + 5 * NODES_A_BATCH)
        yield "write/shared", {"label": label, "keys": keys[batch], "properties": properties[batch]}


def _instance(entry: Entry, row: int, words: dict[str, str]) -> dict[str, Any]:
    hypergraph = entry.hypergraph
    vectors = {kind: each[row].astype("<f2").tobytes() for kind, each in hypergraph.vectors.items()}
    span = slice(*hypergraph.words.indptr[row : row + 2])
    return {
        "properties": nodes.instance_properties(entry.instances[row], row, vectors),
        "words": [words[hypergraph.vocabulary[at]] for at in hypergraph.words.indices[span]],
        "counts": hypergraph.words.data[span].astype(int).tolist(),
    }


def _hyperedges(edges: Hyperedges, words: dict[str, str]) -> Iterator[dict[str, Any]]:
    matrix = edges.incidence.tocsc()
    # A hyperedge named after its only word is based on that word, and any other on a chain.
    bases: list[str | None] = [None] * len(edges.labels)
    chains: list[dict[str, Any] | None] = [None] * len(edges.labels)
    plain = all(
        links == {label: 1} for links, label in zip(edges.links, edges.labels, strict=False)
    )
    for column, links in enumerate(edges.links):
        if plain:
            bases[column] = words[edges.labels[column]]
        else:
            chains[column] = {"words": [*map(words.get, links)], "weights": [*links.values()]}

    firsts = np.unique(matrix.indptr[:-1] // MEMBERSHIPS_A_BATCH, return_index=True)[1].tolist()
    for first, last in zip(firsts, [*firsts[1:], len(edges.labels)], strict=False):
        part = matrix[:, first:last]
        yield {
            "first": first,
            "labels": list(edges.labels[first:last]),
            "weights": edges.weights[first:last].tolist(),
            "starts": part.indptr.tolist(),
            "members": part.indices.tolist(),
            "memberships": part.data.tolist(),
            "bases": bases[first:last],
            "chains": chains[first:last],
        }
