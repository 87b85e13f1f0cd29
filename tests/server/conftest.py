import os
import subprocess
import sys

import pytest
from neo4j import GraphDatabase

from wsigraph.graph.server import LocalServer


@pytest.fixture
def own_server(tmp_path, local_server):
    """A server that has never run, for tests that stop or break it. The jars are in the cache."""
    server = LocalServer(tmp_path / "Zoë's home")
    yield server
    server.stop()


@pytest.fixture(scope="session")
def cypher():
    def run(login, statement, **parameters):
        with GraphDatabase.driver(login.uri, auth=(login.username, login.password)) as driver:
            return [row.values() for row in driver.execute_query(statement, parameters).records]

    return run


@pytest.fixture(scope="session")
def db_command():
    """Launch `wsigraph db ...` in a process group of its own, as a shell would."""

    def launch(server, *arguments, **environment):
        return subprocess.Popen(
            [sys.executable, "-m", "wsigraph", "db", *map(str, arguments)],
            env=os.environ | {"WSIGRAPH_HOME": str(server.root.parent)} | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    return launch
