"""Fetching a model from a stand-in for the hub, on loopback."""

import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

COMMIT = "a" * 40
FILES = {"config.json": b'{"model_type": "bert"}', "model.safetensors": b"weights"}


class Hub(BaseHTTPRequestHandler):
    """No model here has a tokenizer. The files of a/gated are refused, and a/absent is unknown."""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self):
        self.server.asked.append(self.path)
        status, code, body = 200, "", FILES.get(self.path.rpartition("/")[2])
        if "a/absent" in self.path:
            status, code, body = 404, "RepoNotFound", b""
        elif "/tree/" in self.path:
            listed = [{"type": "file", "path": n, "size": len(FILES[n]), "oid": n} for n in FILES]
            body = json.dumps(listed).encode()
        elif self.path.startswith("/api/"):
            siblings = [{"rfilename": name} for name in FILES]
            body = json.dumps({"id": "a/b", "sha": COMMIT, "siblings": siblings}).encode()
        elif "a/gated" in self.path:
            status, code, body = 403, "GatedRepo", b""
        self.send_response(status)
        headers = {"X-Error-Code": code, "X-Repo-Commit": COMMIT, "ETag": f'"{len(body)}"'}
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        return body


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def refusal(hub, tmp_path):
    def run(name, **variables):
        code = f"from wsigraph.models.encoder.files import *; prepared(*pin({name!r}))"
        others = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}
        own = {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "0"}
        own["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        command = [sys.executable, "-c", code]
        done = subprocess.run(command, env=others | own | variables, capture_output=True, text=True)
        last = done.stderr.splitlines()[-1]
        assert last.startswith("wsigraph.core.errors."), done.stderr
        return last

    return run


def test_a_gated_or_unknown_model_is_not_blamed_on_the_network(refusal):
    assert "accept its terms" in refusal("a/gated")
    assert "no such public model" in refusal("a/absent")


def test_a_missing_tokenizer_is_noticed_before_the_weights_are_fetched(refusal, hub):
    assert "has no tokenizer.json" in refusal("a/b")
    assert not [path for path in hub.asked if "safetensors" in path]


def test_a_socks_proxy_that_is_down_gets_one_sentence(refusal, closed_port):
    assert "proxy" in refusal("a/b", http_proxy=f"socks5://127.0.0.1:{closed_port}")
