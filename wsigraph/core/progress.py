"""Progress and notes, both on standard error."""

import logging
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

log = logging.getLogger("wsigraph")


class _Lines(tqdm):
    """Progress for a log file or a notebook: a plain line now and then, with nothing redrawn."""

    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        if msg is None:
            print(self, file=sys.stderr)
        return False


def track(items: Iterable[Any] | None, description: str, **options: Any) -> tqdm:
    """A bar that appears only if the work is slow."""
    if sys.stderr.isatty():
        return tqdm(items, description, delay=1, leave=False, **options)
    return _Lines(items, description, delay=5, mininterval=10, leave=False, **options)


@contextmanager
def note_if_slow(message: str) -> Iterator[None]:
    timer = threading.Timer(5, log.info, [message])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
