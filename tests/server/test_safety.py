"""The running local server exposes nothing."""

import json
import stat
from dataclasses import replace

import httpx2
import psutil
import pytest
from neo4j.exceptions import AuthError

from wsigraph.graph.server import process


def test_it_listens_on_two_loopback_ports_and_nothing_else(local_server):
    login = local_server.start()
    sockets = psutil.Process(local_server.status().pid).net_connections("inet")
    assert {s.laddr.ip.removeprefix("::ffff:") for s in sockets} == {"127.0.0.1"}
    listening = {s.laddr.port for s in sockets if not s.raddr}
    assert listening == {int(url.rpartition(":")[2]) for url in (login.uri, login.browser)}


def test_both_ports_need_the_password(local_server, cypher):
    login = local_server.start()
    with pytest.raises(AuthError):
        cypher(replace(login, password="neo4j"), "RETURN 1")
    assert httpx2.post(f"{login.browser}/db/neo4j/tx/commit", json={}).status_code == 401
    assert cypher(login, "RETURN 1") == [[1]]


def test_it_reports_to_no_one(local_server, cypher):
    names = ["dbms.usage_report.enabled", "client.allow_telemetry", *local_server.release.settings]
    statement = "SHOW SETTINGS YIELD name, value WHERE name IN $names RETURN name, value"
    found = cypher(local_server.start(), statement, names=names)
    assert dict(found) == dict.fromkeys(names, "false")


def test_the_password_is_in_one_private_file(local_server):
    login, root = local_server.start(), local_server.root
    files = [file for file in root.rglob("*") if file.is_file()]
    assert [f for f in files if login.password.encode() in f.read_bytes()] == [root / "password"]
    assert stat.S_IMODE((root / "password").stat().st_mode) == 0o600
    assert stat.S_IMODE(root.stat().st_mode) == 0o700
    seen = [(p.cmdline(), p.environ()) for p in process.find_all(root)]
    assert len(seen) == 2
    assert login.password not in repr([seen, login, local_server.status()])


def test_the_password_command_prints_the_login(local_server, db_command):
    output, _ = db_command(local_server, "password", "--json").communicate()
    assert json.loads(output) == vars(local_server.start())
