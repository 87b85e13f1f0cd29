"""What was forgotten is gone: from the graph, the undo history and the caches."""

import os
import shutil
import time

import pytest

from tests.corpora import PLAIN, sentences, write_corpus
from tests.graph.snapshot import cypher
from wsigraph import WsigraphError


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WSIGRAPH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "corpora"


@pytest.fixture
def secret(graph, tmp_path, cache):
    """The only path of the corpus `all` that speaks of plasma."""
    paths = [write_corpus(tmp_path / "open"), write_corpus(tmp_path / "secret", blood=30)]
    graph.induce(["bank", "office", "donor"], paths, name="all", senses=3, **PLAIN)
    assert is_cached(cache)
    return paths[1]


def is_cached(cache):
    return any(b"plasma" in path.read_bytes() for path in cache.rglob("*") if path.is_file())


def is_stored(server):
    return "plasma" in repr(cypher(server, "MATCH (node) RETURN properties(node)"))


def test_a_forgotten_path_is_gone_from_every_lemma_whatever_was_decided(
    graph, secret, server, cache
):
    use = graph.instances("bank", collocate="plasma").id[0]
    graph.rename("bank", 3, "third")
    graph.move("bank", use, 1)
    graph.cluster("bank", method="nhc")
    cypher(server, "MATCH (node:Sense|Instance) SET node.note = 'mine'")
    graph.load("bank", name="all", sample=90, **PLAIN)
    graph.load("bank", name="all", forget=secret, **PLAIN)
    assert not is_stored(server)
    assert not is_cached(cache)
    assert list(graph.lemmas().lemma) == ["bank", "office"]
    graph.undo("bank")
    graph.undo("bank")
    assert not is_stored(server)
    history = repr(graph.entry("bank")) + graph.query("edits", lemma="bank").to_json()
    assert use not in history


def test_a_path_is_forgotten_without_naming_a_lemma(graph, secret, server, wsigraph):
    wsigraph("load", "--name", "all", "--forget", secret)
    assert not is_stored(server)
    assert "not in this corpus" in wsigraph("load", "--forget", secret, status=2).stderr


def test_a_file_inside_a_source_cannot_be_forgotten_alone(graph, secret):
    with pytest.raises(WsigraphError, match="move it out"):
        graph.load("bank", forget=secret / "1950-blood.txt")


def test_a_dropped_corpus_leaves_the_cache(graph, secret, cache):
    graph.drop("bank")
    assert is_cached(cache)
    graph.drop(name="all")
    assert not is_cached(cache)


@pytest.mark.parametrize("cause", ["deleted", "unused"])
def test_a_load_prunes_the_cache(graph, secret, cache, corpus, cause):
    (cache / "of-an-earlier-release.db").write_bytes(b"plasma")
    if cause == "deleted":
        shutil.rmtree(secret)
    else:
        long_ago = time.time() - 100 * 86_400
        for path in cache.rglob("*"):
            os.utime(path, (long_ago, long_ago))
    graph.load("bank", corpus, **PLAIN)
    assert not is_cached(cache)


def test_a_corrected_sentence_replaces_its_old_form_and_keeps_its_pin(graph, tmp_path):
    path, texts = tmp_path / "text.txt", sentences("river", 10) + sentences("money", 10)
    path.write_text("\n".join(texts))
    graph.induce("bank", path, senses=2, **PLAIN)
    graph.move("bank", graph.instances("bank").id[:2], "odd ones", new=True)
    texts = [texts[0].replace("near", "close to"), *texts[2:]]
    path.write_text("\n".join(texts))
    for _ in range(2):
        graph.induce("bank", path, senses=2, **PLAIN)
        uses = graph.instances("bank")
        assert list(uses.text) == texts
        assert list(uses.text[uses.pinned]) == texts[:1]
