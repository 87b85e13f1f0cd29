"""Small files modelled on real corpora, each read as it is and as other people save it."""

import unicodedata
from pathlib import Path

import pytest

from wsigraph.core.errors import InputError, NotFoundError
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.reader import Reader

CASES = Path(__file__).parent / "cases"
# Each file with its format, a lemma, and the text of each of that lemma's instances.
EXPECTED = {
    "01-gutenberg-licence/book.txt": (
        "text",
        "work",
        [
            "The miller began his work before the sun was up.",
            "His daughter worked beside him until noon.",
        ],
    ),
    "02-antconc-headerless/antconc_results.txt": (
        "antconc",
        "bank",
        [
            "walked down to the muddy bank and watched the heron fish for",
            "the cheque was refused at the bank on Monday, so we sold",
            "willows lean over the far banks of the stream where we",
            "she took her savings from the bank before it failed, and",
        ],
    ),
    "04-word-html-refused/docs/page.html": ("html", "bank", ["Frogs sat on the bank."]),
    "05-inline-tags/tagged.txt": (
        "tagged",
        "bank",
        [
            "The old bank took place of honour.",
            "We bank at the corner.",
            "The river banks gave way.",
        ],
    ),
    "06-coha-word-lemma-pos/fic_1902_17.txt": (
        "wlp",
        "bank.n",
        ["The bank lent us money.", "Reeds grew on both banks."],
    ),
    "07-coca-text-markup/w_mag_1994.txt": (
        "coca",
        "bank",
        [
            "Anglers lined the bank all day .",
            "the bank did n't answer .",
            "A bank in the square was robbed .",
        ],
    ),
    "08-bnc-xml/Z01.xml": ("bnc", "see", ["She saw the boat."]),
    "09-subtitles/film.srt": (
        "subtitles",
        "bank",
        [
            "If the river keeps rising, the bank will give way tonight.",
            "I owe more than I can pay to the bank.",
        ],
    ),
    "10-chat-tiers/play.cha": ("chat", "ball", ["throw the ball to me.", "my ball rolled away."]),
    "18-wikiextractor/wiki_00": (
        "wikiextractor",
        "bank",
        ["A bank keeps money for its customers.", "A levee raises the bank of a river."],
    ),
    "19-leipzig-numbers/eng_news_2019_10K-sentences.txt": (
        "leipzig",
        "bank",
        [
            "A bank in the capital cut its rates.",
            "Crowds stood on the bank to see the boats.",
            "“We trust the bank,” she said.",
        ],
    ),
    "25-tei-p5/lb.xml": ("tei", "bank", ["We sat on the river bank all day.", "On the bank."]),
    "25-tei-p5/choice.xml": ("tei", "bank", ["the bank and bank and bank and bank end"] * 4),
    "25-tei-p5/wchoice.xml": ("tei", "bank", ["bank is bank"]),
    "25-tei-p5/join.xml": ("tei", "homme", ["\"L'homme-x"]),
    "26-conllu-plus/plus.conllu": ("conllu", "bank.n", ["The banks closed"]),
    "26-conllu-plus/plus.conllup": ("conllu", "bank.n", ["The banks closed"]),
    "27-vertical/claws.vert": ("vertical", "bank.n", ["The banks of rivers AT&T <b>x closed."]),
    "27-vertical/num.vrt": ("vertical", "bank.n", ["The banks"]),
    "27-vertical/lc.vert": ("vertical", "plan-b", ["The banks of vitamin-c plan-b"]),
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank rows": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "no blank rows": lambda text: text.replace("\n\n", "\n").strip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}


@pytest.mark.parametrize("case", EXPECTED)
def test_each_format_gives_its_text_and_nothing_else(uses, read, case):
    format, lemma, texts = EXPECTED[case]
    assert [use.text for use in uses(CASES / case, lemma)] == texts
    assert read(CASES / case)[1].formats == {format: 1}


def content(path):
    passages = Reader(path, "", ReadOptions(), "en")
    return [(p.text, p.tokens, p.mark, p.document.year, p.document.metadata) for p in passages]


@pytest.mark.parametrize("case", EXPECTED)
def test_it_makes_no_difference_how_a_file_was_saved(write, case):
    path = CASES / case
    for saving, save in SAVINGS.items():
        saved = write(path.name.upper(), save(path.read_text("utf-8")))
        assert content(saved) == content(path), saving


@pytest.mark.parametrize("case", [case for case in EXPECTED if not case.endswith(".xml")])
def test_letter_case_makes_no_difference(write, read, case):
    path = CASES / case
    texts, summary = read(write(path.name, path.read_text("utf-8").upper()))
    assert summary.formats == {EXPECTED[case][0]: 1}
    assert [text.upper() for text in texts] == [text.upper() for text in read(path)[0]]


@pytest.mark.parametrize(
    ("case", "language", "lemma", "count"),
    [
        ("04-word-html-refused/docs", "en", "bank", 3),
        ("05-inline-tags/tagged.txt", "en", "bank.n", 2),
        ("05-inline-tags/tagged.txt", "en", "give way", 1),
        ("12-conllu-lemma-spelling/ar.conllu", "ar", "حكومة", 2),
        ("12-conllu-lemma-spelling/ar.conllu", "ar", "حُكُومَة", 2),
        ("16-korean-plus-lemma/ko.conllu", "ko", "눈", 3),
        ("16-korean-plus-lemma/ko.conllu", "ko", "감다", 1),
        ("17-txm-concordance/txm.csv", "fr", "clé", 2),
        ("22-pdf-soft-hyphen/page.txt", "en", "settlement", 3),
        ("25-tei-p5/nested.xml", "es", "dar", 1),
        ("25-tei-p5/nested.xml", "es", "ser.v", 1),
        ("25-tei-p5/xi.xml", "en", "bank", 2),
        ("26-conllu-plus/fi.conllu", "xx", "kirjakauppa", 1),
    ],
)
def test_counts(uses, case, language, lemma, count):
    assert len(uses(CASES / case, lemma, language)) == count


@pytest.mark.parametrize(
    ("case", "lemma", "documents"),
    [
        (
            "07-coca-text-markup/w_mag_1994.txt",
            "bank",
            {("5001", 1994, None), ("5002", 1994, None)},
        ),
        ("08-bnc-xml/Z01.xml", "see", {("", 1991, "Harbour notes")}),
        ("10-chat-tiers/play.cha", "ball", {("", 1988, None)}),
        ("18-wikiextractor/wiki_00", "bank", {("1", None, "Bank"), ("2", None, "Levee")}),
        ("25-tei-p5/dates.xml", "bank", {("", 1601, "T")}),
        ("27-vertical/doctext.vert", "bank", {("a", 1905, None)}),
        ("27-vertical/story.vrt", "bank", {("1", 1905, "A")}),
    ],
)
def test_documents(uses, case, lemma, documents):
    found = [use.document for use in uses(CASES / case, lemma)]
    assert {(d.name.partition("#")[2], d.year, d.metadata.get("title")) for d in found} == documents


def test_a_hyphen_and_a_letter_may_belong_to_the_lemma(uses):
    with pytest.raises(NotFoundError):
        uses(CASES / "27-vertical/lc.vert", "plan")


def test_a_renamed_key_column_is_asked_for(uses):
    path = CASES / "23-renamed-key-column/coded.csv"
    with pytest.raises(InputError, match="Code, Verb, Right with `key_column=`"):
        uses(path, "apply")
    assert [use.text for use in uses(path, "apply", key_column="verb")] == [
        "the cream twice a day. You should apply it to dry skin only",
        "if you want the post, then apply before the end of May",
    ]


def test_a_stray_byte_is_pointed_out(read):
    with pytest.raises(InputError, match="0xA3 on line 7, after 'A bank charges '"):
        read(CASES / "32-encodings/onebad.txt")


def test_a_languages_iso_encoding_is_told_from_its_windows_one(read):
    assert read(CASES / "32-encodings/latin2.txt", "pl")[0][1].startswith("Książę")
