"""XML, parsed as a stream and with nothing loaded from outside."""

import html
import re
from collections.abc import Callable, Iterator
from html.entities import name2codepoint
from typing import Any, TypeAlias

from lxml import etree

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import limits
from wsigraph.loaders.reading.files import File

Element: TypeAlias = etree._Element

BLOCK = 2**16  # characters parsed at once
PROLOGUE = re.compile(r"(?s)(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+")
ATTRIBUTE = re.compile(r"""(?<!\S)([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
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


def records(file: File, is_record: Callable[[Element], bool]) -> Iterator[Element]:
    """Each record once it is whole. It is emptied afterwards, to keep memory bounded."""
    size = 0
    for characters, elements in _parsed(file):
        limits.check_record(size := size + characters, file.name)
        for element in filter(is_record, elements):
            yield element
            element.clear(keep_tail=True)
            while (parent := element.getparent()) is not None and parent[0] is not element:
                del parent[0]
            size = 0


def tree(file: File) -> Element:
    """The outermost element, whole."""
    size = 0
    for characters, elements in _parsed(file):
        limits.check_record(size := size + characters, file.name)
        for element in elements:
            last = element
    return last


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def written_attributes(tag: str) -> dict[str, str]:
    """The attributes in the text of a start tag, for formats that only look like XML."""
    found = ((name, "".join(values)) for name, *values in ATTRIBUTE.findall(tag))
    return {name.lower() if name.isupper() else name: html.unescape(value) for name, value in found}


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


def _parsed(file: File) -> Iterator[tuple[int, Iterator[Element]]]:
    """Each block's length and the elements that end in it. libxml2 limits nesting and entities."""
    parser = etree.XMLPullParser(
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
        with file.text() as stream:
            block = stream.read(BLOCK).lstrip()
            while block:
                parser.feed(block.encode())
                yield len(block), (element for _, element in parser.read_events())
                block = stream.read(BLOCK)
        parser.close()
        yield 0, (element for _, element in parser.read_events())
    except etree.XMLSyntaxError as error:
        problem = re.sub(
            r"[,.]? (use|try|see) (XML_PARSE_HUGE|xmlCtxt\w+)( option)?", "", error.msg
        )
        raise InputError(
            f"{file.name} cannot be read as XML ({' '.join(problem.split())}); correct it there."
        ) from None
