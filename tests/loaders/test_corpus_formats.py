"""The other layouts that each corpus format comes in."""

import pytest

from wsigraph.loaders.reading.spellings import readings

BOTH = ["The bank shut.", "We fish."]
WORDS = [("The", "the", "at"), ("bank", "bank", "nn1"), ("shut", "shut", "vvd"), (".", ".", "y")]
WORDS += [("We", "we", "ppis2"), ("fish", "fish", "vv0"), (".", ".", "y")]


def spelt(template):
    return "".join(template.format(*word, n=n) for n, word in enumerate(WORDS, 1))


LAYOUTS = [
    ("tagged", "The_DT bank_NN shut_VBD ._.\nWe_PRP fish_VBP ._.\n"),
    ("tagged", "The|DET bank|NOUN shut|VERB .|PUNCT We|PRON fish|VERB .|PUNCT"),
    ("tagged", spelt("{0}/{2}/{1} ")),
    ("tagged", spelt("{0}|{1}|{2} ")),
    ("tagged", spelt("{0}_{2}\n")),
    ("tagged", "<s>\nThe_AT0 bank_NN1 shut_VVD ._PUN </s>\n<s>\nWe_PNP fish_VVB ._PUN </s>"),
    ("tagged", "======\n[ The/DT bank/NN ]\nshut/VBD ./. We/PRP\nfish/VBP ./.\n"),
    ("wlp", spelt("17\t{n}\t{0}\t{1}\t{2}\n")),
    ("wlp", "textID\tID\tword\tlemma\tPoS\n" + spelt("17\t{n}\t{0}\t{1}\t{2}\n")),
    ("wlp", "##17\n<p>\t\tnull\n" + spelt("{0}\t{1}\t{2}\n") + "@\t@\tii\n" * 10),
    ("wlp", spelt("{0}\t{1}\t{2}\n")),
    ("vertical", spelt("{0}\t{2}\t{1}\n")),
    ("vertical", spelt("{n}\t{0}\t{2}\t{1}\n")),
    ("vertical", "<TEXT ID=a>\n<!-- made by hand -->\n" + spelt("{0}\n") + "</TEXT>"),
    ("vertical", "<!-- #vrt positional-attributes: ref pos word -->\n" + spelt("x\t{2}\t{0}\n")),
    ("wlp", "My own export\n" + spelt("{0}\t{1}\t{2}\n")),
    ("chat", "*MOT:\tThe bank shut .\n%act:\tpoints\n*CHI:\tWe fish .\n"),
    ("leipzig", "7\tThe bank shut.\n3\tWe fish.\n"),
    (
        "wikiextractor",
        '<doc id="1" title="A">\nA\nThe &lt;a href="b"&gt;bank&lt;/a&gt; shut. We fish.\n</doc>',
    ),
    (
        "subtitles",
        "WEBVTT\n\nNOTE a bank\n\none\n00:01.000 --> 00:02.000 align:left\n<v Al>The bank shut.\n\n"
        "NOTE\nbank\n\ntwo\n00:03.000 --> 00:04.000\nWe fish.\n",
    ),
    ("subtitles", "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}- The bank shut.\n- We fish.\n"),
    ("subtitles", "0:00:01.000,0:00:02.000\nThe bank shut.\n\n0:00:03.000,0:00:04.000\nWe fish.\n"),
    (
        "subtitles",
        "[Script Info]\nTitle: bank\n[Events]\n"
        "Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,{\\i1}The bank shut.\\NWe fish.",
    ),
    (
        "chat",
        "@Begin\n*CHI:\t&-uh The b:ank@c (.)\n\tshut [!] . \x1512_34\x15\n%com:\ta\n\tbank\n"
        "*CHI:\txxx .\n*MOT:\t+< <We 0do> fis(h) +...\n",
    ),
]


