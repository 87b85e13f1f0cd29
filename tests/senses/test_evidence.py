import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsigraph.core.instance import Instance
from wsigraph.senses.evidence.keywords import keywords
from wsigraph.senses.evidence.phrases import Phrases
from wsigraph.senses.evidence.proper import is_proper, proper_names
from wsigraph.text.usage import is_name, is_verb, neighbours, usage


def use(line):
    return Instance("", line.replace("[", "").replace("]", ""), line.find("["), line.find("]") - 1)


def fixed(lemma, lines, others=(), is_verb=False, language="en"):
    uses = [use(line) for line in [*lines, *others]]
    phrases = Phrases(uses, lemma, language)
    return phrases.fixed(np.arange(len(lines)), np.arange(len(uses)), is_verb)


def varied(*middles):
    frames = "Then {} began.", "So {}, he said.", "Nobody saw {} today."
    return [frame.format(middles[at % len(middles)]) for at, frame in enumerate(frames)]


@pytest.mark.parametrize(
    ("lemma", "middles", "is_verb", "expected"),
    [
        ("capital", ["[capital] punishment"], False, "capital punishment"),
        ("bill", ["a [bill] of lading", "[bills] of lading"], False, "bill of lading"),
        ("hand", ["On the other [hand]"], False, "on the other hand"),
        ("hand", ["shake [hands]"], False, "shake hands"),
        ("draw", ["[drew] up", "[drawn] up"], True, "draw up"),
        ("break", ["[broke] the law", "[break] the law", "[breaks] laws"], True, "break the law"),
        ("run", ["his [running] mate"], False, "running mate"),
        ("fire", ["a cease-[fire]"], False, "cease-fire"),
        ("bill", ["the GI [bill]"], False, "GI bill"),
        ("charge", ["in [charge] of"], False, "in charge of"),
        ("bank", ["on the [bank]"], False, None),
        ("interest", ["an [interest] in"], False, None),
        ("bank", ["river [bank]", "savings [bank]", "blood [bank]"], False, None),
    ],
)
def test_a_phrase_is_called_as_a_dictionary_would(lemma, middles, is_verb, expected):
    assert fixed(lemma, varied(*middles), is_verb=is_verb) == expected


def test_an_expression_that_is_commoner_elsewhere_is_not_the_groups():
    lines = varied("[interest] rates")
    assert fixed("interest", lines, others=2 * lines) is None


def test_a_phrase_in_another_language_keeps_its_form():
    assert fixed("карта", varied("игральные [карты]"), language="ru") == "игральные карты"


def test_a_frequent_collocation_is_typical_without_being_a_phrase():
    uses = [use(line) for line in ["A home [run]."] * 3 + ["One [run].", "The [run]."] * 3]
    phrases, rows = Phrases(uses, "run", "en"), np.arange(9)
    assert phrases.fixed(rows, rows, False) is None
    assert phrases.typical(rows, rows, False) == "home run"
    assert phrases.typical(rows[3:], rows, False) is None


@pytest.mark.parametrize(
    ("line", "name", "verb"),
    [
        ("We met Tyson [Book] there.", 1, 0),
        ("[Book] early.", 0, 0),
        ("BUY THIS [BOOK] NOW", 0, 0),
        ("They [book] a room.", -1, 1),
        ("The room was [booked].", -1, 1),
        ("Try to [book] a room.", -1, 1),
        ("She wrote a [book].", -1, -1),
        ("Balance the state's [books].", -1, -1),
        ("Let's [book] early.", -1, 0),
    ],
)
def test_the_text_shows_names_and_verbs_or_leaves_them_open(line, name, verb):
    assert (is_name(use(line)), is_verb(use(line), {"book"})) == (name, verb)


def test_a_group_of_names_is_called_by_the_commonest():
    lines = ["We sailed past [Gay] Head at dawn."] * 2 + ["Yes, In The [Gay] Street shop."]
    uses = [use(line) for line in lines]
    assert is_proper(usage(uses)[:, 0], "en")
    assert not is_proper(usage(uses)[:, 0], "de")
    assert proper_names(uses, "en")[:2] == ["Gay Head", "Gay Head, Gay Street"]


def test_keywords_leave_out_opposites():
    substitutes = {"hire": 0.9, "dismiss": 0.8, "sack": 0.7}
    assert keywords(substitutes, {}, "fire", "en") == ["dismiss", "sack"]


@given(st.lists(st.tuples(st.text(max_size=30), st.text(max_size=30)), min_size=1, max_size=3))
def test_any_context_can_be_read(sides):
    uses = 3 * [Instance("", f"{a}Bank{b}", len(a), len(a) + 4) for a, b in sides]
    rows, phrases = np.arange(len(uses)), Phrases(uses, "bank", "en")
    assert usage(uses).shape == neighbours(uses).shape == (len(uses), 2)
    assert "Bank" in proper_names(uses, "en")[0]
    for find in phrases.fixed, phrases.typical:
        assert "bank" in (find(rows, rows, False) or "bank")
