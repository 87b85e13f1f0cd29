"""Progress, for a callback or else on standard error, and notes for the logger."""

import io
import logging
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from tqdm import tqdm

log = logging.getLogger("wsigraph")


class Progress(NamedTuple):
    """How far a step of the work is. `total` is None where it is not known."""

    step: str
    done: int
    total: int | None


Listener = Callable[[Progress], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class _Told(tqdm):
    """Progress that goes to a listener, and is not drawn."""

    def __init__(self, listener: Listener, *arguments: Any, **options: Any) -> None:
        self._listener = listener
        super().__init__(*arguments, file=io.StringIO(), **options)

    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        self._listener(Progress(self.desc, self.n, self.total))
        return False


class _Lines(tqdm):
    """Progress for a log file or a notebook: a plain line now and then, with nothing redrawn."""

    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        if msg is None:
            print(self, file=sys.stderr)
        return False


@contextmanager
def reporting(listener: Listener | None) -> Iterator[None]:
    """Within this block, progress goes to the listener, if there is one."""
    token = _listener.set(listener or _listener.get())
    try:
        yield
    finally:
        _listener.reset(token)


def track(items: Iterable[Any] | None, description: str, **options: Any) -> tqdm:
    """A tqdm bar, which tells the listener, or else appears only if the work is slow."""
    if listener := _listener.get():
        return _Told(listener, items, description, **options)
    if sys.stderr.isatty():
        return tqdm(items, description, delay=1, leave=False, **options)
    return _Lines(items, description, delay=5, mininterval=10, leave=False, **options)


@contextmanager
def note_if_slow(message: str) -> Iterator[None]:
    """Log the message if the block takes more than a few seconds."""
    timer = threading.Timer(5, log.info, [message])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
