"""The Python reference is whole and current, and its examples run."""

import pandas as pd

from scripts import reference
from tests.corpora import dictionary_rows, sentences, write_corpus


def test_every_parameter_is_described_and_everything_has_an_example():
    for item in reference.public():
        assert item.about and item.example, item.name
        expected = list(item.signature.parameters) if item.signature else []
        assert list(item.parameters) == expected, item.name


def test_the_page_is_made_from_the_docstrings():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.page(), "run python scripts/reference.py"


def test_the_examples_run_in_order(graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpus(tmp_path / "texts", river=24, money=48)
    (tmp_path / "entries.tsv").write_text(dictionary_rows("blood").replace("bank", "office"))
    texts = sentences("river", 6) + sentences("money", 6)
    starts = pd.Series([text.index("bank") for text in texts])
    gold = {"lemma": "bank", "context": texts, "start": starts, "end": starts + 4}
    pd.DataFrame(gold | {"sense": ["a"] * 6 + ["b"] * 6}).to_csv("labelled.tsv", sep="\t")

    names = {"sentences": texts, "labels": ["river", *[-1] * 10, "money"]}
    guide = reference.PAGE.read_text(encoding="utf-8").partition(reference.MARK)[0]
    exec(guide.split("```python")[-1].partition("```")[0], names)
    for item in reference.public():
        exec(compile(item.example, item.name, "exec"), names)
    names["graph"].close()
    assert "data bank" in set(graph.senses("bank").name)
