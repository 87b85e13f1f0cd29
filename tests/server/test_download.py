"""Fetching from a small Maven repository on loopback that can be made to misbehave."""

import hashlib
import threading
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from wsigraph.core.errors import ServerError
from wsigraph.graph.server import LocalServer
from wsigraph.graph.server.download import fetch
from wsigraph.graph.server.release import CURRENT, LONG_TERM, Jar

CONTENT = bytes(range(256)) * 400
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), len(CONTENT), "org.example:thing:1.0:linux")


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/org/example/thing/1.0/thing-1.0-linux.jar":
            self.send_error(404)
            return
        assert self.headers["Authorization"] == "Basic " + b64encode(b"me:secret").decode()
        self.server.downloads += 1
        self.send_response(200)
        self.send_header("Content-Length", len(CONTENT))
        self.end_headers()
        self.wfile.write(self.server.faults.pop() if self.server.faults else CONTENT)


@pytest.fixture
def mirror(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.downloads, server.faults = 0, []
        url = f"http://me:secret@127.0.0.1:{server.server_port}/"
        monkeypatch.setenv("WSIGRAPH_MAVEN_MIRROR", url)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_jar_is_fetched_once_even_by_two_at_a_time(mirror, tmp_path):
    with ThreadPoolExecutor() as pool:
        list(pool.map(fetch, [[JAR]] * 2, [tmp_path] * 2))
    assert (tmp_path / JAR.filename).read_bytes() == CONTENT
    assert mirror.downloads == 1


def test_a_damaged_jar_is_fetched_again(mirror, tmp_path):
    (tmp_path / JAR.filename).write_bytes(CONTENT[::-1])
    fetch([JAR], tmp_path)
    assert (tmp_path / JAR.filename).read_bytes() == CONTENT


def test_a_cut_download_is_tried_again(mirror, tmp_path):
    mirror.faults = [CONTENT[:20_000]]
    fetch([JAR], tmp_path)
    assert (tmp_path / JAR.filename).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("fault", "reason"), [(CONTENT[::-1], "checksum"), (b"", "connection")], ids=["forged", "cut"]
)
def test_a_bad_download_is_never_kept(mirror, tmp_path, fault, reason):
    mirror.faults = [fault] * 3
    with pytest.raises(ServerError, match=reason) as refusal:
        fetch([JAR], tmp_path)
    assert "secret" not in str(refusal.value)
    assert not list(tmp_path.rglob("*.jar"))


def test_no_network_on_the_first_run_gets_one_sentence(mirror, tmp_path, monkeypatch):
    mirror.shutdown()
    mirror.server_close()
    monkeypatch.setenv("WSIGRAPH_CACHE", str(tmp_path / "cache"))
    with pytest.raises(ServerError, match=r"from 127\.0\.0\.1.*check the network"):
        LocalServer(tmp_path).start()


def test_a_proxy_that_is_down_or_unknown_gets_one_sentence(
    mirror, tmp_path, monkeypatch, closed_port
):
    monkeypatch.setenv("no_proxy", "")
    for scheme, reason in [("socks5", "connection failed"), ("socks4", "address of the proxy")]:
        monkeypatch.setenv("http_proxy", f"{scheme}://127.0.0.1:{closed_port}")
        with pytest.raises(ServerError, match=reason):
            fetch([JAR], tmp_path)


def test_a_mirror_without_neo4j_is_named(mirror, tmp_path):
    with pytest.raises(ServerError, match=r"127\.0\.0\.1, as it did not hand out"):
        fetch(LONG_TERM.jars(), tmp_path)


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit another process")
def test_no_room_for_a_file_gets_one_sentence(own_server, db_command):
    command = db_command(own_server, "start")
    psutil.Process(command.pid).rlimit(psutil.RLIMIT_FSIZE, (1_000_000, 1_000_000))
    _, messages = command.communicate()
    assert "check the free space" in messages
    assert "Traceback" not in messages
    assert command.returncode == 1


@pytest.mark.parametrize("release", [LONG_TERM, CURRENT], ids=lambda release: release.version)
def test_a_lock_list_pins_its_release_and_browser(release):
    coordinates = [jar.coordinate for jar in release.jars()]
    assert f"org.neo4j:neo4j:{release.version}" in coordinates
    assert sum("neo4j-browser" in coordinate for coordinate in coordinates) == 1
