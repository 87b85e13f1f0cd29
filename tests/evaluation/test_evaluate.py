import json
import random

import pytest
import typer
from typer.testing import CliRunner

from wsigraph import evaluate
from wsigraph.cli import evaluate as commands
from wsigraph.core.errors import InputError, NotFoundError, UsageError
from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.keys import read_key
from wsigraph.evaluation.trials import prepare
from wsigraph.loaders.corpus import Corpus

TOPICS = {
    "GOLD-SHORE": ["river", "mud", "reed", "fish", "boat", "water", "stream", "willow"],
    "GOLD-MONEY": ["loan", "cash", "vault", "debt", "credit", "interest", "teller", "deposit"],
}
OPTIONS = ["--edges", "chain", "--method", "nhc", "--senses", "2", "--set", "topics=4"]
CHOICES = {"edges": "chain", "method": "nhc", "senses": 2, "topics": 4}
SETTINGS = Settings().choose(**CHOICES)


def uses(count, seed=0):
    """Senses in turn, each with a sentence whose characters 4 to 8 are the target."""
    choose = random.Random(seed).sample
    senses = list(TOPICS) * (count // 2)
    return [(sense, f"The bank has {' '.join(choose(TOPICS[sense], 6))}.") for sense in senses]


def write_table(path, rows):
    lines = [f"bank\tn\tu{i}\t{text}\t4\t8\t{sense}\n" for i, (sense, text) in enumerate(rows)]
    path.write_text("lemma\tpos\tid\tcontext\tstart\tend\tsense\n" + "".join(lines))
    return path


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WSIGRAPH_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def table(tmp_path):
    return write_table(tmp_path / "table.tsv", uses(40))


@pytest.fixture
def semeval2013(tmp_path):
    folder = tmp_path / "semeval"
    for name in "contexts", "keys":
        (folder / name).mkdir(parents=True)
    rows = list(enumerate(uses(40)))
    span = 'lemma="bank" partOfSpeech="n" token="bank" tokenStart="4" tokenEnd="8"'
    elements = "".join(f'<instance id="b.{i}" {span}>{text}</instance>\n' for i, (_, text) in rows)
    xml = f'<instances lemma="bank" partOfSpeech="n">\n{elements}</instances>'
    (folder / "contexts/bank.n.xml").write_text(xml)
    lines = [f"bank.n b.{i} {sense}/4\n" for i, (sense, _) in rows]
    (folder / "keys/all.singlesense.key").write_text("".join(lines[1:]))
    graded = "bank.n b.0 GOLD-SHORE/4 GOLD-MONEY/2\n"
    (folder / "keys/all.key").write_text("".join([graded, *lines[1:]]))
    return folder


def run(*arguments):
    app = typer.Typer()
    app.command()(commands.evaluate)
    app.command()(commands.score)
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_planted_senses_are_found_and_stand_beside_every_baseline(table):
    results = evaluate(table, **CHOICES)
    assert results.headline == pytest.approx({"ari": 1, "bcubed": 1})
    systems = ["nhc", "LDA", "one sense", "one per instance", "random", "most frequent sense"]
    for frame in results.overall, results.by_pos, results.by_lemma:
        assert frame["system"].tolist() == systems
    ari = results.overall.set_index("system")["ari"]
    assert ari["one sense"] == 0
    assert ari["LDA"] > ari["random"] + 0.1


def test_induction_sees_no_gold_label(table, tmp_path):
    dataset = read_dataset(table)
    assert "GOLD" in repr(dataset.golds)
    assert "GOLD" not in repr(dataset.targets)
    other_labels = [(f"s{i % 3}", text) for i, (_, text) in enumerate(uses(40))]
    relabelled = write_table(tmp_path / "other.tsv", other_labels)
    assert evaluate(relabelled, **CHOICES).key == evaluate(table, **CHOICES).key


def test_an_unlabelled_row_is_clustered_but_not_scored(tmp_path):
    rows = [*uses(20), ("", "The bank has loan cash.")]
    results = evaluate(write_table(tmp_path / "table.tsv", rows), **CHOICES)
    assert (len(results.key["bank.n"]), results.overall["instances"][0]) == (21, 20)


def test_senses_come_from_the_background_when_it_has_enough_uses(table, tmp_path):
    targets = read_dataset(table).targets
    texts = list(dict.fromkeys(text for _, text in uses(80, seed=1)))
    [trial] = prepare(targets, SETTINGS, Corpus.open(texts))
    assert trial.among.tolist() == list(range(40, 40 + len(texts)))
    for scarce, size in (texts[:5], 45), (["No such word here."], 40):
        [trial] = prepare(targets, SETTINGS, Corpus.open(scarce))
        assert (trial.among, len(trial.hypergraph)) == (None, size)

    (tmp_path / "background.txt").write_text("\n\n".join(texts))
    results = evaluate(table, tmp_path / "background.txt", **CHOICES)
    assert (len(results.key["bank.n"]), results.headline["ari"]) == (40, 1)


def test_semeval_2013_is_shown_by_both_keys_and_both_rules(semeval2013):
    output = run("evaluate", semeval2013, *OPTIONS)
    views = [line for line in output.splitlines() if line.startswith("Overall")]
    assert len(views) == 3
    assert "40 instances (gold key: all; keep and restrict agree)" in views[0]
    assert "39 instances (gold key: single-sense; restrict" in views[1]
    assert "39 instances (gold key: single-sense; keep" in views[2]
    assert output.splitlines()[-1].startswith("nhc: sqrt(FNMI x FBC) = ")


def test_the_written_key_scores_as_the_run_did(semeval2013, tmp_path):
    key = tmp_path / "out.key"
    induced = json.loads(run("evaluate", semeval2013, *OPTIONS, "--key", key, "--json"))
    scored = json.loads(run("score", semeval2013 / "keys/all.key", key, "--json"))
    assert len(read_key(key)["bank.n"]) == 40
    assert induced["headline"]["fuzzy_geometric"] == scored["headline"]["fuzzy_geometric"] > 0.5
    assert induced["overall"][0]["wndcg"] == scored["overall"][0]["wndcg"]


def test_semeval_2010_has_its_own_measures(tmp_path):
    rows = list(enumerate(uses(20), 1))
    body = "".join(
        f"<bank.n.{i}><TargetSentence>{text}</TargetSentence></bank.n.{i}>" for i, (_, text) in rows
    )
    (tmp_path / "data/contexts").mkdir(parents=True)
    (tmp_path / "data/contexts/bank.n.xml").write_text(f"<bank.n.test>{body}</bank.n.test>")
    lines = (f"bank.n bank.n.{i} {sense}\n" for i, (sense, _) in rows)
    (tmp_path / "data/all.key").write_text("".join(lines))
    assert evaluate(tmp_path / "data", **CHOICES).headline == pytest.approx({"vf_geometric": 1})


def test_the_key_cannot_replace_gold_data(semeval2013, table):
    for data, key in (semeval2013, semeval2013 / "keys/all.key"), (table, table):
        with pytest.raises(UsageError, match="holds gold senses"):
            run("evaluate", data, "--key", key)


def test_malformed_xml_gets_its_file_and_line(semeval2013):
    file = semeval2013 / "contexts/bank.n.xml"
    file.write_text(file.read_text().replace('<instance id="b.2"', "<instance id=b.2"))
    with pytest.raises(InputError, match=r"bank\.n\.xml.*line 4"):
        read_dataset(semeval2013)


def test_unusable_data_is_refused(table, semeval2013, tmp_path):
    with pytest.raises(InputError, match="has no gold senses"):
        read_dataset(write_table(tmp_path / "bare.tsv", [("", "The bank.")]))
    with pytest.raises(NotFoundError, match=r"no gold senses of plant; try bank\.n"):
        read_dataset(table, lemmas=["bank", "plant"])
    table.write_text(table.read_text().replace("\tu1\t", "\tu0\t"))
    with pytest.raises(InputError, match="u0 twice"):
        read_dataset(table)
    with (semeval2013 / "keys/all.key").open("a") as key:
        key.write("plant.n p.1 a\n")
    with pytest.raises(InputError, match=r"no instance of plant\.n"):
        read_dataset(semeval2013)
    assert list(read_dataset(semeval2013, lemmas=["bank"]).golds["all"]) == ["bank.n"]
