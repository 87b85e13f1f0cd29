"""The properties of each kind of node, to and from the product's own types."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from wsigraph.core.hypergraph import ENCODER, Hypergraph
from wsigraph.core.instance import Document, Instance
from wsigraph.graph import captions

Properties = dict[str, Any]

# The last three are indexed on every node of wsigraph's, so a column may not take them.
DOCUMENT_FIELDS = {"name", "source", "year", "lemma", "wsigraphKey", "wsigraphOwner"}
INSTANCE_FIELDS = ("id", "text", "start", "end", "position")
LOADED_PROPERTIES = ("year", "row", "standsFor", *captions.NAMES)
# Any other type of relationship, or one to a node that is not wsigraph's, is a user's.
OWN_TYPES = ["OF", "FROM", "MENTIONS", "CONTAINS", "HAS_SENSE", "HAS_SUBSENSE", "IN", "PART_OF"]
ENCODER_NAME = "substitute"  # in the graph, where its vectors are `substituteVector`


def to_json(value: object) -> str:
    """The same text for the same value."""
    return msgspec.json.encode(value, order="sorted").decode()


def document_properties(document: Document) -> Properties:
    """A number too large for Neo4j is stored as text."""
    fields = {
        name: str(value) if isinstance(value, int) and abs(value) >= 2**63 else value
        for name, value in document.fields(taken=DOCUMENT_FIELDS).items()
    }
    return fields | {"name": document.name, "source": document.source, "year": document.year}


def instance_properties(use: Instance, row: int, hypergraph: Hypergraph) -> Properties:
    """All that a load gives an instance, but for its captions."""
    vectors = {
        vector_property(space): embedding.vectors[row].astype("<f2").tobytes()
        for space, embedding in hypergraph.embeddings.items()
    }
    own = {name: getattr(use, name) for name in INSTANCE_FIELDS}
    own["standsFor"] = None if use.stands_for == 1 else use.stands_for
    return own | {"year": use.document.year, "row": row} | vectors


def read_instance(instance: Properties, document: Properties | None) -> Instance:
    """An instance from its properties and its document's."""
    document = document or {}
    metadata = {name: document[name] for name in sorted(document.keys() - DOCUMENT_FIELDS)}
    source = Document(
        document.get("name", ""), document.get("source", ""), document.get("year"), metadata
    )
    own = {name: instance[name] for name in INSTANCE_FIELDS}
    return Instance(**own, document=source, stands_for=instance.get("standsFor", 1.0))


def stored_space(space: str) -> str:
    """A space's name in the graph."""
    return ENCODER_NAME if space == ENCODER else space


def named_space(stored: str) -> str:
    """The space that has this name in the graph."""
    return ENCODER if stored == ENCODER_NAME else stored


def vector_property(space: str) -> str:
    """The property that holds an instance's vector in a space."""
    return f"{stored_space(space)}Vector"


def word_counts(hypergraph: Hypergraph) -> Iterator[Mapping[str, float]]:
    """Each instance's words, with how often it has them."""
    rows = hypergraph.words.tolil()
    for columns, counts in zip(rows.rows, rows.data, strict=True):
        yield {hypergraph.vocabulary[at]: count for at, count in zip(columns, counts, strict=True)}
