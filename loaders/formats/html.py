"""Web pages. The title and the date of publication come from the page's head."""

import re
from collections.abc import Iterator

from wsigraph.loaders.reading import markup, pages, prose
from wsigraph.loaders.reading.documents import document
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage

SUFFIXES = (".html", ".htm", ".xhtml")
DOCTYPE = re.compile(r"(?i)\s*<!DOCTYPE html")
# The <meta> names that date a page, best first.
DATES = """article:published_time datepublished citation_publication_date citation_date
    dcterms.issued dc.date.issued dc.date date"""


def recognises(file: File) -> bool:
    return bool(DOCTYPE.match(file.head)) or markup.root(file).lower() == "html"


def read(file: File) -> Iterator[Passage]:
    root = pages.parse(file)
    facts = {_name(meta): meta.get("content") for meta in root.iter("meta")}
    date = next(filter(None, map(facts.get, DATES.split())), None)
    fields = {"title": root.findtext("head/title"), "author": facts.get("author"), "date": date}
    return prose.passages(document(file.name, fields), pages.paragraphs(root, file), file)


def _name(meta: markup.Element) -> str:
    return (meta.get("name") or meta.get("property") or meta.get("itemprop", "")).lower()
