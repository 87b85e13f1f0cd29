from pathlib import Path

import pandas as pd
import pytest

from wsigraph.core.errors import InputError
from wsigraph.core.instance import Lemma
from wsigraph.loaders.matching.headwords import headwords, read_headwords
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.stream import find_uses


@pytest.mark.parametrize(
    "text",
    [
        "bank\ngive up\n",
        "# my list\nbank  # river\n\n give up \n",
        "1\tbank\t500\n2\tgive up\t20\n",
        "1. bank 500\n2. give up 20\n",
        "lemma,freq\nbank,5\ngive up,2\nTotal,7\n",
        "bank, give up\n",
        "bank;give up;\n",
        "bank,n\ngive up,v\n",
        "bank,500\ngive up,20\n",
        "  5 bank\n  2 give up\n",
        "1 bank\n2 give up\n",
        "- bank\n- give up\n",
        "bank\tthe side of a river, or a firm\ngive up\tto stop\n",
        "sep=;\nMy word list\nbank;5\ngive up;2\n",
        "```\nbank\x00\n\x1b[32mgive up\x1b[0m\n```\n",
        "Lemma\r\nbank\r\ngive up",
        '"corpus","mine"\n"subcorpus","-"\n"Freq","Item"\n5,"bank"\n2,"give up"\n',
    ],
)
def test_lists_as_people_keep_them(tmp_path, text):
    (tmp_path / "words.txt").write_text(text, encoding="utf-8-sig")
    assert read_headwords(tmp_path / "words.txt") == ["bank", "give up"]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("bank, plant\ncrane,\nseal, 1984, C#", ["bank", "plant", "crane", "seal", "1984", "C#"]),
        ("catch 22\nformula 1\n", ["catch 22", "formula 1"]),
        ("1. 9 to 5\n2. 1984\n3. catch 22\n", ["9 to 5", "1984", "catch 22"]),
        ("1,1984,50\n2,catch 22,7\n", ["1984", "catch 22"]),
        ('lemma,freq\n1984,5\n"well, well",2\n', ["1984", "well, well"]),
        ("word, bank, plant\n", ["word", "bank", "plant"]),
    ],
)
def test_no_lemma_of_a_list_is_dropped_or_cut(tmp_path, text, lemmas):
    (tmp_path / "words.txt").write_text(text)
    assert read_headwords(tmp_path / "words.txt") == lemmas


def test_lists_with_commas_and_numbers():
    case = Path(__file__).parent / "cases/30-lemma-lists"
    assert read_headwords(case / "lemmas-commas.txt") == ["bank", "plant", "crane"]
    numbers = ["catch 22", "formula 1", "9 to 5", "1984"]
    assert read_headwords(case / "lemmas-numbers.txt") == numbers


def test_a_sheet_with_parts_of_speech(tmp_path):
    pd.DataFrame({"lemma": ["bank", "run"], "pos": ["NOUN", "v"]}).to_excel(tmp_path / "a.xlsx")
    assert read_headwords(tmp_path / "a.xlsx") == ["bank.n", "run.v"]


def test_a_file_with_no_words_is_refused(tmp_path):
    (tmp_path / "words.txt").write_text("\n--\n# none yet\n")
    with pytest.raises(InputError, match="one on each line"):
        read_headwords(tmp_path / "words.txt")


def test_variants_follow_a_lemma_or_come_apart():
    assert headwords(["Colour=color"], "coloure") == {Lemma("colour"): ["color", "coloure"]}


def test_a_word_split_at_the_margin_is_no_instance_of_its_first_half(tmp_path):
    (tmp_path / "a.txt").write_text("The plan-\ntation, a poor-\nsoil one. Her plan failed.\n")
    uses = find_uses(
        tmp_path / "a.txt", [Lemma("plan"), Lemma("one")], ReadOptions(format="wrapped")
    )
    found = [(use.text, use.position) for _, use in uses]
    assert found == [("The plantation, a poor-soil one.", 0), ("Her plan failed.", 36)]
