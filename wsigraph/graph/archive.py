"""Lemmas whole, with their edits, in a file that carries them from one server to another."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from scipy import sparse

from wsigraph.core.counts import Counts
from wsigraph.core.cut import Ledger
from wsigraph.core.decisions import Edit, History
from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import Embedding, Hyperedges
from wsigraph.core.instance import Instance, Lemma
from wsigraph.core.inventory import Inventory, Sense
from wsigraph.core.settings import Settings
from wsigraph.graph.catalog import StoredCorpus
from wsigraph.graph.nodes import word_counts
from wsigraph.graph.records import PackedCut
from wsigraph.senses import format1, packing
from wsigraph.senses.build import assemble
from wsigraph.senses.packing import Array, Reader
from wsigraph.senses.sorting import sort_instances


class Archived(NamedTuple):
    """A lemma and the corpus that it belongs to."""

    entry: Entry
    corpus: StoredCorpus

    @property
    def key(self) -> str:
        """The lemma's key in any database."""
        return self.corpus.lemma_key(self.entry.lemma)

    def equals(self, entry: Entry) -> bool:
        """Whether an entry would be archived just as this one is."""
        return _packed(Archived(entry, self.corpus)) == _packed(self)


class _Kind(Struct, frozen=True):
    """`starts`, `columns` and `memberships` are the incidence matrix in compressed rows."""

    starts: Array
    columns: Array
    memberships: Array
    weights: Array
    labels: list[str]
    links: list[dict[str, float]]


class _Inventory(Struct, frozen=True):
    senses: list[Sense]
    memberships: Array
    sublabels: Array
    settings: Settings
    pinned: list[str]
    examples: dict[str, bool]
    dictionary: str | None = None


class _Loaded(Struct, frozen=True):
    """What every format has."""

    corpus: StoredCorpus
    lemma: Lemma
    variants: tuple[str, ...]
    frequency: int
    settings: Settings
    instances: list[Instance]
    words: list[dict[str, float]]


class _Lemma(_Loaded, frozen=True):
    kinds: dict[str, _Kind]
    embeddings: dict[str, tuple[Array, bytes]]
    inventories: list[_Inventory]
    cut: PackedCut | None
    edits: tuple[Edit, ...]
    applied: int
    ledger: Ledger
    counts: Counts | None = None


class _Format1Kind(_Kind, frozen=True):
    vectors: Array | None
    embedder: bytes


class _Format1Lemma(_Loaded, frozen=True):
    """`edits` has the last one first."""

    kinds: dict[str, _Format1Kind]
    inventories: list[format1.Snapshot]
    edits: list[tuple[str, bytes]]


def write_archive(lemmas: Iterable[Archived], path: Path) -> None:
    """Write lemmas to a file, one at a time."""
    packing.write(path, "archive", map(_packed, lemmas))


def read_archive(path: Path) -> Iterator[Archived]:
    """The lemmas of an archive, in any format."""
    readers = {1: Reader(_Format1Lemma, _upgraded), 2: Reader(_Lemma, _unpacked)}
    return packing.read(path, "archive", readers)


def _packed(archived: Archived) -> _Lemma:
    entry, hypergraph = archived.entry, archived.entry.hypergraph
    embeddings = hypergraph.embeddings.items()
    return _Lemma(
        corpus=archived.corpus,
        lemma=entry.lemma,
        variants=entry.variants,
        frequency=entry.frequency,
        settings=entry.settings,
        instances=list(entry.instances),
        words=[dict(counts) for counts in word_counts(hypergraph)],
        kinds={kind: _packed_kind(edges) for kind, edges in hypergraph.kinds.items()},
        embeddings={space: (Array.of(e.vectors, "<f2"), e.state) for space, e in embeddings},
        inventories=[_packed_inventory(inventory) for inventory in entry.inventories],
        cut=PackedCut.of(entry.cut, entry.ids) if entry.cut else None,
        edits=entry.history.edits,
        applied=entry.history.applied,
        ledger=entry.ledger,
        counts=entry.counts,
    )


def _packed_kind(edges: Hyperedges) -> _Kind:
    return _Kind(
        Array.of(edges.incidence.indptr, "<i4"),
        Array.of(edges.incidence.indices, "<i4"),
        Array.of(edges.incidence.data, "<f4"),
        Array.of(edges.weights, "<f8"),
        list(edges.labels),
        [dict(links) for links in edges.links],
    )


def _packed_inventory(inventory: Inventory) -> _Inventory:
    return _Inventory(
        list(inventory.senses),
        Array.of(inventory.memberships, "<f8"),
        Array.of(inventory.sublabels, "<i4"),
        inventory.settings,
        sorted(inventory.pinned),
        dict(inventory.examples),
        inventory.dictionary,
    )


def _unpacked(record: _Lemma) -> Archived:
    entry = _entry(record, record.kinds, record.embeddings)
    entry = replace(
        entry,
        inventories=[_inventory(each, len(entry.ids)) for each in record.inventories],
        cut=record.cut.on(entry.ids) if record.cut else None,
        history=History(record.edits, record.applied),
        ledger=record.ledger,
        counts=record.counts,
    )
    if entry.cut:
        sort_instances(entry)  # fails if the cut, the edits and the ledger do not fit together
    return Archived(entry, record.corpus)


def _upgraded(record: _Format1Lemma) -> Archived:
    embeddings = {
        format1.space_of(name): (kind.vectors, kind.embedder)
        for name, kind in record.kinds.items()
        if kind.vectors
    }
    entry = _entry(record, record.kinds, embeddings)
    if record.inventories:
        entry = replace(entry, inventories=[old.upgraded(entry.ids) for old in record.inventories])
        entry = format1.upgraded(entry, record.inventories[0], record.edits[::-1])
    return Archived(entry, record.corpus)


def _entry(
    record: _Loaded, kinds: Mapping[str, _Kind], embeddings: Mapping[str, tuple[Array, bytes]]
) -> Entry:
    count = len(record.instances)
    hypergraph = assemble(
        record.instances,
        {name: _hyperedges(kind, count) for name, kind in kinds.items()},
        {
            space: Embedding(vectors.numpy().reshape(count, -1), state)
            for space, (vectors, state) in embeddings.items()
        },
        record.words,
    )
    sample = record.lemma, record.instances, record.frequency
    return Entry(*sample, hypergraph, record.settings, (), record.corpus.name, record.variants)


def _hyperedges(kind: _Kind, count: int) -> Hyperedges:
    arrays = kind.memberships.numpy(), kind.columns.numpy(), kind.starts.numpy()
    incidence = sparse.csr_array(arrays, shape=(count, len(kind.labels)), copy=True)
    incidence.check_format(full_check=True)
    weights = kind.weights.numpy().reshape(len(kind.labels))
    return Hyperedges(incidence, weights, kind.labels, kind.links)


def _inventory(packed: _Inventory, count: int) -> Inventory:
    return Inventory(
        packed.senses,
        packed.memberships.numpy().reshape(count, len(packed.senses)),
        packed.sublabels.numpy().reshape(count),
        packed.settings,
        frozenset(packed.pinned),
        packed.examples,
        packed.dictionary,
    )
