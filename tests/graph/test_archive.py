import gzip
from pathlib import Path

import pytest

from tests.graph.snapshot import snapshot
from wsigraph import SenseTagger, WsigraphError

FORMAT_1 = Path(__file__).parent / "format-1"
NEW_TEXT = ["Ducks nest on the bank of the river.", "The bank lent her the money."]


def test_export_then_import_carries_a_lemma_with_its_edits(bank, server, tmp_path):
    path = tmp_path / "bank.wsigraph"
    bank.cluster("bank", method="nhc", senses=2)
    bank.rename("bank", 2, "river side")
    bank.move("bank", bank.instances("bank").id[0], 1)
    bank.demote("bank", 2, 1)
    bank.define("bank", "1a", "the land beside a river")
    bank.exclude("bank", collocate="heron")
    bank.example("bank", bank.instances("bank").id[3])
    bank.split("bank", 1)
    bank.undo("bank")
    before = snapshot(server, everything=True)
    bank.export("bank", path)
    bank.drop(everything=True)
    assert list(bank.import_(path).instances) == [100]
    assert snapshot(server, everything=True) == before

    bank.import_(path)  # the same again is no conflict
    bank.undo("bank")
    with pytest.raises(WsigraphError, match="replace=True"):
        bank.import_(path)
    bank.import_(path, replace=True)
    assert snapshot(server, everything=True) == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-40], "not a whole wsigraph archive"),
        (lambda data: b"lemma,text\n", "not a whole wsigraph archive"),
        (lambda data: gzip.compress(b'{"wsigraph": "archive", "format": 3}\n'), "format 3"),
    ],
)
def test_a_bad_archive_stores_nothing(graph, server, tmp_path, damage, message):
    path = tmp_path / "bad.wsigraph"
    path.write_bytes(damage((FORMAT_1 / "bank.wsigraph").read_bytes()))
    with pytest.raises(WsigraphError, match=message):
        graph.import_(path)
    assert not snapshot(server, everything=True)


def test_an_archive_of_format_1_opens_whole(graph):
    graph.import_(FORMAT_1 / "bank.wsigraph")
    entry = graph.entry("bank")
    assert set(entry.hypergraph.kinds) == {"chain", "ice", "substitute"}
    assert all(edges.incidence.nnz for edges in entry.hypergraph.kinds.values())
    assert {use.document.year for use in entry.instances} == {1850, 1900, 1950}
    senses = graph.senses("bank")
    assert dict(zip(senses.name, senses["size"], strict=True)) == {"money": 15, "river side": 9}
    assert list(graph.tag(NEW_TEXT).name) == ["river side", "money"]
    assert graph.instances("bank").pinned.sum() == 1
    assert list(graph.undo("bank")["size"]) == [14, 10]
    assert set(graph.cluster("bank").name) >= {"money", "river side"}


def test_an_inventory_of_format_1_still_tags():
    tagger = SenseTagger.load(FORMAT_1 / "bank.inventory")
    assert list(tagger.tag(NEW_TEXT).name) == ["river side", "money"]
