import shutil

import pandas as pd
import pytest

from tests.corpora import PLAIN, real_sentences, sentences, topic_of, write_corpus
from tests.graph.snapshot import cypher, snapshot
from wsigraph import SenseGraph, SenseInducer, WsigraphError
from wsigraph.core.errors import NotFoundError, UsageError


def test_plain_cypher_sees_the_documented_schema(bank, server):
    patterns = [
        "(:Lemma {lemma: 'bank'})-[:IN_CORPUS]->(:Corpus {name: 'texts', language: 'en'})",
        "(:Instance {year: 1850})-[:FROM]->(:Document {name: '1850-river.txt'})",
        "(:Instance)-[:MENTIONS]->(:Word {text: 'heron'})",
        "(:Hyperedge {kind: 'chain'})-[:BASED_ON]->(:LexicalChain)-[:LINKS]->(:Word)",
        "(:Hyperedge {kind: 'ice'})-[:CONTAINS]->(:Instance)-[:OF]->(:Lemma)",
        "(:Instance)-[:HAS_SENSE]->(:Sense)-[:IN]->(:Inventory {current: true})-[:FOR]->(:Lemma)",
    ]
    for pattern in patterns:
        assert cypher(server, f"MATCH {pattern} RETURN 1 LIMIT 1"), pattern
    assert not cypher(server, "MATCH (node) WHERE NOT node:Wsigraph RETURN node")
    uses = cypher(server, "MATCH (i:Instance) RETURN i.text, i.start, i.end, i.sense")
    assert len(uses) == 100
    assert {text[start:end] for text, start, end, _ in uses} == {"bank", "banks"}
    found = {(topic_of(text), sense) for text, _, _, sense in uses}
    assert found == {("money", "bank.1"), ("river", "bank.2")}


def test_running_again_leaves_the_same_graph(bank, corpus, server):
    before = snapshot(server, everything=True)
    bank.induce("bank", corpus, senses=2, **PLAIN)
    assert snapshot(server, everything=True) == before
    bank.cluster("bank", senses=2)
    assert snapshot(server, everything=True) == before


@pytest.mark.parametrize("method", ["consensus", "nhc"])
def test_the_database_and_the_estimator_give_the_same_senses(graph, method):
    texts = real_sentences("plant")[:80]
    model = SenseInducer("plant", method=method).fit(texts)
    graph.load("plant", texts)
    senses, uses = graph.cluster("plant", method=method), graph.instances("plant")
    assert len(senses) > 1
    assert list(senses.name) == list(model.senses_.name)
    assert list(uses.sense) == list(model.instances_.sense)
    assert list(uses.senses) == list(model.instances_.senses)


@pytest.mark.parametrize("method", ["consensus", "nhc"])
def test_the_graph_is_the_truth(bank, server, method):
    bank.cluster("bank", method=method, senses=4)
    before = list(bank.instances("bank").senses)
    cypher(server, "MATCH (edge:Hyperedge) WHERE edge.column % 4 > 0 DETACH DELETE edge")
    bank.cluster("bank", method=method, senses=4)
    assert list(bank.instances("bank").senses) != before


def test_instances_in_no_hyperedge_get_a_sense(bank, server):
    cypher(server, "MATCH (edge:Hyperedge) DETACH DELETE edge")
    cypher(server, "MATCH (use:Instance {row: 3}) DETACH DELETE use")
    for method in ("nhc", "consensus"):
        assert bank.cluster("bank", method=method)["size"].sum() == 99


def test_a_reload_repairs_a_lemma_whose_instances_were_deleted(bank, corpus, server):
    before = snapshot(server, everything=True)
    cypher(server, "MATCH (use:Instance) DETACH DELETE use")
    with pytest.raises(NotFoundError, match="were deleted"):
        bank.cluster("bank")
    bank.induce("bank", corpus, senses=2, **PLAIN)
    assert snapshot(server, everything=True) == before


def test_a_weight_that_is_no_number_is_named(bank, server):
    cypher(server, "MATCH (edge:Hyperedge {column: 0}) SET edge.weight = 'heavy'")
    with pytest.raises(WsigraphError, match="weight that is not a number"):
        bank.cluster("bank")


