"""Bringing up the server in a folder. The caller holds that folder's lock."""

import math
import os
import shutil
import time
from pathlib import Path

from wsigraph.core.errors import ServerError, UsageError
from wsigraph.core.progress import log
from wsigraph.graph.server import process, store
from wsigraph.graph.server.config import LOOPBACK, answers, free_ports, last_ports, write_config
from wsigraph.graph.server.java import AdminError, Java, root_cause
from wsigraph.graph.server.keeper import CONSOLE, LAST_USED, has_started
from wsigraph.graph.server.login import Login
from wsigraph.graph.server.release import Release

IDLE_MINUTES = 60
SECONDS_TO_START = 600  # recovery after a crash can be long
ATTEMPTS = 3  # another program may take a port while the server boots
LITTLE_SPACE = 20_000_000  # bytes


def boot(root: Path, release: Release, wait: bool = True) -> Login:
    """Launch the server unless it runs already."""
    (root / LAST_USED).touch()
    for _ in range(ATTEMPTS):
        if not (process.find_keeper(root) and store.read_password(root)):
            _launch(root, release)
        if not wait or _comes_up(root):
            return login(root)
    raise _failure(root, root_cause((root / CONSOLE).read_text(errors="replace")))


def login(root: Path) -> Login:
    ports = last_ports(root)
    return Login(
        f"bolt://{LOOPBACK}:{ports.bolt}",
        password=store.read_password(root),
        browser=f"http://localhost:{ports.http}",
    )


def _launch(root: Path, release: Release) -> None:
    idle_seconds = _idle_seconds()
    process.end_all(root)  # whatever a killed command or keeper left behind
    java = Java(release, root)
    log.info("Starting the local Neo4j.")
    write_config(root, release, free_ports(last_ports(root)))
    try:
        store.prepare(root, java)
    except AdminError as error:
        raise _failure(root, str(error)) from error
    process.launch(root, java.server_command(), idle_seconds)


def _comes_up(root: Path) -> bool:
    """Wait until the server is ready, or has ended."""
    deadline = time.monotonic() + SECONDS_TO_START
    while process.find_keeper(root):
        if has_started(root) and answers(last_ports(root).bolt):
            return True
        if time.monotonic() > deadline:
            process.end_all(root)
            raise _failure(root, f"it was not ready after {SECONDS_TO_START} s")
        time.sleep(0.05)
    return False


def _failure(root: Path, reason: str) -> ServerError:
    if shutil.disk_usage(root).free < LITTLE_SPACE:
        return ServerError(f"The disk that holds {root} is full; free some space.")
    return ServerError(f"The local Neo4j did not start ({reason}); see the logs in {root}.")


def _idle_seconds() -> float:
    minutes = os.environ.get("WSIGRAPH_IDLE_MINUTES") or IDLE_MINUTES
    try:
        return 60 * float(minutes) if float(minutes) > 0 else math.inf
    except ValueError:
        raise UsageError(
            f"WSIGRAPH_IDLE_MINUTES is {minutes!r}; set it to a number, or to 0 for never."
        ) from None
