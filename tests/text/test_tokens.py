import string
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsigraph.text.sentences import LONGEST, split, tidy
from wsigraph.text.tokens import WORD, fold, placed, tokenize

ALPHABET = "abtnTÉéß Замокё́ 银行カ ก ΣσİI'’-.,!?\"1ſﬁ\xad\u0301\n\t\xa0"
texts = st.text(ALPHABET, max_size=60) | st.text(string.printable, max_size=60)
seeded = settings(max_examples=300)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The bank's 2 e-mails.", ["the", "bank", "s", "2", "e", "mails"]),
        ("He won’t, I won't", ["he", "won't", "i", "won't"]),
        ("Старый за́мок", ["старый", "замок"]),
        ("حُكُومَة وقـــت עוֹבֵד", ["حكومة", "وقت", "עובד"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("去银行ATM", ["去", "银", "行", "atm"]),
        (unicodedata.normalize("NFD", "CAFÉ"), ["café"]),
        ("İstanbul ﬁſh ＢＡＮＫ ri\xadver", ["istanbul", "fish", "bank", "river"]),
    ],
)
def test_tokens_in_any_script(text, tokens):
    assert tokenize(text) == tokens


@seeded
@given(texts)
def test_the_index_and_the_matcher_see_the_same_words(text):
    text = tidy(text).replace("Σ", "")  # whose lower case depends on what follows the word
    assert tokenize(text) == placed(text)[1] == [fold(word) for word in WORD.findall(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Smith met John F. Kennedy in the U.S. Senate.", "He left."],
        ['"Is it?" she asked.', '"Yes."', "(It cost 3.5 dollars, e.g. a lot.)"],
        ["It fell in 1929.", "Banks failed!", "Why?"],
        ["the bank shut .", "we left ."],
        ["So did I.", "Then we took vitamin C.", "The bank closed."],
        ["We left the U.S.", "It was 5 p.m.", "He read J. A. Smith, e.g. The Bank."],
        ["A. The first point is Plan B. Jones."],
        ["Это замок.", "Он стар."],
        ["The answer was no.", "See No. 5 instead."],
    ],
)
def test_sentences(sentences):
    assert [sentence for _, sentence in split(" ".join(sentences))] == sentences


def test_sentences_without_spaces():
    assert list(split("我去银行。他来了。")) == [(0, "我去银行。"), (5, "他来了。")]


@seeded
@given(texts)
def test_splitting_loses_nothing_and_is_stable(text):
    found = list(split(text))
    assert "".join(s for _, s in found).replace(" ", "") == tidy(text).replace(" ", "")
    for offset, sentence in found:
        assert tidy(text[offset:]).startswith(sentence)
        assert list(split(sentence)) == [(0, sentence)]


def test_an_endless_sentence_is_cut_between_words():
    pieces = [piece for _, piece in split("abcdef " * 5000)]
    assert max(map(len, pieces)) <= LONGEST
    assert " ".join(pieces).split() == ["abcdef"] * 5000
