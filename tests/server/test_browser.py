"""Neo4j Browser: the link that opens it, and the page in Chromium."""

from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from wsigraph.graph.server import Login, browser_url

CAPTIONS = {
    "Sense": "name",
    "Lemma": "lemma",
    "Instance": "caption",
    "Hyperedge": "label",
    "Word": "text",
    "Document": "name",
    "Corpus": "name",
    "Inventory": "caption",
    "LexicalChain": "topic",
}
MARK = "R&D #1 + 5%"


@pytest.mark.parametrize(
    ("uri", "page", "address"),
    [
        ("neo4j://db.example", "http://db.example:7474", "neo4j://ann@db.example:7687"),
        ("bolt+ssc://db.example:9", "https://db.example:7473", "bolt+s://ann@db.example:9"),
        ("bolt://ann:secret@[::1]:7687", "http://[::1]:7474", "bolt://ann@[::1]:7687"),
    ],
)
def test_the_link_to_a_users_own_server(uri, page, address):
    url = browser_url(Login(uri, "ann", "secret", "senses"), "RETURN 1")
    assert url.startswith(f"{page}/browser/?")
    fields = parse_qs(urlsplit(url).query)
    assert fields == {"dbms": [address], "db": ["senses"], "cmd": ["edit"], "arg": ["RETURN 1"]}
    assert "secret" not in url


@given(st.text(st.characters(codec="utf-8", exclude_characters="\\"), min_size=1))
def test_any_query_arrives_whole(query):
    (sent,) = parse_qs(urlsplit(browser_url(Login("bolt://localhost"), query)).query)["arg"]
    assert not {"&", "#"} & set(sent)
    assert sent.replace(r"\u0026", "&").replace(r"\u0023", "#") == query


@pytest.fixture
def login(local_server, cypher):
    """The server with a node of each label, which has Wsigraph before or after its own."""
    login = local_server.start()
    nodes = [
        f"(:{labels} {{mark: $mark, {caption}: '{label[:4]}'}})"
        for label, caption in CAPTIONS.items()
        for labels in [f"Wsigraph:{label}" if len(label) % 2 else f"{label}:Wsigraph"]
    ]
    cypher(login, "CREATE " + ", ".join(nodes), mark=MARK)
    yield login
    cypher(login, "MATCH (n {mark: $mark}) DELETE n", mark=MARK)


def test_browser_draws_in_our_style_and_asks_nothing_of_the_outside(login, browser_page):
    page, hosts = browser_page, set()

    def watch(route):
        hosts.add(host := urlsplit(route.request.url).hostname)
        route.continue_() if host == "localhost" else route.abort()

    page.route("**/*", watch)
    page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).hostname))
    page.set_default_timeout(90_000)
    page.goto(browser_url(login, f"MATCH (n {{mark: '{MARK}'}}) RETURN n"))
    page.get_by_test_id("password").fill(login.password)
    with page.expect_response("**/wsigraph.grass"):
        page.get_by_test_id("connect").click()
    page.get_by_test_id("editor-Run").click()

    nodes = page.locator("g.node")
    expect(nodes).to_have_count(len(CAPTIONS), timeout=90_000)
    assert sorted(text.strip() for text in nodes.all_text_contents()) == sorted(
        label[:4] for label in CAPTIONS
    )
    circles = [node.locator("circle.b-outline") for node in nodes.all()]
    assert len({circle.get_attribute("fill") for circle in circles}) == len(CAPTIONS)
    assert hosts <= {"localhost", "127.0.0.1"}
