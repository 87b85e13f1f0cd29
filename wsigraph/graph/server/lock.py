"""Taking turns with other wsigraph processes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from wsigraph.core.progress import log


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Hold the lock at `path`, which the system frees if its holder is killed."""
    lock = FileLock(path)
    try:
        lock.acquire(timeout=10)
    except Timeout:
        log.info("Waiting for another wsigraph command that is busy with the local Neo4j.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
