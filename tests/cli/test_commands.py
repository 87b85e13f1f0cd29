import csv
import json
import socket
import subprocess
import sys
import threading

import pytest

from tests.corpora import PLAIN
from tests.graph.snapshot import snapshot
from wsigraph.core.folders import replacing


def test_induce_prints_the_documented_json(graph, corpus, wsigraph, tmp_path):
    (tmp_path / "words.csv").write_text("lemma;count\r\noffice;40\r\n", encoding="utf-16")
    options = ["--corpus", corpus, "--edges", "chain,ice", "--set", "gamma=0.001", "--json"]
    bank, office = wsigraph("induce", "bank", "--lemmas", "words.csv", *options)
    assert (bank["lemma"], bank["corpus"], bank["instances"]) == ("bank", "texts", 100)
    assert sum(sense["size"] for sense in office["senses"]) == 40
    assert {"id", "name", "size", "share", "keywords"} < bank["senses"][0].keys()
    example = bank["senses"][0]["examples"][0]
    assert {"id", "text", "start", "end", "source", "weight"} < example.keys()
    assert wsigraph("senses", "bank", "--json") == bank


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["induce", "bank", "--corpus", "nowhere"], 1, "nowhere does not exist"),
        (["induce", "bank", "--corpus", "empty.txt"], 1, "no text"),
        (["induce", "bnak", "--corpus", "one.txt"], 1, "try bank"),
        (["induce", "bank"], 2, "--corpus"),
        (["induce", "bank", "--corpus", "one.txt", "--method", "magic"], 2, "choose from"),
        (["cluster", "bank", "--set", "gamma=0.1"], 2, "gamma has no effect"),
        (["evaluate", "one.txt", "--set", "lemmas=x"], 2, "no parameter 'lemmas'"),
        (["import", "nowhere"], 1, "nowhere"),
        (["query", "MATCH ("], 1, "Invalid input"),
    ],
)
def test_bad_input_gets_a_sentence_and_stores_nothing(
    graph, server, wsigraph, tmp_path, arguments, status, message
):
    (tmp_path / "empty.txt").write_text("\n")
    (tmp_path / "one.txt").write_text("We sat on the bank.\n")
    done = wsigraph(*arguments, status=status)
    assert message in done.stderr.splitlines()[-1]
    assert not done.stdout
    assert not snapshot(server, everything=True)


def test_a_server_that_does_not_answer_is_named(wsigraph, closed_port):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port in (closed_port, silent.getsockname()[1]):
            done = wsigraph("senses", "--uri", f"bolt://127.0.0.1:{port}", status=1)
            assert f"127.0.0.1:{port} does not answer" in done.stderr


def test_a_wrong_password_is_named_and_not_shown(graph, wsigraph, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-secret")
    done = wsigraph("senses", status=1)
    assert "check NEO4J_PASSWORD" in done.stderr
    assert "not-the-secret" not in done.stderr


def test_corpus_text_stays_text_in_the_terminal_and_in_csv(graph, wsigraph):
    graph.induce("bank", ["=1+1 [red]bank[/red] \x1b[2J\x9b0m :smile: \x1b]0;title\x07."], **PLAIN)
    graph.rename("bank", 1, "[/bold]\x1b[31m")
    for arguments in (["senses", "bank"], ["senses", "bank", "--all"], ["query", "senses", "bank"]):
        shown = wsigraph(*arguments).stdout
        assert "[/" in shown
        assert not set(shown) & set("\x1b\x9b\x07")
    table = wsigraph("query", "examples", "bank", "--param", "sense=bank.1", "--csv").stdout
    assert not set(table) & set("\x1b\x9b\x07")
    assert next(csv.DictReader(table.splitlines()))["text"].startswith("'=1+1")


def test_the_concordance_is_filtered(bank):
    assert len(bank.instances("bank", 2, since=1900)) == 20
    assert len(bank.instances("bank", until=1900, where={"source": "1900-MONEY.txt"})) == 30
    herons = bank.instances("bank", collocate="Herons")
    assert len(herons) == bank.instances("bank").text.str.contains("heron").sum() > 0
    assert bank.instances("bank", unsure=3).id.nunique() == 3


def test_tag_streams_json_lines(bank, wsigraph):
    text = "The heron and fish of the river bank.\nNothing here.\nCash and a loan from the bank.\n"
    lines = [json.loads(line) for line in wsigraph("tag", "-", input=text).stdout.splitlines()]
    assert [line["sense"] for line in lines] == ["bank.2", "bank.1"]
    assert all(line["text"][line["start"] : line["end"]] == "bank" for line in lines)


def test_tag_answers_each_line_before_the_pipe_closes(bank):
    command = [sys.executable, "-m", "wsigraph", "tag", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as tag:
        watchdog = threading.Timer(120, tag.kill)
        watchdog.start()
        for number in (1, 2):
            print("The heron and fish of the river bank.", file=tag.stdin, flush=True)
            assert json.loads(tag.stdout.readline())["line"] == number
        watchdog.cancel()


def test_drop_asks_first(bank, wsigraph):
    assert "Nothing was dropped" in wsigraph("drop", "bank", status=1).stderr
    assert len(bank.lemmas()) == 1
    wsigraph("drop", "bank", input="y\n")
    assert bank.lemmas().empty


def test_a_quick_command_leaves_pandas_unimported_but_importable(bank):
    code = """
import sys
from wsigraph import cli
cli.app(["senses", "bank"], standalone_mode=False)
assert "neo4j" in sys.modules and "pandas" not in sys.modules
import pandas
"""
    assert b"bank.1" in subprocess.check_output([sys.executable, "-c", code])


def test_the_command_starts_without_heavy_imports():
    code = "import sys, wsigraph.cli; print({'numpy', 'neo4j'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_killed_write_leaves_the_old_file_and_the_next_clears_its_draft(tmp_path):
    path = tmp_path / "senses.csv"
    path.write_text("old")
    code = (
        "import os, pathlib, sys; from wsigraph.core.folders import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as draft: draft.write_text('half'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)
    with replacing(path) as draft:
        draft.write_text("new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("new", [path])
