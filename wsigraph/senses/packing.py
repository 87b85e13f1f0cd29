"""The container of wsigraph's own files: gzipped JSON lines, a header and then a lemma a line."""

import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
from msgspec import Struct

from wsigraph.core.entry import FORMAT, require_format
from wsigraph.core.errors import InputError
from wsigraph.core.folders import replacing

MAX_LINE = 2**30

Record = TypeVar("Record", bound=Struct)
Result = TypeVar("Result")


class Header(Struct):
    wsigraph: str
    format: int


class Array(Struct, frozen=True):
    dtype: str
    shape: tuple[int, ...]
    data: bytes

    @classmethod
    def of(cls, array: np.ndarray, dtype: str) -> "Array":
        return cls(dtype, array.shape, array.astype(dtype).tobytes())

    def numpy(self) -> np.ndarray:
        return np.frombuffer(self.data, self.dtype).reshape(self.shape)


def write(path: Path, content: str, records: Iterable[Struct]) -> None:
    with replacing(path) as draft, gzip.GzipFile(draft, "wb", 3, mtime=0) as file:
        file.write(msgspec.json.encode(Header(content, FORMAT)) + b"\n")
        for record in records:
            file.write(msgspec.json.encode(record) + b"\n")


def read(
    path: Path, content: str, record: type[Record], unpack: Callable[[Record], Result]
) -> Iterator[Result]:
    """Each record, unpacked. `unpack` raises ValueError or LookupError on one that is not whole."""
    try:
        with gzip.open(path) as file:
            header = msgspec.json.decode(file.readline(1000), type=Header)
            require_format(header.format, str(path))
            if header.wsigraph != content:
                raise ValueError(f"it is an {header.wsigraph}")
            while line := file.readline(MAX_LINE):
                yield unpack(msgspec.json.decode(line, type=record))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, LookupError, TypeError) as error:
        raise InputError(
            f"{path} is not a whole wsigraph {content} ({error}); make one with `wsigraph export`."
        ) from error
