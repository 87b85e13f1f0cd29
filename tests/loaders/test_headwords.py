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
        "Lemma\r\nbank\r\ngive up",
        '"corpus","mine"\n"subcorpus","-"\n"Freq","Item"\n5,"bank"\n2,"give up"\n',
    ],
)
def test_lists_as_people_keep_them(tmp_path, text):
    (tmp_path / "words.txt").write_text(text, encoding="utf-8-sig")
    assert read_headwords(tmp_path / "words.txt") == ["bank", "give up"]


def test_a_sheet_with_parts_of_speech(tmp_path):
    pd.DataFrame({"lemma": ["bank", "run"], "pos": ["NOUN", "v"]}).to_excel(tmp_path / "a.xlsx")
    assert read_headwords(tmp_path / "a.xlsx") == ["bank.n", "run.v"]


def test_a_file_with_no_words_is_refused(tmp_path):
    (tmp_path / "words.txt").write_text("\n12\n")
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
