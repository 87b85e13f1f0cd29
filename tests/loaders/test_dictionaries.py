"""Dictionaries as people keep them."""

import lzma

import openpyxl
import pytest
import wn

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Lemma
from wsigraph.loaders.dictionaries.articles import read_articles

SHORE = "the land beside a river, or a lake"
ROWS = [
    ["lemma", "pos", "sense", "definition", "examples"],
    ["bank", "n", "1", SHORE, "We sat on the banks. | A café’s bank"],
    ["bank", "n", "2", "a firm that lends money", ""],
    ["bank", "v", "3", "to tilt", "The plane banked."],
    ["bass", "n", "1", "a fish", ""],
]
NOUN = [("1", SHORE, ["banks", "bank"]), ("2", "a firm that lends money", [])]
LEX0 = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry xml:id="bank"><form type="lemma"><orth>bank</orth></form>
<entry xml:id="bank.n"><gramGrp><gram type="pos">noun</gram></gramGrp>
<sense xml:id="b1"><def>the land beside
  a <hi>river</hi></def><usg type="hint">shore</usg>
  <cit type="example"><quote>Bank on the <hi>bancke</hi>.</quote><bibl>Anon</bibl></cit>
  <sense xml:id="b1a"><def>of a canal</def><sense xml:id="b1ai"><def>a towpath</def></sense></sense>
</sense>
<sense xml:id="b2"><xr type="related"><ref>bench</ref></xr></sense>
<sense xml:id="b3"><cit type="translationEquivalent"><form><orth>banque</orth></form></cit></sense>
</entry>
<entry xml:id="bank.v"><gramGrp><pos>v.</pos></gramGrp><def>to tilt</def></entry>
</entry></body></text></TEI>"""
LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="tiny" label="Tiny" language="en" email="" license="CC0" version="1">
<LexicalEntry id="Bank-n"><Lemma writtenForm="Bank" partOfSpeech="n"/>
  <Sense id="s0" synset="y0"/></LexicalEntry>
<LexicalEntry id="bank-n"><Lemma writtenForm="bank" partOfSpeech="n"/>
  <Sense id="s1" synset="y2"/><Sense id="s2" synset="y1"/></LexicalEntry>
<Synset id="y0" ili="" partOfSpeech="n"><Definition>a station in London</Definition></Synset>
<Synset id="y1" ili="" partOfSpeech="n"><Definition>a lender</Definition></Synset>
<Synset id="y2" ili="" partOfSpeech="n"><Definition>a shore</Definition>
  <Example>steep banks</Example></Synset>
</Lexicon></LexicalResource>"""


def article(path, lemma="bank.n", language="en"):
    return read_articles(path, {Lemma.parse(lemma): ()}, language)[Lemma.parse(lemma)]


def senses(path, lemma="bank.n", language="en"):
    listed = article(path, lemma, language).listed
    return [(each.id, each.definition, [use.form for use in each.examples]) for each in listed]


def write(path, rows, separator="\t", end="\n", encoding="utf-8"):
    cells = ([f'"{cell}"' if separator in cell else cell for cell in row] for row in rows)
    path.write_bytes("".join(separator.join(row) + end for row in cells).encode(encoding))
    return path


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize(
    ("end", "encoding"),
    [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "cp1252"), ("\r", "utf-16")],
)
def test_a_table_is_the_same_however_it_was_saved(tmp_path, separator, end, encoding):
    header = ["Headword", "Part of speech", "Sense No.", " Gloss ", "EXAMPLE"]
    rows = [
        ["My dictionary, second draft"],
        [],
        header,
        ["Bank.", *ROWS[1][1:]],
        ROWS[2],
        [""] * 5,
        *ROWS[3:],
    ]
    path = write(tmp_path / "words.csv", rows, separator, end, encoding)
    assert senses(path) == NOUN
    assert article(path).listed[0].examples[1].text == "A café’s bank"


def test_a_workbook_may_name_a_lemma_once_and_spread_over_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for rows in [ROWS[4]], [["bank", "n", 1, *ROWS[1][3:]], [None, None, 2.0, ROWS[2][3]]]:
        sheet = book.create_sheet()
        for row in (ROWS[0], *rows):
            sheet.append(row)
    book.save(tmp_path / "words.xlsx")
    assert senses(tmp_path / "words.xlsx") == NOUN


