"""GraphML that its schema accepts: a key for each attribute, with one type, and plain ids."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from wsigraph.export.cells import Row, flat
from wsigraph.export.rows import xml_name, xml_safe

GRAPHML = "http://graphml.graphdrawing.org/xmlns"
LONGEST = 2**63 - 1


class Item(NamedTuple):
    """A node with its `id`, or an edge with its `source` and `target`. Each is a path: `a/b`."""

    tag: str
    ids: dict[str, str]
    row: Row


class _Key(NamedTuple):
    id: str
    type: str


def write(items: Sequence[Item], path: Path) -> None:
    """A directed graph. An attribute that is None is left out."""
    keys = _keys(items)
    with etree.xmlfile(str(path), encoding="utf-8") as file:
        file.write_declaration()
        with file.element("graphml", xmlns=GRAPHML):
            for (tag, name), key in keys.items():
                named = {"for": tag, "attr.name": xml_name(name, "_"), "attr.type": key.type}
                file.write(etree.Element("key", id=key.id, **named), pretty_print=True)
            with file.element("graph", edgedefault="directed"):
                for item in items:
                    file.write(_element(item, keys), pretty_print=True)


def _values(item: Item) -> Iterator[tuple[str, Any]]:
    return ((name, flat(value)) for name, value in item.row.items() if value is not None)


def _keys(items: Sequence[Item]) -> dict[tuple[str, str], _Key]:
    types = defaultdict(set)
    for item in items:
        for name, value in _values(item):
            types[item.tag, name].add(_type(value))
    return {name: _Key(f"d{number}", _widest(types[name])) for number, name in enumerate(types)}


def _type(value: Any) -> str:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int) and abs(value) <= LONGEST:
        return "long"
    return "double" if isinstance(value, float) else "string"


def _widest(types: set[str]) -> str:
    if len(types) == 1:
        return min(types)
    return "double" if types == {"long", "double"} else "string"


def _element(item: Item, keys: dict[tuple[str, str], _Key]) -> Any:
    element = etree.Element(item.tag, {role: _id(path) for role, path in item.ids.items()})
    for name, value in _values(item):
        text = str(value).lower() if isinstance(value, bool) else xml_safe(str(value))
        etree.SubElement(element, "data", key=keys[item.tag, name].id).text = text
    return element


@lru_cache(maxsize=2**16)
def _id(path: str) -> str:
    return ":".join(map(xml_name, path.split("/")))
