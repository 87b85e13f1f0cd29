"""What a person decides lasts through cuts and loads."""

import csv

import pandas as pd
import pytest

from tests.corpora import PLAIN, sentences, topic_of, write_corpus
from tests.graph.snapshot import cypher
from wsigraph import SenseGraph, SenseTagger


def picture(graph, lemma="bank"):
    return graph.senses(lemma).to_json(), graph.instances(lemma).to_json()


def topics(graph):
    uses = graph.instances("bank")
    return {sense: set(own.text.map(topic_of)) for sense, own in uses.groupby("sense")}


@pytest.mark.parametrize("other", [{"method": "nhc"}, {"senses": 7}, {"senses": 1}])
@pytest.mark.parametrize("named", [(), (1,), (1, 2)])
def test_trying_another_cut_costs_nothing(bank, other, named):
    for sense in named:
        bank.rename("bank", sense, f"name {sense}")
    before = picture(bank)
    bank.cluster("bank", **other)
    bank.cluster("bank", senses=2)
    assert picture(bank) == before


def test_undo_keeps_the_sense_that_a_later_load_found(graph, tmp_path):
    graph.induce("bank", write_corpus(tmp_path / "a"), name="all", senses=2, **PLAIN)
    graph.merge("bank", 1, 2)
    graph.induce("bank", write_corpus(tmp_path / "b", blood=30), name="all", senses=3, **PLAIN)
    assert topics(graph) == {"bank.1": {"money", "river"}, "bank.3": {"blood"}}
    graph.undo("bank")
    assert topics(graph) == {"bank.1": {"money"}, "bank.2": {"river"}, "bank.3": {"blood"}}
    graph.redo("bank")
    assert topics(graph) == {"bank.1": {"money", "river"}, "bank.3": {"blood"}}


def test_a_bare_load_leaves_room_for_the_new_sense_too(graph, tmp_path):
    graph.induce("bank", write_corpus(tmp_path / "a"), name="all", senses=2, **PLAIN)
    graph.merge("bank", 1, 2)
    graph.load("bank", write_corpus(tmp_path / "b", blood=30), name="all")
    assert list(graph.senses("bank")["size"]) == [130]
    graph.cluster("bank", senses=3)
    assert topics(graph) == {"bank.1": {"money", "river"}, "bank.3": {"blood"}}


def test_what_a_user_adds_in_cypher_lasts(bank, corpus, server):
    cypher(server, "MATCH (s:Sense {id: 'bank.2'}) SET s.note = 'mine' CREATE (:Mine)-[:ON]->(s)")
    cypher(server, "MATCH (i:Instance {row: 5}) SET i.note = 'mine' CREATE (:Mine)-[:ON]->(i)")
    annotated = "MATCH (:Mine)-[:ON]->(n:Sense|Instance {note: 'mine'}) RETURN n.id, elementId(n)"
    before = sorted(map(tuple, cypher(server, annotated)))
    assert len(before) == 2
    bank.rename("bank", 1, "money")
    bank.induce("bank", corpus, senses=2, seed=1, **PLAIN)
    bank.cluster("bank", method="nhc", senses=3)
    bank.cluster("bank", senses=2)
    assert sorted(map(tuple, cypher(server, annotated))) == before


def test_an_annotated_node_that_leaves_and_comes_back_is_the_same(bank, corpus, server):
    cypher(server, "MATCH (node:Sense|Instance) SET node.note = node.id")
    bank.induce("bank", corpus, sample=20, senses=1)
    assert cypher(server, "MATCH (use:Instance) RETURN count(use)")[0][0] == 20
    bank.induce("bank", corpus, sample=1000, senses=2)
    [[same]] = cypher(server, "MATCH (i:Instance)-[:FROM]->() WHERE i.note = i.id RETURN count(i)")
    assert same == 100
    bank.drop("bank")
    assert not cypher(server, "MATCH (node) WHERE node.note IS NOT NULL RETURN node")


