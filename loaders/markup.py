"""XML, parsed as a stream and with nothing loaded from outside."""

import re
from collections.abc import Iterator
from html.entities import name2codepoint
from typing import Any, TypeAlias

from lxml import etree

from wsigraph.errors import InputError
from wsigraph.loaders.files import File

Element: TypeAlias = etree._Element

PROLOGUE = re.compile(r"(?s)(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+")
ROOT = re.compile(r"<(?:[\w.-]+:)?([^\s<>/]+)")


class _CharacterNames(etree.Resolver):
    """Stands in for any DTD, as old corpora rely on theirs for &eacute; and its like."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:
        names = name2codepoint.keys() - {"amp", "lt", "gt", "quot"}
        entities = "".join(f'<!ENTITY {name} "&#{name2codepoint[name]};">' for name in names)
        return self.resolve_string(entities, context)


def root(file: File) -> str:
    """The name of the outermost element; empty if the file does not begin as XML."""
    prologue = PROLOGUE.match(file.head)
    name = ROOT.match(file.head, prologue.end() if prologue else 0)
    return name[1] if name else ""


def events(file: File) -> Iterator[tuple[str, Element]]:
    """Each element's "start" and "end". libxml2 limits nesting and the growth of entities."""
    parser = etree.XMLPullParser(
        ("start", "end"),
        encoding="utf-8",  # editors change a file's encoding, but not its declaration
        resolve_entities="internal",
        load_dtd=True,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    parser.resolvers.add(_CharacterNames())
    try:
        for number, block in enumerate(_blocks(file)):
            parser.feed((block if number else block.lstrip()).encode())
            yield from parser.read_events()
        parser.close()
        yield from parser.read_events()
    except etree.XMLSyntaxError as error:
        problem = re.sub(
            r"[,.]? (use|try|see) (XML_PARSE_HUGE|xmlCtxt\w+)( option)?", "", error.msg
        )
        raise InputError(
            f"{file.name} cannot be read as XML ({' '.join(problem.split())}); correct it there."
        ) from None


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def text(element: Element) -> str:
    return "".join(element.itertext())


def text_before(inner: Element, outer: Element) -> str:
    """The text of `outer` up to where `inner` begins."""
    pieces = []
    for event, element in etree.iterwalk(outer, ("start", "end")):
        if element is inner:
            break
        pieces.append((element.text if event == "start" else element.tail) or "")
    return "".join(pieces)


def release(element: Element) -> None:
    """Free a finished element and those before it."""
    element.clear(keep_tail=True)
    while (parent := element.getparent()) is not None and parent[0] is not element:
        del parent[0]


def _blocks(file: File) -> Iterator[str]:
    with file.text() as stream:
        while block := stream.read(2**16):
            yield block
