"""Censuses in the graph. Each is of one state of a lemma's senses, and is read only with that."""

import msgspec

from wsigraph.core.census import Census
from wsigraph.core.digest import digest
from wsigraph.graph import catalog
from wsigraph.graph.connection import Connection
from wsigraph.graph.nodes import to_json
from wsigraph.graph.read import Stored
from wsigraph.graph.write import writing


def read_census(connection: Connection, owner: str, senses: str) -> Census | None:
    """The lemma's census of the senses that have this digest."""
    for (figures,) in connection.read("read/census", key=_key(owner, senses)):
        return figures and msgspec.json.decode(figures, type=Census)
    return None


def write_census(connection: Connection, owner: str, stored: Stored, census: Census) -> None:
    """Store a census, unless the lemma changed or a source was forgotten while it was taken."""
    sources = census.counts.sources
    properties = {"exact": census.uses is not None, "sources": sources, "figures": to_json(census)}
    attestations = [
        msgspec.structs.asdict(record.cited) | {"sense": id, "which": end, "basis": record.basis}
        for end, records in census.records.items()
        for id, record in records.items()
        if record.cited
    ]
    values = {"owner": owner, "key": _key(owner, census.senses), "senses": census.senses}
    with writing(connection) as writer:
        holders = (
            c for c in catalog.corpora(connection) if c.lemma_key(stored.entry.lemma) == owner
        )
        is_whole = any(corpus.sources.keys() >= set(sources) for corpus in holders)
        if is_whole and writer.is_current(owner, stored):
            writer.annotate("write/census", **values, census=properties, attestations=attestations)


def _key(owner: str, senses: str) -> str:
    return digest("census", owner, senses)