def test_inventories_of_several_methods_stand_side_by_side(bank, corpus):
    bank.cluster("bank", method="nhc", senses=3)
    bank.load("bank", corpus, **PLAIN)
    methods = bank.query("methods", lemma="bank")
    assert list(zip(methods.method, methods.current, strict=True)) == [
        ("nhc", True),
        ("consensus", False),
    ]


def test_corpora_stay_apart(bank, corpus, tmp_path):
    other = write_corpus(tmp_path / "texts", blood=20)
    bank.induce("bank", other, **PLAIN)
    with pytest.raises(UsageError, match="several corpora"):
        bank.senses("bank")
    for refused in (lambda: bank.drop(name="texts"), lambda: bank.export(None, tmp_path / "a.csv")):
        with pytest.raises(UsageError, match="everal corpora"):
            refused()
    assert bank.senses("bank", name=str(other))["size"].sum() == 20
    assert bank.senses("bank", name=str(corpus))["size"].sum() == 100


def test_more_text_under_a_name_adds_to_it_even_when_the_first_is_gone(graph, tmp_path):
    first = write_corpus(tmp_path / "first", river=20)
    graph.induce("bank", first, name="all", **PLAIN)
    ids = set(graph.instances("bank").id)
    graph.induce("bank", sentences("blood", 10), name="all", **PLAIN)
    shutil.rmtree(first)
    graph.load("bank", write_corpus(tmp_path / "second", money=30), name="all", **PLAIN)
    uses = graph.instances("bank")
    assert len(uses) == 60
    assert ids < set(uses.id)
    assert list(graph.induce("office", **PLAIN).corpus.unique()) == ["all"]


def test_a_path_can_be_forgotten_and_is_never_read_twice(graph, tmp_path):
    right, wrong = write_corpus(tmp_path / "a", river=20), write_corpus(tmp_path / "b", blood=10)
    assert graph.load("bank", [right, wrong], name="all", **PLAIN).frequency[0] == 30
    assert graph.load("bank", right / "1850-river.txt", name="all", **PLAIN).frequency[0] == 30
    assert graph.load("bank", forget=wrong, **PLAIN).instances[0] == 20
    assert graph.load("bank", **PLAIN).instances[0] == 20


def test_options_for_reading_are_remembered(bank, corpus, tmp_path):
    (tmp_path / "about.csv").write_text("file,source\n1850-river.txt,Times\n")
    bank.load("bank", metadata=str(tmp_path / "about.csv"), **PLAIN)
    bank.load("bank", corpus, **PLAIN)
    assert len(bank.instances("bank", where={"source": "Times"})) == 20
    assert set(bank.timeline("bank", by="source").period) == {"Times"}


def test_pins_and_names_outlast_other_samples(bank, corpus):
    stray = bank.instances("bank", "bank.2").id[0]
    bank.rename("bank", 2, "river side")
    bank.move("bank", stray, 1)
    for seed in (1, 2, 3):
        bank.induce("bank", corpus, sample=30, seed=seed, senses=2, **PLAIN)
        uses = bank.instances("bank").set_index("id")
        assert (uses.sense[stray], uses.pinned[stray]) == ("bank.1", True)
        assert set(uses.text[uses.name == "river side"].map(topic_of)) == {"river"}
    bank.undo("bank")
    assert not bank.instances("bank").pinned.any()


def test_a_pin_follows_its_row_when_rows_are_inserted_above(graph, tmp_path):
    table, texts = tmp_path / "uses.csv", sentences("river", 10) + sentences("money", 10)
    pd.DataFrame({"text": texts}).to_csv(table, index=False)
    graph.induce("bank", table, **PLAIN)
    graph.move("bank", graph.instances("bank").id[0], "odd one", new=True)
    pd.DataFrame({"text": sentences("blood", 5) + texts}).to_csv(table, index=False)
    graph.induce("bank", table, **PLAIN)
    uses = graph.instances("bank")
    assert (len(uses), list(uses.text[uses.pinned])) == (25, texts[:1])


def test_other_peoples_nodes_are_safe(graph, corpus, server):
    cypher(
        server, "CREATE (:Word {text: 'river'})<-[:MENTIONS]-(:Document {name: '1850-river.txt'})"
    )
    cypher(server, "CREATE (:Instance)-[:OF]->(:Lemma {lemma: 'bank'})-[:IN_CORPUS]->(:Corpus)")
    theirs = snapshot(server, everything=True)
    graph.induce(["bank", "office"], corpus, **PLAIN)
    assert list(graph.lemmas().lemma) == ["bank", "office"]
    graph.drop("bank")
    assert graph.instances("office").source.str.endswith(".txt").all()
    graph.drop(name="texts")
    assert snapshot(server, everything=True) == theirs


