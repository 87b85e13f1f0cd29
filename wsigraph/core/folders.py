"""Where wsigraph keeps its files, and how it replaces one safely."""

import os
import platform
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
import psutil

from wsigraph.core.errors import UsageError


def home() -> Path:
    """The folder of the local database, which holds the user's work."""
    chosen = os.environ.get("WSIGRAPH_HOME") or platformdirs.user_data_dir("wsigraph", False)
    return Path(chosen).expanduser().resolve()


def cache(name: str) -> Path:
    """A folder for things that can be fetched or computed again. All homes share it."""
    root = os.environ.get("WSIGRAPH_CACHE") or platformdirs.user_cache_dir("wsigraph", False)
    folder = Path(root).expanduser().resolve() / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # indexes hold the user's text
    return folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` only once it is whole."""
    if path.is_dir() or not path.parent.is_dir():
        raise UsageError(f"Cannot write {path}; give a file's name in a folder that exists.")
    prefix = f".wsigraph-{platform.node()}-"
    for left in path.parent.glob(f"{prefix}*.*"):  # by a process that was killed
        pid = left.stem.removeprefix(prefix)
        if pid.isdecimal() and not psutil.pid_exists(int(pid)):
            shutil.rmtree(left, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=f"{prefix}{os.getpid()}.", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        yield draft
        if path.is_file():
            _copy_permissions(path, draft)
        draft.replace(path)


def _copy_permissions(old: Path, new: Path) -> None:
    """A file that its owner made private stays so."""
    with suppress(OSError, AttributeError):  # not every user or system may change an owner
        os.chown(new, old.stat().st_uid, old.stat().st_gid)
    shutil.copymode(old, new)
