"""The properties of each kind of node, to and from the product's own types."""

import hashlib
import importlib.metadata
from collections.abc import Mapping
from typing import Any

import msgspec

from wsigraph.core.entry import Entry, Inventory, Sense
from wsigraph.core.hypergraph import ENCODER
from wsigraph.core.instance import Document, Instance
from wsigraph.text.tokens import WORD

Properties = dict[str, Any]

# The last three are indexed on every node of wsigraph's, so a column may not take them.
DOCUMENT_FIELDS = {"name", "source", "year", "lemma", "wsigraphKey", "wsigraphOwner"}
CAPTION_LENGTH = 12  # a side: a node in Browser has room for about three words


def key(*identity: object) -> str:
    """A node's key. It is a digest because an index refuses long values."""
    return hashlib.blake2b(
        msgspec.json.encode(identity, order="sorted"), digest_size=10
    ).hexdigest()


def to_json(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()


def document_properties(document: Document) -> Properties:
    fields = {
        name: str(value) if isinstance(value, int) and abs(value) >= 2**63 else value
        for name, value in document.fields(taken=DOCUMENT_FIELDS).items()
    }
    return fields | {"name": document.name, "source": document.source, "year": document.year}


def instance_properties(use: Instance, row: int, vectors: Mapping[str, bytes]) -> Properties:
    near = 2 * CAPTION_LENGTH
    left = " ".join(WORD.findall(use.text[: use.start][-near:])[-1:])[-CAPTION_LENGTH:]
    right = " ".join(WORD.findall(use.text[use.end :][:near])[:1])[:CAPTION_LENGTH]
    return {
        "id": use.id,
        "text": use.text,
        "start": use.start,
        "end": use.end,
        "position": use.position,
        "year": use.document.year,
        "caption": f"{left} {use.form} {right}".strip(),
        "row": row,
        **{vector_property(kind): vector for kind, vector in vectors.items()},
    }


def stored_space(space: str) -> str:
    """A space's name in the graph, where the encoder's vectors are `substituteVector`."""
    return "substitute" if space == ENCODER else space


def named_space(stored: str) -> str:
    return ENCODER if stored == "substitute" else stored


def vector_property(space: str) -> str:
    return f"{stored_space(space)}Vector"


def read_instance(instance: Properties, document: Properties | None) -> Instance:
    document = document or {}
    metadata = {name: document[name] for name in sorted(document.keys() - DOCUMENT_FIELDS)}
    source = Document(
        document.get("name", ""), document.get("source", ""), document.get("year"), metadata
    )
    fields = ("id", "text", "start", "end", "position")
    return Instance(**{name: instance[name] for name in fields}, document=source)


def inventory_properties(entry: Entry, inventory: Inventory) -> Properties:
    return {
        "caption": str(entry.lemma),
        "method": inventory.settings.method,
        "settings": to_json(inventory.settings),
        "seed": inventory.settings.seed,
        "version": importlib.metadata.version("wsigraph"),
        "current": inventory is entry.inventory,
        "lastNumber": inventory.last_number,
    }


def sense_properties(inventory: Inventory) -> list[Properties]:
    total = len(inventory.memberships)
    return [
        msgspec.structs.asdict(sense) | {"rank": rank, "size": size, "share": size / total}
        for rank, (sense, size) in enumerate(zip(inventory.senses, inventory.sizes, strict=True))
    ]


def read_sense(properties: Properties) -> Sense:
    return msgspec.convert(properties, Sense)
