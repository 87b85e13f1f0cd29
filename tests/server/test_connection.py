"""Servers that are set up otherwise than wsigraph's own."""

import socket
import ssl
import subprocess
import threading
from contextlib import suppress
from dataclasses import replace

import pytest

from wsigraph import SenseGraph
from wsigraph.core.errors import ServerError
from wsigraph.graph.connection import Connection
from wsigraph.graph.server.boot import boot
from wsigraph.graph.server.login import browser_url
from wsigraph.graph.server.release import chosen_release


def test_a_small_heap_and_no_database_called_neo4j(own_server, monkeypatch):
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-Xmx400m")
    usual = chosen_release()
    settings = usual.settings | {"initial.dbms.default_database": "a1b2c3"}
    own_server.root.mkdir(parents=True)
    login = boot(own_server.root, replace(usual, settings=settings))
    with SenseGraph(login.uri, password=login.password) as graph:
        assert graph.query("CALL db.info() YIELD name RETURN name").name[0] == "a1b2c3"
    assert "db=" not in browser_url(Connection(login.uri).login, "RETURN 1")
    with pytest.raises(ServerError, match="no database neo4j; name one in NEO4J_DATABASE"):
        SenseGraph(login.uri, password=login.password, database="neo4j").lemmas()


def test_a_read_asks_for_the_last_write(graph, server, caplog):
    with Connection(server.uri, password=server.password) as connection:
        with connection.session() as session:
            session.run("CREATE (:Other)").consume()
            [bookmark] = session.last_bookmarks().raw_values
        with caplog.at_level("DEBUG", "neo4j"):
            connection.format()
    [sent] = [message for message in caplog.messages if "C: RUN" in message]
    assert bookmark in sent


@pytest.fixture
def self_signed_port(tmp_path):
    """A port that does TLS with a certificate of its own making."""
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout key -out certificate"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate", tmp_path / "key")

    def serve():
        with suppress(OSError):
            while client := listener.accept()[0]:
                with client, suppress(OSError):
                    context.wrap_socket(client, server_side=True).close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1]


@pytest.mark.parametrize("scheme", ["bolt+s", "neo4j+s"])
def test_a_tls_failure_is_named(scheme, server, self_signed_port):
    with pytest.raises(ServerError, match=r"is not trusted \(self.signed.*SSL_CERT_FILE"):
        SenseGraph(f"{scheme}://127.0.0.1:{self_signed_port}").lemmas()
    with pytest.raises(ServerError, match="did not complete a TLS handshake"):
        SenseGraph(server.uri.replace("bolt", scheme)).lemmas()
