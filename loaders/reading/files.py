"""A file as a format sees it: unpacked, decoded and named."""

import bz2
import codecs
import gzip
import io
import lzma
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import IO, Any

import chardet
from chardet.registry import REGISTRY

from wsigraph.core.errors import UsageError
from wsigraph.loaders.reading import limits
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.summary import Summary

UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# Beside these only the language's own are considered: among all, a short file is often mistaken.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251"]
ERA = chardet.EncodingEra.MODERN_WEB  # with ISO 8859 too, the ½ of Windows-1252 is taken for œ
HEAD = 2**20  # bytes, from which the encoding and the layout are judged


@dataclass
class File:
    """`name` is the path within the source, and `raw` opens the bytes as they are stored."""

    name: str
    raw: Callable[[], AbstractContextManager[IO[bytes]]]
    options: ReadOptions
    language: str
    summary: Summary

    def __post_init__(self) -> None:
        packing = PurePosixPath(self.name).suffix
        self.unpack = UNPACKERS.get(packing.lower())
        self.name = self.name.removesuffix(packing) if self.unpack else self.name
        self.suffix = PurePosixPath(self.name).suffix.lower()
        self.columns: tuple[str, ...] = ()  # set once the file is read as a table
        self.decoded_as: str | None = None  # set once the file is read as text

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.raw() as raw:
            if not self.unpack:
                yield raw
                return
            with self.unpack(raw) as unpacked:
                guarded = limits.Metered(
                    unpacked, lambda size: limits.check_expansion(size, raw.tell(), self.name)
                )
                yield io.BufferedReader(guarded, 2**16)

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For formats that are read from the end, which a pipe or a gzip stream does not allow."""
        with self.open() as stream:
            if stream.seekable():
                yield stream
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(stream, copy)
                yield copy

    @cached_property
    def start(self) -> bytes:
        with self.open() as stream:
            start = stream.read(HEAD)
            # Unpacking is far faster than indexing, so try a suspect file's size at once.
            if self.unpack and len(zlib.compress(start, 1)) < HEAD // 50:
                while stream.read(HEAD):
                    pass
        return start

    @cached_property
    def encoding(self) -> str | None:
        """None for what is not text."""
        own = [e.name for e in REGISTRY.values() if self.language in e.languages and e.era & ERA]
        detect = partial(chardet.detect, max_bytes=HEAD, include_encodings=ENCODINGS + own)
        name = self.options.encoding or detect(self.start)["encoding"]
        try:
            name = name and codecs.lookup(name).name
        except LookupError:
            raise UsageError(f"There is no encoding {name!r}; try one such as cp1251.") from None
        return "utf-8-sig" if name in ("ascii", "utf-8") else name

    @cached_property
    def head(self) -> str:
        text = self.start.decode(self.encoding or "utf-8", "ignore")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        if self.encoding and "utf" not in self.encoding and not self.options.encoding:
            name = self.encoding.replace("cp", "Windows-")
            self.summary.note(f"Files read as {name}, which --encoding overrules", self.name)
        self.decoded_as = (self.encoding or "utf-8").removesuffix("-sig")
        with self.open() as stream:
            yield io.TextIOWrapper(stream, self.encoding or "utf-8")

    def pieces(self, longest: int) -> Iterator[str]:
        """The lines with their ends. One that is longer than `longest` comes in several."""
        with self.text() as text:
            while piece := text.readline(longest):
                yield piece

    def lines(self) -> Iterator[str]:
        for line in self.pieces(limits.RECORD + 1):
            limits.check_record(len(line), self.name)
            yield line
