"""The running text of an HTML page."""

import re
from collections.abc import Iterator

from lxml import etree

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element

BLOCKS = """address article aside blockquote body caption center dd details div dl dt fieldset
    figcaption figure form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary
    table td th tr ul"""
UNSEEN = """head title script style template noscript svg math iframe object select textarea
    button rt rp del"""
IS_BLOCK, IS_UNSEEN = frozenset(BLOCKS.split()), frozenset(UNSEEN.split())
AROUND_THE_TEXT = ("nav", "footer")
ROLES = ("navigation", "contentinfo", "banner", "search", "doc-pagebreak", "pagebreak")
HIDING = re.compile(r"(?i)display\s*:\s*none")
NOTE_MARK = re.compile(r"\s*[\[(]?[\d*†‡]+[\])]?\s*")
# XHTML may close any element at once. To an HTML parser these would swallow the page.
EMPTY_ELEMENT = re.compile(r"(?i)<(?:title|script|style|textarea|iframe)\b[^<>]*/>")
BOUNDARY = "\0"  # which the parser leaves in no text
PARAGRAPH_END = re.compile(r"\0|\n\s*\n")


def parse(file: File) -> Element:
    """The page's tree. The parser mends bad HTML, but gives up at its limits on depth and size."""
    text = EMPTY_ELEMENT.sub("", file.whole())
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode() or b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError(f"{file.name} has too great a depth or too long a text; simplify it.")
    return etree.Element("html") if root is None else root


def paragraphs(root: Element, file: File) -> list[str]:
    """What a reader sees, without menus and footers."""
    return PARAGRAPH_END.split("".join(_pieces(root, file, keeps_lines=False)))


def _pieces(element: Element, file: File, keeps_lines: bool) -> Iterator[str]:
    name = element.tag
    if name in IS_UNSEEN or "hidden" in element.attrib or HIDING.search(element.get("style", "")):
        return
    if name in AROUND_THE_TEXT or element.get("role", element.get("epub:type")) in ROLES:
        file.summary.skip("menus, footers and page numbers", f"<{name}> in {file.name}")
        return
    if _is_margin_mark(element):
        return
    keeps_lines = keeps_lines or name == "pre"
    edge = BOUNDARY if name in IS_BLOCK else ""
    yield "\n" if name == "br" else edge  # two in a row end a paragraph
    yield _flowed(element.text, keeps_lines)
    for child in element:
        yield from _pieces(child, file, keeps_lines)
        yield _flowed(child.tail, keeps_lines)
    yield edge


def _is_margin_mark(element: Element) -> bool:
    """A footnote's number or a page's, which would become part of the word before it."""
    if element.get("class") == "pagenum":
        return True
    is_mark = element.tag == "sup" or "noteref" in element.get("epub:type", element.get("role", ""))
    return is_mark and bool(NOTE_MARK.fullmatch("".join(element.itertext())))


def _flowed(text: str | None, keeps_lines: bool) -> str:
    return (text or "") if keeps_lines else (text or "").replace("\n", " ")