def test_text_and_columns_stay_data(graph, server):
    texts = ["A bank'}) DETACH DELETE n // $x \\ `q`.", '😀 Ünï bank "here".']
    columns = {"wsigraphKey": "store", "source": "mine", "a`b": 10**30, "lemma": "x" * 9000}
    graph.induce("bank", pd.DataFrame({"text": texts} | columns), **PLAIN)
    assert list(graph.instances("bank").text) == texts
    [[document], _] = cypher(server, "MATCH (document:Document) RETURN document")
    assert (document["meta_source"], document["meta_wsigraphKey"]) == ("mine", "store")
    assert list(graph.query("forms", lemma="bank").form) == ["bank"]


def test_a_failed_lemma_does_not_stop_the_rest(graph, corpus):
    senses = graph.induce(["bnak", "bank"], corpus, **PLAIN)
    assert set(senses.lemma) == {"bank"}
    assert "try bank" in senses.attrs["failed"]["bnak"]


def test_an_interrupted_run_resumes_without_redoing_finished_lemmas(graph, corpus, monkeypatch):
    from wsigraph.senses import pipeline

    built, build = [], pipeline.build

    def interrupted_once(target, *rest):
        built.append(target.lemma.text)
        if len(built) == 8:
            raise KeyboardInterrupt
        return build(target, *rest)

    monkeypatch.setattr(pipeline, "build", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        graph.induce(corpus=corpus, top=8, **PLAIN)
    finished = set(graph.lemmas().lemma)
    assert graph.induce(corpus=corpus, top=8, **PLAIN).lemma.nunique() == 8
    assert finished
    assert set(built[8:]) == set(built[:8]) - finished


def test_a_large_lemma_is_written_in_batches(graph, corpus, server, monkeypatch):
    graph.induce("bank", corpus, **PLAIN)
    whole = snapshot(server, everything=True)
    monkeypatch.setattr("wsigraph.graph.drafts.NODES_A_BATCH", 30)
    monkeypatch.setattr("wsigraph.graph.drafts.LINKS_A_BATCH", 200)
    graph.induce("bank", corpus, **PLAIN)
    assert snapshot(server, everything=True) == whole


def test_a_newer_format_is_refused(bank, server):
    cypher(server, "MATCH (store:WsigraphStore) SET store.format = 99")
    with SenseGraph() as graph, pytest.raises(WsigraphError, match=r"format 99.*upgrade"):
        graph.lemmas()


def test_what_is_missing_is_said(bank, corpus):
    with pytest.raises(NotFoundError, match="did you mean bank"):
        bank.senses("bnk")
    with pytest.raises(NotFoundError, match="those stored are: texts"):
        bank.senses("bank", name="other")
    with pytest.raises(NotFoundError, match="no edit to undo"):
        bank.undo("bank")
    bank.load("office", corpus, **PLAIN)
    with pytest.raises(NotFoundError, match="no senses yet"):
        bank.senses("office")


def test_tagging_reads_only_the_lemmas_that_the_text_has(bank, corpus, server):
    bank.induce("office", corpus, **PLAIN)
    text = ["The heron and fish of the river bank."]
    assert bank.tag(text).equals(bank.tagger().tag(text))
    cypher(server, "MATCH (:Lemma {lemma: 'office'})<-[:OF]-(instance) DETACH DELETE instance")
    assert list(bank.tag(text).sense) == ["bank.2"]
    with pytest.raises(NotFoundError, match=r"office: .* were deleted"):
        bank.tag(["An office."])


def test_too_many_instances_for_a_format_are_refused_before_any_is_read(bank, server, tmp_path):
    cypher(server, "MATCH (l:Lemma) UNWIND range(1, 100000) AS n CREATE (:Instance)-[:OF]->(l)")
    with pytest.raises(UsageError, match="100,100 instances are more than the 100,000"):
        bank.export(None, tmp_path / "all.graphml")
    assert not list(tmp_path.iterdir())