def test_an_edit_writes_only_what_it_changes(bank, server):
    cypher(server, "MATCH ()-[has:HAS_SENSE]->() SET has.untouched = true")
    moved = bank.instances("bank", 2).id[0]
    bank.rename("bank", 1, "money")
    bank.move("bank", moved, 1)
    rewritten = "MATCH (i)-[has:HAS_SENSE]->() WHERE has.untouched IS NULL RETURN DISTINCT i.id"
    assert [row[0] for row in cypher(server, rewritten)] == [moved]


def test_a_reload_keeps_the_settings(graph, corpus):
    graph.induce("bank", corpus, sample=50, seed=3, edges="chain", lda_sweeps=20)
    graph.cluster("bank", granularity=0.8)
    before = picture(graph)
    graph.induce("bank")
    entry = graph.entry("bank")
    assert (len(entry.instances), set(entry.hypergraph.kinds)) == (50, {"chain"})
    assert (entry.settings.seed, entry.settings.parameters) == (3, {"lda_sweeps": 20})
    assert entry.inventory.settings.granularity == 0.8
    assert picture(graph) == before
    graph.induce("bank", sample=60, lda_sweeps="")
    assert (len(graph.instances("bank")), graph.entry("bank").settings.parameters) == (60, {})


def test_lemmas_of_one_run_keep_their_own_settings(graph, corpus):
    graph.load("bank", corpus, sample=30, **PLAIN)
    graph.load("office", corpus, sample=20, edges="chain")
    assert list(graph.load(["bank", "office"]).instances) == [30, 20]


def test_a_parent_folder_keeps_the_metadata_of_the_one_inside_it(graph, tmp_path):
    (tmp_path / "all").mkdir()
    inner = write_corpus(tmp_path / "all" / "inner")
    (tmp_path / "about.csv").write_text("file,genre\n1850-river.txt,verse\n")
    graph.induce("bank", inner, name="all", metadata=str(tmp_path / "about.csv"), **PLAIN)
    graph.induce("bank", tmp_path / "all", name="all", **PLAIN)
    assert len(graph.instances("bank", where={"genre": "verse"})) == 20


def test_a_resumed_run_takes_up_corrected_dates(graph, corpus, tmp_path, monkeypatch):
    from wsigraph.graph.write import Writer

    def interrupted(self, owners):
        raise KeyboardInterrupt

    table = tmp_path / "about.csv"
    table.write_text("file,year\n1850-river.txt,1700\n")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Writer, "end_job", interrupted)
        graph.induce(["bank", "office"], corpus, metadata=str(table), **PLAIN)
    table.write_text("file,year\n1850-river.txt,1701\n")
    graph.induce(["bank", "office"], corpus, metadata=str(table), **PLAIN)
    assert graph.instances("bank").year.min() == 1701


def test_a_name_never_captures_a_number(bank):
    bank.rename("bank", 2, "3")
    bank.split("bank", 1)
    senses = bank.rename("bank", 3, "third").set_index("id")
    assert (senses.name["bank.2"], senses.name["bank.3"]) == ("3", "third")


def test_files_are_written_after_an_example_is_deleted_in_cypher(bank, server, tmp_path):
    example = bank.senses("bank").examples[0][0]["id"]
    cypher(server, "MATCH (use:Instance {id: $id}) DETACH DELETE use", id=example)
    bank.report("bank", tmp_path / "bank.html")
    bank.export("bank", tmp_path / "bank.xml")
    assert example not in (tmp_path / "bank.html").read_text()
    assert "59 of 99" in (tmp_path / "bank.xml").read_text()


def test_a_named_sense_whose_instances_were_deleted_comes_back_with_them(bank, corpus, server):
    bank.rename("bank", 2, "river side")
    cypher(server, "MATCH (use:Instance {sense: 'bank.2'}) DETACH DELETE use")
    assert list(bank.senses("bank").id) == ["bank.1"]
    senses = bank.induce("bank", corpus, senses=2, **PLAIN).set_index("name")
    assert (senses.id["river side"], senses["size"]["river side"]) == ("bank.2", 40)


