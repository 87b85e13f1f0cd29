"""Word documents: paragraphs, tables and text boxes, as they read with all changes accepted."""

import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Document
from wsigraph.loaders.reading import limits, markup, prose
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".docx",)
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Deleted and moved text, a ruby's reading, and the second copy that Word keeps of a text box.
LEFT_OUT = (f"{W}del", f"{W}moveFrom", f"{W}rt", "{*}Fallback")
NOTES = (f"{W}footnoteReference", f"{W}endnoteReference", f"{W}commentReference")


def read(file: File) -> Iterator[Passage]:
    body = _body(file)
    etree.strip_elements(body, *LEFT_OUT)
    if notes := sum(1 for _ in body.iter(*NOTES)):
        file.summary.skip("notes and other editorial matter", file.name, notes)
    paragraphs = ("".join(_runs(paragraph)) for paragraph in body.iter(f"{W}p"))
    return prose.passages(Document(file.name), paragraphs, file)


def _body(file: File) -> markup.Element:
    import docx

    with file.seekable() as stream:
        archive = zipfile.ZipFile(stream)
        limits.check_archive(archive, file.name)
        try:
            return docx.Document(stream).element.body
        except (AttributeError, KeyError, SyntaxError, ValueError) as error:
            raise InputError(
                f"{file.name} is not a sound Word document ({error}); save it again as .docx."
            ) from None


def _runs(element: Any) -> Iterator[str]:
    """The library's own `text` of a paragraph would leave out insertions and fields."""
    for child in element:
        if child.tag == f"{W}r":
            yield child.text
        if child.tag != f"{W}p":  # a text box has paragraphs of its own
            yield from _runs(child)
