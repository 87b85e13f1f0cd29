"""Starting and stopping, also when things go wrong. A start is slow, so each tests several."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest
from neo4j import GraphDatabase

from wsigraph.core import folders
from wsigraph.core.errors import ServerError, UsageError
from wsigraph.graph.server import LocalServer, process, store
from wsigraph.graph.server.config import Ports, free_ports, last_ports, write_config


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def pull_the_plug(server):
    for each in process.find_all(server.root):
        each.kill()
    wait_until(lambda: not process.find_all(server.root))


@contextmanager
def stranger():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        yield other
        other.kill()


def test_two_commands_heal_a_first_start_that_was_killed(own_server, db_command, cypher):
    own_server.start(wait=False)
    wait_until(lambda: store.exists(own_server.root, store.SYSTEM))
    pull_the_plug(own_server)

    commands = [db_command(own_server, "start", "--json") for _ in range(2)]
    # This returns only if the server has not inherited the pipes.
    first, second = (json.loads(command.communicate(timeout=180)[0]) for command in commands)
    assert first == second == vars(own_server.status())
    assert cypher(own_server.start(), "RETURN 1") == [[1]]

    processes = process.find_all(own_server.root)
    assert own_server.stop()
    assert len(processes) == 2
    assert not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in processes)
    assert not own_server.status().running
    assert not own_server.stop()


def test_data_outlasts_a_crash_a_cleared_cache_a_lost_password_and_a_taken_port(
    own_server, db_command, cypher, tmp_path
):
    cache, jars = tmp_path / "a cache", folders.cache(f"neo4j-{own_server.release.version}")
    shutil.copytree(jars, cache / jars.name)
    command = db_command(own_server, "start", WSIGRAPH_CACHE=str(cache))
    wait_until(lambda: own_server.status().running)
    pid = own_server.status().pid
    os.killpg(command.pid, signal.SIGINT)  # Ctrl-C
    assert "Traceback" not in command.communicate()[1]
    before = own_server.start()
    assert own_server.status().pid == pid
    cypher(before, "CREATE (:Kept)")

    pull_the_plug(own_server)
    shutil.rmtree(cache)
    (own_server.root / "password").unlink()
    with stranger() as other, socket.create_server(("127.0.0.1", 0)) as taken:
        (own_server.root / "pid").write_text(str(other.pid))  # as after a reboot
        ports = last_ports(own_server.root)._replace(bolt=taken.getsockname()[1])
        write_config(own_server.root, own_server.release, ports)
        after = own_server.start()
        assert other.poll() is None
    assert last_ports(own_server.root).bolt != ports.bolt
    assert after.password != before.password
    assert cypher(after, "MATCH (n:Kept) RETURN count(n)") == [[1]]


def test_an_idle_server_stops_but_not_under_a_client(own_server, monkeypatch):
    monkeypatch.setenv("WSIGRAPH_IDLE_MINUTES", "0.02")
    login = own_server.start()
    with GraphDatabase.driver(login.uri, auth=(login.username, login.password)) as driver:
        driver.verify_connectivity()
        time.sleep(3)
        assert own_server.status().running
    wait_until(lambda: not process.find_all(own_server.root), seconds=60)


def test_deleting_the_home_stops_its_server(own_server):
    own_server.start(wait=False)
    wait_until(lambda: own_server.status().running)
    shutil.move(own_server.root, own_server.root.with_name("gone"))
    wait_until(lambda: not process.find_all(own_server.root), seconds=60)


@pytest.mark.parametrize("pid", ["{}", "", "-1", "0", "9" * 30, "junk"])
def test_stop_never_signals_a_stranger(tmp_path, pid):
    server = LocalServer(tmp_path)
    server.root.mkdir()
    with stranger() as other:
        (server.root / "pid").write_text(pid.format(other.pid))
        assert not process.find_keeper(server.root)
        assert not server.stop()
        assert other.poll() is None


def test_free_ports_are_kept_and_taken_ones_replaced():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        wanted = Ports(taken.getsockname()[1], free_ports(Ports(0, 0)).http)
        chosen = free_ports(wanted)
    assert chosen.bolt != wanted.bolt
    assert chosen.http == wanted.http


def test_a_first_start_prefers_the_usual_ports(tmp_path):
    assert last_ports(tmp_path) == (7687, 7474)


def test_an_unusable_home_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ServerError, match=r"cannot use .*file"):
        LocalServer(tmp_path / "file").start()


@pytest.mark.parametrize("name", ["WSIGRAPH_IDLE_MINUTES", "WSIGRAPH_NEO4J_VERSION"])
def test_a_wrong_setting_is_named(tmp_path, monkeypatch, name):
    monkeypatch.setenv(name, "soon")
    with pytest.raises(UsageError, match=name):
        LocalServer(tmp_path).start()
