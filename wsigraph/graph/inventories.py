"""Inventories as nodes and relationships, and back."""

import importlib.metadata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np
from neo4j import Record

from wsigraph.core.digest import digest
from wsigraph.core.entry import Entry
from wsigraph.core.inventory import NONE, Inventory, Sense, flattened
from wsigraph.core.settings import Settings
from wsigraph.graph.nodes import Properties, to_json
from wsigraph.senses.format1 import number

SHOWN_FIELDS = [name for name in Sense.__struct_fields__ if name not in ("key", "subsenses")]
SENSE_PROPERTIES = [*SHOWN_FIELDS, "rank", "size", "share", "wsigraphSense"]
LABEL_PROPERTIES = ["sense", "senseWeight", "subsense", "excluded", "example"]


class SenseNode(NamedTuple):
    """A sense lies in the inventory of a `method`, and a subsense is part of a `parent` node."""

    key: str
    properties: Properties
    method: str | None
    parent: str | None


class Label(NamedTuple):
    """An instance's place: for each of its senses the node, the weight and whether it is pinned."""

    properties: Properties
    senses: list[tuple[str, float, bool]]
    subsense: str | None


def node_keys(owner: str, entry: Entry) -> dict[str, dict[str, str]]:
    """By method and sense id, the key of the node.

    A sense's lasting node lies in the first inventory that has it. Any other has a copy.
    """
    keys: dict[str, dict[str, str]] = {}
    seen: set[int] = set()
    for inventory in entry.inventories:
        method, senses = inventory.settings.method, flattened(inventory.senses)
        keys[method] = {
            sense.id: digest("sense", owner, sense.key, method if sense.key in seen else None)
            for sense in senses
        }
        seen.update(sense.key for sense in senses)
    return keys


def inventory_properties(entry: Entry) -> dict[str, Properties]:
    """By method, the properties of each inventory."""
    version = importlib.metadata.version("wsigraph")
    return {
        inventory.settings.method: {
            "caption": str(entry.lemma),
            "settings": to_json(inventory.settings),
            "seed": inventory.settings.seed,
            "version": version,
            "dictionary": inventory.dictionary,
            "current": inventory is entry.inventory,
        }
        for inventory in entry.inventories
    }


def sense_nodes(owner: str, entry: Entry) -> Iterator[SenseNode]:
    """The senses of every inventory, and the subsenses of the current one."""
    keys = node_keys(owner, entry)
    for inventory in entry.inventories:
        method, sizes = inventory.settings.method, inventory.sizes.tolist()
        subsizes, shares = iter(inventory.subsizes.tolist()), inventory.shares(entry.stands_for)
        for rank, (sense, size) in enumerate(zip(inventory.senses, sizes, strict=True)):
            key = keys[method][sense.id]
            yield SenseNode(key, _properties(sense, rank, size, shares[sense.id]), method, None)
            for place, subsense in enumerate(
                sense.subsenses if inventory is entry.inventory else ()
            ):
                properties = _properties(subsense, place, next(subsizes), shares[subsense.id])
                yield SenseNode(keys[method][subsense.id], properties, None, key)


def labels(owner: str, entry: Entry) -> dict[str, Label]:
    """Each instance's place among the senses, by its id."""
    if not entry.inventories:
        return {each: Label(dict.fromkeys(LABEL_PROPERTIES), [], None) for each in entry.ids}
    keys, current = node_keys(owner, entry), entry.inventory
    links: list[list[tuple[str, float, bool]]] = [[] for _ in entry.ids]
    for inventory in entry.inventories:
        nodes = [keys[inventory.settings.method][sense.id] for sense in inventory.senses]
        rows, columns = np.nonzero(inventory.memberships)
        weights = inventory.memberships[rows, columns].tolist()
        for row, column, weight in zip(rows.tolist(), columns.tolist(), weights, strict=True):
            links[row].append((nodes[column], weight, entry.ids[row] in inventory.pinned))

    senses = [*(sense.id for sense in current.senses), None]  # NONE is the last place
    subsenses = [*(subsense.id for subsense in current.subsenses), None]
    places = current.labels.tolist(), current.sublabels.tolist()
    best_weights = current.memberships.max(axis=1).tolist()
    found = {}
    for each, own, weight, label, sublabel in zip(
        entry.ids, links, best_weights, *places, strict=True
    ):
        subsense = subsenses[sublabel]
        properties = {
            "sense": senses[label],
            "senseWeight": weight or None,
            "subsense": subsense,
            "excluded": True if label == NONE else None,
            "example": current.examples.get(each),
        }
        found[each] = Label(
            properties, sorted(own), subsense and keys[current.settings.method][subsense]
        )
    return found


def read_inventory(record: Record, instances: Sequence[Properties]) -> Inventory | None:
    """An inventory, less what a user deleted in Cypher. None if no instance is left in it."""
    node = record["inventory"]
    ids = [use["id"] for use in instances]
    place = {use["row"]: at for at, use in enumerate(instances)}
    memberships = np.zeros((len(ids), len(record["senses"])))
    pinned = set()
    for column, each in enumerate(record["senses"]):
        for row, weight, is_pinned in each["members"]:
            memberships[place[row], column] = weight
            pinned.update([ids[place[row]]] if is_pinned else [])
    if node["current"]:
        excluded = np.array([use.get("excluded") is True for use in instances], bool)
        memberships[~memberships.any(axis=1) & ~excluded, 0] = 1  # its sense was deleted

    stored = set(ids)
    attested = memberships[memberships.any(axis=1)].argmax(axis=1)
    listed = [at for at, each in enumerate(record["senses"]) if "entry" in each["sense"]]
    columns = np.unique([*attested.tolist(), *listed]).astype(int)
    senses, sublabels, count = [], np.full(len(ids), NONE), 0
    for each in (record["senses"][column] for column in columns):
        subsenses = [one for one in each["subsenses"] if one["members"] or "entry" in one["sense"]]
        for below in subsenses:
            sublabels[[place[row] for row in below["members"]]] = count
            count += 1
        nested = tuple(read_sense(below["sense"], stored) for below in subsenses)
        senses.append(msgspec.structs.replace(read_sense(each["sense"], stored), subsenses=nested))
    if not len(attested):
        return None
    marked = [use for use in instances if isinstance(use.get("example"), bool)]
    examples = {use["id"]: use["example"] for use in marked}
    settings = msgspec.json.decode(node["settings"], type=Settings)
    weights = memberships[:, columns]
    dictionary = node.get("dictionary")
    return Inventory(senses, weights, sublabels, settings, frozenset(pinned), examples, dictionary)


def read_sense(properties: Properties, stored: set[str]) -> Sense:
    """A sense, with those of its examples that are `stored`. In format 1 its number is its key."""
    fields: dict[str, Any] = {name: properties[name] for name in SHOWN_FIELDS if name in properties}
    fields["key"] = properties.get("wsigraphSense") or number(properties["id"])
    fields["examples"] = [each for each in properties.get("examples", ()) if each in stored]
    return msgspec.convert(fields, Sense)


def _properties(sense: Sense, rank: int, size: int, share: float) -> Properties:
    figures = {"rank": rank, "size": size, "share": share, "wsigraphSense": sense.key}
    return {name: getattr(sense, name) for name in SHOWN_FIELDS} | figures
