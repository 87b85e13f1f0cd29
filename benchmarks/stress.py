"""Kill commands and the server at random moments, and run commands in pairs.

    python -m benchmarks.stress [--kills 100] [--pairs 50] [--seed 0]

It uses a local server in a temporary home. After a kill, readers must see the state before the
command or the state after it, and the next run must leave exactly the latter. Two commands at
once must leave what one after the other would.
"""

import argparse
import multiprocessing
import os
import random
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from benchmarks.scratch import scratch_server
from tests.corpora import PLAIN, write_corpus
from tests.graph.snapshot import snapshot
from wsigraph import SenseGraph, cli
from wsigraph.core.progress import track
from wsigraph.graph.server import LocalServer

# Commands are forked from a process that has done the imports, so kills land in real work.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["wsigraph.api.inducer", "wsigraph.api.graph", "wsigraph.models.lda"]
)
VICTIMS = ["command"] * 8 + ["command by Ctrl-C", "server"]
PATIENCE = 300
CRASHED = 70


def _command(arguments: list[str], environment: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["wsigraph", *arguments]
    try:
        with Path(os.devnull).open("w") as quiet, redirect_stdout(quiet), redirect_stderr(quiet):
            cli.main()
    except Exception:
        traceback.print_exc()
        sys.exit(CRASHED)


class Trials:
    """Every trial starts from one state: two lemmas, one of them edited."""

    def __init__(self, server: LocalServer, folder: Path) -> None:
        self.server, self.start = server, folder / "start.wsigraph"
        texts = write_corpus(folder / "texts")
        with SenseGraph() as graph:
            graph.induce("bank", texts, sample=40, seed=5, senses=3, **PLAIN)
            graph.export("bank", folder / "other.wsigraph")
            graph.induce(["bank", "office"], texts, sample=80, senses=2, **PLAIN)
            graph.rename("bank", 2, "river side")
            graph.export(None, self.start)
            instance = graph.instances("bank").id[0]
        load = ["--corpus", str(texts), "--edges", "chain,ice"]
        self.commands = {
            "induce": ["induce", "bank", *load],
            "induce another": ["induce", "office", *load, "--seed", "1"],
            "load": ["load", "bank", *load, "--seed", "2"],
            "cluster": ["cluster", "bank", "--senses", "4"],
            "edit": ["edit", "move", "bank", instance, "odd", "--new"],
            "import": ["import", str(folder / "other.wsigraph"), "--replace"],
            "drop": ["drop", "office", "--yes"],
        }
        self.after = cache(self._after)

    def reset(self) -> None:
        with SenseGraph() as graph:
            graph.import_(self.start, replace=True)

    def state(self, everything: bool = False) -> Counter[str]:
        return snapshot(self.server.start(), everything)

    def launch(self, name: str) -> multiprocessing.process.BaseProcess:
        process = PROCESSES.Process(target=_command, args=(self.commands[name], dict(os.environ)))
        process.start()
        return process

    def finish(self, process: multiprocessing.process.BaseProcess) -> int | None:
        process.join(PATIENCE)
        assert process.exitcode is not None, "a command hangs"
        assert process.exitcode != CRASHED, "a command crashed"
        return process.exitcode

    def _after(self, *names: str) -> tuple[Counter[str], Counter[str], float]:
        """What readers see and all that is stored after these commands, and how long they take."""
        self.reset()
        began = time.perf_counter()
        for name in names:
            self.finish(self.launch(name))
        seconds = time.perf_counter() - began
        return self.state(), self.state(everything=True), seconds

    def kill(self, chance: random.Random, victim: str) -> str:
        """Return which state was left, or "missed" if the command was already done."""
        name = chance.choice(list(self.commands))
        (old, _, _), (new, whole, seconds) = self.after(), self.after(name)
        self.reset()
        process = self.launch(name)
        process.join(chance.uniform(0.1, 1) * seconds)
        if not process.is_alive():
            return "missed"
        pid = self.server.status().pid if victim == "server" else process.pid
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGINT if "Ctrl-C" in victim else signal.SIGKILL)
        self.finish(process)
        seen = self.state()
        assert seen in (old, new), f"{name} left a mixture"
        self.finish(self.launch(name))
        assert self.state(everything=True) == whole, f"{name} was not finished, or left leftovers"
        return "old" if seen == old else "new"

    def pair(self, chance: random.Random) -> str:
        names = chance.choices(list(self.commands), k=2)
        self.reset()
        codes = [self.finish(process) for process in [self.launch(name) for name in names]]
        left = self.state(everything=True)
        done = [name for name, code in zip(names, codes, strict=True) if code == 0]
        assert done, f"{names} were both refused"
        assert any(left == self.after(*order)[1] for order in (done, done[::-1])), f"{names} mixed"
        return "both ran" if len(done) == 2 else "one was refused"


def stress(trials: Trials, victims: list[str], pairs: int, seed: int) -> Counter[str]:
    chance, outcomes = random.Random(seed), Counter[str]()
    for victim in track(victims, "Kills"):
        while (left := trials.kill(chance, victim)) == "missed":
            pass
        outcomes[f"{victim} killed, {left} state left"] += 1
    outcomes.update(f"pair, {trials.pair(chance)}" for _ in track(range(pairs), "Pairs"))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"kills": 100, "pairs": 50, "seed": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    victims = list(islice(cycle(VICTIMS), options.kills))
    with scratch_server() as server:
        outcomes = stress(Trials(server, server.root.parent), victims, options.pairs, options.seed)
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:4} {outcome}")


if __name__ == "__main__":
    main()
