"""EPUB books: the pages of the spine in order, as one document."""

import posixpath
import zipfile
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import dates, limits, markup, pages, prose
from wsigraph.loaders.reading.documents import document
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.markup import Element
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.passage import Passage
from wsigraph.loaders.reading.summary import Summary

SUFFIXES = (".epub",)
CONTAINER, ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
FIRST_EDITION = ("original-publication", "creation")


def read(file: File) -> Iterator[Passage]:
    with file.seekable() as stream, zipfile.ZipFile(stream) as archive:
        limits.check_archive(archive, file.name)
        book = _Book(archive, file)
        source = document(file.name, book.fields())
        yield from prose.passages(source, book.paragraphs(), file)


class _Book:
    def __init__(self, archive: zipfile.ZipFile, file: File) -> None:
        self.archive, self.file = archive, file
        self.members = set(archive.namelist())
        listed = self._tree(CONTAINER).find(".//{*}rootfile")
        self.path = "" if listed is None else listed.get("full-path", "")
        self.package = self._tree(self.path)

    def fields(self) -> dict[str, str | None]:
        title, author = (self.package.findtext(f".//{{*}}{name}") for name in ("title", "creator"))
        return {"title": title, "author": author, "date": self._date()}

    def paragraphs(self) -> Iterator[str]:
        items = {item.get("id"): item for item in self.package.iter("{*}item")}
        spine = dict.fromkeys(entry.get("idref") for entry in self.package.iter("{*}itemref"))
        texts = [items[id] for id in spine if id in items and _is_text(items[id])]
        locked = self._locked()
        for path in dict.fromkeys(map(self._path, texts)):
            if path in locked:
                raise InputError(f"{self.file.name} is locked by DRM; give a copy that is not.")
            yield from pages.paragraphs(pages.parse(self._member(path)), self.file)

    def _date(self) -> str | None:
        """The first edition's. The e-book's own is a last resort, and not for Gutenberg's."""
        stated = {markup.attributes(d).get("event"): d.text for d in self.package.iter("{*}date")}
        if first := next(filter(None, map(stated.get, FIRST_EDITION)), None):
            return first
        identifiers = " ".join(map(markup.text, self.package.iter("{*}identifier")))
        if "gutenberg" in identifiers.lower() or dates.year_in_name(self.file.name):
            return None
        date = stated.get(None) or stated.get("publication")
        if not date or ":" in date:  # a time of day shows that a converter stamped it
            return None
        self.file.summary.note("E-books dated by their own publication", self.file.name)
        return date

    def _locked(self) -> set[str]:
        if ENCRYPTION not in self.members:
            return set()
        references = self._tree(ENCRYPTION).iter("{*}CipherReference")
        return {unquote(reference.get("URI", "")) for reference in references}

    def _path(self, item: Element) -> str:
        relative = unquote(item.get("href", ""))
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))

    def _tree(self, path: str) -> Element:
        return markup.tree(self._member(path))

    def _member(self, path: str) -> File:
        if path not in self.members:
            raise InputError(
                f"{self.file.name} is not a sound EPUB, as it lacks {path}; copy it again."
            )
        name, raw = f"{self.file.name}/{path}", partial(self.archive.open, path)
        options = ReadOptions(encoding=self.file.options.encoding)
        return File(name, raw, options, self.file.language, Summary())


def _is_text(item: Element) -> bool:
    is_contents = "nav" in item.get("properties", "").split()
    return "html" in item.get("media-type", "html") and not is_contents
