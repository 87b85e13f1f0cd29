"""Starting, finding and ending the two processes of a server: the JVM and its keeper.

A process is ours only if its own command line names our folder. The pid file is just a shortcut,
so a stale one, or a pid reused after a reboot, can never make us signal a stranger.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

KEEPER = Path(__file__).with_name("keeper.py")
SECONDS_TO_STOP = 120


def signature(root: Path) -> str:
    """The argument that marks the server in `root`, its keeper and its admin tool."""
    return f"-Dwsigraph.server={root}"


def launch(root: Path, command: list[str], idle_seconds: float) -> None:
    """Run `command` under a keeper, cut off from this terminal, its signals and its pipes."""
    no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with (root / "console.log").open("wb") as console:
        keeper = subprocess.Popen(
            [sys.executable, "-P", KEEPER, str(idle_seconds), *command],
            cwd=root,
            stdin=subprocess.DEVNULL,
            stdout=console,
            stderr=console,
            start_new_session=True,
            creationflags=no_console,
        )
    keeper.returncode = 0  # it is meant to outlive us, which Popen would warn of
    (root / "pid").write_text(str(keeper.pid))


def find_keeper(root: Path) -> psutil.Process | None:
    with suppress(FileNotFoundError, ValueError, OverflowError, psutil.Error):
        keeper = psutil.Process(int((root / "pid").read_text()))
        if _is_ours(keeper, root):
            return keeper
    return None


def find_all(root: Path) -> list[psutil.Process]:
    """Slower than `find_keeper`, but needs no pid file."""
    return [process for process in psutil.process_iter() if _is_ours(process, root)]


def find_jvm(root: Path) -> psutil.Process | None:
    for process in find_all(root):
        with suppress(psutil.Error):
            program, *arguments = process.cmdline() or [""]
            if Path(program).stem == "java" and "--console-mode" in arguments:
                return process
    return None


def end_all(root: Path) -> bool:
    """Ask the server's processes to end and wait until they have. Say whether there were any."""
    ended = False
    while processes := find_all(root):  # again, in case the keeper was just starting the JVM
        ended = True
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
        deadline = time.monotonic() + SECONDS_TO_STOP
        for process in processes:
            _await_end(process, deadline)
    (root / "pid").unlink(missing_ok=True)
    return ended


def _await_end(process: psutil.Process, deadline: float) -> None:
    with suppress(psutil.NoSuchProcess):
        # A zombie has ended too, once its other threads have let go of the ports and the store.
        while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.02)


def _is_ours(process: psutil.Process, root: Path) -> bool:
    try:
        marked = signature(root) in process.cmdline()
        return marked and process.username() == psutil.Process().username()
    except psutil.Error:
        return False
