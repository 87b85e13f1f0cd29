"""The folders of the corpus cache, and their removal.

Each shelf records the sources whose text it holds, so that it can go when they do.
"""

import json
import shutil
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from wsigraph.core import folders
from wsigraph.loaders.reading import sources

RECORD = "sources.json"
UNUSED_DAYS = 60
SECONDS_A_DAY = 86_400


def shelf(keys: Sequence[str], *reading: object) -> Path:
    """The folder for what is made from these sources, read in this way."""
    folder = folders.cache("corpora") / sources.digest(keys, *reading)
    folder.mkdir(exist_ok=True)
    with folders.replacing(folder / RECORD) as draft:  # its time of change is that of the last use
        draft.write_text(json.dumps(list(keys)), encoding="ascii")
    return folder


def prune(removed: Collection[str] = ()) -> None:
    """Delete what holds text from the `removed` sources or from one that is gone, or is unused."""
    for path in folders.cache("corpora").iterdir():
        with suppress(FileNotFoundError):  # another command is making it, or pruning it too
            if not path.is_dir():  # an earlier release left it, with no record of its source
                path.unlink()
            elif _is_unwanted(path / RECORD, removed):
                shutil.rmtree(path)


def _is_unwanted(record: Path, removed: Collection[str]) -> bool:
    if time.time() - record.stat().st_mtime > UNUSED_DAYS * SECONDS_A_DAY:
        return True
    try:
        paths = [Path(key) for key in json.loads(record.read_bytes())]
    except ValueError:
        return True
    is_removed = any(path.is_relative_to(source) for path in paths for source in removed)
    return is_removed or not all(map(sources.may_exist, paths))
