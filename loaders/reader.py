"""The one way in: from any source to its sentences."""

import io
import lzma
import mimetypes
import os
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from wsigraph.errors import InputError, UsageError
from wsigraph.instance import Document
from wsigraph.loaders import formats, metadata, sources, tables
from wsigraph.loaders.files import HEAD, File
from wsigraph.loaders.limits import Metered
from wsigraph.loaders.options import ReadOptions
from wsigraph.loaders.passage import Passage
from wsigraph.loaders.sources import Source
from wsigraph.loaders.summary import Summary
from wsigraph.text.sentences import split

STDIN_NAME = "stdin"
ABOUT_THE_CORPUS = ("readme", "license", "licence", "copying")
PLAIN = (None, "text/plain", "text/markdown")


class Reader:
    """Iterates once over a source's sentences, and fills in `summary` as it goes."""

    def __init__(self, source: Source, key: str, options: ReadOptions, language: str) -> None:
        self.source, self.key, self.options = source, key, options
        self.summary = Summary()
        self.file = partial(File, options=options, language=language, summary=self.summary)

    def __iter__(self) -> Iterator[Passage]:
        with _explained(str(self.options.metadata)):
            table = metadata.read_table(self.options)
        for file, passages in self._files():
            bare = document = None
            for passage in passages:
                if passage.document is not bare or document is None:
                    bare = passage.document
                    document = metadata.complete(bare, self.key, table, file)
                if passage.tokens or passage.mark:
                    yield passage._replace(document=document)
                else:
                    for offset, sentence in split(passage.text):
                        yield Passage(document, sentence, passage.position + offset)

    def _files(self) -> Iterator[tuple[File, Iterator[Passage]]]:
        if sources.is_path(self.source):
            found = sources.listing(self.source)
            alone = not Path(self.source).expanduser().is_dir() and len(found) == 1
            for name, path in found:
                yield from self._on_disk(name, path, alone)
        elif isinstance(self.source, str | os.PathLike):
            yield self._standard_input()
        else:
            file = self.file("", io.BytesIO)
            yield file, _in_memory(self.source, file)

    def _on_disk(
        self, name: str, path: Path, alone: bool
    ) -> Iterator[tuple[File, Iterator[Passage]]]:
        if self.options.metadata and path.resolve() == Path(self.options.metadata).resolve():
            return
        if not path.is_file():
            self.summary.skip("broken links, pipes and devices", name)
        elif path.suffix.lower() == ".zip":
            with _forgiven(self.summary, name, not alone), path.open("rb") as archive:
                for member, raw in sources.members(name, archive):
                    file = self.file(member if alone else f"{name}/{member}", raw)
                    yield file, _read(file, alone=False)
        else:
            file = self.file(name, partial(path.open, "rb"))
            yield file, _read(file, alone)

    def _standard_input(self) -> tuple[File, Iterator[Passage]]:
        """Lines are read as they come, so the format is judged by what has come so far."""
        stream = io.BufferedReader(Metered(sys.stdin.buffer, int), HEAD)
        file = self.file(STDIN_NAME, lambda: stream)
        file.start = stream.peek(HEAD)
        return file, _read(file, alone=True, default="lines")


def _read(file: File, alone: bool, default: str = "text") -> Iterator[Passage]:
    """A file among others is skipped if it cannot be read at all, but never read by half."""
    path = PurePosixPath(file.name)
    if not alone and (path.name.startswith((".", "~$")) or path.stem.lower() in ABOUT_THE_CORPUS):
        file.summary.skip("hidden, README and licence files", file.name)
        return
    passages = _passages(file, alone, default)
    first = None
    with _forgiven(file.summary, file.name, not alone):
        first = next(passages, None)
    if first:
        yield first
        with _explained(file.name):
            yield from passages


def _passages(file: File, alone: bool, default: str) -> Iterator[Passage]:
    format = formats.recognise(file)
    is_stray = not alone and mimetypes.guess_type(f"a{file.suffix}")[0] not in PLAIN
    if not file.start.strip():
        file.summary.skip("empty files", file.name)
    elif format is None and (is_stray or not file.encoding or file.head.startswith("%PDF")):
        file.summary.skip("files that are not text or a known format", file.name)
    else:
        yield from (format or formats.named(default)).read(file)


def _in_memory(rows: Any, file: File) -> Iterator[Passage]:
    if hasattr(rows, "columns"):
        cells = rows.astype(object).where(rows.notna(), None).itertuples(index=False, name=None)
        names = [str(name) for name in rows.columns]
        yield from tables.passages((dict(zip(names, row, strict=True)) for row in cells), file)
        return
    for number, text in enumerate(texts(rows)):
        if text.strip():
            yield Passage(Document(str(number)), text)
        else:
            file.summary.skip("rows without text", f"row {number}")


def texts(rows: Iterable[Any]) -> Iterator[str]:
    """The strings, with an empty one for each None, NaN or NA."""
    if not isinstance(rows, Iterable):
        raise UsageError(f"{rows!r:.40} is not a corpus; give a path, strings or a DataFrame.")
    for number, row in enumerate(rows):
        if not isinstance(row, str) and str(row) not in ("None", "nan", "<NA>"):
            raise UsageError(f"Row {number} is {row!r:.40}, not text; give a string for each row.")
        yield str(row) if isinstance(row, str) else ""


@contextmanager
def _forgiven(summary: Summary, name: str, forgive: bool) -> Iterator[None]:
    try:
        with _explained(name):
            yield
    except InputError as error:
        if not forgive:
            raise
        summary.skip("files that could not be read", str(error).rstrip("."))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        encoding = getattr(error, "encoding", "Unicode").replace("charmap", "Windows-1252")
        raise InputError(
            f"{name} is not all {encoding} text; name its encoding with --encoding, "
            "such as cp1252, cp1251 or latin-1."
        ) from None
    except PermissionError:
        raise InputError(f"{name} may not be read; change its permissions.") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise InputError(f"{name} is damaged or cut short ({error}); copy it again.") from None
