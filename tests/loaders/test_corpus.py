import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsigraph.core import folders
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.stream import find_uses

BANK = Lemma("bank")


DIGITS, LETTERS = "0123456789", "bcdfghjklm"  # or the sentences would count as one


def numbered(first, last):
    names = ("x" + str(n).translate(str.maketrans(DIGITS, LETTERS)) for n in range(first, last))
    return "".join(f"The bank has room {n}.\nNothing else is in room {n}.\n" for n in names)


def number(name):
    return int(name.strip("x.").translate(str.maketrans(LETTERS, DIGITS)))


def rooms(target):
    return [number(use.text.split()[-1]) for use in target.instances]


@pytest.mark.parametrize(
    ("lemma", "text", "forms"),
    [
        ("bank", "BANKS, a bank's banker, an embankment", ["BANKS", "bank"]),
        ("win", "I won't say who won.", ["won"]),
        ("saw", "He saw two saws.", ["saw", "saws"]),
        ("give up", "She gave up. Give, up to a point; giving-up", ["gave up", "giving-up"]),
        ("e-mail", "Two E-mails and mail", ["E-mails"]),
        ("café", "CAFE\u0301S and a cafe\u0301", ["CAFÉS", "café"]),
        ("银行", "我去银行。行银", ["银行"]),
    ],
)
def test_finding_a_lemma(uses, lemma, text, forms):
    assert [use.form for use in uses([text], lemma)] == forms


def test_spelling_variants_are_inflected_too(uses):
    found = uses(["Two gaols and a jail."], "jail", variants=["Gaol"])
    assert [use.form for use in found] == ["gaols", "jail"]


def test_a_missing_lemma_gets_suggestions(uses):
    with pytest.raises(NotFoundError, match=r"bnak does not occur in text; try bank"):
        uses(["Two banks."], "bnak")


def test_a_part_of_speech_on_untagged_text_gives_both_remedies(uses):
    with pytest.raises(UsageError, match=r"bank without \.n.*tagger="):
        uses(["Two banks."], "bank.n")


def test_samples_are_seeded_ordered_and_uniform_over_all_sources(write):
    corpus = Corpus.open([write("a.txt", numbered(0, 50)), write("b.txt", numbered(50, 200))])
    samples = [corpus.find(BANK, 20, seed) for seed in range(100)]
    assert samples[0] == corpus.find(BANK, 20, 0) != samples[1]
    assert all(target.frequency == 200 and len(target.instances) == 20 for target in samples)
    assert all(rooms(target) == sorted(rooms(target)) for target in samples)
    quarters = Counter(room // 50 for target in samples for room in rooms(target))
    assert all(430 < quarters[quarter] < 570 for quarter in range(4))


def test_ids_outlast_samples_and_differ_between_files_of_one_name(write):
    one, other = write("x/a.txt", numbered(0, 30)), write("y/a.txt", numbered(30, 60))
    every = {use.id: use.text for use in Corpus.open([one, other]).find(BANK, 99, 0).instances}
    assert len(every) == 60
    assert all(every[use.id] == use.text for use in Corpus.open(other).find(BANK, 5, 3).instances)


def test_boilerplate_is_drawn_once(write):
    corpus = Corpus.open(write("a.txt", "© The Bank. All rights.\n" * 500 + numbered(0, 20)))
    target = corpus.find(BANK, 15, 0)
    assert (target.frequency, len(target.instances)) == (520, 15)
    assert [use.text for use in target.instances].count("© The Bank.") == 1


words = st.sampled_from(["bank", "Banks", "river", "é", "won't", ".", ",", "\n", "银"])


@settings(max_examples=40)
@given(st.lists(st.lists(words, max_size=12).map(" ".join), max_size=5), st.booleans())
def test_the_index_and_the_stream_agree(rows, multiword):
    rows, lemma = [*rows, "river bank"], Lemma("river bank") if multiword else BANK
    streamed = [use for _, use in find_uses(rows, [lemma])]
    target = Corpus.open(rows).find(lemma, 1000, 0)
    assert target.frequency == len(streamed)
    spans = {(use.id, use.text, use.start, use.position) for use in streamed}
    assert spans >= {(use.id, use.text, use.start, use.position) for use in target.instances}


def test_the_index_is_kept_until_a_file_changes(write):
    write("empty.txt", "")
    path = write("a.txt", "One bank.")
    first, written = Corpus.open(path.parent), path.stat().st_mtime_ns
    write("a.txt", "Two bank.")
    os.utime(path, ns=(written, written))  # so only a new reading could see the change
    again = Corpus.open(path.parent)
    assert again.summary == first.summary
    assert again.find(BANK, 9, 0).instances[0].text == "One bank."
    os.utime(path, ns=(written, written + 10**9))
    assert Corpus.open(path.parent).find(BANK, 9, 0).instances[0].text == "Two bank."
    write("b.txt", "Three banks.")
    assert Corpus.open(path.parent).find(BANK, 9, 0).frequency == 2
    assert len(list(folders.cache("corpora").rglob("*.db"))) == 1


@pytest.mark.parametrize("damage", [lambda data: data[:100], lambda data: data[:-200] + b"x" * 200])
def test_damaged_caches_are_rebuilt(write, damage):
    path = write("a.txt", numbered(0, 5))
    Corpus.open(path).cached("key", lambda: {"a": np.zeros(1)})
    for file in [*folders.cache("corpora").rglob("*.db"), *folders.cache("corpora").rglob("*.npz")]:
        file.write_bytes(damage(file.read_bytes()))
    assert Corpus.open(path).find(BANK, 9, 0).frequency == 5
    assert Corpus.open(path).cached("key", lambda: {"a": np.ones(1)})["a"] == 1


def test_a_model_is_computed_once_for_each_state_of_the_text(write):
    path, calls = write("a.txt", "A bank."), []

    def compute():
        calls.append(time.sleep(0.1))
        return {"call": np.array(len(calls))}

    with ThreadPoolExecutor(3) as pool:
        results = pool.map(lambda _: Corpus.open(path).cached("key", compute), range(3))
    assert [result["call"] for result in results] == [1, 1, 1]
    assert Corpus.open(write("a.txt", "Two banks.")).cached("key", compute)["call"] == 2
    assert len(list(folders.cache("corpora").rglob("*.npz"))) == 1


def test_text_in_memory_leaves_nothing_in_the_cache(write):
    corpus = Corpus.open(iter(["A bank."]))
    assert corpus.cached("key", lambda: {"a": np.ones(1)}) is corpus.cached("key", dict)
    assert corpus.keys == Corpus.open(["A bank."]).keys != Corpus.open(["Two banks."]).keys
    assert not list(folders.cache("corpora").iterdir())


def test_a_corpus_as_background(write):
    corpus = Corpus.open([write("a.txt", numbered(0, 2000)), write("b.txt", numbered(2000, 3000))])
    assert sum(map(len, corpus.sentences())) == corpus.size == 33_000
    part = corpus.sentences(3300)
    assert list(part) == list(part)
    assert sum(map(len, part)) == pytest.approx(3300, rel=0.1)
    assert np.mean([number(words[-1]) for words in part]) == pytest.approx(1500, rel=0.1)
    others = corpus.auxiliary(BANK, 50, 0)
    assert len({use.text for use in others}) == 50
    assert all(use.text.startswith("Nothing") and use.form == "" for use in others)
    assert corpus.frequent_lemmas(2) == [Lemma("room"), BANK]
