import csv
import io
import json
import re
from dataclasses import replace

import networkx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import xgi
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from tests.export.entries import edited_entry, make_entry
from wsigraph.core.errors import UsageError
from wsigraph.evaluation.keys import read_key
from wsigraph.export.cells import write_csv
from wsigraph.export.formats import FORMATS, Format, export
from wsigraph.senses.editing.lines import Example
from wsigraph.senses.editing.wording import Define, Order, Rename

TEXTS = ["=SUM(A1) bank", "\x1b[31m\x00 bank \ufffe", '<r>😀 & "bank"</r>', "-1 bank,\r\nline two"]
TEI = {"t": "http://www.tei-c.org/ns/1.0"}


@pytest.fixture(scope="module")
def entries():
    fields = [{"=genre\x01": "#N/A"}, {"text": "taken"}, {"pages": 3}, {}]
    bank = make_entry([0, 0, 1, 1], [1900, None, -44, 2000], fields, TEXTS)
    graded = replace(bank.inventory, memberships=np.array([[0.8, 0.2], [1, 0], [0.4, 0.6], [0, 1]]))
    return [replace(bank, inventories=[graded]), make_entry([0] * 3, lemma="piggy bank")]


@pytest.fixture
def exported(entries, tmp_path):
    def write(name):
        export(iter(entries), tmp_path / name)
        return tmp_path / name

    return write


