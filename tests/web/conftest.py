"""A real `wsigraph serve`, and a lemma that is induced once and put back for each test."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import pytest
import requests

from tests.corpora import PLAIN, write_corpus
from tests.pages import expect_lines
from wsigraph import SenseGraph


class Served:
    """A running server, and a client that has its key."""

    def __init__(self, process):
        self.process = process
        self.url = json.loads(process.stdout.readline())["url"]
        address = urlsplit(self.url)
        self.origin, self.port = f"http://{address.netloc}", address.port
        [self.key] = parse_qs(address.query)["key"]

    def request(self, method, path, headers=(), **options):
        headers = {"Authorization": f"Bearer {self.key}", **dict(headers)}
        return requests.request(method, self.origin + path, headers=headers, timeout=120, **options)

    def get(self, path, **params):
        response = self.request("GET", f"/api/{path}", params=params)
        assert response.ok, response.text
        return response.json()

    def post(self, path, **body):
        return self.request("POST", f"/api/{path}", json=body)

    def open_bank(self, page):
        page.goto(f"{self.url}#/bank")
        expect_lines(page, 90, 90)
        return page

    def stop(self):
        self.process.terminate()
        self.process.wait(30)


@pytest.fixture(scope="session")
def serving(server):
    @contextmanager
    def serve(*arguments, uri=server.uri):
        command = [sys.executable, "-m", "wsigraph", "serve", "--port", "0", "--json", *arguments]
        variables = os.environ | {"NEO4J_URI": uri, "NEO4J_PASSWORD": server.password}
        with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as process:
            try:
                yield Served(process)
            finally:
                process.terminate()
            assert process.stdout.read() == b""  # the link was the only line

    return serve


@pytest.fixture(scope="session")
def shared(serving):
    with serving() as served:
        yield served


@pytest.fixture(scope="session")
def archive(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    texts = write_corpus(folder / "topics", money=40, river=30, blood=20)
    with SenseGraph(server.uri, password=server.password) as graph:
        graph.induce("bank", texts, senses=3, **PLAIN)
        graph.export("bank", folder / "bank.wsigraph", name="topics")
    return folder / "bank.wsigraph"


@pytest.fixture
def stored(archive, graph):
    """Only `bank` is stored: 40 lines of money in 1, 30 of river in 2, 20 of blood in 3."""
    graph.import_(archive)
    return graph


@pytest.fixture
def served(stored, shared):
    return shared


@pytest.fixture
def page(served, browser_page):
    """The workbench on `bank`. Afterwards it must have raised no error and asked no other host."""
    errors, asked = [], []
    browser_page.on("pageerror", errors.append)
    browser_page.on("request", lambda request: asked.append(request.url))
    yield served.open_bank(browser_page)
    assert errors == []
    assert [url for url in asked if not url.startswith((served.origin, "data:"))] == []
