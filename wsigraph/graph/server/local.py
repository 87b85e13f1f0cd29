"""The local server: one for each wsigraph home, shared by all commands that use that home."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wsigraph.core import folders
from wsigraph.core.errors import ServerError
from wsigraph.graph.server import backup, boot, process
from wsigraph.graph.server.keeper import LOCK
from wsigraph.graph.server.lock import exclusively
from wsigraph.graph.server.login import Login
from wsigraph.graph.server.release import chosen_release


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
        # Each line of releases has its own folder: a newer one would upgrade the data for good.
        line = self.release.version.split(".")[0]
        self.root = (Path(home).resolve() if home else folders.home()) / f"neo4j-{line}"

    def start(self, wait: bool = True) -> Login:
        """Start the server unless it runs already, fetching it on first use.

        With `wait=False` it boots in the background. Call `start()` again before connecting, and
        use that login: the ports change if another program takes them meanwhile.
        """
        with self._turn():
            return boot.boot(self.root, self.release, wait)

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.root.exists():
            return process.end_all(self.root)
        with self._turn():
            backup.discard_trial(self.root)  # left by a restore that was killed
            return process.end_all(self.root)

    def status(self) -> Status:
        where = self.release.version, str(self.root)
        if jvm := process.find_jvm(self.root):
            login = boot.login(self.root)
            return Status(True, *where, jvm.pid, login.uri, login.browser)
        return Status(False, *where)

    def dump(self, path: Path) -> None:
        """Write the whole database to a new file. The server pauses for it."""
        with self._turn():
            backup.dump(self.root, self.release, Path(path).absolute())

    def restore(self, path: Path) -> None:
        """Replace the whole database with a dump, once that has opened on a trial server."""
        with self._turn():
            backup.restore(self.root, self.release, Path(path))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Sole charge of the server's folder, with any trouble over files put in plain words."""
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            with exclusively(self.root / LOCK):
                yield
        except OSError as error:
            files = error.filename or f"{self.root} or the download cache"
            raise ServerError(
                f"The local Neo4j cannot use {files} ({error.strerror}); "
                "check the free space and the permissions there."
            ) from error
