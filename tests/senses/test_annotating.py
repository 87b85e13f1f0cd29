"""What `tag` gives a pipeline: places in the source, the text with its senses, and CoNLL-U."""

import re
import unicodedata

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpora import PLAIN, sentences
from wsigraph import SenseInducer
from wsigraph.core.errors import UsageError

BOOK = """\
The Project Gutenberg eBook of Banks
*** START OF THE PROJECT GUTENBERG EBOOK BANKS ***

    The  heron and the willow   stood at the café by the river
bank, and the water ran on.  A loan of money from some set-
tlement came to the   Banks of the town with credit, and the
teller of the bank took the cash. Nobody knew how the old ba\xad
nk had kept its vault shut for so very long, said the man.

Nothing more.
*** END OF THE PROJECT GUTENBERG EBOOK BANKS ***
"""
TREES = """\
# newdoc id = d1
# sent_id = 1
1-2	bank's	_	_	_	_	_	_	_	_
1	bank	bank	NOUN	NN	_	3	nmod	_	Sense=old|Gloss=x
2	's	's	PART	POS	_	1	case	_	_
2.1	is	be	AUX	_	_	_	_	3:cop	_
3	loan	loan	NOUN	NN	_	0	root	_	_

# sent_id = 2
1	River	river	NOUN	NN	_	2	compound	_	_
2	banks	bank	NOUN	NNS	_	0	root	_	SpaceAfter=No
"""


@pytest.fixture(scope="module")
def tagger():
    texts = sentences("money", 60) + sentences("river", 40)
    return SenseInducer("bank", senses=2, **PLAIN).fit(texts).tagger_


def saved(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    return tmp_path / name


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_wrapped_book_is_given_back_with_its_uses_in_place(tagger, tmp_path, end, form):
    book = unicodedata.normalize(form, BOOK).replace("\n", end)
    path = saved(tmp_path, "1890-book.txt", book)
    uses = tagger.tag(path)
    forms = [
        book[start:stop] for start, stop in zip(uses.source_start, uses.source_end, strict=True)
    ]
    assert forms == ["bank", "Banks", "bank", f"ba\xad{end}nk"]
    assert set(uses.year) == {1890}
    text = "".join(tagger.annotate(path))
    assert re.sub(r"#bank\.\d", "", text) == book
    assert re.findall(r"(?:nk|nks)#(bank\.\d)", text) == list(uses.sense)


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*"  \n\r\t.é한-", "\r\n", "e\u0301", "\x1b[1m", "A", " bank "])))
def test_any_plain_text_comes_back_whole(tagger, tmp_path_factory, pieces):
    given_text = "".join(["A bank ", *pieces])
    path = saved(tmp_path_factory.mktemp("plain"), "a.txt", given_text)
    for format in "lines", "wrapped":
        assert re.sub(r"#bank\.\d", "", "".join(tagger.annotate(path, format=format))) == given_text
        for use in tagger.stream(path, format=format):
            assert given_text[use["source_start"] : use["source_end"]] == "bank"


def test_a_row_has_its_fields_and_places_in_its_cell(tagger):
    cells = ["No use.", "  Two  spaces. The\n bank."]
    table = pd.DataFrame({"text": cells, "year": [1900, 1950], "genre": ["a", "b"]})
    [use] = tagger.stream(table)
    assert (use["year"], use["metadata"]["genre"]) == (1950, "b")
    assert cells[1][use["source_start"] : use["source_end"]] == "bank"
    lines = "".join(tagger.annotate(table)).splitlines()
    assert lines == ["No use.", f"  Two  spaces. The  bank#{use['sense']}."]


@pytest.mark.parametrize("tail", ["", "\n"])
def test_conllu_keeps_all_that_it_had(tagger, tmp_path, tail):
    path = saved(tmp_path, "trees.conllu", TREES + tail)
    written = re.sub(r"\|SenseConfidence=[\d.]+", "", "".join(tagger.annotate(path, "conllu")))
    expected = TREES.replace("Sense=old|Gloss=x", "Gloss=x|Sense=bank.1")
    assert written == expected.replace("SpaceAfter=No", "SpaceAfter=No|Sense=bank.2") + tail
    assert "".join(tagger.annotate(path)) == "bank#bank.1's loan\nRiver banks#bank.2\n"


def test_conllu_plus_gets_a_column_for_the_senses(tagger, tmp_path):
    plus = "# global.columns = FORM LEMMA\nRiver\triver\nbanks\tbank\n"
    lines = "".join(tagger.annotate(saved(tmp_path, "a.conllup", plus), "conllu")).splitlines()
    assert lines[:2] == ["# global.columns = FORM LEMMA MISC", "River\triver\t_"]
    assert lines[2].startswith("banks\tbank\tSense=bank.2|")


def test_plain_text_becomes_conllu_that_reads_back(tagger, tmp_path):
    path = saved(tmp_path, "1900.txt", "No use here.\nThe river bank, a bank's loan.\n")
    written = "".join(tagger.annotate(path, "conllu"))
    assert "3\tbank\tbank\t_\t_\t_\t_\t_\t_\tSpaceAfter=No|Sense=bank." in written
    columns = ["text", "start", "sense", "year"]
    again = tagger.tag(saved(tmp_path, "again.conllu", written))
    assert again[columns].equals(tagger.tag(path)[columns])
    with pytest.raises(UsageError, match="text or conllu"):
        tagger.annotate(path, "xml")


def test_the_command_writes_the_text(tagger, wsigraph, tmp_path):
    tagger.save(tmp_path / "bank.inventory")
    options = "--inventory", "bank.inventory", "--output-format", "text"
    done = wsigraph("tag", "-", *options, input="Nothing.\n\nA river bank.\n")
    assert done.stdout == "Nothing.\n\nA river bank#bank.2.\n"
