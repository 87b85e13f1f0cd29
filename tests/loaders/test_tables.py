import gzip
import sys
import unicodedata

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsigraph.core.errors import InputError, NotFoundError, UsageError
from wsigraph.core.instance import Document, Lemma
from wsigraph.export.cells import write_csv
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading.passage import marked
from wsigraph.loaders.stream import find_uses, marked_uses
from wsigraph.text.sentences import tidy

FRAME = pd.DataFrame(
    {
        "Text": ['The "café" bank, closed; it’s late.', None, "Two banks."],
        "date": ["1961-01-30", "1970-05-06", "1999-12-31"],
        "pages": [12, None, 7],
    }
)
CSV = FRAME.to_csv(index=False)
EXPECTED = [
    (FRAME.Text[0], 1961, {"date": "1961-01-30", "pages": 12}),
    ("Two banks.", 1999, {"date": "1999-12-31", "pages": 7}),
]


def facts(found):
    return [(use.text, use.document.year, use.document.metadata) for use in found]


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", CSV),
        ("a.CSV", CSV.encode("utf-8-sig")),
        ("a.csv", CSV.replace("\n", "\r\n").encode("cp1252")),
        ("a.csv", "sep=;\n" + FRAME.to_csv(index=False, sep=";")),
        ("a.csv", "My corpus, part 1\n\n" + CSV.replace("\n", "\n,,\n")),
        ("a.csv", CSV.replace("\n", ",\n")),
        ("a.csv.gz", gzip.compress(CSV.encode())),
        ("a.tsv", FRAME.to_csv(index=False, sep="\t")),
        ("a.tsv", FRAME.to_csv(index=False, sep="\t", quoting=3, quotechar="'")),
        ("a.txt", FRAME.to_csv(index=False, sep="\t").encode("utf-16")),
        ("a.jsonl", FRAME.to_json(orient="records", lines=True)),
        ("a.json", FRAME.to_json(orient="records", indent=2)),
        ("a.parquet", FRAME.to_parquet()),
        ("a.parquet.gz", gzip.compress(FRAME.to_parquet())),
    ],
)
def test_a_table_as_people_save_it(write, uses, name, saved):
    found = uses(write(f"saved/{name}", saved))
    assert facts(found) == EXPECTED
    assert [use.document.name.partition("#")[2] for use in found] == ["1", "3"]
    assert [use.id for use in found] == [use.id for use in uses(write("a.csv", CSV))]


def test_a_workbook_with_notes_a_title_and_real_dates(write, uses):
    with pd.ExcelWriter(path := write("a.xlsx", b""), engine="openpyxl") as book:
        pd.DataFrame({"Notes": ["From the bank"]}).to_excel(book, sheet_name="About")
        dated = FRAME.assign(date=pd.to_datetime(FRAME.date))
        dated.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
    assert facts(uses(path)) == EXPECTED
    assert "About in a.xlsx" in str(Corpus.open(path).summary)


def test_an_empty_document_shifts_no_other(write, uses):
    assert facts(uses(FRAME)) == EXPECTED
    for source in (FRAME, FRAME.Text, iter(["a bank", "", "banks"])):
        assert [use.document.name for _, use in find_uses(source, [Lemma("bank")])] == ["0", "2"]
    full = uses(write("full/a.csv", "text\nNo such word.\nA bank.\n"))
    empty = uses(write("empty/a.csv", "text\n\nA bank.\n"))
    assert (full[0].id, full[0].document.name) == (empty[0].id, empty[0].document.name)


def test_options_name_unusual_columns(write, uses):
    path = write("a.csv", "ref,Wortlaut,wann\nr1,A bank.,44 BC\nr1,Two banks.,1/2/24\n")
    with pytest.raises(InputError, match="ref, Wortlaut, wann with `text_column=`"):
        uses(path)
    with pytest.raises(InputError, match="`date_column=`"):
        uses(path, text_column="wortlaut", date_column="when")
    found = uses(path, text_column="wortlaut", date_column="wann", id_column="ref")
    documents = [(use.document.name, use.document.year) for use in found]
    assert documents == [("a.csv#r1", -44), ("a.csv#r1 (2)", None)]


def test_doubtful_rows_are_counted(write):
    summary = Corpus.open(
        write("a.csv", "text,date\nA bank.,1/2/24\nNo, a bank,1900\n,1\n")
    ).summary
    assert {cause: count for cause, (count, _) in summary.skipped.items()} == {
        "rows with more cells than the header": 1,
        "rows without text": 1,
    }
    assert "'1/2/24' in a.csv#1" in str(summary)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'text,n\nA bank,1\n"Open,2\nA bank,3\n', "line 3"),
        ("a.jsonl", '{"text": "A bank"}\n{"text": \n', "Line 2"),
        ("a.jsonl", '{"text": ' + "[" * 100_000, "too deep"),
        ("a.xlsx", "A bank", "cannot be read"),
        ("a.parquet", "A bank", "not sound Parquet"),
    ],
    ids=range(5),
)
def test_broken_tables_are_refused(write, name, content, message):
    with pytest.raises(InputError, match=message):
        Corpus.open(write(name, content))


