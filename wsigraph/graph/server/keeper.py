"""Runs the server, and stops it once nobody has used it for a while.

    python keeper.py IDLE_SECONDS COMMAND...

It runs as a script in the server's folder, so that the rest of wsigraph stays out of memory.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

CONSOLE = "console.log"
LAST_USED = "last-used"  # every command touches it, before it connects
LOCK = "lock"
UNFINISHED = "unfinished"  # names the databases that the start under way is creating


def has_started(root: Path) -> bool:
    """Whether the server is up. Its new databases then count as finished."""
    console = root / CONSOLE
    started = console.exists() and b" Started." in console.read_bytes()
    if started:
        (root / UNFINISHED).unlink(missing_ok=True)
    return started


def keep(root: Path, command: list[str], idle_seconds: float) -> None:
    server = psutil.Popen(command)
    try:
        started, last_seen = False, time.time()
        while _lives_on(server, 1 if started else 0.1):
            if not started or _has_client(server):
                last_seen = time.time()
            started = started or has_started(root)
            if time.time() - max(_last_used(root), last_seen) > idle_seconds:
                _stop_unless_wanted(server, root, idle_seconds)
    except FileNotFoundError:  # the folder was deleted
        server.terminate()
    except psutil.NoSuchProcess:
        pass


def _stop_unless_wanted(server: psutil.Popen, root: Path, idle_seconds: float) -> None:
    """Under the lock, so that no command is handed a server that is about to stop."""
    with suppress(Timeout), FileLock(root / LOCK, timeout=0):
        if time.time() - _last_used(root) > idle_seconds:
            server.terminate()
            server.wait()


def _last_used(root: Path) -> float:
    return (root / LAST_USED).stat().st_mtime


def _has_client(server: psutil.Popen) -> bool:
    return any(each.status == psutil.CONN_ESTABLISHED for each in server.net_connections("tcp"))


def _lives_on(server: psutil.Popen, seconds: float) -> bool:
    try:
        server.wait(seconds)
    except psutil.TimeoutExpired:
        return True
    return False


if __name__ == "__main__":
    keep(Path.cwd(), sys.argv[2:], float(sys.argv[1]))
