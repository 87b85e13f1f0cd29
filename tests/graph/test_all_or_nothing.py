import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import neo4j
import psutil
import pytest

from benchmarks.stress import Trials, stress
from tests.corpora import PLAIN
from tests.graph.snapshot import cypher, snapshot
from wsigraph import SenseGraph
from wsigraph.core.errors import NotFoundError, ServerError
from wsigraph.graph.connection import Transaction


def test_a_reload_that_fails_at_any_statement_leaves_the_old_state_or_the_new(
    bank, corpus, server, monkeypatch
):
    run, calls = Transaction.__call__, []

    def failing(self, name, /, **parameters):
        if name.startswith("write/") and name != "write/lock":
            calls.append(name)
            if len(calls) >= fatal > 0:  # two threads may get here at once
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


@contextmanager
def open_transaction(server):
    with (
        neo4j.GraphDatabase.driver(server.uri, auth=(server.username, server.password)) as driver,
        driver.session() as session,
        session.begin_transaction() as transaction,
    ):
        yield transaction


def wait_until_blocked(server, work):
    blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"
    while not work.done() and not cypher(server, blocked):
        time.sleep(0.05)
    assert not work.done()


@pytest.mark.parametrize("reader", ["entry", "senses"])
def test_a_lemma_that_is_dropped_while_a_reader_waits_for_it(bank, server, reader):
    with ThreadPoolExecutor(1) as pool, open_transaction(server) as rival:
        rival.run("MATCH (lemma:Lemma) SET lemma.seen = true").consume()
        reading = pool.submit(getattr(bank, reader), "bank")
        wait_until_blocked(server, reading)
        rival.run("MATCH (lemma:Lemma) DETACH DELETE lemma")
    with pytest.raises(NotFoundError, match="dropped meanwhile"):
        reading.result()


def test_a_batch_that_loses_a_deadlock_is_written_again(bank, corpus, server):
    before = snapshot(server, everything=True)
    with ThreadPoolExecutor(1) as pool, open_transaction(server) as rival:
        rival.run("UNWIND range(1, 20000) AS n CREATE ()")  # the one with fewer locks loses
        rival.run("MATCH (word:Word {text: 'heron'}) SET word.seen = true").consume()
        reload = pool.submit(bank.induce, "bank", corpus, senses=2, **PLAIN)
        wait_until_blocked(server, reload)
        rival.run("MATCH (store:WsigraphStore) SET store.seen = true").consume()
        rival.rollback()
    reload.result()
    assert snapshot(server, everything=True) == before


def test_random_kills_and_commands_at_once(local_server, tmp_path):
    cypher(local_server.start(), "MATCH (node) DETACH DELETE node")
    victims = ["command", "command", "command by Ctrl-C", "server"]
    assert stress(Trials(local_server, tmp_path), victims, pairs=3, seed=1).total() == 7


def test_a_server_that_dies_under_the_drafts_is_not_started_again(
    local_server, corpus, monkeypatch
):
    local_server.start()
    run, pid = Transaction.__call__, local_server.status().pid

    def killing(self, name, /, **parameters):
        if name == "write/mentions":
            with suppress(psutil.NoSuchProcess):
                psutil.Process(pid).kill()
        return run(self, name, **parameters)

    monkeypatch.setattr(Transaction, "__call__", killing)
    monkeypatch.setattr("wsigraph.graph.drafts.LINKS_A_BATCH", 200)
    with SenseGraph() as graph, pytest.raises(ServerError, match="does not answer"):
        graph.induce("bank", corpus, **PLAIN)
    was_started = local_server.status().pid not in (None, pid)
    local_server.start()
    assert not was_started
