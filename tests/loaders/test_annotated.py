import pytest

from wsigraph.core.errors import InputError, NotFoundError, UsageError
from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.stream import find_uses, marked_uses
from wsigraph.text.words import content_words

WORDS = [
    ("We", "we", "PRON", "PP"),
    ("saw", "see", "VERB", "VVD"),
    ("the", "the", "DET", "DT"),
    ("saws", "saw", "NOUN", "NNS"),
    ("bank", "bank", "VERB", "VV"),
    ("on", "on", "ADP", "IN"),
    ("river", "river", "NOUN", "NN"),
    ("banks", "bank", "NOUN", "NNS"),
    (".", ".", "PUNCT", "SENT"),
]


def spelt(template):
    return "".join(template.format(*word, n=n) for n, word in enumerate(WORDS, 1))


def tei(body, header=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'
    )


HEADER = """<teiHeader><fileDesc><titleStmt><title>The Bank</title></titleStmt>
<publicationStmt><date when="2021-04-09"/></publicationStmt>
<sourceDesc><bibl><date>1895</date></bibl></sourceDesc></fileDesc></teiHeader>"""
TAGGED = {
    "a.conllu": "# newdoc id = d\n# meta::date = 1895\n"
    + spelt("{n}\t{}\t{}\t{}\t{}" + "\t_" * 5 + "\n"),
    "a.vert": '<doc year="1895">\n' + spelt("{0}\t{1}\t{3}\n") + "</doc>\n",
    "b.vert": '<doc year="1895">\n' + spelt("{0}\t{3}\t{1}-x\n") + "</doc>\n",
    "vertical.xml": '<text date="1895-01-02">\n<s>\n' + spelt("{0}\t{3}\t{1}\n") + "</s>\n</text>",
    "tei.xml": tei("<p><s>" + spelt('<w lemma="{1}" pos="{2}">{0}</w>\n') + "</s></p>", HEADER),
}


@pytest.mark.parametrize("name", TAGGED)
def test_a_files_own_lemmas_and_tags_decide(write, uses, name):
    path = write(name, TAGGED[name])
    for lemma, forms in [
        ("bank", ["bank", "banks"]),
        ("bank.n", ["banks"]),
        ("saw", ["saws"]),
        ("see.v", ["saw"]),
        ("river bank", ["river banks"]),
    ]:
        assert [use.form for use in uses(path, lemma)] == forms
    (use,) = uses(path, "bank.n")
    assert (use.text, use.document.year) == ("We saw the saws bank on river banks.", 1895)
    assert content_words(use, "en", nouns_only=True) == ["saw", "river"]
    assert [found for _, found in find_uses(path, [Lemma("bank", "n")])] == [use]
    assert Corpus.open(path).frequent_lemmas(1) == [Lemma("bank")]
    with pytest.raises(NotFoundError, match=r"try river without \.v"):
        uses(path, "river.v")


def test_conllu_multiword_tokens(write, uses):
    rows = ["1-2 Banks' _ _", "1 Banks bank NOUN", "2 ' 's PART", "2.1 bank bank NOUN"]
    rows += ["3-4 dámelo _ _", "3 da dar VERB", "4 lo él PRON"]
    path = write("a.conllu", "".join(row.replace(" ", "\t") + "\t_" * 6 + "\n" for row in rows))
    assert [(use.text, use.form) for use in uses(path)] == [("Banks' dámelo", "Banks")]
    assert uses(path, "dar.v")[0].form == "dámelo"


def test_lemmas_without_tags_do_not_settle_a_part_of_speech(write, uses):
    path = write("a.vert", spelt("{0}\t{1}\n"))
    assert len(uses(path)) == 2
    with pytest.raises(UsageError, match="tagger="):
        uses(path, "bank.n")


def test_tei_running_text(write, uses):
    body = """<div>Loose bank. <head>A bank</head><p>The <hi>b</hi>an<lb break="no"/>k
    <note>An editor's bank.</note> of <choice><sic>teh</sic> <corr>the</corr></choice> Nile.</p>
    <lg><l>One bank</l><l>of verse</l></lg>Last bank.</div>"""
    found = uses(write("a.xml", tei(body, HEADER)))
    texts = ["Loose bank.", "A bank", "The bank of the Nile.", "One bank of verse", "Last bank."]
    assert [use.text for use in found] == texts
    assert found[0].document.metadata == {"title": "The Bank", "date": 1895}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_xml_saved_in_another_encoding_than_it_declares(write, uses, encoding):
    text = '<?xml version="1.0" encoding="UTF-8"?>\n' + tei("<p>The café’s bank.</p>")
    assert uses(write("a.xml", text.encode(encoding)))[0].text == "The café’s bank."


def test_a_tei_corpus_has_a_document_for_each_text(write, uses):
    texts = tei("<p>A bank.</p>", HEADER) + tei("<p>Two banks.</p>")
    found = uses(write("a.xml", f"<teiCorpus>{HEADER}{texts}</teiCorpus>"))
    documents = [(use.document.name, use.document.year) for use in found]
    assert documents == [("a.xml#1", 1895), ("a.xml#2", None)]


MARKED = {
    "senseval": """<!DOCTYPE corpus SYSTEM "lexical-sample.dtd"><corpus><lexelt item="bank.n">
        <instance id="bank.n.1"><context>Caf&eacute; bank . Two  <head>banks</head> .</context>
        </instance></lexelt></corpus>""",
    "2013": """<instances lemma="bank" partOfSpeech="n"><instance id="bank.n.1" token="banks"
        tokenStart="16" tokenEnd="21">Café bank . Two banks .</instance></instances>""",
    "2010": """<bank.n.test><bank.n.1>Café bank . <TargetSentence>Two banks .</TargetSentence>
        </bank.n.1></bank.n.test>""",
}


@pytest.mark.parametrize("task", MARKED)
def test_marked_targets_are_the_instances(write, uses, task):
    path = write("a.xml", MARKED[task])
    ((lemma, use),) = marked_uses(path)
    assert (lemma, use.id) == (Lemma("bank", "n"), "bank.n.1")
    assert (use.text, use.form) == ("Café bank . Two banks .", "banks")
    assert [one.start for one in uses(path, "bank.n")] == [use.start]
    assert [one.start for one in uses(path, "bank")] == [use.start]


def test_a_misspelt_semeval_target_is_not_lost(write):
    path = write("a.xml", "<figure.v.test><figure.v.1>I figgered so</figure.v.1></figure.v.test>")
    assert [use.form for _, use in marked_uses(path)] == ["figgered"]


def test_other_xml_is_not_read_as_prose(write, uses):
    path = write("a.xml", "<book><p>A bank.</p></book>")
    with pytest.raises(InputError, match="`format=`"):
        uses(path)
    assert uses(path, format="tei")[0].text == "A bank."


def test_a_spacy_model_tags_plain_text(write, uses, tmp_path):
    spacy = pytest.importorskip("spacy")
    pipeline = spacy.blank("en")
    ruler = pipeline.add_pipe("attribute_ruler")
    ruler.add([[{"LOWER": "the"}, {}]], {"POS": "NOUN"}, index=1)
    ruler.add([[{"LOWER": "we"}, {}]], {"POS": "VERB"}, index=1)
    pipeline.to_disk(model := str(tmp_path / "model"))
    path = write("a.txt", "We bank at the banks.")
    assert [use.form for use in uses(path, "bank.n", tagger=model)] == ["banks"]
    assert [use.form for use in uses(path, "bank.v", tagger=model)] == ["bank"]
    with pytest.raises(UsageError, match="spacy download"):
        uses(path, "bank.n", tagger="no_such_model")
