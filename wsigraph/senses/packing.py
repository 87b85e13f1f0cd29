"""The container of wsigraph's own files: gzipped JSON lines, a header and then a lemma a line."""

import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.core.entry import FORMAT, require_format
from wsigraph.core.errors import InputError
from wsigraph.core.folders import replacing

MAX_LINE = 2**30

Result = TypeVar("Result")


class Header(Struct):
    wsigraph: str
    format: int


class Reader(NamedTuple, Generic[Result]):
    """`unpack` raises ValueError or LookupError on a record that is not whole."""

    record: type[Struct]
    unpack: Callable[[Any], Result]


class Array(Struct, frozen=True):
    """A numpy array in JSON."""

    dtype: str
    shape: tuple[int, ...]
    data: bytes

    @classmethod
    def of(cls, array: np.ndarray, dtype: str) -> "Array":
        return cls(dtype, array.shape, array.astype(dtype).tobytes())

    def numpy(self) -> np.ndarray:
        return np.frombuffer(self.data, self.dtype).reshape(self.shape)


def write(path: Path, content: str, records: Iterable[Struct]) -> None:
    """Write a file of the present format."""
    with replacing(path) as draft, gzip.GzipFile(draft, "wb", 3, mtime=0) as file:
        file.write(msgspec.json.encode(Header(content, FORMAT)) + b"\n")
        for record in records:
            file.write(msgspec.json.encode(record) + b"\n")


def read(path: Path, content: str, readers: Mapping[int, Reader[Result]]) -> Iterator[Result]:
    """Each record, unpacked by the reader of the file's format."""
    try:
        with gzip.open(path) as file:
            header = msgspec.json.decode(file.readline(1000), type=Header)
            require_format(header.format, str(path))
            if header.wsigraph != content:
                raise ValueError(f"it is an {header.wsigraph}")
            record, unpack = readers[header.format]
            while line := file.readline(MAX_LINE):
                yield unpack(msgspec.json.decode(line, type=record))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, LookupError, TypeError) as error:
        raise InputError(
            f"{path} is not a whole wsigraph {content} ({error}); export it again."
        ) from error
