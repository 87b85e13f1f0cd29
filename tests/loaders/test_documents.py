"""Word, PDF, HTML and EPUB."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from wsigraph.core.errors import InputError


def pdf(*pages):
    """A PDF with the given lines on each page."""
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>"]
    objects.append(f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>")
    for lines in pages:
        shown = "BT /F 12 Tf 14 TL 50 750 Td " + " ".join(f"({x}) Tj T*" for x in lines) + " ET"
        page = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(objects) + 2} 0 R"
        objects.append(f"<< {page} /Resources << /Font << /F {font} >> >> >>")
        objects.append(f"<< /Length {len(shown)} >>\nstream\n{shown}\nendstream")
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n"


def epub(facts="", **members):
    package = f"""<package xmlns:dc="dc"><metadata><dc:title>Tales</dc:title>{facts}</metadata>
    <manifest><item id="a" href="a%201.xhtml"/><item id="b" href="../b.xhtml"/>
    <item id="n" href="nav.xhtml" properties="nav"/></manifest>
    <spine><itemref idref="n"/><itemref idref="b"/><itemref idref="a"/></spine></package>"""
    members |= {
        "META-INF/container.xml": '<container><rootfile full-path="x/book.opf"/></container>',
        "x/book.opf": package,
        "x/a 1.xhtml": "<html><head><title/></head><body><p>The café’s bank.</p></body></html>",
        "b.xhtml": '<?xml version="1.0"?><html><body><h1>A bank</h1></body></html>',
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return packed.getvalue()


def test_word_is_read_with_its_changes_accepted(write, read):
    paper = docx.Document()
    paper.add_heading("Banks")
    paragraph = paper.add_paragraph("The ")
    for kind, run in [("del", "<w:delText>old</w:delText>"), ("ins", "<w:t>new</w:t><w:tab/>")]:
        paragraph._p.append(parse_xml(f"<w:{kind} {nsdecls('w')}><w:r>{run}</w:r></w:{kind}>"))
    paragraph.add_run("bank.")
    paper.add_table(1, 1).cell(0, 0).text = "A cell"
    paper.save(path := write("a.docx", b""))
    assert read(path)[0] == ["Banks", "The new bank.", "A cell"]


def test_a_pdfs_sentences_run_over_lines_and_pages(write, read):
    first = ["Annual Report", "Floods", "The river rose in the night and the new settle-"]
    first += [
        "ment on the hill was saved, though the stone-",
        "roofed inn that stood on the muddy",
        "1",
    ]
    second = ["Annual Report", "bank was lost.", "2"]
    texts, summary = read(write("a.pdf", pdf(first, second, ["Annual Report", "3"], [])))
    assert texts == [
        "Floods",
        "The river rose in the night and the new settlement on the hill was saved, though the "
        "stone-roofed inn that stood on the muddy bank was lost.",
    ]
    assert "no text, such as scans: 1 (page 4 of a.pdf)" in summary.remarks()


def test_a_scan_is_reported(write, read):
    with pytest.raises(InputError, match="has no text"):
        read(path := write("a.pdf", pdf([], [])))
    assert "a.pdf has no text" in read(path.parent)[1].remarks()


def test_a_page_gives_what_a_reader_sees(write, uses):
    page = """<HTML><head><meta name="DC.date" content="1999-05-01"><style>bank{}</style></head>
    <nav>Our bank</nav><h1>Bank</h1><P>The caf&eacute;'s <b>b</b>ank<sup>1</sup>

    shut<br>today<p hidden>No bank<ul><li>One bank<li>Two banks<br> <br>A bank</ul>
    <footer>&copy; Bank</footer><!-- bank -->"""
    found = uses(write("saved.txt", page))
    texts = ["Bank", "The café's bank shut today", "One bank", "Two banks", "A bank"]
    assert [use.text for use in found] == texts
    assert found[0].document.year == 1999


def test_gutenbergs_licence_is_left_out_of_a_page_too(write, read):
    page = """<html><pre>This work is free.\n\n*** START OF THIS PROJECT GUTENBERG EBOOK A ***</pre>
    <p>Hard work.</p><div>*** END OF THE PROJECT GUTENBERG EBOOK A ***</div><p>Copy this work."""
    assert read(write("a.html", page))[0] == ["Hard work."]


def test_an_epub_is_read_in_the_order_of_its_spine(write, uses):
    found = uses(write("a.epub", epub("<dc:date>2001-02-03</dc:date>")))
    assert [use.text for use in found] == ["A bank", "The café’s bank."]
    assert (found[0].document.year, found[0].document.metadata["title"]) == (2001, "Tales")


@pytest.mark.parametrize(
    "facts",
    [
        "<dc:identifier>www.gutenberg.org/35</dc:identifier><dc:date>2004-10-02</dc:date>",
        "<dc:date>2024-10-02T17:50:00Z</dc:date>",
    ],
)
def test_the_day_that_an_old_book_was_converted_is_not_its_date(write, uses, facts):
    assert uses(write("a.epub", epub(facts)))[0].document.year is None


DRM = {"META-INF/encryption.xml": '<encryption><CipherReference URI="b.xhtml"/></encryption>'}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", "%PDF-1.4 bank", "cannot be read as a PDF"),
        ("a.docx", "A bank", "cannot be read"),
        ("a.docx", epub(), "not a sound Word document"),
        ("a.epub", epub(**DRM), "DRM"),
        (
            "a.epub",
            epub().replace(b"b.xhtml", b"c.xhtml", 1).replace(b"x/book", b"y/book"),
            "copy it",
        ),
        ("a.html", "<html>" + "<div>" * 300 + "A bank", "depth"),
        ("a.html", "<html><p>" + "A bank. " * 3_000_000, "record of over"),
    ],
    ids=range(7),
)
def test_unsound_documents_are_refused(write, read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(write(name, content))
