import os

import pytest

from wsigraph.core.errors import InputError

NAMESPACES = 'xmlns="http://www.tei-c.org/ns/1.0" xmlns:xi="http://www.w3.org/2001/XInclude"'


def tei(body, header=""):
    return (
        f"<TEI {NAMESPACES}><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>"
    )


def corpus(*hrefs):
    includes = "".join(f'<xi:include href="{href}"/>' for href in hrefs)
    return f"<teiCorpus {NAMESPACES}><teiHeader/>{includes}</teiCorpus>"


@pytest.mark.parametrize(
    "middle",
    [
        'ba-\n <pb break="no"/><fw>12</fw>\n <lb break="no"/> nk',
        'ba<g ref="char:EOLhyphen"/>nk',
        'ba<pc force="weak">-</pc>\n<lb/>nk',
        "<choice> <abbr>bk</abbr> <expan>b<ex>an</ex>k</expan> </choice>",
        "<choice><sic>bnak</sic><choice><orig>banke</orig><reg>bank</reg></choice></choice>",
        "<app><rdg>tank</rdg><rdgGrp><lem>bank</lem></rdgGrp></app>",
        "<app><rdgGrp><rdg>bank</rdg><rdg>tank</rdg></rdgGrp></app>",
        "<subst>\n<del>t</del>\n<add>b</add>\n</subst>ank",
        '<w lemma="bank"><w>ba</w><w>nk</w></w>',
        '<w><w lemma="ba">ba</w><w lemma="nk">nk</w></w>',
        '<w lemma="bank">bank<note>sic</note></w>',
        '<xi:include href="gone.xml"><xi:fallback>bank</xi:fallback></xi:include>',
        '<xi:include href="word.txt" parse="text"/>',
    ],
)
def test_one_reading_is_given(write, read, middle):
    write("word.txt", "bank")
    assert read(write("a.xml", tei(f"<p>The {middle} shut.</p>")))[0] == ["The bank shut."]


@pytest.mark.parametrize(
    "date",
    [
        '<creation><date notBefore="1601" notAfter="1610">early</date></creation>',
        '<creation><date when-iso="1601/1603"/></creation>',
        "<creation>Written in 1601</creation>",
        '<sourceDesc><origDate from="1601-05" to="1603"/></sourceDesc>',
    ],
)
def test_a_texts_own_date_comes_before_its_files(write, uses, date):
    header = f'<publicationStmt><date when="2019"/></publicationStmt>{date}'
    assert uses(write("a.xml", tei("<p>A bank.</p>", header)))[0].document.year == 1601


def test_a_vague_date_does_not_yield_to_the_files_own(write, uses):
    header = '<publicationStmt><date when="2019"/></publicationStmt><origDate>medieval</origDate>'
    assert uses(write("a.xml", tei("<p>A bank.</p>", header)))[0].document.year is None


def test_an_included_text_is_read_once_and_under_its_own_name(write, uses):
    write("1999/a.xml", tei('<p>A bank.</p><xi:include href="../part.xml"/>'))
    write("part.xml", f"<div {NAMESPACES}><p>Two banks.</p></div>")
    root = write("root.xml", corpus("1999/a.xml", "1999/a.xml", "root.xml"))
    for source in (root, root.parent):
        found = [(use.document.name, use.text) for use in uses(source)]
        assert found == [("1999/a.xml", "A bank."), ("1999/a.xml", "Two banks.")]


def test_a_change_to_an_included_file_is_seen(write, uses):
    write("a.xml", tei("<p>A bank.</p>"))
    assert len(uses(root := write("root.xml", corpus("a.xml")))) == 1
    write("a.xml", tei("<p>A bank. Two banks.</p>"))
    assert len(uses(root)) == 2


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_an_include_never_leaves_the_folder(write, read):
    outside = write("other.xml", tei("<p>A secret.</p>"))
    hrefs = ["../other.xml", "%2E%2E/other.xml", outside, outside.as_uri(), "link.xml"]
    root = write("corpus/root.xml", corpus(*hrefs))
    root.with_name("link.xml").symlink_to(outside)
    texts, summary = read(root)
    assert texts == []
    assert [count for count, _ in summary.skipped.values()] == [len(hrefs)]


def test_includes_may_not_nest_without_end(write, read):
    paths = [write(f"{n}.xml", corpus(f"{n + 1}.xml")) for n in range(20)]
    with pytest.raises(InputError, match="depth of 16"):
        read(paths[0])
