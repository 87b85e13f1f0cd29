"""A dictionary and the thesaurus of senses, on the real Neo4j."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.corpora import PLAIN, TOPICS, dictionary_rows, real_sentences, topic_of, write_corpus
from tests.graph.snapshot import cypher, snapshot
from wsigraph import WsigraphError

AIR = "bank\tair\taircraft wing tilt\t\n"
OUTLINE = [("river", 30), ("money", 40), ("air", 0), (None, 20)]
LINKS = "MATCH (a:Sense)-[link:SIMILAR_TO]->(b) RETURN a.id, b.id, link.weight"


def outline(senses):
    entries = [each if isinstance(each, str) else None for each in senses.entry]
    return list(zip(entries, senses["size"], strict=True))


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "words.tsv").write_text(dictionary_rows("river", "money") + AIR)
    return write_corpus(tmp_path / "texts", river=30, money=40, blood=20)


def test_the_gaps_are_in_the_command_the_query_the_report_and_the_exports(
    graph, texts, wsigraph, tmp_path, browser_page
):
    options = "--corpus", texts, "--edges", "chain,ice", "--dictionary", "words.tsv"
    shown = wsigraph("induce", "bank", *options).stdout
    assert shown.count("NOT IN THE DICTIONARY") == 1 and "aircraft wing tilt  (air)" in shown
    new, unattested = wsigraph("gaps", "--json")
    assert (new["status"], new["sense"]["size"]) == ("new", 20)
    assert {topic_of(example["text"]) for example in new["sense"]["examples"]} == {"blood"}
    assert (unattested["status"], unattested["sense"]["entry"]) == ("unattested", "air")
    for rows in graph.query("gaps"), graph.query("gaps", lemma="bank"), graph.gaps("bank"):
        assert list(rows.status) == ["new", "unattested"] and len(rows.examples[0]) >= 3

    graph.export("bank", tmp_path / "bank.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "bank.xlsx")["senses"].values
    statuses = [row[header.index("status")] for row in rows]
    assert statuses == ["attested", "attested", "unattested", "new"]
    graph.export("bank", tmp_path / "bank.key")
    labels = {line.split()[2] for line in (tmp_path / "bank.key").read_text().splitlines()}
    assert labels == {"river/1", "money/1", "bank.4/1"}
    graph.report("bank", tmp_path / "bank.html")
    browser_page.goto((tmp_path / "bank.html").as_uri())
    expect(browser_page.get_by_text("not in the dictionary")).to_have_count(1)
    expect(browser_page.locator(".sense", has_text="aircraft wing tilt")).to_contain_text(
        "not attested"
    )
    assert set(graph.timeline("bank").sense) == {"bank.1", "bank.2", "bank.4"}
    assert list(graph.tag(["The heron and reed by the bank had mud."]).entry) == ["river"]


def test_the_dictionary_stays_with_the_lemma_until_it_is_taken_away(graph, texts, tmp_path, server):
    dictionary = tmp_path / "words.tsv"
    assert outline(graph.induce("bank", texts, dictionary=dictionary, **PLAIN)) == OUTLINE
    before = snapshot(server)
    dictionary.write_text(dictionary_rows("river") + "bank\tx\t\t\n")
    with pytest.raises(WsigraphError, match="line 3"):
        graph.induce(["bank", "office"], texts, dictionary=dictionary)
    assert snapshot(server) == before

    dictionary.unlink()
    graph.export("bank", tmp_path / "bank.wsigraph")
    graph.drop("bank")
    graph.import_(tmp_path / "bank.wsigraph")
    graph.load("bank", texts)
    assert outline(graph.senses("bank")) == OUTLINE
    assert outline(graph.cluster("bank", senses=3)) == outline(graph.induce("bank")) == OUTLINE
    without = graph.cluster("bank", dictionary="", senses=3)
    assert outline(without) == [(None, 40), (None, 30), (None, 20)]
    with pytest.raises(WsigraphError, match="bank has no dictionary"):
        graph.gaps()


def test_an_entry_makes_the_round_trip_through_tei(graph, texts, tmp_path):
    graph.induce("bank", texts, dictionary=tmp_path / "words.tsv", **PLAIN)
    graph.define("bank", 4, "a store of blood")
    graph.export("bank", path := tmp_path / "bank.xml")
    path.write_text(path.read_text().replace(TOPICS["river"], "the land beside a river"))
    other = write_corpus(tmp_path / "other", seed=1, river=10, money=20, blood=30)
    senses = graph.induce("bank", other, dictionary=path, **PLAIN)
    assert outline(senses) == [("river", 10), ("money", 20), ("air", 0), ("sense.texts.bank.4", 30)]
    assert list(senses.definition[[0, 3]]) == ["the land beside a river", "a store of blood"]


def test_senses_are_linked_across_lemmas_as_they_come_and_go(graph, server):
    words = ["plant", "factory", "crop", "treaty"]
    texts = [text for word in words for text in real_sentences(word)[-24:]]
    options = {"name": "speeches", "edges": "substitute", "sample": 24}
    graph.induce(["plant", "treaty"], texts, senses=2, **options)
    graph.induce(["factory", "crop"], texts, senses=1, **options)
    graph.induce("factory", texts[24:48], senses=1, **options | {"name": "another"})
    nearest = graph.query("nearest-senses", lemma="plant")
    assert nearest.near[0] == "factory.1" and nearest.weight.is_monotonic_decreasing
    assert len(graph.query("thesaurus", lemma="plant")) == len(nearest)

    links = cypher(server, LINKS)
    assert len({(a, b) for a, b, _ in links}) == len(links)
    assert all(a.split(".")[0] != b.split(".")[0] and 0 < weight <= 1 for a, b, weight in links)
    ends = "MATCH (a {id: 'crop.1'}), (b {id: 'plant.1'}) "
    cypher(server, ends + "CREATE (a)-[:SIMILAR_TO {weight: 7}]->(b)")
    graph.merge("plant", 1, 2)
    graph.drop("factory", name="speeches")
    links = [tuple(link) for link in cypher(server, LINKS)]
    assert ("crop.1", "plant.1", 7) in links
    linked = {end for link in links for end in link[:2]}
    assert linked == {"plant.1", "crop.1", "treaty.1", "treaty.2"}
    assert not cypher(server, "MATCH (n:WsigraphUnlinked|WsigraphDormant) RETURN n")
