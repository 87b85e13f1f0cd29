import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import neo4j
import psutil
import pytest

from benchmarks.stress import Trials, stress
from tests.corpora import PLAIN
from tests.graph.snapshot import cypher, snapshot
from wsigraph import SenseGraph, WsigraphError
from wsigraph.core.errors import NotFoundError, ServerError
from wsigraph.graph.connection import Connection, Transaction
from wsigraph.operations import job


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
    assert "write/senses" in calls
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
    deadline = time.monotonic() + 15  # a transaction that waits within its commit is not listed
    while not work.done() and not cypher(server, blocked) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not work.done()


@pytest.mark.parametrize("reader", ["entry", "senses"])
@pytest.mark.parametrize("rival", ["drop", "merge"])
def test_a_lemma_that_changes_in_the_middle_of_a_reading(bank, monkeypatch, reader, rival):
    read, rivals = Connection.read, [lambda other: getattr(other, rival)("bank", *senses)]
    senses = (1, 2) if rival == "merge" else ()

    def interrupted(self, name, /, **parameters):
        records = read(self, name, **parameters)
        if name in ("read/inventories", "read/senses") and rivals:
            with SenseGraph() as other:
                rivals.pop()(other)
        return records

    monkeypatch.setattr(Connection, "read", interrupted)
    if rival == "drop":
        with pytest.raises(NotFoundError, match="dropped meanwhile"):
            getattr(bank, reader)("bank")
    else:
        found = getattr(bank, reader)("bank")
        assert len(found if reader == "senses" else found.inventory.senses) == 1


def test_reading_waits_for_no_lock_and_asks_for_no_right_to_write(bank, server, monkeypatch):
    session, modes = Connection.session, set()

    def recorded(self, **options):
        modes.add(options.get("default_access_mode"))
        return session(self, **options)

    monkeypatch.setattr(Connection, "session", recorded)
    with ThreadPoolExecutor(1) as pool, open_transaction(server) as rival:
        rival.run("MATCH (node:Lemma|WsigraphLease|WsigraphStore) SET node.seen = true").consume()
        for reader in (bank.senses, bank.instances, bank.entry, bank.timeline):
            assert pool.submit(reader, "bank").result(timeout=60) is not None
    assert modes == {neo4j.READ_ACCESS}


def test_a_mark_that_a_killed_writer_left_stops_no_reader(bank, server):
    before = bank.senses("bank")
    cypher(server, "MATCH (lemma:Lemma) SET lemma:WsigraphChanging")
    assert bank.senses("bank").equals(before)


def test_an_edit_made_while_a_cut_is_computed_waits_for_nothing_and_is_kept(bank, monkeypatch):
    from wsigraph.operations import cut

    cluster, edits = cut.cluster, [("bank", 2, "river side")]

    def slow(*arguments):
        with ThreadPoolExecutor(1) as pool, SenseGraph() as other:
            while edits:
                pool.submit(other.rename, *edits.pop()).result(timeout=60)
        return cluster(*arguments)

    monkeypatch.setattr(cut, "cluster", slow)
    assert "river side" in set(bank.cluster("bank", senses=2, seed=1).name)


def test_a_load_does_not_bring_back_settings_that_another_has_replaced(bank, monkeypatch):
    propose = job.propose

    def overtaken(*arguments):
        monkeypatch.setattr(job, "propose", propose)
        with SenseGraph() as other:
            other.load("bank", sample=30)
        return propose(*arguments)

    monkeypatch.setattr(job, "propose", overtaken)
    with pytest.raises(WsigraphError, match="load it again"):
        bank.load("bank", seed=2)
    assert bank.entry("bank").settings.sample == 30


def test_listing_lemmas_passes_over_one_that_is_half_dropped(bank, corpus, server):
    cypher(server, "MATCH (corpus:Corpus) CREATE (:Wsigraph:Lemma)-[:IN_CORPUS]->(corpus)")
    assert list(bank.load("office", corpus, **PLAIN).lemma) == ["office"]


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
