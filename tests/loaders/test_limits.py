import gzip
import zipfile

import pandas as pd
import pytest

from wsigraph.core.errors import InputError
from wsigraph.loaders.corpus import Corpus
from wsigraph.loaders.reading import limits

PAGE = "<TEI><text><p>{}</p></text></TEI>"


@pytest.mark.parametrize(
    ("name", "template"),
    [("a.csv", "text\n{}"), ("a.jsonl", '{{"text": "{}"}}'), ("a.xml", PAGE), ("a.vert", "{}")],
)
def test_a_huge_record_is_refused(write, name, template):
    with pytest.raises(InputError, match=r"record of over|cannot be read as XML"):
        Corpus.open(write(name, template.format("a " * (limits.RECORD // 2 + 1))))


def test_a_book_in_one_cell_is_read(write):
    assert Corpus.open(write("a.csv", f'text,n\n"{"A bank. " * 30_000}",1\n')).size == 60_000


def test_files_that_unpack_to_too_much_are_refused(write, monkeypatch):
    monkeypatch.setattr(limits, "ALLOWANCE", 100_000)
    text = "a" * 5_000_000
    paths = [write("a.txt.gz", gzip.compress(text.encode())), write("a.parquet", b"")]
    pd.DataFrame({"text": [text[:50_000]] * 100}).to_parquet(paths[1])
    for name in ("a.zip", "a.xlsx", "a.docx", "a.epub"):
        paths.append(write(name, b""))
        with zipfile.ZipFile(paths[-1], "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.txt", text)
    for path in paths:
        with pytest.raises(InputError, match="250 times its size"):
            Corpus.open(path)


def test_deep_nesting_is_refused(write):
    assert Corpus.open(write("a.xml", PAGE.format("<hi>" * 200 + "a" + "</hi>" * 200))).size == 1
    with pytest.raises(InputError, match="depth"):
        Corpus.open(write("b.xml", PAGE.format("<hi>" * 300 + "a" + "</hi>" * 300)))


def test_entities_may_not_multiply(write):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    text = f'<!DOCTYPE TEI [<!ENTITY e0 "bank ">{entities}]>' + PAGE
    assert Corpus.open(write("a.xml", text.format("&e1;"))).size == 10
    with pytest.raises(InputError, match="cannot be read as XML"):
        Corpus.open(write("b.xml", text.format("&e9;")))


@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY x SYSTEM "{text}">]', 'SYSTEM "{dtd}"', '[<!ENTITY % d SYSTEM "{dtd}"> %d;]'],
)
def test_entities_load_nothing_from_outside(write, doctype):
    text, dtd = write("other.txt", "secret"), write("other.dtd", '<!ENTITY x "secret">')
    doctype = doctype.format(text=text.as_uri(), dtd=dtd.as_uri())
    with pytest.raises(InputError, match="cannot be read as XML"):
        Corpus.open(write("a.xml", f"<!DOCTYPE TEI {doctype}>" + PAGE.format("A &x;")))
