"""A file as a format sees it: unpacked, decoded and named."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import shutil
import tempfile
import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

import chardet
from chardet.registry import REGISTRY

from wsigraph.core.errors import InputError, UsageError
from wsigraph.loaders.reading import limits
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.summary import Summary
from wsigraph.loaders.reading.verbatim import Transcript

UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# Beside these only the language's own are considered: among all, a short file is often mistaken.
COMMON = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252"]
ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
# These add little to their Windows relatives, and would take the ½ of Windows-1252 for œ.
NEEDLESS = ("iso8859-1", "iso8859-3", "iso8859-9", "iso8859-14", "iso8859-15", "iso8859-16")
HEAD = 2**20  # bytes, from which the encoding and the layout are judged
TOP = 200  # lines
FILLED_LINE = re.compile(r"(?m)^[^\S\n]*+.+")


class Place(NamedTuple):
    """A file on disk, the corpus's folder, and all the files that are read in their own right."""

    path: Path
    folder: Path
    listed: Container[Path]


@dataclass
class File:
    """`name` is the path within the source, and `raw` opens the bytes as they are stored."""

    name: str
    raw: Callable[[], AbstractContextManager[IO[bytes]]]
    options: ReadOptions
    language: str
    summary: Summary
    place: Place | None = None

    def __post_init__(self) -> None:
        packing = PurePosixPath(self.name).suffix
        self.unpack = UNPACKERS.get(packing.lower())
        self.name = self.name.removesuffix(packing) if self.unpack else self.name
        self.suffix = PurePosixPath(self.name).suffix.lower()
        self.columns: tuple[str, ...] = ()  # set once the file is read as a table
        self.decoded_as: str | None = None  # set once the file is read as text
        self.transcript: Transcript | None = None  # set to have its lines kept as they are

    @property
    def is_listed(self) -> bool:
        return self.place is not None and self.place.path in self.place.listed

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
        name = self.options.encoding or _detected(self.start, self.language)
        try:
            name = name and codecs.lookup(name).name
        except LookupError:
            raise UsageError(f"There is no encoding {name!r}; try one such as cp1251.") from None
        return "utf-8-sig" if name in ("ascii", "utf-8") else name

    @cached_property
    def head(self) -> str:
        text = self.start.decode(self.encoding or "utf-8", "ignore")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def top(self) -> list[str]:
        """The first lines that are not blank: enough to tell a format by."""
        return [line[0].rstrip(" ") for line in islice(FILLED_LINE.finditer(self.head), TOP)]

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        if self.encoding and "utf" not in self.encoding and not self.options.encoding:
            name = self.encoding.replace("cp125", "Windows-125").replace("iso", "ISO ")
            self.summary.note(f"Files read as {name}, which `encoding=` overrules", self.name)
        self.decoded_as = (self.encoding or "utf-8").removesuffix("-sig")
        with self.open() as stream:
            try:
                newline = "" if self.transcript else None
                yield io.TextIOWrapper(stream, self.encoding or "utf-8", newline=newline)
            except UnicodeDecodeError as error:
                raise self._undecodable(error) from None

    def whole(self) -> str:
        """All the text, as one record."""
        with self.text() as stream:
            text = stream.read(limits.RECORD + 1)
        limits.check_record(len(text), self.name)
        return text

    def pieces(self, longest: int) -> Iterator[str]:
        """The lines with their ends. One that is longer than `longest` comes in several."""
        with self.text() as text:
            passed = 0
            try:
                while piece := text.readline(longest):
                    piece = self.transcript.record(piece) if self.transcript else piece
                    passed += piece[-1] == "\n"
                    yield piece
            except UnicodeDecodeError as error:
                line = passed + error.object.count(b"\n", 0, error.start) + 1
                raise self._undecodable(error, f" on line {line}") from None
        if self.transcript:
            self.transcript.is_finished = True

    def _undecodable(self, error: UnicodeDecodeError, line: str = "") -> InputError:
        before = error.object[: error.start].decode(self.encoding or "utf-8", "ignore")
        before = before.rpartition("\n")[2]
        return InputError(
            f"{self.name} has the byte 0x{error.object[error.start]:02X}{line}, after "
            f"{before[-30:]!r}, which is not {self.decoded_as}; correct it there, or name the "
            "right encoding with `encoding=`, such as cp1252, cp1251 or iso-8859-2."
        )

    def lines(self) -> Iterator[str]:
        for line in self.pieces(limits.RECORD + 1):
            limits.check_record(len(line), self.name)
            yield line


def _detected(start: bytes, language: str) -> str | None:
    """What fits no candidate is taken for UTF-8, and so is refused at its first stray byte."""
    candidates = _candidates(language)
    found = chardet.detect(
        start, max_bytes=HEAD, include_encodings=candidates, no_match_encoding="utf-8"
    )
    return found["encoding"]


@cache
def _candidates(language: str) -> list[str]:
    usual = [entry for entry in REGISTRY.values() if entry.era & ERAS]
    own = [entry.name for entry in usual if language in entry.languages]
    return COMMON + [name for name in own or ["cp1251"] if name not in NEEDLESS]
