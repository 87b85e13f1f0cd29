import os
from pathlib import Path

import pandas as pd
import pytest

from wsigraph.core.instance import Lemma
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading.options import ReadOptions
from wsigraph.loaders.stream import find_uses


def years(source, *tables, **options):
    """The year of each document with `bank`, and what the summary says."""
    options = ReadOptions(metadata=os.pathsep.join(map(str, tables)), **options)
    documents = [use.document for _, use in find_uses(source, [Lemma("bank")], options)]
    remarks = Corpus.open(source, options).summary.remarks()
    return {document.name: document.year for document in documents}, remarks


@pytest.mark.parametrize(
    "key", ["a.txt", "a", "sub/a.txt", "sub/a", "./sub/a.txt", r"sub\a.txt", "A.TXT", "a.txt.gz"]
)
def test_a_row_names_a_file_by_any_end_of_its_path(write, key):
    folder = write("all/sub/a.txt", "A bank.").parent
    table = write("about.csv", f"file,year\n{key},1850\n")
    assert years(folder, table) == ({"a.txt": 1850}, "")
    assert years(folder.parent, table) == ({"sub/a.txt": 1850}, "")


def test_a_row_that_fits_two_files_dates_neither(write):
    write("all/x/a.txt", "A bank.")
    folder = write("all/y/a.txt", "Two banks.").parents[1]
    found, remarks = years(folder, write("about.csv", "file,year\na.txt,1850\n"))
    assert found == {"x/a.txt": None, "y/a.txt": None}
    assert "ambiguous" in remarks


def test_two_rows_for_one_file_are_ambiguous(write):
    table = write("about.csv", "file,year\na.txt,1850\na.txt,1950\n")
    found, remarks = years(write("a.txt", "A bank."), table)
    assert found == {"a.txt": None}
    assert "ambiguous" in remarks


def test_the_tables_of_subfolders_keep_to_their_own_files(write):
    write("x/a.txt", "A bank.")
    folder = write("y/a.txt", "Two banks.").parents[1]
    first = write("x/about.csv", "file,year\na.txt,1850\n")
    second = write("y/about.csv", "file,year\na.txt,1950\n")
    assert years(folder, first, second) == ({"x/a.txt": 1850, "y/a.txt": 1950}, "")


def test_nothing_is_joined_by_row_number(write):
    case = Path(__file__).parent / "cases/28-years"
    rows, table = case / "rows.csv", case / "meta.csv"
    found, remarks = years(rows, table)
    assert list(found.values()) == [None, None]
    assert "not joined by number" in remarks
    assert list(years(rows, table, id_column="ref")[0].values()) == [1900, 1800]
    assert list(years(["A bank.", "Two banks."], table)[0].values()) == [None, None]


def test_rows_are_joined_by_their_id_or_a_shared_column(write):
    table = write("meta.csv", "ref,year\n1,1800\n2,1900\n")
    frame = pd.DataFrame({"ref": [2, 1], "text": ["A bank.", "Two banks."]})
    assert list(years(frame, table)[0].values()) == [1900, 1800]
    treebank = write("a.conllu", "# newdoc id = 2\n1\tbank\tbank\tNOUN\t_\t_\t0\troot\t_\t_\n")
    assert years(treebank, table)[0] == {"a.conllu#2": 1900}
