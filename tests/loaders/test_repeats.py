import logging
from pathlib import Path

from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus

CASES = Path(__file__).parent / "cases"
BANK = Lemma("bank")


def test_lines_that_differ_only_in_numbers_count_once(uses, caplog):
    with caplog.at_level(logging.INFO, "wsigraph"):
        found = uses(CASES / "24-templated-footer/pages.txt", "plant")
    assert len(found) == 21
    assert sum("Printed at" in use.text for use in found) == 1
    assert "differ only in numbers, are sampled once (19 left out)" in caplog.text


def test_numbers_of_any_shape_are_alike(uses):
    lines = ["Bank, 1st page of 2.", "Bank, 22nd page of 1,200.", "Bank, last page of 2."]
    assert [use.text for use in uses(lines)] == [lines[0], lines[2]]


def test_a_repeated_sentence_counts_in_each_of_its_years(uses):
    found = uses(path := CASES / "28-years/repeats.csv")
    assert [use.document.year for use in found] == [1990, 1850, 1950, 1995]
    assert len({use.id for use in found}) == 4
    assert Corpus.open(path).current(BANK, found) == found


def test_a_formula_counts_once_in_its_earliest_year_whatever_the_sample(write):
    rows = [f"The Bank Times no. {year},{year}" for year in range(1999, 1899, -1)]
    rows += [f"A bank of {a}{b}s,1950" for a in "abcdefghij" for b in "abcdefghij"]
    corpus = Corpus.open(write("a.csv", "\n".join(["text,year", *rows])))
    for size in (20, 1000):
        found = corpus.find(BANK, size, 0).instances
        assert [use.document.year for use in found if "Times" in use.text] == [1900]
        assert len(found) == min(size, 101)
