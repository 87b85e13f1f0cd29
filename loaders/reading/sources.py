"""What a user may name as a corpus, and the files that it stands for."""

import glob
import os
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import IO, Any, TypeGuard

from wsigraph.core.errors import InputError
from wsigraph.loaders.reading import limits, walking

# A path, a folder, a glob, "-" for standard input, or rows in memory; see in_memory.py.
Source = str | os.PathLike[str] | Iterable[Any]
STDIN = "-"


def is_pipe(source: Source) -> bool:
    """Whether it is standard input or a named pipe, which can be read only once."""
    if not isinstance(source, str | os.PathLike):
        return False
    with suppress(OSError, ValueError):
        return os.fspath(source) == STDIN or Path(source).is_fifo()
    raise InputError(f"{source!r:.60} cannot be a path; give text as a list of strings.")


def is_path(source: Source) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(source, str | os.PathLike) and not is_pipe(source)


def open_pipe(source: Any) -> IO[bytes]:
    """Not sys.stdin itself: Python aborts on exit if a thread is still waiting to read that."""
    if str(source) == STDIN:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    return Path(source).open("rb")


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def locate(source: str | os.PathLike[str]) -> tuple[str, str]:
    """A path's key and display name. A glob is shown under its folder's name."""
    path = Path(source).expanduser().resolve()
    return _printable(path), _printable(_root(path).name or path)


def root(source: str | os.PathLike[str]) -> Path:
    """The folder from which the names of a source's files start."""
    path = _root(Path(source).expanduser().absolute())
    return (path if path.is_dir() else path.parent).resolve()


def may_exist(path: Path) -> bool:
    """Whether the path is there, or for a glob its folder."""
    return _root(path).exists()


def listing(source: str | os.PathLike[str]) -> list[tuple[str, Path]]:
    """Each file's name within the source and its path, sorted. Hidden folders are not entered."""
    path = Path(source).expanduser().absolute()
    if path.exists() and not path.is_dir():
        return [(_printable(path.name), path)]
    root = _root(path)
    paths = walking.files(root, path.relative_to(root).parts or ("*",))
    if not paths:
        problem = "holds no files" if path.is_dir() else "does not exist"
        raise InputError(f"{str(source)[:200]} {problem}; give the path of a file or a folder.")
    return sorted((_printable(file.relative_to(root).as_posix()), file) for file in paths)


def members(name: str, archive: IO[bytes]) -> Iterator[tuple[str, partial[IO[bytes]]]]:
    """Each file in a zip archive: its name, and a function that opens it."""
    with zipfile.ZipFile(archive) as folder:
        limits.check_archive(folder, name)
        for entry in sorted(folder.infolist(), key=lambda entry: entry.filename):
            if entry.flag_bits & 1:
                raise InputError(f"{name} needs a password; unpack it and give the folder.")
            if not entry.is_dir():
                yield entry.filename, partial(folder.open, entry)


def state(path: str | Path) -> tuple[int, int]:
    """A file's size and time of change; zeros if it is gone."""
    with suppress(OSError):
        status = Path(path).stat()
        return status.st_size, status.st_mtime_ns
    return 0, 0


def _root(path: Path) -> Path:
    """The part of a path before its first wildcard."""
    return next(p for p in (path, *path.parents) if p.exists() or not glob.has_magic(str(p)))


def _printable(path: str | Path) -> str:
    """Old archives leave file names that are not UTF-8, which no database would take."""
    return os.fsencode(path).decode(errors="backslashreplace")
