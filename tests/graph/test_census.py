"""Figures of the corpus and not of the sample, and what becomes of them in the graph."""

import csv
import shutil

import pandas as pd
import pytest

from tests.corpora import PLAIN, sentences, topic_of
from tests.graph.snapshot import cypher
from wsigraph.operations import census

RIVER, MONEY = "river", "money"
# The one early use of the money sense is not in a sample of 60.
PARTS = [
    (1700, RIVER, 300),
    (1701, MONEY, 1),
    (1702, RIVER, 99),
    (2000, RIVER, 50),
    (2001, MONEY, 550),
]


@pytest.fixture
def table(tmp_path):
    rows = [
        {"year": year, "genre": "old" if year < 2000 else "new", "text": text}
        for year, topic, count in PARTS
        for text in sentences(topic, count, year)
    ]
    pd.DataFrame(rows).to_csv(tmp_path / "texts.csv", index=False)
    return tmp_path / "texts.csv"


@pytest.fixture
def sampled(graph, table):
    graph.induce("bank", table, sample=60, senses=2, name="all", **PLAIN)
    for sense in graph.senses("bank").itertuples():
        graph.rename("bank", sense.id, topic_of(sense.examples[0]["text"]))
    return graph


def dates(graph, **options):
    return graph.changes("bank", **options).set_index("name")


def censuses(server):
    found = cypher(server, "MATCH (census:Census) RETURN census.exact, census.current")
    return sorted(map(tuple, found))


def test_the_first_use_is_found_outside_the_sample(sampled, server, monkeypatch):
    guess = dates(sampled, quick=True).loc[MONEY]
    assert (guess.first_year, guess.first_basis) == (2001, "sample")
    found = dates(sampled)
    money = found.loc[MONEY]
    assert (money.first_year, money.first_basis, money.first_source) == (
        1701,
        "corpus",
        "texts.csv#301",
    )
    assert money.first_text[money.first_start : money.first_end].startswith("bank")
    assert [use["year"] for use in money.first_candidates] == [2001] * 4
    assert found.loc[RIVER, ["first_year", "last_year", "last_basis"]].tolist() == [
        1700,
        2000,
        "corpus",
    ]
    assert (money.status, dates(sampled, absent=0).status[MONEY]) == ("gained", "kept")

    monkeypatch.delattr(census, "Enumerator")  # so it is read from the graph
    sampled.rename("bank", MONEY, "cash")
    assert dates(sampled).first_year["cash"] == 1701


def test_a_search_that_is_cut_short_says_so(sampled, monkeypatch):
    monkeypatch.setattr(census, "REACH", 100)
    found = dates(sampled)
    assert found.loc[MONEY, ["first_year", "first_basis"]].tolist() == [2001, "sample"]
    assert found.first_basis[RIVER] == "corpus"


def test_shares_and_frequencies_are_the_corpuss(sampled):
    words = len(sentences(RIVER, 1)[0].split())
    guessed = sampled.timeline("bank", period=100)
    exact = sampled.timeline("bank", period=100, exact=True)
    assert (set(guessed.basis), set(exact.basis)) == ({"sample"}, {"corpus"})
    money = exact.query("name == @MONEY")
    assert money[["count", "uses", "words"]].values.tolist() == [
        [1, 400, 400 * words],
        [550, 600, 600 * words],
    ]
    assert money.per_million.tolist() == pytest.approx([1e6 / 400 / words, 1e6 * 550 / 600 / words])
    assert exact.per_million.between(guessed.per_million_low, guessed.per_million_high).all()
    assert sampled.timeline("bank", by="genre").query("name == @MONEY")["count"].tolist() == [
        550,
        1,
    ]


def test_a_senses_share_is_weighed(sampled):
    sampled.induce("bank", name="all", sample=200, senses=2, between=("1702", "2000"))
    money = sampled.senses("bank").set_index("name").loc[MONEY]
    assert money.share == pytest.approx(0.551, abs=0.01)
    assert money["size"] / 200 < 0.3
    assert sampled.query("senses", lemma="bank").share.max() == pytest.approx(money.share)


def test_a_census_is_of_one_state_of_the_senses(sampled, server):
    exact = sampled.timeline("bank", exact=True)
    sampled.merge("bank", RIVER, MONEY)
    assert censuses(server) == [(True, False)]
    assert sampled.query("attestations", lemma="bank").empty
    assert set(sampled.timeline("bank").basis) == {"sample"}
    assert sampled.changes("bank").last_year.tolist() == [2001]
    sampled.undo("bank")
    assert censuses(server) == [(False, False), (True, True)]
    assert sampled.timeline("bank").equals(exact)
    sampled.load("bank", name="all")
    assert not cypher(
        server, "MATCH (node) WHERE node.figures IS NOT NULL OR node.which IS NOT NULL RETURN 1"
    )


def test_a_forgotten_source_leaves_the_figures_of_a_lemma_that_sampled_none_of_it(
    sampled, server, tmp_path
):
    secret = tmp_path / "secret.csv"
    pd.DataFrame(
        {"text": sentences("blood", 9, word="office"), "year": 1600, "genre": "plasma"}
    ).to_csv(secret)
    with secret.open("a") as file:
        file.write(f"9,{sentences(MONEY, 1, 5)[0]} Plasma.,1600,plasma\n")
    sampled.load("office", secret, name="all", **PLAIN)
    assert dates(sampled).first_year[MONEY] == 1600
    sampled.load(name="all", forget=secret)
    assert "plasma" not in repr(cypher(server, "MATCH (node) RETURN properties(node)"))
    assert dates(sampled).first_year[MONEY] == 1701


def test_without_the_corpus_counts_remain_and_dates_are_the_samples(
    sampled, table, tmp_path, caplog
):
    sampled.export("bank", tmp_path / "bank.wsigraph")
    sampled.drop(everything=True)
    shutil.move(table, tmp_path / "moved.csv")
    sampled.import_(tmp_path / "bank.wsigraph")
    assert set(dates(sampled).first_basis) == {"sample"}
    assert "cannot be read again" in caplog.text
    assert set(sampled.timeline("bank", period=100).uses) == {400, 600}


def test_the_command_prints_tables_and_csv(sampled, wsigraph):
    shown = wsigraph("timeline", "bank").stdout
    assert "Per million words" in shown
    assert "first   1701" in shown
    rows = list(csv.DictReader(wsigraph("timeline", "bank", "--csv").stdout.splitlines()))
    assert float(rows[0]["per_million_high"]) > 0

    sampled.induce("river", name="all", sample=8, **PLAIN)
    ranked = wsigraph("timeline", "--by", "genre", "--between", "old", "new").stdout
    assert ranked.index("bank") < ranked.rindex("river")
    assert "old, new" in ranked
    assert "nan" not in ranked
    assert "has the field 'party'" in wsigraph("timeline", "--by", "party", status=1).stderr
