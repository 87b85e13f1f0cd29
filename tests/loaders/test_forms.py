import logging
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.stream import find_uses

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def forms(uses):
    """The forms of a lemma in a source, which the index and the stream must agree on."""

    def forms(source, lemma, language="en", variants=()):
        source = [source] if isinstance(source, str) else source
        indexed = [use.form for use in uses(source, lemma, language, variants)]
        lemma = Lemma.parse(lemma)
        streamed = find_uses(source, [lemma], language=language, variants={lemma: variants})
        assert [use.form for _, use in streamed] == indexed
        return indexed

    return forms


def near(text, lemma, language="en"):
    return Corpus.open([text], language=language).survey(Lemma(lemma), 9, 0).near


@pytest.mark.parametrize(
    ("file", "lemma", "language", "count"),
    [
        ("11-arabic-hebrew-clitics/ar.txt", "وقت", "ar", 4),
        ("11b-hebrew-prefixes/he.txt", "עובד", "he", 4),
        ("14-russian-yo/ru.txt", "ёлка", "ru", 4),
        ("14-russian-yo/ru.txt", "елка", "ru", 4),
        ("15-turkish-capital-i/tr.txt", "ışık", "tr", 3),
        ("15-turkish-capital-i/tr.txt", "Işık", "tr", 3),
        ("20-spanish-enclitics/es.txt", "hacer", "es", 4),
    ],
)
def test_cases(forms, file, lemma, language, count):
    assert len(forms(CASES / file, lemma, language)) == count


@pytest.mark.parametrize(
    ("lemma", "language", "found", "others"),
    [
        ("حكومة", "ar", "الحكومة للحكومة وحكومته بالحكومات حُكُومَة", "حاكم محكمة"),
        ("حر", "ar", "الحر والحر", "بحر"),
        ("ספר", "he", "הספר ובספר שהספרים מהספר סֵפֶר", "מספר ספרייה"),
        ("בית", "he", "לבית מבית", "שביתה"),
        ("ממשלה", "he", "הממשלה לממשלות ממשלת", "ממשל"),
        ("небо", "ru", "небо небеса", "нёбо нёбом"),
        ("еж", "ru", "ёж ежи ежом", "ежевика"),
        ("sınır", "tr", "SINIR Sınırda", "sinir SİNİR"),
        ("Irak", "tr", "Irak IRAK", "İran"),
        ("internet", "tr", "Internet İnternet", "net"),
        ("dar", "es", "dame dáselo darle dándonos", "dato dama"),
        ("tomar", "es", "tómate tomarlo tómenlo", "tomate"),
        ("hacer", "es", "hazlo hacérselo hágalo", "hacha"),
        ("fare", "it", "farlo farglielo facendone", "faro"),
    ],
)
def test_forms_in_other_languages(forms, lemma, language, found, others):
    assert forms(f"{found} {others}", lemma, language) == found.split()


@pytest.mark.parametrize("lemma", ["C++", "C#", ".NET", "AT&T", "U.S.A"])
def test_symbols_are_part_of_a_lemma(forms, lemma):
    assert forms(CASES / "29-symbols/symbols.txt", lemma) == [lemma]


@pytest.mark.parametrize(
    ("lemma", "text", "found"),
    [
        ("c", "Vitamin C, not C++ or C#", ["C"]),
        ("A+", "An A+, an A++ and an A", ["A+"]),
        (".net", "On example.net, use .NET", [".NET"]),
        ("U.S.", "The U.S. and the U.S.A. told u s", ["U.S"]),
        ("U.N", "The U.N. told u", ["U.N"]),
        ("R&D", "R & D, not R-D", ["R & D"]),
        ("#metoo", "Me too: #MeToo, not metoo", ["#MeToo"]),
    ],
)
def test_a_symbol_must_stand_as_it_is_typed(forms, lemma, text, found):
    assert forms(text, lemma) == found


def test_separated_particles(uses):
    sentences = [
        "The plane took off.",
        "She took the day off.",
        "Take it off before dinner.",
        "He is taking his brother's coat off and leaving.",
    ]
    others = [
        "She took the book off the shelf.",
        "He took a bus and got off.",
        "We took it, off we went.",
        "They took the meeting off-site.",
    ]
    findings = Corpus.open(sentences + others).survey(Lemma("take off"), 9, 0)
    assert [use.text for use in findings.target.instances] == sentences
    assert [use.form for use in findings.target.instances] == ["took off", "took", "Take", "taking"]
    assert list(findings.forms) == ["take … off", "taking … off", "took off", "took … off"]


