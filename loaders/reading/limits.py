"""How much one record or one compressed file may hold."""

import io
from collections.abc import Callable
from typing import IO, Any
from zipfile import ZipFile

from wsigraph.core.errors import InputError

RECORD = 20_000_000  # characters; War and Peace has 3 million
# Text shrinks 3 to 30 times. Past the allowance, a file may not grow more than RATIO times.
ALLOWANCE = 32_000_000
RATIO = 250
DEPTH = 256  # of elements, as in libxml2
INCLUDE_DEPTH = 16


def check_record(size: int, name: str) -> None:
    if size > RECORD:
        raise InputError(f"{name} has a record of over {RECORD:,} characters; split it up.")


def check_depth(depth: int, name: str, limit: int = DEPTH) -> None:
    if depth > limit:
        raise InputError(f"{name} is nested past a depth of {limit}; flatten it.")


def check_expansion(unpacked: int, packed: int, name: str) -> None:
    if unpacked > ALLOWANCE + RATIO * packed:
        raise InputError(
            f"{name} unpacks to over {RATIO} times its size, which no real text does; "
            "if you trust it, unpack it yourself and give the result."
        )


def check_archive(archive: ZipFile, name: str) -> None:
    """ZipFile reads no more of a member than its stated size, so the sum can be trusted."""
    unpacked = sum(entry.file_size for entry in archive.infolist())
    check_expansion(unpacked, archive.start_dir, name)


class Metered(io.RawIOBase):
    """A stream that reports the number of bytes read so far after each read."""

    def __init__(self, stream: IO[bytes], report: Callable[[int], object]) -> None:
        self.stream, self.report, self.count = stream, report, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self.stream.readinto1(buffer)  # type: ignore[attr-defined]
        self.count += size
        self.report(self.count)
        return size
