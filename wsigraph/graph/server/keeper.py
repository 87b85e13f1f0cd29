"""Runs the server, and stops it once nobody has used it for a while.

    python keeper.py IDLE_SECONDS COMMAND...

It runs as a script in the server's folder, so that the rest of wsigraph stays out of memory.
"""

import subprocess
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
        while _lives_on(server, 0.1) and not has_started(root):
            pass
        last_seen = time.time()
        while _lives_on(server, 1):
            if any(c.status == psutil.CONN_ESTABLISHED for c in server.net_connections("tcp")):
                last_seen = time.time()
            if time.time() - max(last_seen, (root / LAST_USED).stat().st_mtime) > idle_seconds:
                _stop_unless_wanted(server, root, idle_seconds)
    except FileNotFoundError:  # the folder was deleted
        server.terminate()
    except psutil.NoSuchProcess:
        pass


def _stop_unless_wanted(server: psutil.Popen, root: Path, idle_seconds: float) -> None:
    """Under the lock, so that no command is handed a server that is about to stop."""
    with suppress(Timeout), FileLock(root / LOCK, timeout=0):
        if time.time() - (root / LAST_USED).stat().st_mtime > idle_seconds:
            server.terminate()
            server.wait()


def _lives_on(server: psutil.Popen, seconds: float) -> bool:
    try:
        server.wait(seconds)
    except (psutil.TimeoutExpired, subprocess.TimeoutExpired):
        return True
    return False


if __name__ == "__main__":
    keep(Path.cwd(), sys.argv[2:], float(sys.argv[1]))
