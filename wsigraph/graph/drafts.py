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


def is_large(entry: Entry) -> bool:
    """Whether a lemma needs several transactions. One is faster, but is held in the heap."""
    hypergraph = entry.hypergraph
    memberships = sum(edges.incidence.nnz for edges in hypergraph.kinds.values())
    return hypergraph.words.nnz + memberships > 2 * MEMBERSHIPS_A_BATCH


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
        rows = slice(first, first + NODES_A_BATCH)
        yield "write/instances", {"owner": owner, **_instances(entry, rows, keys, words)}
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


def _instances(
    entry: Entry, rows: slice, documents: list[str], words: dict[str, str]
) -> dict[str, Any]:
    hypergraph = entry.hypergraph
    counts = hypergraph.words[rows]
    mentioned, places = np.unique(counts.indices, return_inverse=True)
    vectors = {kind: matrix[rows].astype("<f2") for kind, matrix in hypergraph.vectors.items()}
    instances = []
    for at, (use, document) in enumerate(zip(entry.instances[rows], documents[rows], strict=True)):
        own = {kind: matrix[at].tobytes() for kind, matrix in vectors.items()}
        span = slice(*counts.indptr[at : at + 2])
        instances.append(
            {
                "properties": nodes.instance_properties(use, rows.start + at, own),
                "document": document,
                "words": places[span].tolist(),
                # A relationship with no property takes half the room.
                "repeats": [int(count) - 1 or None for count in counts.data[span]],
            }
        )
    keys = [words[hypergraph.vocabulary[column]] for column in mentioned.tolist()]
    return {"words": keys, "instances": instances}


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
