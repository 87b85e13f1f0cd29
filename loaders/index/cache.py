"""Where indexes and the models trained on them are kept, and when they are made anew."""

import shutil
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from filelock import FileLock
from msgspec.structs import replace

from wsigraph.core import folders
from wsigraph.hyperedges import Arrays
from wsigraph.loaders.index import shelves
from wsigraph.loaders.index.search import Index
from wsigraph.loaders.reading import in_memory, metadata, sources
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.reader import STDIN_NAME, Reader
from wsigraph.loaders.reading.sources import Source, digest

VERSION = 5  # raise it when the same files would give another index


@dataclass
class Indexed:
    """`scratch` is the folder of an index that lasts only as long as this object."""

    key: str
    name: str
    index: Index
    options: ReadOptions
    scratch: TemporaryDirectory[str] | None = None


def indexed(source: Source, options: ReadOptions, language: str) -> Indexed:
    if not sources.is_path(source):
        return _passing(source, options, language)
    key, name = sources.locate(source)
    paths = [path for _, path in sources.listing(source)]
    paths += metadata.paths(options)
    states = [(p.resolve(), p.stat().st_size, p.stat().st_mtime_ns) for p in paths if p.is_file()]
    stamp = digest(VERSION, replace(options, tagger=None), language, states)
    shelf = shelves.shelf([key], replace(options, tagger=None), language)
    with FileLock(shelf / "index.lock"):
        index = Index.open(shelf / "index.db", stamp, Reader(source, key, options, language))
    return Indexed(key, name, index, options)


def temporary(source: Source, options: ReadOptions, language: str) -> Indexed:
    """An index outside the cache."""
    if not sources.is_path(source):
        return _passing(source, options, language)
    scratch = TemporaryDirectory(prefix="wsigraph-", ignore_cleanup_errors=True)
    key, name = sources.locate(source)
    index = Index.open(Path(scratch.name, "index"), key, Reader(source, key, options, language))
    return Indexed(key, name, index, options, scratch)


def content_key(rows: Any) -> str:
    return f"text:{digest(in_memory.content(rows))}"


def arrays(shelf: Path, stamp: str, key: str, compute: Callable[[], Arrays]) -> Arrays:
    """What `compute` returns, from disk if it is there. A shelf keeps only its latest stamp."""
    path = shelf / f"{stamp}-{digest(key)}.npz"
    with FileLock(shelf / f"{digest(key)}.lock"):
        damaged = (OSError, ValueError, EOFError, zipfile.BadZipFile)
        with suppress(*damaged), path.open("rb") as file, np.load(file) as stored:
            return dict(stored)
        result = compute()
        for stale in set(shelf.glob("*.npz")) - set(shelf.glob(f"{stamp}-*")):
            stale.unlink(missing_ok=True)
        with folders.replacing(path) as draft:
            np.savez(draft, allow_pickle=False, **result)
        return result


def _passing(source: Any, options: ReadOptions, language: str) -> Indexed:
    """Text that cannot be read twice is copied first, as its key is its content's digest."""
    scratch = TemporaryDirectory(prefix="wsigraph-", ignore_cleanup_errors=True)
    if sources.is_pipe(source):
        pipe, source = source, Path(scratch.name, name := STDIN_NAME)
        with sources.open_pipe(pipe) as stream, source.open("w+b") as copy:
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            key = f"text:{file_digest(copy, 'blake2b').hexdigest()[:16]}"
    else:
        source = source if hasattr(source, "columns") else list(in_memory.rows(source))
        key, name = content_key(source), "text"
    reader = Reader(source, key, options, language)
    return Indexed(
        key, name, Index.open(Path(scratch.name, "index"), key, reader), options, scratch
    )
