"""Samples that cover thin periods and rare values, and weights that keep the whole true."""

from collections import Counter

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading.options import ReadOptions

BANK = Lemma("bank")


def corpus_of(*parts):
    """Each part is a year, a genre and a number of rows, each of four words with one use."""
    kinds = [(year, genre) for year, genre, count in parts for _ in range(count)]
    letters = str.maketrans("0123456789", "abcdefghij")
    texts = [f"A bank of x{str(row).translate(letters)}." for row in range(len(kinds))]
    return Corpus.open(pd.DataFrame(kinds, columns=["year", "genre"]).assign(text=texts))


def weighed(uses, key):
    sums = Counter()
    for use in uses:
        sums[key(use.document)] += use.stands_for
    return sums


def test_a_thin_period_is_sampled_in_full_and_weighed_down():
    corpus = corpus_of((1850, "a", 12), (1900, "a", 200), (2008, "a", 3000))
    uses = corpus.find(BANK, 120, 0).instances
    assert Counter(use.document.year for use in uses) == {1850: 12, 1900: 20, 2008: 88}
    assert weighed(uses, lambda d: d.year) == pytest.approx({1850: 12, 1900: 200, 2008: 3000})


def test_an_even_corpus_is_sampled_in_proportion():
    uses = corpus_of((1900, "a", 400), (2000, "a", 600)).find(BANK, 100, 0).instances
    assert {use.stands_for for use in uses} == {10}


def test_a_field_is_covered_when_asked():
    corpus = corpus_of((2000, "news", 2000), (2000, "verse", 30), (2000, "law", 500))

    def genres(*covering):
        uses = corpus.survey(BANK, 60, 0, (), *covering).target.instances
        return Counter(use.document.metadata["genre"] for use in uses)

    assert genres()["verse"] < 5
    assert genres("genre")["verse"] == 10
    assert genres("genre", ("Verse", "law")) == {"verse": 27, "law": 27, "news": 6}
    with pytest.raises(NotFoundError, match="choose from year, genre"):
        genres("region")
    with pytest.raises(UsageError, match="3 values"):
        corpus.find(BANK, 2, 0, by="genre")


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.none() | st.integers(1500, 2020), st.sampled_from("ab"), st.integers(1, 90)),
        min_size=1,
        max_size=6,
    ),
    st.integers(2, 200),
)
def test_weights_and_counts_add_up_to_the_corpus(parts, size):
    findings = corpus_of(*parts).survey(BANK, size, 0, by="genre")
    uses, genres = findings.target.instances, Counter()
    for _, genre, count in parts:
        genres[genre] += count
    assert len(uses) == min(size, genres.total())
    assert weighed(uses, lambda d: d.metadata["genre"]) == pytest.approx(genres)
    tallies = findings.counts.tallies["genre"]
    assert {each.value: (each.uses, each.words) for each in tallies} == {
        genre: (count, 4 * count) for genre, count in genres.items()
    }


def test_words_are_counted_by_year_through_all_sources(write):
    first = write("a/1900.txt", "A bank, don't go!\n\n* * *\n\nЭто café. 银行")
    write("a/1950.txt", "No such word.")
    second = write("b/1900.txt", "Banks and banks.")
    corpus = Corpus([(first.parent, ReadOptions()), (second, ReadOptions())])
    early, late = corpus.survey(BANK, 9, 0).counts.tallies["year"]
    assert (early[:4], late[:4]) == ((1900, 2, 11, 3), (1950, 1, 3, 0))
    assert early.words + late.words == corpus.size