def test_csv_has_every_lemmas_columns_and_no_formula(exported):
    with exported("out.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["text"] for row in rows[:4]] == ["'" + TEXTS[0], *TEXTS[1:3], "'" + TEXTS[3]]
    assert [row["year"] for row in rows] == ["1900", "", "-44", "2000", "", "", ""]
    assert (rows[0]["'=genre\x01"], rows[1]["meta_text"]) == ("#N/A", "taken")


@settings(max_examples=100, derandomize=True)
@given(st.text("=+-@ \t\r\n\"',a1", min_size=1))
def test_a_csv_cell_keeps_its_text_and_never_starts_a_formula(text):
    stream = io.StringIO(newline="")
    write_csv([{"a": text, "b": -1}], stream)
    [_, [cell, number]] = csv.reader(io.StringIO(stream.getvalue(), newline=""))
    assert cell in (text, "'" + text)
    assert not cell.lstrip().startswith(tuple("=+-@"))
    assert number == "-1"


def test_xlsx_cells_stay_text(exported):
    workbook = openpyxl.load_workbook(exported("out.xlsx"))
    columns = {column[0].value: column[1:] for column in workbook["instances"].iter_cols()}
    assert [cell.value for cell in columns["text"][:3]] == [TEXTS[0], " [31m  bank  ", TEXTS[2]]
    assert {cell.data_type for row in workbook["instances"] for cell in row} <= set("snb")
    assert columns["year"][2].value == -44
    assert [row[1] for row in workbook["senses"].values] == [
        "id",
        "bank.n.1",
        "bank.n.2",
        "piggy bank.1",
    ]


def test_json_lines_keep_the_text_exactly(exported):
    rows = [json.loads(line) for line in exported("out.jsonl").read_bytes().splitlines()]
    assert [row["text"] for row in rows[:4]] == TEXTS
    assert {row["text"][row["start"] : row["end"]] for row in rows} == {"bank"}
    assert rows[2]["senses"] == {"bank.n.2": 0.6, "bank.n.1": 0.4}


def test_a_key_has_the_best_sense_first(exported):
    key = read_key(exported("out.key"))
    assert list(key["bank.n"]["i2"].items()) == [("bank.n.2", 1), ("bank.n.1", 0.666667)]
    assert key["piggy_bank"]["i0"] == {"piggy_bank.1": 1}


def test_networkx_opens_graphml(exported, entries):
    graph = networkx.read_graphml(exported("out.graphml"))
    types = [kind for _, kind in graph.nodes(data="node_type")]
    assert [types.count(kind) for kind in ("Instance", "Sense", "Hyperedge")] == [7, 3, 9]
    assert graph["texts:bank.n:instance:i0"]["texts:bank.n:sense:bank.n.2"]["weight"] == 0.2
    contains = [kind for *_, kind in graph.edges(data="type") if kind == "CONTAINS"]
    assert len(contains) == sum(entry.hypergraph.merged()[0].nnz for entry in entries)


def test_graphml_keeps_the_rules_of_its_schema(tmp_path):
    fields = [{"size": "big", "год издания": 1}, {"год издания": 2.5}, {"n": 10**30}, {"n": True}]
    export([make_entry([0, 0, 1, 1], metadata=fields, lemma="c++ b_k")], tmp_path / "out.graphml")
    tree = etree.parse(tmp_path / "out.graphml")
    keys = [(key.get("for"), key.get("attr.name")) for key in tree.iter("{*}key")]
    assert len(keys) == len(set(keys))
    names = tree.xpath("//@id | //@source | //@target | //@attr.name")
    assert all(re.fullmatch(r"[\w.:-]+", name) for name in names)
    [pinned] = tree.xpath("//*[@attr.name='pinned'][@attr.type='boolean']/@id")
    assert tree.xpath("//*[@key=$key]/text()", key=pinned) == ["false"] * 4
    graph = networkx.read_graphml(tmp_path / "out.graphml")
    assert sorted(networkx.get_node_attributes(graph, "год_20_издания").values()) == [1.0, 2.5]
    assert sorted(networkx.get_node_attributes(graph, "size").values()) == ["2", "2", "big"]


def test_xlsx_cuts_a_long_text_around_its_target(tmp_path, caplog):
    texts = ["word " * 9000 + "bank ends", "😀" * 20_000 + " bank " + "😀" * 20_000]
    entry = make_entry([0, 0], texts=texts, metadata=[{"note": "n" * 40_000}, {}])
    export([entry], tmp_path / "out.xlsx")
    rows = pd.read_excel(tmp_path / "out.xlsx", sheet_name="instances")
    for row, whole in zip(rows.itertuples(), texts, strict=True):
        assert row.text[row.start : row.end] == "bank"
        assert whole[row.position :].startswith(row.text)
        assert len(row.text.encode("utf-16-le")) // 2 < 2**15
    assert rows.note[0].endswith("n…")
    assert "cut around its target" in caplog.text


def test_xgi_opens_hif(exported):
    hypergraph = xgi.read_hif(exported("out.hif.json"))
    assert (hypergraph.num_nodes, hypergraph.num_edges) == (7, 9)
    [mud, _] = hypergraph.edges.filterby_attr("label", "mud")
    texts = {hypergraph.nodes[node]["text"] for node in hypergraph.edges.members(mud)}
    assert texts == set(TEXTS[:2])


def test_tei_entries_have_senses_with_cited_examples(exported):
    tree = etree.parse(exported("out.xml"))  # which also refuses a bad or repeated xml:id

    def find(path):
        return tree.xpath(path, namespaces=TEI)

    assert find("//t:entry[@xml:id][@xml:lang='en']/t:form/t:orth/text()") == ["bank", "piggy bank"]
    assert find("//t:gram/text()") == ["noun"]
    assert len(find("//t:entry/t:sense[@xml:id][t:def][t:cit]")) == 3
    [quote] = find("//t:cit[@type='example'][t:bibl/t:date='-44']/t:quote")
    assert ("".join(quote.itertext()), quote[0].text) == (TEXTS[2], "bank")


def test_the_format_is_named_or_comes_from_the_suffix(entries, tmp_path):
    export(entries, tmp_path / "out.txt", "key")
    assert "bank.n" in read_key(tmp_path / "out.txt")
    with pytest.raises(UsageError, match="no known suffix; choose a format from csv, xlsx"):
        export(entries, tmp_path / "out.txt")
    with pytest.raises(UsageError, match="no format 'pdf'"):
        export(entries, tmp_path / "out.csv", "pdf")


def test_a_failed_export_leaves_the_old_file(entries, tmp_path, monkeypatch):
    def fill_the_disk(entries, path):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setitem(FORMATS, "csv", Format((".csv",), fill_the_disk))
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(OSError, match="No space"):
        export(entries, tmp_path / "out.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_exports_carry_definitions_order_and_subsenses(tmp_path):
    steps = Rename("1b", "rare"), Define("rare", "a <rare> use"), Order((2,)), Example(("i11",))
    for suffix in ("xml", "xlsx", "graphml", "jsonl"):
        export([edited_entry(*steps)], tmp_path / f"bank.{suffix}")
    tree = etree.parse(tmp_path / "bank.xml")
    assert tree.xpath("//t:sense/@n", namespaces=TEI) == ["2", "1", "1a", "1b"]
    [rare] = tree.xpath("//t:sense[@n='1']/t:sense[@n='1b']", namespaces=TEI)
    assert rare.xpath("t:def/text() | t:usg[@type='hint']/text()", namespaces=TEI) == [
        "a <rare> use",
        "rare",
    ]
    assert "number 11" in rare.xpath("string(t:cit[1])", namespaces=TEI)
    sheet = pd.read_excel(tmp_path / "bank.xlsx", sheet_name="subsenses")
    assert sheet[["sense", "id", "size"]].to_numpy().tolist()[1] == ["bank.n.1", "bank.n.1b", 5]
    types = [
        type for *_, type in networkx.read_graphml(tmp_path / "bank.graphml").edges(data="type")
    ]
    assert (types.count("PART_OF"), types.count("HAS_SUBSENSE")) == (2, 12)
    row = pd.read_json(tmp_path / "bank.jsonl", lines=True).iloc[11]
    assert (row.subsense_name, row.definition, row.example) == ("rare", "a <rare> use", "chosen")


def test_tei_senses_hold_only_what_lex_0_allows(tmp_path):
    entry = edited_entry(Define("1", "land"), Define("1b", "a rare use"))
    export([entry], tmp_path / "bank.xml")
    tree = etree.parse(tmp_path / "bank.xml")

    def find(path):
        return tree.xpath(path, namespaces=TEI)

    assert len(find("//t:sense")) == len(find("//t:sense[@xml:id][count(t:def) = 1]")) == 4
    assert not find("//t:def[not(parent::t:sense)] | //t:usg[not(@type)]")
    assert set(find("//t:usg/@type")) == {"frequency", "hint"}  # two of a closed list
    children = {etree.QName(child).localname for child in find("//t:sense/*")}
    assert children <= {"cit", "def", "note", "sense", "usg", "xr"}


def test_a_private_file_stays_private(entries, tmp_path):
    path = tmp_path / "uses.csv"
    path.touch(mode=0o600)
    export(entries, path)
    assert (path.stat().st_mode & 0o777, path.stat().st_size > 0) == (0o600, True)