def test_parquet_without_its_extra_says_what_to_install(write, monkeypatch):
    path = write("a.parquet", FRAME.to_parquet())
    write("b.txt", "A bank.")
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(UsageError, match=r"a\.parquet is Parquet.*pip install pyarrow"):
        Corpus.open(path.parent)


def test_a_metadata_table_dates_and_describes_files(write, uses):
    write("a.txt", "A bank.")
    write("1900-b.txt", "Two banks.")
    table = write("about.csv", "genre;File;year\nnews;a.txt;1850\nnovel;1900-b;\n")
    found = uses(table.parent, metadata=str(table))
    assert facts(found) == [
        ("Two banks.", 1900, {"genre": "novel"}),
        ("A bank.", 1850, {"genre": "news", "year": 1850}),
    ]
    write("about.csv", "file,year\na.txt,1851\n")
    assert uses(table.parent, metadata=str(table))[1].document.year == 1851


SKETCH_ENGINE = """"corpus","bnc"
"query","[lemma=""bank""]"

"Reference","Left","KWIC","Right"
"A1","</s><s> A bank on the","banks of","the Nile . </s>"
"""
ANTCONC = "File\tLeft Context\tHit\tRight Context\nA1\tA bank on the\tbanks of\tthe Nile .\n"


@pytest.mark.parametrize(("name", "content"), [("a.csv", SKETCH_ENGINE), ("a.txt", ANTCONC)])
def test_a_concordance_marks_its_key(write, uses, name, content):
    (use,) = uses(write(name, content), "bank.n")
    assert (use.text, use.start, use.form) == ("A bank on the banks of the Nile .", 14, "banks")
    assert list(use.document.metadata.values()) == ["A1"]


def test_a_concordances_lemma_column_may_be_about_another_word(write, uses):
    path = write("a.csv", "Left,Key,Right,lemma\nthe,mother of all storms,came,storm\n")
    assert uses(path, "mother")[0].form == "mother"
    with pytest.raises(NotFoundError, match="not among the targets"):
        uses(path, "come")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_word_usage_graph(write, uses, form):
    header = "lemma\tpos\tdate\tidentifier\tcontext\tindexes_target_token\tcontext_pos\n"
    row = 'plane_nn\tvvg\t1836\tu1\t"A plane," é or planes\t16:22\tx\n'
    (use,) = uses(write("uses.csv", header + unicodedata.normalize(form, row)), "plane.n")
    assert (use.text, use.form, use.document.year) == ('"A plane," é or planes', "planes", 1836)
    assert "context_pos" not in use.document.metadata


def test_a_labelled_table(write):
    rows = "lemma,pos,id,context,start,end,sense\nbank,n,b.1,A  bank,3,7,1.10\nbank,n,b.2,A,3,7,x\n"
    ((lemma, use),) = marked_uses(write("a.csv", rows))
    assert (lemma, use.id, use.form) == (Lemma("bank", "n"), "b.1", "bank")
    assert use.document.metadata["sense"] == "1.10"
    with pytest.raises(InputError, match="marks no targets"):
        list(marked_uses(write("b.csv", "text,start,end\nA bank,0,1\n")))


context = st.text("aé \n\xa0.я", max_size=8).map(lambda text: unicodedata.normalize("NFD", text))


@given(context, context.filter(str.strip), context)
def test_tidying_keeps_the_span(left, target, right):
    passage = marked(Document(), left + target + right, len(left), len(left + target))
    assert passage.text[passage.mark.start : passage.mark.end] == tidy(target)


@pytest.mark.parametrize("text", ["- A bank, he said.", "@al the bank", "=bank", "'- A bank'"])
def test_wsigraphs_own_export_reads_back(write, text):
    start = text.index("bank")
    row = {"lemma": "bank", "text": text, "start": start, "end": start + 4, "author": "@al"}
    with (path := write("a.csv", "")).open("w", newline="") as stream:
        write_csv([row], stream)
    ((_, use),) = marked_uses(path)
    assert (use.text, use.form, use.document.metadata["author"]) == (text, "bank", "@al")


def test_a_comment_beside_a_concordance_is_not_its_text(write, uses):
    path = write("a.txt", "Left\tWord\tRight\tComment\nthe\tbank\tshut\tan odd bank\n")
    with pytest.raises(InputError, match="`key_column=`"):
        uses(path)
    assert uses(path, key_column="Word")[0].text == "the bank shut"
    assert uses(path, text_column="Comment")[0].text == "an odd bank"