def test_particles_that_a_treebank_marks(forms):
    path = CASES / "13-german-separable/de.conllu"
    assert forms(path, "aufhören.v", "de") == ["hört", "aufgehört", "hörten"]
    counted = Corpus.open(path, language="de").survey(Lemma("aufhören"), 9, 0).forms
    assert counted == {"aufgehört": 1, "hört … auf": 1, "hörten … auf": 1}


@pytest.mark.parametrize(
    ("words", "lemma", "language", "found"),
    [
        (
            "Er/er/PPER hört/hören/VVFIN zu/zu/PTKVZ und/und/KON hört/hören/VVFIN auf/auf/APPR "
            "uns/wir/PPER und/und/KON hörte/hören/VVFIN nie/nie/ADV auf/auf/PTKVZ",
            *("aufhören", "de", ["hörte"]),
        ),
        (
            "We/we/PP took/take/VVD off/off/RP and/and/CC take/take/VVP most/most/JJS of/of/IN "
            "the/the/DT day/day/NN off/off/RP",
            *("take off", "en", ["took off", "take"]),
        ),
    ],
)
def test_particles_that_a_tag_marks(write, forms, words, lemma, language, found):
    rows = "\n".join(words.replace("/", "\t").split(" "))
    assert forms(write("a.vert", f"<s>\n{rows}\n</s>\n"), lemma, language) == found


def test_an_old_spelling_is_shown_until_a_variant_counts_it(forms, caplog):
    path = CASES / "21-early-modern-spelling/old.xml"
    with caplog.at_level(logging.INFO, "wsigraph"):
        assert forms(path, "love") == ["love"]
    assert "love: counted love (1). Not counted: loue (1), loued (1), loueth (1)" in caplog.text
    for variant in ("loue", "lou*", "lo[uv]e*"):
        assert forms(path, "love", variants=[variant]) == ["loue", "loueth", "loued", "love"]


def test_a_variant_is_inflected_as_its_lemma_is(forms):
    found = forms("Die Thür, zwei Thüren", "Tür", "de", ["Thür"])
    assert found == ["Thür", "Thüren"]
    assert forms("He gaue vp", "give up", variants=["g[ia]ue vp"]) == ["gaue vp"]


def test_a_regular_expression_is_no_variant(uses):
    with pytest.raises(UsageError, match=r"regular expression; write \*"):
        uses(["My loue"], "love", variants=["lou.*"])


typed = st.text("abAt+#.&*?[]'-_\" 1ʼـ²银", min_size=1, max_size=6)


@settings(max_examples=150, deadline=None)
@given(typed, st.lists(typed, max_size=1), st.lists(typed, max_size=4))
def test_the_index_and_the_stream_agree_on_any_spelling(lemma, variants, others):
    rows = ["b", f"a {lemma} b", " ".join(others)]
    with suppress(UsageError):
        lemma = Lemma.parse(lemma)
        streamed = list(find_uses(rows, [lemma], variants={lemma: variants}))
        try:
            assert Corpus.open(rows).find(lemma, 99, 0, variants).frequency == len(streamed)
        except NotFoundError:
            assert not streamed


def test_near_forms(write):
    assert near("A bank, banking, a band, a tank, a banke", "bank") == {"banking": 1, "banke": 1}
    assert near("The colour of colors", "colour") == {"colors": 1}
    assert near("A program, programmed", "program") == {"programmed": 1}
    assert near("A car, caring", "car") == {}
    assert near("An e-mail or an email", "e-mail") == {"email": 1}
    assert near("ספר מספר", "ספר", "he") == {"מספר": 1}
    assert near("눈 눈이 눈을 비", "눈", "ko") == {"눈이": 1, "눈을": 1}
    assert near("Es muss aufhören. Es hört bald auf.", "aufhören", "de") == {"hören … auf": 1}
    assert near("bank " * 500 + "banke", "bank") == {}
    with pytest.raises(NotFoundError, match=r"it has loue \(1\)"):
        near("My loue", "love")


def test_the_notes_of_a_long_run_are_few(caplog):
    words = [a + b + "x" for a in "bdfghlmnpr" for b in "aeou"]
    corpus = Corpus.open([" ".join(words)])
    with caplog.at_level(logging.INFO, "wsigraph"):
        for word in words:
            corpus.find(Lemma(word), 9, 0)
    assert len(caplog.records) == 5


def test_a_lemma_that_needs_tags_does_not_stop_the_others(caplog):
    text = ["A plant.", "A bank.", "Two plants and banks."]
    found = find_uses(text, [Lemma("bank", "n"), Lemma("plant")])
    assert [use.form for _, use in found] == ["plant", "plants"]
    assert caplog.text.count("bank.n is left out") == 1
    with pytest.raises(UsageError, match="needs parts of speech"):
        list(find_uses(text, [Lemma("bank", "n")]))