@pytest.mark.parametrize(("format", "text"), LAYOUTS, ids=[format for format, _ in LAYOUTS])
def test_layouts(write, read, format, text):
    texts, summary = read(write("a.txt", text))
    assert (texts, summary.formats) == (BOTH, {format: 1})


def test_a_text_element_may_be_vertical_or_running(write, read):
    vertical = f'<text summary="{"long " * 900}">\n<w>\n' + spelt("{0}\t{2}\n") + "</w>\n</text>"
    running = '<text id="a"><u who="A">The bank shut.</u><u who="B">We fish.</u></text>'
    assert read(write("a.xml", vertical))[0] == read(write("b.xml", running))[0] == BOTH


def test_coha_and_broadcast_text(write, read):
    text = "@@17\n\n<h> Banks <p> @!AL-ROE : It shut . @(End-of-clip) # We fish ."
    assert read(write("a.txt", text))[0] == ["Banks", "It shut .", "We fish ."]


def test_five_columns_have_a_document_for_each_text(write, uses):
    text = spelt("17\t{n}\t{0}\t{1}\t{2}\n") + spelt("18\t{n}\t{0}\t{1}\t{2}\n").replace("The", "A")
    assert [use.document.name for use in uses(write("a.txt", text))] == ["a.txt#17", "a.txt#18"]


@pytest.mark.parametrize(
    "row",
    [
        "{n}\t{left} banks {right}\ta.txt",
        "{n}\t{left} banks {right}\ta.txt\t0\t{n}",
        "{n}\t{left}\tbanks\t{right}\tC:\\texts\\a.txt",
        "a.txt\t{left}\tbanks\t{right}",
    ],
)
def test_a_headerless_concordance_has_one_hit_a_row(write, uses, row):
    left, right = "A bank is far from the muddy green", "of the river, and far from a bank."
    rows = [row.format(n=n, left=left, right=right) for n in (1, 2)]
    found = uses(write("hits.txt", "\n".join(["Hits for bank", *rows])))
    assert [(use.text, use.form) for use in found] == [(f"{left} banks {right}", "banks")] * 2


def test_rolling_captions_are_read_once(write, read):
    cues = ["the<c> bank</c>", "the bank", "the bank\nhas<c> shut</c>", "has shut"]
    text = "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues)
    assert read(write("a.vtt", text))[0] == ["the bank", "has shut"]


@pytest.mark.parametrize(
    ("lemma", "form", "expected"),
    [
        ("raamatu_pood", "raamatupoes", ("raamatupood",)),
        ("linja#auto", "Linja-autossa", ("linja-auto",)),
        ("meg+áll", "megállt", ("megáll",)),
        ("ice_cream", "ice creams", ("ice cream",)),
        ("sum#1", "est", ("sum",)),
        ("رفت#رو", "رفتم", ("رفت", "رو")),
        ("סֵפֶר", "ספרים", ("ספר",)),
        ("C++", "C++", ("c++",)),
        ("C#", "C#", ("c#",)),
        ("snake_case", "snake_case", ("snake_case",)),
        ("|talo|", "talon", ("talo",)),
        ("_", "banks", ("",)),
    ],
)
def test_a_treebanks_lemmas_are_spelt_as_users_type_them(lemma, form, expected):
    assert readings(lemma, form, "n") == expected


def test_korean_tags_show_where_the_stem_ends(write, uses):
    path = write("a.conllu", "1\t경제학을\t경제+학+을\tNOUN\tncn+xsn+jco" + "\t_" * 5)
    assert uses(path, "경제학", "ko")[0].form == "경제학을"


def test_every_word_of_a_contraction_is_found(write, uses):
    rows = ["1-2 del _ _", "1 de de ADP", "2 el el DET"]
    path = write("a.conllu", "".join(row.replace(" ", "\t") + "\t_" * 6 + "\n" for row in rows))
    assert [uses(path, lemma, "es")[0].form for lemma in ("de", "el")] == ["del", "del"]
