"""The local server: one for each wsigraph home, shared by all commands that use that home."""

import math
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wsigraph import folders
from wsigraph.errors import InputError, NotFoundError, ServerError, UsageError
from wsigraph.graph.server import process, store
from wsigraph.graph.server.config import LOOPBACK, answers, free_ports, last_ports, write_config
from wsigraph.graph.server.java import AdminError, Java, root_cause
from wsigraph.graph.server.keeper import CONSOLE, LAST_USED, LOCK, has_started
from wsigraph.graph.server.lock import exclusively
from wsigraph.graph.server.login import Login
from wsigraph.graph.server.release import chosen_release
from wsigraph.progress import log

IDLE_MINUTES = 60
SECONDS_TO_START = 600  # recovery after a crash can be long
ATTEMPTS = 3
LITTLE_SPACE = 20_000_000  # bytes


@dataclass(frozen=True)
class Status:
    running: bool
    version: str
    folder: str
    pid: int | None = None
    uri: str | None = None
    browser: str | None = None


class LocalServer:
    """Neo4j Community under `home`, by default WSIGRAPH_HOME or the platform's data folder."""

    def __init__(self, home: Path | None = None) -> None:
        self.release = chosen_release()
        # Each line of releases has its own folder: a newer one upgrades the data for good.
        line = self.release.version.split(".")[0]
        self.root = (Path(home).resolve() if home else folders.home()) / f"neo4j-{line}"

    def start(self, wait: bool = True) -> Login:
        """Start the server unless it runs already, fetching it on first use.

        With `wait=False` it boots in the background. Call `start()` again before connecting, and
        use that login: the ports change if another program takes them meanwhile.
        """
        with self._turn():
            return self._start(wait)

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.root.exists():
            return process.end_all(self.root)
        with self._turn():
            return process.end_all(self.root)

    def status(self) -> Status:
        where = self.release.version, str(self.root)
        if jvm := process.find_jvm(self.root):
            login = self._login()
            return Status(True, *where, jvm.pid, login.uri, login.browser)
        return Status(False, *where)

    def dump(self, path: Path) -> None:
        """Write the whole database to a new file. The server pauses for it."""
        path = Path(path).absolute()
        if path.exists():
            raise UsageError(f"{path} exists already; name a new file for the dump.")
        if not path.parent.is_dir():
            raise UsageError(f"There is no folder {path.parent}; create it or name another.")
        with self._turn():
            store.finish_swap(self.root)
            if not store.exists(self.root):
                raise NotFoundError(f"There is no database in {self.root} yet; load a lemma first.")
            with self._paused(), folders.replacing(path) as draft:
                self._start()  # only a start recovers a crashed database, as a dump requires
                process.end_all(self.root)
                try:
                    self._java().admin("database", "dump", "neo4j", f"--to-path={draft.parent}")
                except AdminError as error:
                    raise ServerError(
                        f"The dump failed ({error}); check the free space in {path.parent}."
                    ) from error
                (draft.parent / "neo4j.dump").replace(draft)

    def restore(self, path: Path) -> None:
        """Replace the whole database with a dump, once that has opened on a trial server."""
        path = Path(path)
        if not path.is_file():
            raise InputError(f"There is no file {path}; name one made by `wsigraph db dump`.")
        with self._turn():
            trial = LocalServer(self.root / "trial")
            trial._discard()
            try:
                trial._load(path, store.read_password(self.root))
                with self._paused():
                    process.end_all(self.root)
                    store.swap(self.root, trial.root / "data")
            finally:
                trial._discard()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Sole charge of the server's folder, with any trouble over files put in plain words."""
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            with exclusively(self.root / LOCK):
                yield
        except OSError as error:
            raise ServerError(
                f"The local Neo4j cannot use {error.filename or 'its files'} ({error.strerror}); "
                "free some disk space, or set WSIGRAPH_HOME and WSIGRAPH_CACHE to usable folders."
            ) from error

    @contextmanager
    def _paused(self) -> Iterator[None]:
        """Afterwards the server runs if it did before."""
        was_running = process.find_keeper(self.root)
        try:
            yield
        finally:
            if was_running:
                self._start(wait=False)
            else:
                process.end_all(self.root)

    def _start(self, wait: bool = True) -> Login:
        (self.root / LAST_USED).touch()
        for _ in range(ATTEMPTS):
            if not (process.find_keeper(self.root) and store.read_password(self.root)):
                self._launch()
            if not wait or self._comes_up():
                return self._login()
        raise self._failure()

    def _launch(self) -> None:
        idle_seconds = _idle_seconds()
        process.end_all(self.root)  # whatever a killed command or keeper left behind
        java = self._java()
        log.info("Starting the local Neo4j.")
        write_config(self.root, self.release, free_ports(last_ports(self.root)))
        try:
            store.prepare(self.root, java)
        except AdminError as error:
            raise self._failure(str(error)) from error
        process.launch(self.root, java.server_command(), idle_seconds)

    def _comes_up(self) -> bool:
        """Wait for the server. False means that another launch may do better."""
        deadline = time.monotonic() + SECONDS_TO_START
        while process.find_keeper(self.root):
            if has_started(self.root) and answers(last_ports(self.root).bolt):
                return True
            if time.monotonic() > deadline:
                process.end_all(self.root)
                raise self._failure(f"it was not ready after {SECONDS_TO_START} s")
            time.sleep(0.02)
        return False

    def _failure(self, reason: str = "") -> ServerError:
        if shutil.disk_usage(self.root).free < LITTLE_SPACE:
            return ServerError(f"The disk that holds {self.root} is full; free some space.")
        console = self.root / CONSOLE
        reason = reason or root_cause(console.read_text(errors="replace"))
        return ServerError(f"The local Neo4j did not start ({reason}); see {console}.")

    def _login(self) -> Login:
        ports = last_ports(self.root)
        return Login(
            f"bolt://{LOOPBACK}:{ports.bolt}",
            password=store.read_password(self.root),
            browser=f"http://localhost:{ports.http}",
        )

    def _java(self) -> Java:
        return Java(self.release, self.root)

    def _load(self, dump: Path, password: str) -> None:
        """Fill this new server from a dump, and make sure that the database opens."""
        from neo4j import GraphDatabase
        from neo4j.exceptions import Neo4jError

        self.root.mkdir(parents=True)
        write_config(self.root, self.release, last_ports(self.root))
        store.write_password(self.root, password)
        try:
            with dump.open("rb") as file:
                self._java().admin("database", "load", "neo4j", "--from-stdin", stdin=file)
            login = self._start()
            with (
                GraphDatabase.driver(login.uri, auth=(login.username, login.password)) as driver,
                driver.session(database=login.database) as session,
            ):
                session.begin_transaction().close()
        except (AdminError, Neo4jError) as error:
            raise InputError(
                f"Nothing was changed, as {dump} does not open in Neo4j {self.release.version} "
                f"({error}); name a whole file made by `wsigraph db dump`."
            ) from error
        process.end_all(self.root)

    def _discard(self) -> None:
        process.end_all(self.root)
        shutil.rmtree(self.root.parent, ignore_errors=True)


def _idle_seconds() -> float:
    minutes = os.environ.get("WSIGRAPH_IDLE_MINUTES") or IDLE_MINUTES
    try:
        return 60 * float(minutes) if float(minutes) > 0 else math.inf
    except ValueError:
        raise UsageError(
            f"WSIGRAPH_IDLE_MINUTES is {minutes!r}; set it to a number, or to 0 for never."
        ) from None
