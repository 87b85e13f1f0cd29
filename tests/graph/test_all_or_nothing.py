import pytest

from benchmarks.stress import Trials, stress
from tests.corpora import PLAIN
from tests.graph.snapshot import cypher, snapshot
from wsigraph.graph.connection import Transaction


def test_a_reload_that_fails_at_any_statement_leaves_the_old_state_or_the_new(
    bank, corpus, server, monkeypatch
):
    run, calls = Transaction.__call__, []

    def failing(self, name, /, **parameters):
        if name.startswith("write/") and name != "write/lock":
            calls.append(name)
            if len(calls) == fatal:
                raise OSError("No space left on device")
        return run(self, name, **parameters)

    def reload():
        calls.clear()
        bank.induce("bank", corpus, seed=1, senses=2, **PLAIN)

    monkeypatch.setattr(Transaction, "__call__", failing)
    fatal, old, seen = 0, snapshot(server), []
    while not seen or seen[-1] == old:
        fatal += 1
        with pytest.raises(OSError, match="No space"):
            reload()
        seen.append(snapshot(server))
    assert "write/inventory" in calls
    fatal = 0
    reload()
    assert seen[-1] == snapshot(server)
    assert not cypher(server, "MATCH (node:WsigraphDraft|WsigraphTrash) RETURN node")


def test_random_kills_and_commands_at_once(local_server, tmp_path):
    cypher(local_server.start(), "MATCH (node) DETACH DELETE node")
    victims = ["command", "command", "command by Ctrl-C", "server"]
    assert stress(Trials(local_server, tmp_path), victims, pairs=3, seed=1).total() == 7
