"""A lemma's hypergraph as batches of drafts, which no reader sees."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import Hyperedges, count_matrix
from wsigraph.graph import nodes
from wsigraph.graph.captions import captions
from wsigraph.graph.renewal import Renewal

Statement = tuple[str, dict[str, Any]]

# Neo4j commits fastest, for each record, while a transaction fits the processor's cache.
NODES_A_BATCH = 2_000
LINKS_A_BATCH = 12_500


def stages(
    entry: Entry, renewal: Renewal, corpus_key: str, owner: str
) -> list[Iterator[Statement]]:
    """A statement needs those of the stages before its own, and none of the others."""
    kinds = entry.hypergraph.kinds
    linked = {word for edges in kinds.values() for links in edges.links for word in links}
    texts = sorted({*entry.hypergraph.vocabulary, *linked})
    words = {word: digest("word", word) for word in texts}
    return [
        chain(_words(words), _instances(entry, renewal.nodes, owner), _embedders(entry, owner)),
        chain(
            _mentions(entry, renewal.words, words),
            *(_hyperedges(kind, edges, words, owner) for kind, edges in kinds.items()),
            _documents(entry, renewal.documents, corpus_key),
        ),
    ]


def _words(words: dict[str, str]) -> Iterator[Statement]:
    texts, keys = list(words), list(words.values())
    for batch in _slices(len(words)):
        yield "write/words", {"keys": keys[batch], "texts": texts[batch]}


def _instances(entry: Entry, wanted: np.ndarray, owner: str) -> Iterator[Statement]:
    rows = np.flatnonzero(wanted).tolist()
    for batch in _slices(len(rows)):
        instances = [
            nodes.instance_properties(entry.instances[row], row, entry.hypergraph)
            | captions(entry.instances[row], entry.settings.language)
            for row in rows[batch]
        ]
        yield "write/instances", {"owner": owner, "instances": instances}


def _embedders(entry: Entry, owner: str) -> Iterator[Statement]:
    spaces = entry.hypergraph.embeddings.items()
    embedders = [{"kind": nodes.stored_space(space), "state": each.state} for space, each in spaces]
    yield "write/embedders", {"owner": owner, "embedders": embedders}


def _documents(entry: Entry, wanted: np.ndarray, corpus_key: str) -> Iterator[Statement]:
    by_key: dict[str, nodes.Properties] = {}
    links: list[dict[str, float]] = [{} for _ in entry.instances]
    for row in np.flatnonzero(wanted).tolist():
        document = nodes.document_properties(entry.instances[row].document)
        # A document's key covers its properties, so a changed one never alters what readers see.
        key = digest("document", corpus_key, document)
        by_key[key], links[row] = document, {key: 1}
    matrix, keys = count_matrix(links)
    for batch, members, _ in _columns(matrix):
        properties = [by_key[key] for key in keys[batch]]
        yield "write/documents", {"keys": keys[batch], "properties": properties, **members}


def _mentions(entry: Entry, wanted: np.ndarray, words: dict[str, str]) -> Iterator[Statement]:
    matrix = sparse.csr_array(entry.hypergraph.words.multiply(wanted[:, None]))
    matrix.eliminate_zeros()
    used = np.unique(matrix.indices)
    keys = [words[entry.hypergraph.vocabulary[column]] for column in used.tolist()]
    for batch, members, counts in _columns(matrix[:, used]):
        # A relationship with no property takes half the room.
        repeats = [int(count) - 1 or None for count in counts]
        yield "write/mentions", {"words": keys[batch], "repeats": repeats, **members}


def _hyperedges(
    kind: str, edges: Hyperedges, words: dict[str, str], owner: str
) -> Iterator[Statement]:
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

    for batch, members, memberships in _columns(edges.incidence):
        columns = {
            "first": batch.start,
            "labels": list(edges.labels[batch]),
            "weights": edges.weights[batch].tolist(),
            "memberships": memberships,
            "bases": bases[batch],
            "chains": chains[batch],
        }
        yield "write/hyperedges", {"owner": owner, "kind": kind, **columns, **members}


def _slices(count: int) -> Iterator[slice]:
    return (slice(first, first + NODES_A_BATCH) for first in range(0, count, NODES_A_BATCH))


def _columns(matrix: sparse.csr_array) -> Iterator[tuple[slice, dict[str, list[int]], list[float]]]:
    """Batches of whole columns, with the rows and the values in them."""
    columns = matrix.tocsc()
    # Each batch goes through all the instances once, so it must be larger than that.
    size = max(LINKS_A_BATCH, 2 * matrix.shape[0])
    firsts = np.unique(columns.indptr[:-1] // size, return_index=True)[1].tolist()
    for first, last in pairwise([*firsts, matrix.shape[1]]):
        part = columns[:, first:last]
        members = {"starts": part.indptr.tolist(), "members": part.indices.tolist()}
        yield slice(first, last), members, part.data.tolist()
