"""A graph of format 1, as release 0.1.0 left it after five edits and a cut by another method.

The file has its nodes and relationships, and what that release showed then and after each undo.
"""

import base64
import gzip
import json
from pathlib import Path

import pytest

from tests.graph.snapshot import cypher, snapshot
from wsigraph import SenseGraph
from wsigraph.graph.connection import Transaction

OLD = json.loads(gzip.decompress((Path(__file__).parent / "format-1/graph.json.gz").read_bytes()))
CREATE = """
UNWIND $nodes AS given CREATE (node:$(given[0])) SET node = given[1]
WITH collect(node) AS nodes UNWIND $links AS given
WITH given, nodes[given[0]] AS start, nodes[given[3]] AS end
CREATE (start)-[link:$(given[1])]->(end) SET link = given[2]
"""


@pytest.fixture
def old(graph, server):
    def decoded(value):
        return base64.b64decode(value["bytes"]) if isinstance(value, dict) else value

    nodes = [[labels, {k: decoded(v) for k, v in own.items()}] for labels, own in OLD["nodes"]]
    cypher(server, CREATE, nodes=nodes, links=OLD["links"])
    return graph


def shown(graph):
    senses, uses = graph.senses("bank"), graph.instances("bank").itertuples()
    return {
        "senses": dict(zip(senses.id, senses.name, strict=True)),
        "instances": {use.id: [use.sense, use.senses, use.pinned] for use in uses},
    }


def outline(shown):
    given = {id: name for id, name in shown["senses"].items() if name in ("money", "odd ones")}
    places = {id: (sense, pinned) for id, (sense, _, pinned) in shown["instances"].items()}
    return list(shown["senses"]), given, places


def test_it_is_read_as_it_stands(old, server, tmp_path):
    before = snapshot(server, everything=True)
    assert shown(old) == OLD["shown"][0]
    old.export("bank", tmp_path / "bank.wsigraph")
    assert snapshot(server, everything=True) == before


@pytest.mark.parametrize("through_an_archive", [False, True])
def test_every_old_edit_is_undone_and_redone(old, server, tmp_path, through_an_archive):
    if through_an_archive:
        old.export("bank", tmp_path / "bank.wsigraph")
        old.drop("bank")
        old.import_(tmp_path / "bank.wsigraph")
    for expected in OLD["shown"][1:]:
        old.undo("bank")
        assert outline(shown(old)) == outline(expected)
    for _ in OLD["shown"][1:]:
        old.redo("bank")
    assert outline(shown(old)) == outline(OLD["shown"][0])
    assert shown(old)["instances"] == OLD["shown"][0]["instances"]
    assert list(old.query("methods", lemma="bank").method) == ["consensus", "nhc"]
    assert cypher(server, "MATCH (store:WsigraphStore) RETURN store.format")[0][0] == 2


def test_old_edits_and_annotations_hold_in_a_new_cut_and_can_be_undone_there(old, server):
    cypher(server, "MATCH (sense:Sense)-[:IN]->({current: true}) SET sense.note = sense.id")
    old.cluster("bank", senses=3)
    assert outline(shown(old)) == outline(OLD["shown"][0])
    unmarked = "MATCH (s:Sense)-[:IN]->({current: true}) WHERE s.note IS NULL RETURN s"
    assert not cypher(server, unmarked)
    for _ in OLD["shown"][1:]:
        old.undo("bank")
    assert outline(shown(old)) == outline(OLD["shown"][-1])


def test_a_migration_that_fails_at_any_statement_loses_nothing(old, server, monkeypatch):
    run, before, calls = Transaction.__call__, snapshot(server), []

    def failing(self, name, /, **parameters):
        calls.extend([name] * (name.startswith("write/") and name != "write/lock"))
        if len(calls) == fatal:
            raise OSError("killed")
        return run(self, name, **parameters)

    fatal = 0
    with monkeypatch.context() as patch:
        patch.setattr(Transaction, "__call__", failing)
        while snapshot(server) == before:
            fatal += 1
            calls.clear()
            with SenseGraph() as graph, pytest.raises(OSError, match="killed"):
                graph.define("bank", 1, "a firm")
    assert "write/upgrade" in calls
    old.undo("bank")
    old.undo("bank")
    assert outline(shown(old)) == outline(OLD["shown"][1])
