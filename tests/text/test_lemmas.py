import pytest

from wsigraph.core.instance import Instance, Token
from wsigraph.text.lemmas import inflections, lemmatize
from wsigraph.text.words import content_words, sides, stop_words


@pytest.mark.parametrize(
    ("word", "language", "forms", "others"),
    [
        ("saw", "en", "saw saws sawed", "see seen"),
        ("see", "en", "saw seen seeing", "saws seed"),
        ("leaf", "en", "leaves", "left"),
        ("leave", "en", "left leaves leaving", "leaf"),
        ("found", "en", "found founded", "find"),
        ("building", "en", "building buildings", "build built"),
        ("build", "en", "building built", "buildings"),
        ("bank", "en", "banks banked", "banking banker"),
        ("win", "en", "won winning", "wines wined"),
        ("car", "en", "cars", "cared caring"),
        ("new", "en", "newer", "news"),
        ("zorb", "en", "zorbs zorbing", "zorbo"),
        ("bank", "de", "banken bänke", "banks"),
        ("schloss", "de", "schloss schlösser schloß", "schließen"),
        ("datenschloss", "de", "datenschlösser", "schlösser"),
        ("straße", "de", "straßen strasse", "strauß"),
        ("bank", "xx", "bank", "banks"),
    ],
)
def test_inflections(word, language, forms, others):
    assert inflections(word, language) >= set(forms.split())
    assert inflections(word, language).isdisjoint(others.split())


def test_a_part_of_speech_selects_forms():
    assert "banking" in inflections("bank", "en", "v")
    assert "banked" not in inflections("bank", "en", "n")


def test_english_lemmas():
    forms = ["growing", "playing", "weed", "won", "gone", "does", "parties", "building"]
    lemmas = ["grow", "play", "weed", "win", "go", "do", "party", "building"]
    assert [lemmatize(form, "en") for form in forms] == lemmas


def test_a_language_without_a_dictionary_keeps_its_words():
    assert lemmatize("banks", "en") == "bank"
    assert lemmatize("banks", "xx") == "banks"
    assert stop_words("xx") == frozenset()


def test_stop_words_are_function_words():
    assert stop_words("en") >= {"the", "would", "won't", "of"}
    assert stop_words("en").isdisjoint(["bill", "interest", "world", "year", "state", "won"])
    assert stop_words("ru").isdisjoint(["год", "жизнь", "время"])
    assert stop_words("de") >= {"der", "und", "über"}


def test_content_words_leave_out_the_target_numbers_and_function_words():
    use = Instance("1", "The 3 banks of the rivers were a bank.", 6, 11)
    assert sides(use) == (["the", "3"], ["of", "the", "rivers", "were", "a", "bank"])
    assert content_words(use, "en") == content_words(use, "en", nouns_only=True) == ["river"]


def test_content_words_use_a_files_own_lemmas_and_tags():
    tokens = (Token(0, 3, "saw", "n"), Token(4, 8, "cut", "v"), Token(9, 13, "bank", "n"))
    use = Instance("1", "Saw cuts bank", 9, 13, tokens=tokens)
    assert content_words(use, "en") == ["saw", "cut"]
    assert content_words(use, "en", nouns_only=True) == ["saw"]
