"""Structure is never read as prose without a word, and prose is never taken for structure."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wsigraph.core.errors import InputError
from wsigraph.loaders import formats
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.reading.reader import Reader

REFUSED = [
    ("tabs", "text_column=", "1961\tThe bank shut.\n1970\tWe sat on the bank.\n"),
    ("tabs", "text_column=", "pos\tThe bank is good.\nneg\tThe bank is bad.\n"),
    ("tabs", "text_column=", "we sat on the\tbank\tall day\nshe ran to the\tbank\tat noon\n"),
    ("tabs", "text_column=", "Wortlaut\tTag\nDie Bank ist zu.\t1999\nEine Bank.\t2001\n"),
    ("tabs", "format=vertical", "Pankki\tQ1\non\tQ2\nkiinni\tQ3\n"),
    ("bars", "text_column=", "a1 | 1961 | The bank shut.\na2 | 1970 | We sat on the bank.\n"),
    ("commas", "text_column=", '1,"The bank, alas, shut.",1961\n2,We sat on the bank.,1970\n'),
    ("semicolons", "text_column=", "The bank shut.;1961\nWe sat on the bank.;1970\n"),
    ("word and its tags", "format=vertical", "The DT B-NP\nbank NN I-NP\nshut VBD B-VP\n. . O\n"),
    ("word and its tags", "format=vertical", "The O\nBank B-ORG\nshut O\n. O\n"),
    ("word on each line", "format=vertical", "The\nbank\nshut\n.\n"),
    ("tag on each word", "format=tagged", "The\\DT bank\\NN has\\VBZ shut\\VBN .\\."),
    ("tag on each word", "format=tagged", "The<DT> bank<NN> has<VBZ> shut<VBN>"),
    ("tag on each word", "format=tagged", "Se/QA pankki/QB on/QC kiinni/QD"),
    ("syntax trees", "plain text", "(S (NP (DT The) (NN bank))\n  (VP (VBD shut)))"),
    ("syntax trees", "plain text", "(\n (sn\n  (da0ms0 El el)\n  (ncms000 banco banco)))"),
    ("markup", "format=html", "<p>The bank shut.</p>\n<p>We fish.</p>"),
    ("markup", "format=tei", '<article id="1">\nThe bank shut.\nWe fish.\n</article>'),
    ("markup", "format=tei", "<s n=1><w AT0>The <w NN1>bank <w VVD>shut"),
    ("RTF", "plain text", "{\\rtf1\\ansi The bank shut.}"),
    ("LaTeX", "plain text", "\\documentclass{article}\nThe bank shut."),
]
NOTED = [
    "HAMLET\tTo the bank, I say.\nHoratio\tWhich bank, my lord?\n",
    "A good film.<br /><br />The bank scene is best.",
    '<h1 align="center">Banks</h1>\n\n## Use\n\nGo to the bank.\n',
    "<bob> is the bank open?\n<al> no\n",
    "The [[bank]] shut.\nIt was {{when}} a [[shop]].\n",
    "[00:00:01] The bank shut.\n[00:00:04] We fish.\n",
]
PROSE = [
    "I know a bank\n\twhere the wild thyme blows,\n\tWhere oxlips\nand the nodding violet grows",
    "MARY:\tIs the bank open?\nJOHN:\tNo, it shut at noon.\n",
    "1.\tGo to the bank.\n2.\tAsk for a loan.\n•\tSmile.\n",
    "See https://example.org/a/b_c or <https://example.org>, and write to <al@example.org>.",
    "He and/or she may go 24/7 to the bank, w/o his/her card, at 5 km/h.",
    "and/or his/her either/or yes/no on/off",
    "Call read_file, write_file or os_path_join if x<y and y>z, or a|b.",
    "max_n min_n file_name user_id",
    "# Banks\n\nThe **bank** [shut](a/b.html).\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n- one\n",
    "##2020 in review\n\nThe bank shut.",
    "The bank lent 1,000,000 pounds.\nIt got 2,500 back.\n",
    "“No,” he said.\n\"Yes,\" she said.\n'Why,' I said,\n",
    "the bank shut,so we left\nwe came back,but it was dark\n",
    "银行关门了,我们走了。\n河边很冷,我们回家了。\n",
    "the <unk> bank said N <unk> shares\n<unk> rose on the bank\n",
    "bank\nriver\nloan\nmoney\nshore\n",
    "1 In the beginning was the bank.\n2 And the bank was shut.\n",
    "[Laughter] The bank shut. [Applause]",
    '["Hail to the Chief"]\nThe bank shut.',
    "(He goes to the bank (again))\n(Laughter)\n(Exit Hamlet)\n",
    "Thank you\nOh no\nGo now\nThe bank\n",
]


@pytest.mark.parametrize(("seen", "option", "text"), REFUSED)
def test_plain_structure_is_refused(write, read, seen, option, text):
    path = write("a.txt", text)
    with pytest.raises(InputError, match=f"{seen}.*{option}"):
        read(path)
    assert seen in read(path.parent)[1].remarks()
    assert read(path, format="text")[0]


@pytest.mark.parametrize("text", NOTED)
def test_what_may_be_either_is_read_and_noted(write, read, text):
    texts, summary = read(write("a.txt", text))
    assert texts and "read as prose in spite of" in summary.remarks()


@pytest.mark.parametrize("text", PROSE)
def test_prose_passes(write, read, text):
    _, summary = read(write("a.txt", text))
    assert (summary.formats, summary.remarks()) == ({"text": 1}, "")


def test_columns_without_a_header_are_named_by_number(write, uses):
    path = write("a.txt", "1961\tThe bank shut, alas.\n1970\tWe sat on the bank.\n")
    found = uses(path, text_column="2", date_column="1")
    assert [(use.text, use.document.year) for use in found] == [
        ("The bank shut, alas.", 1961),
        ("We sat on the bank.", 1970),
    ]
    path = write("a.csv", "a bank on the,banks,of the Nile\n")
    (use,) = uses(path, left_column="1", key_column="2", right_column="3")
    assert (use.text, use.form) == ("a bank on the banks of the Nile", "banks")


def test_a_number_may_be_a_columns_name(write, read):
    assert read(write("a.csv", "0,1\nA loan.,A bank.\n"), text_column="1")[0] == ["A bank."]


def test_markup_in_a_tables_text_is_noted(write, read):
    _, summary = read(write("a.csv", "text\n<p>A bank.</p>\n"))
    assert "in spite of markup" in summary.remarks()


SIGNS = [
    "\t",
    "\n",
    " ",
    "1",
    "2-3",
    "bank",
    "NN",
    "/",
    "_",
    "#",
    "##12",
    "@@1",
    "<",
    ">",
    ".",
    "é",
]
SIGNS += [
    "<s>",
    '<doc id="1">',
    "</doc>",
    "a.txt",
    "*CHI:",
    "@Begin",
    "0:01 --> 0:02",
    "[",
    '"',
    ",",
]


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(SIGNS), max_size=25).map("".join))
def test_any_text_is_read_or_refused_in_any_format(write, text):
    path = write("a.txt", text)
    for format in (None, *formats.available()):
        try:
            passages = list(Reader(path, "", ReadOptions(format=format), "en"))
        except InputError:
            continue
        for passage in passages:
            assert passage.text == passage.text.strip() != ""
            assert all(0 <= t.start < t.end <= len(passage.text) for t in passage.tokens)