def test_excluded_lines_leave_the_shares_the_exports_and_tagging(bank, tmp_path):
    before = list(bank.instances("bank").sense)
    rubbish = set(bank.instances("bank", 2).id)
    senses = bank.exclude("bank", sense=2)
    assert (list(senses.id), list(senses.share)) == (["bank.1"], [1])
    assert set(bank.instances("bank", excluded=True).id) == rubbish
    assert (
        set(bank.timeline("bank").sense)
        == set(bank.query("forms", lemma="bank").sense)
        == {"bank.1"}
    )
    bank.export("bank", tmp_path / "uses.csv")
    assert not rubbish & set(pd.read_csv(tmp_path / "uses.csv").id)
    bank.export("bank", tmp_path / "bank.inventory")
    tagged = SenseTagger.load(tmp_path / "bank.inventory").tag(sentences("river", 3, seed=9))
    assert set(tagged.sense) == {"bank.1"}
    bank.exclude("bank", restore=True)
    assert list(bank.instances("bank").sense) == before


def test_an_excluded_sense_stays_out_when_more_of_it_is_loaded(graph, tmp_path):
    graph.induce("bank", write_corpus(tmp_path / "a"), name="all", senses=2, **PLAIN)
    graph.exclude("bank", sense=2)
    graph.induce("bank", write_corpus(tmp_path / "b", seed=1), name="all", senses=2)
    assert topics(graph) == {"bank.1": {"money"}}
    assert len(graph.instances("bank", excluded=True)) == 80


def test_an_entry_is_edited_through_the_commands(bank, wsigraph, tmp_path):
    first = bank.senses("bank").examples[1][0]["id"]
    plain = bank.instances("bank", 2).id.iloc[-1]
    herons = len(bank.instances("bank", collocate="heron"))
    wsigraph("edit", "define", "bank", 2, "=the land beside a river")
    wsigraph("edit", "order", "bank", 2)
    wsigraph("edit", "example", "bank", plain)
    wsigraph("edit", "example", "bank", first, "--reject")
    river = wsigraph("senses", "bank", "--json")["senses"][0]
    assert (river["id"], river["definition"]) == ("bank.2", "=the land beside a river")
    examples = [example["id"] for example in river["examples"]]
    assert (examples[0], first in examples, len(examples)) == (plain, False, 10)

    wsigraph("export", "bank", "-o", "uses.csv")
    rows = {row["id"]: row for row in csv.DictReader((tmp_path / "uses.csv").open())}
    assert (rows[plain]["example"], rows[first]["example"]) == ("chosen", "rejected")
    assert rows[plain]["definition"] == "'=the land beside a river"

    moved = wsigraph("edit", "move", "bank", "--collocate", "heron", "birds", "--new", "--json")
    assert [sense["size"] for sense in moved["senses"] if sense["name"] == "birds"] == [herons]
    wsigraph("edit", "demote", "bank", "birds", 2)
    assert "bank.2a  birds" in wsigraph("senses", "bank").stdout
    shown = wsigraph("edit", "exclude", "bank", "--sense", 1, "--since", 1950, "--json")
    assert (shown["instances"], shown["excluded"]) == (70, 30)
    assert wsigraph("edit", "undo", "bank", "--json")["excluded"] == 0
    assert wsigraph("edit", "redo", "bank", "--json") == shown
    assert "filters such as --sense" in wsigraph("edit", "exclude", "bank", status=2).stderr


def test_progress_goes_to_the_callback(graph, corpus):
    told = []
    with SenseGraph(progress=told.append) as listening:
        listening.induce(["bank", "office"], corpus, **PLAIN)
    assert ("Lemmas", 2, 2) in told
    assert any(each.step == "Storing bank" for each in told)