def test_a_lemma_without_a_part_of_speech_takes_them_all(tmp_path):
    path = write(tmp_path / "words.tsv", [*ROWS[:3], ["bank", "v", "1", "to tilt", ""]])
    listed = article(path, "bank").listed
    assert [(each.id, each.rank) for each in listed] == [("bank.n.1", 1), ("2", 2), ("bank.v.1", 1)]


def test_labelled_lines_are_a_dictionary(tmp_path):
    rows = [
        ["word", "context", "start", "end", "label"],
        ["bank", "A bank  |  by the bank", "18", "22", "river"],
        ["bank", "The bank lent it.", "4", "8", "money"],
        ["bank", "Upon the bancke.", "", "", "river"],
        ["bank", "By the shore.", "", "", "river"],
    ]
    river, money = article(write(tmp_path / "lines.tsv", rows), "bank").listed
    assert [(use.text[: use.start], use.form) for use in river.examples] == [
        ("A bank | by the ", "bank"),
        ("Upon the ", "bancke"),
        ("", "bank"),
    ]
    assert (money.id, len(money.examples)) == ("money", 1)


def test_senses_without_ids_are_numbered_in_any_language(tmp_path):
    rows = [["lemma", "def", "example 1", "example 2"], ["за́мок", "крепость", "У замка.", ""]]
    path = write(tmp_path / "слова.tsv", [*rows, ["замок", "запор", "", "Замки висят."]])
    assert senses(path, "замок", "ru") == [("1", "крепость", ["замка"]), ("2", "запор", ["Замки"])]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["word", "frequency"], ["bank", "3"]], "line 1: no header row has a column `lemma`"),
        ([*ROWS, ["cod", "n", "1", "", ""]], "line 6: a sense of cod has no definition"),
        ([*ROWS, ["bank", "n", "2", "a row", ""]], "line 6: .* another definition on line 3"),
        ([*ROWS, ["cod", "n", "1", "a", "b", "c"]], "line 6: it has more cells"),
        ([ROWS[0], ["", "n", "1", "a", ""]], "line 2: it has no lemma"),
        ([*ROWS, ["bank", "n", "4", "x" * 5001, ""]], "line 6: .* over 5,000 characters"),
        ([["lemma", "id", "def", "parent"], ["bank", "1a", "a", "1"]], "line 2: its parent 1"),
        ([ROWS[0], ROWS[4]], "has no sense of bank.n"),
        ([], "no header row"),
    ],
)
def test_a_bad_table_gets_its_line_and_cause(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        article(write(tmp_path / "words.tsv", rows))


def test_tei_gives_homographs_subsenses_names_and_marked_targets(tmp_path, caplog):
    (path := tmp_path / "words.xml").write_text(LEX0)
    assert senses(path) == [
        ("b1", "the land beside a river", ["bancke"]),
        ("b1a", "of a canal", []),
        ("b1ai", "a towpath", []),
        ("b3", "banque", []),
    ]
    nesting = [(each.name, each.parent) for each in article(path).listed[:3]]
    assert nesting == [("shore", ""), ("", "b1"), ("", "b1")]
    assert "line 10: a sense with no definition is left out" in caplog.text
    assert senses(path, "bank.v") == [("bank.v", "to tilt", [])]
    path.write_text(LEX0.replace("</usg>", ""))
    with pytest.raises(InputError, match="line 9"):
        article(path)


def test_a_wordnet_is_the_same_as_a_file_and_installed(tmp_path, monkeypatch):
    expected = [("s1", "a shore", ["banks"]), ("s2", "a lender", [])]
    (packed := tmp_path / "tiny.xml.xz").write_bytes(lzma.compress(LMF.encode()))
    assert senses(packed) == [*expected, ("s0", "a station in London", [])]
    monkeypatch.setattr(wn.config, "_data_directory", tmp_path)
    monkeypatch.setattr(wn.config, "_dbpath", tmp_path / "wn.db")
    wn.add(packed, progress_handler=None)
    assert senses("tiny:1") == senses(packed)
    with pytest.raises(InputError, match="neither a file nor an installed wordnet"):
        article("other:1")
