"""Finding the word that changed, with no word named."""

import csv

import pandas as pd
import pytest

from tests.corpora import PLAIN, sentences, topic_of
from wsigraph.core.errors import NotFoundError, UsageError

# Each word's topics before and after. `yard` is rare but stable, and `office` only grows.
USES = {
    "bank": ({"river": 80}, {"river": 40, "money": 40}),
    "office": ({"money": 40}, {"money": 200}),
    "yard": ({"river": 12, "blood": 12}, {"river": 12, "blood": 12}),
    "ward": ({"blood": 80}, {"blood": 80}),
    "quay": ({"river": 40}, {"river": 200}),
}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    rows = [
        {"year": year, "genre": genre, "text": text.replace("near", "by")}
        for word, sides in USES.items()
        for (year, genre), topics in zip([(1850, "verse"), (1990, "news")], sides, strict=True)
        for topic, count in topics.items()
        for text in sentences(topic, count, (word, year), word)
    ]
    path = tmp_path_factory.mktemp("scan") / "texts.csv"
    pd.DataFrame(rows).sample(frac=1, random_state=0).to_csv(path, index=False)
    return path


def test_the_changed_word_comes_first_with_its_new_sense(graph, table):
    found = graph.scan(table, candidates=2, senses=2, **PLAIN)
    bank = found.iloc[0]
    assert (bank.lemma, bank.status, topic_of(bank.example)) == ("bank", "gained", "money")
    assert (bank.share_before, bank.share_after) == pytest.approx((0, 0.5), abs=0.03)
    assert (bank.uses_before, bank.uses_after) == (80, 80)
    assert (
        found.set_index("lemma").screen[["office", "yard", "ward", "quay"]].max()
        < 0.1 * bank.screen
    )
    assert found.change.notna().sum() == len(graph.lemmas()) == 2
    assert graph.changes("bank").set_index("sense").first_year[bank.sense] == 1990


def test_a_users_own_senses_are_left_as_they_are(graph, table):
    graph.induce("bank", table, senses=2, sample=50, **PLAIN)
    graph.rename("bank", 2, "mine")
    before = graph.instances("bank")
    found = graph.scan(by="genre", between=("news", "verse"), candidates=2, **PLAIN)
    assert (found.name[0], found.status[0]) == ("mine", "lost")
    assert graph.instances("bank").equals(before)


def test_wrong_calls_say_what_exists(graph, table):
    with pytest.raises(NotFoundError, match="choose from"):
        graph.scan(table, by="genre", between=("news", "law"))
    with pytest.raises(UsageError, match="do not overlap"):
        graph.scan(table, between=("1800-1900", "1850.."))
    with pytest.raises(UsageError, match="1 to 10000"):
        graph.scan(table, top=10**6)
    with pytest.raises(NotFoundError, match="No document has a date"):
        graph.scan(["A bank."])
    with pytest.raises(NotFoundError, match="No word has 20 uses"):
        graph.scan(pd.DataFrame({"text": ["A bank.", "A bank."], "year": [1900, 2000]}))
    assert graph.lemmas().empty


def test_the_command_prints_a_table_or_csv(graph, table, wsigraph):
    shown = wsigraph("scan", "--corpus", table, "--candidates", 2, "--edges", "chain,ice").stdout
    assert shown.startswith("Before and after 1920")
    assert "gained: 0% to 50%" in shown
    rows = list(csv.DictReader(wsigraph("scan", "--candidates", 0, "--csv").stdout.splitlines()))
    assert ("bank", "") in [(row["lemma"], row["change"]) for row in rows[:2]]
