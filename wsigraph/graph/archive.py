"""Carrying lemmas whole, with their edits, from one server to another."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from scipy import sparse

from wsigraph.core.entry import Entry
from wsigraph.core.errors import WsigraphError
from wsigraph.core.hypergraph import Embedding, Hyperedges
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.progress import track
from wsigraph.core.settings import Settings
from wsigraph.graph import catalog
from wsigraph.graph.catalog import StoredCorpus, StoredLemma
from wsigraph.graph.connection import Connection
from wsigraph.graph.nodes import named_space
from wsigraph.graph.read import read_edits, read_entry
from wsigraph.graph.write import Edit, clear_leftovers, writing
from wsigraph.senses import packing
from wsigraph.senses.build import assemble
from wsigraph.senses.inventory import Labelling
from wsigraph.senses.packing import Array


class ArchivedKind(Struct, frozen=True):
    """`starts`, `columns` and `memberships` are the incidence matrix in compressed rows."""

    starts: Array
    columns: Array
    memberships: Array
    weights: Array
    labels: list[str]
    links: list[dict[str, float]]
    vectors: Array | None
    embedder: bytes


class ArchivedLemma(Struct, frozen=True):
    corpus: StoredCorpus
    lemma: Lemma
    variants: tuple[str, ...]
    frequency: int
    settings: Settings
    instances: list[Instance]
    words: list[dict[str, float]]
    kinds: dict[str, ArchivedKind]
    inventories: list[Labelling]
    edits: list[Edit]

    @property
    def key(self) -> str:
        return self.corpus.lemma_key(self.lemma)


def export_archive(connection: Connection, lemmas: Iterable[StoredLemma], path: Path) -> None:
    records = (_archived(connection, lemma) for lemma in track(lemmas, "Exporting"))
    packing.write(path, "archive", records)


def import_archive(connection: Connection, path: Path, replace: bool) -> set[str]:
    """Store each lemma of an archive and return their keys. All is checked before any write."""
    stored = {lemma.key: lemma for lemma in catalog.lemmas(connection)}

    def is_needed(record: ArchivedLemma) -> bool:
        there = stored.get(record.key)
        if there is None or replace:
            return True
        if msgspec.structs.replace(_archived(connection, there), corpus=record.corpus) != record:
            raise WsigraphError(
                f"{there.corpus} has another {record.lemma}; add --replace to overwrite it."
            )
        return False

    def records() -> Iterable[tuple[ArchivedLemma, Entry]]:
        return packing.read(path, "archive", ArchivedLemma, lambda each: (each, _entry(each)))

    needed = {record.key: is_needed(record) for record, _ in records()}
    clear_leftovers(connection)
    for record, entry in track(records(), "Importing", total=len(needed)):
        if needed[record.key]:
            with writing(connection) as writer:
                writer.replace(entry, record.corpus, edits=record.edits)
    return set(needed)


def _archived(connection: Connection, stored: StoredLemma) -> ArchivedLemma:
    [corpus] = [each for each in catalog.corpora(connection) if each.key == stored.corpus_key]
    edits = read_edits(connection, stored.key)
    entry = read_entry(connection, stored.key)
    return ArchivedLemma(
        corpus,
        entry.lemma,
        entry.variants,
        entry.frequency,
        entry.settings,
        list(entry.instances),
        _named_rows(entry.hypergraph.words, entry.hypergraph.vocabulary),
        {
            kind: _packed(edges, entry.hypergraph.embeddings.get(named_space(kind)))
            for kind, edges in entry.hypergraph.kinds.items()
        },
        [Labelling.of(inventory, entry.instances) for inventory in entry.inventories],
        edits,
    )


def _named_rows(matrix: sparse.csr_array, names: Sequence[str]) -> list[dict[str, float]]:
    rows = matrix.tolil()
    return [
        {names[column]: value for column, value in zip(columns, values, strict=True)}
        for columns, values in zip(rows.rows, rows.data, strict=True)
    ]


def _packed(edges: Hyperedges, embedding: Embedding | None) -> ArchivedKind:
    return ArchivedKind(
        Array.of(edges.incidence.indptr, "<i4"),
        Array.of(edges.incidence.indices, "<i4"),
        Array.of(edges.incidence.data, "<f4"),
        Array.of(edges.weights, "<f8"),
        list(edges.labels),
        [dict(links) for links in edges.links],
        Array.of(embedding.vectors, "<f2") if embedding else None,
        embedding.state if embedding else b"",
    )


def _unpacked(kind: ArchivedKind, count: int) -> Hyperedges:
    arrays = kind.memberships.numpy(), kind.columns.numpy(), kind.starts.numpy()
    incidence = sparse.csr_array(arrays, shape=(count, len(kind.labels)), copy=True)
    incidence.check_format(full_check=True)
    weights = kind.weights.numpy().reshape(len(kind.labels))
    return Hyperedges(incidence, weights, kind.labels, kind.links)


def _entry(record: ArchivedLemma) -> Entry:
    uses = record.instances
    kinds = {name: _unpacked(kind, len(uses)) for name, kind in record.kinds.items()}
    embeddings = {
        named_space(name): Embedding(kind.vectors.numpy().reshape(len(uses), -1), kind.embedder)
        for name, kind in record.kinds.items()
        if kind.vectors
    }
    return Entry(
        record.lemma,
        uses,
        record.frequency,
        assemble(uses, kinds, embeddings, record.words),
        record.settings,
        [labelling.on(uses) for labelling in record.inventories],
        record.corpus.name,
        record.variants,
    )
