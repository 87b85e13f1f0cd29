"""Each user's tutorial, run as written, with default settings on real text."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

TUTORIALS = Path(__file__).parents[2] / "docs" / "tutorials"


@pytest.fixture
def follow(graph, tmp_path):
    def run(name):
        page = (TUTORIALS / f"{name}.md").read_text(encoding="utf-8")
        script = "\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_the_lexicographer_finds_what_an_entry_lacks(follow, graph, tmp_path):
    follow("lexicographer")
    uses = pd.read_excel(tmp_path / "citations.xlsx", sheet_name=1)
    assert uses.query("pinned").name.tolist() == ["source of water"] * 2
    factories = uses.query("name == 'factory'")
    assert factories.year.max() > 2000 and factories.text.str.contains("steel").any()
    gaps = graph.gaps()
    assert (gaps.name[0], gaps.status[0]) == ("factory", "new")
    assert "a spy who is placed secretly in a group" in set(gaps.query("size == 0").definition)
    assert "goods or power are produced</def>" in (tmp_path / "entries.xml").read_text("utf-8")


def test_the_historical_linguist_sees_a_sense_gained(follow, tmp_path):
    shown = follow("historical-linguist")
    assert re.search(r"major\.1 +important +gained", shown)
    assert re.search(r"major\.1 +first +1870 .* 1870-Grant", shown)
    assert "Republican" in shown
    important = pd.read_csv(tmp_path / "major.csv").query("name == 'important'").set_index("period")
    assert set(important.basis) == {"corpus"}
    assert important.per_million[1850] < 10 and 850 < important.per_million[1950] < 950
    assert "important" in (tmp_path / "major.html").read_text(encoding="utf-8")


def test_the_engineer_gets_the_same_label_alone_and_in_a_batch(follow, tmp_path):
    shown = follow("nlp-engineer")
    alone, city, money = [
        json.loads(line)
        for name in ("one.jsonl", "two.jsonl")
        for line in (tmp_path / name).read_text(encoding="utf-8").splitlines()
    ]
    assert (city["name"], money["name"]) == ("city", "money")
    assert (alone["senses"], alone["confidence"]) == (money["senses"], money["confidence"])
    assert "city" in shown.splitlines()[-1]
