import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ("WSIGRAPH_HOME", "WSIGRAPH_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / "own"))
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/1850.txt").write_text("We sat on the bank.\nThe banke fell.\n")
    (tmp_path / "texts/b.csv").write_text("year,text\n1990,Two banks.\n1991,\n", encoding="utf-16")
    return "texts"


def test_corpus_shows_how_a_source_is_read_and_stores_nothing(wsigraph, folder, tmp_path):
    shown = wsigraph("corpus", folder, "bank", "--json")
    assert (shown["documents"], shown["sentences"], shown["words"]) == (2, 3, 10)
    assert shown["formats"]["csv"] == shown["encodings"]["utf-16"] == 1
    assert shown["dates"] == {"documents": 2, "first": 1850, "last": 1990}
    assert shown["skipped"] == [{"cause": "rows without text", "count": 1, "first": "b.csv#2"}]
    assert shown["examples"][0]["text"] == "We sat on the bank."
    assert shown["uses"]["forms"] == {"bank": 1, "banks": 1}
    assert shown["uses"]["near_forms"] == {"banke": 1}
    assert not [path for path in (tmp_path / "own").rglob("*") if path.is_file()]


def test_corpus_prints_for_a_person(wsigraph, folder):
    shown = wsigraph("corpus", folder, "bank", "--variants", "banke").stdout
    assert "1850 to 1990" in shown
    assert "Uses of bank: 3" in shown
    assert "The [banke] fell." in shown


def test_corpus_shows_the_reading_though_the_lemma_is_absent(wsigraph):
    shown = wsigraph("corpus", "-", "bnak", "--json", input="Two banks.\n")
    assert (shown["words"], shown["uses"]["frequency"]) == (2, 0)
    assert "try bank" in shown["uses"]["problem"]
