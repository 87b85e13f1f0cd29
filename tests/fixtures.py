"""Fixtures for the tests that run the product on the real Neo4j."""

import json
import socket
import subprocess
import sys

import pytest

from tests.corpora import PLAIN, write_corpus
from tests.graph.snapshot import cypher
from wsigraph import SenseGraph


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus") / "texts")


@pytest.fixture
def graph(server, monkeypatch):
    """An empty database, which commands find too."""
    monkeypatch.setenv("NEO4J_URI", server.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    cypher(server, "MATCH (node) DETACH DELETE node")
    with SenseGraph() as opened:
        yield opened


@pytest.fixture
def bank(graph, corpus):
    """The database with `bank` in two senses: bank.1 is money, and bank.2 the river."""
    graph.induce("bank", corpus, senses=2, **PLAIN)
    return graph


@pytest.fixture
def wsigraph(tmp_path):
    """Run the command in a scratch folder. With --json the result is parsed."""

    def run(*arguments, status=0, input=""):
        command = [sys.executable, "-m", "wsigraph", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, input=input, capture_output=True, encoding="utf-8", timeout=600
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return json.loads(done.stdout) if "--json" in arguments and not status else done

    return run


@pytest.fixture
def closed_port():
    """A port of the test's own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
