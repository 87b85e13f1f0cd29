"""Inducing in a process of its own, which can be watched and stopped at any moment.

Every write is safe to cut off, so a cancelled run leaves each lemma as it was, or whole and new.
"""

import logging
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe
from threading import Lock, Thread
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from wsigraph.core.errors import NotFoundError, UsageError, WsigraphError
from wsigraph.core.progress import log
from wsigraph.core.settings import Choices
from wsigraph.graph.connection import Connection
from wsigraph.graph.server import Login
from wsigraph.loaders.opened import CorpusRequest
from wsigraph.operations.load import LoadRequest, induce

MOST_NOTES = 20


class InduceRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """Lemmas of the text at `path`, or of the stored corpus `name`. Both add text to a corpus."""

    lemmas: list[str]
    path: str | None = None
    name: str | None = None
    dictionary: str | None = None
    choices: Choices = Choices()


class Induction(Struct, frozen=True):
    """How a run stands. Its current `step` has `done` of a `total` that may be unknown."""

    lemmas: list[str]
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    step: str = "Starting"
    done: int = 0
    total: int | None = None
    notes: tuple[str, ...] = ()
    stored: tuple[str, ...] = ()
    error: str | None = None


class Inducer:
    """Runs one induction at a time, as each uses all the cores."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._lock = connection, Lock()
        self._stop: Callable[[], None] = lambda: None
        self.latest: Induction | None = None

    def start(self, request: InduceRequest) -> Induction:
        """Begin, and return at once."""
        login = None if self._connection.is_local else self._connection.login
        with self._lock:
            if self.latest and self.latest.state == "running":
                raise UsageError("Another induction is running; wait for it, or cancel it.")
            context = multiprocessing.get_context("spawn")
            receiving, sending = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(login, request, sending))
            process.start()
            sending.close()
            self.latest = started = Induction(request.lemmas)
            watcher = Thread(target=self._watch, args=(started, receiving), daemon=True)
            watcher.start()

            def stop() -> None:
                process.kill()
                process.join()
                watcher.join()

            self._stop = stop
            return started

    def cancel(self) -> Induction:
        """Stop the run, unless it has ended."""
        with self._lock:
            if not self.latest:
                raise NotFoundError("No induction has been started; there is nothing to cancel.")
            self._stop()
            if self.latest.error == _ENDED:
                self.latest = replace(self.latest, state="cancelled", error=None)
            return self.latest

    def close(self) -> None:
        """Leave no process behind."""
        self._stop()

    def _watch(self, run: Induction, receiving: Pipe) -> None:
        with receiving, suppress(EOFError, OSError):
            while run.state == "running":
                news = receiving.recv()
                notes = (*run.notes, *news.pop("notes", ()))[-MOST_NOTES:]
                self.latest = run = replace(run, notes=notes, **news)
        if run.state == "running":
            self.latest = replace(run, state="failed", error=_ENDED)


_ENDED = "The induction ended without a word; check that there is enough memory."


class _Notes(logging.Handler):
    def __init__(self, tell: Callable[..., None]) -> None:
        super().__init__()
        self._tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        self._tell(notes=[record.getMessage()])


def _work(login: Login | None, request: InduceRequest, sending: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops it
    sending_turn = Lock()

    def tell(**news: Any) -> None:
        try:
            with sending_turn:
                sending.send(news)
        except OSError:  # the parent was killed
            os._exit(1)

    log.addHandler(_Notes(tell))
    log.setLevel(logging.INFO)
    given = (login.uri, login.username, login.password, login.database) if login else ()
    wanted = LoadRequest(
        lemmas=request.lemmas,
        corpus=CorpusRequest(request.path or None, request.name or None),
        choices=request.choices,
        dictionary=request.dictionary or None,
    )
    try:
        with Connection(*given) as connection:
            induced = induce(connection, wanted, lambda progress: tell(**progress._asdict()))
    except (WsigraphError, OSError) as error:
        tell(state="failed", error=str(error))
    else:
        tell(state="done", stored=tuple(each.lemma for each in induced.inventories))
