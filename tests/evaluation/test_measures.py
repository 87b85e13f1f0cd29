from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.scorer import TOLERANCE, differences
from wsigraph.core.errors import InputError
from wsigraph.evaluation import fuzzy
from wsigraph.evaluation.keys import labelling, read_key
from wsigraph.evaluation.results import compare
from wsigraph.evaluation.scores import score

VECTORS = Path(__file__).parent / "vectors"
GOLD = read_key(VECTORS / "small/gold.key")
label_pairs = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5)), min_size=1, max_size=30)


def hard_key(labels):
    return {"w.n": {str(id): {str(label): 1.0} for id, label in enumerate(labels)}}


def test_the_official_programs_values_are_met():
    found = dict(differences(VECTORS))
    assert len(found) == len((VECTORS / "expected.tsv").read_text().splitlines()) - 1
    assert {case: gap for case, gap in found.items() if not gap <= TOLERANCE} == {}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(label_pairs)
def test_bcubed_agrees_with_its_definition(pairs):
    gold, system = np.array(pairs).T
    scores = score(hard_key(gold), hard_key(system), families=["hard"])
    same = [side[:, None] == side for side in (gold, system)]
    recall, precision = (((same[0] & same[1]).sum(1) / side.sum(1)).mean() for side in same)
    assert scores["bcubed"] == pytest.approx(2 * precision * recall / (precision + recall))


@pytest.mark.parametrize("seed", range(3))
def test_scores_ignore_the_systems_names_and_order_and_the_block_size(seed, monkeypatch):
    random = np.random.default_rng(seed)
    weights = random.random((2, 40, 4)) * (random.random((2, 40, 4)) < 0.5)
    ids, order = np.arange(40).astype(str), random.permutation(40)
    gold = {"w.n": labelling(ids, weights[0])}
    expected = score(gold, {"w.n": labelling(ids, weights[1])}, keep=True)
    monkeypatch.setattr(fuzzy, "BLOCK", 7)
    shuffled = {"w.n": labelling(ids[order], weights[1, order, ::-1])}
    assert score(gold, shuffled, keep=True) == pytest.approx(expected, nan_ok=True)


def test_keys_with_nothing_in_common_are_refused():
    with pytest.raises(InputError, match=r"as in `bank\.n bank\.n\.1`"):
        score(GOLD, {"bank-n": GOLD["bank.n"]})


def test_results_stand_beside_the_baselines_by_lemma_and_part_of_speech():
    system = read_key(VECTORS / "small/graded.key")
    results = compare({"all": GOLD}, {"mine": system}, ("fbc",))
    overall = results.overall.set_index("system")
    assert list(overall.index) == [
        "mine",
        "one sense",
        "one per instance",
        "random",
        "most frequent sense",
    ]
    assert results.headline == {"fbc": score(GOLD, system)["fbc"]}
    assert overall.loc["one sense", "fbc"] == pytest.approx(0.749860, abs=1e-6)
    assert overall.loc["most frequent sense", "jaccard"] > overall.loc["one sense", "jaccard"]
    verbs = results.by_pos.query("system == 'mine' and pos == 'verb'")
    run = results.by_lemma.query("system == 'mine' and lemma == 'run.v'")
    assert verbs.fnmi.item() == run.fnmi.item() == score({"run.v": GOLD["run.v"]}, system)["fnmi"]


def test_keep_is_shown_only_where_it_differs():
    extra = read_key(VECTORS / "small/extra-instances.key")
    mine = compare({"all": GOLD}, {"mine": extra}).overall.query("system == 'mine'")
    assert dict(zip(mine.extras, mine.fbc, strict=True)) == {
        "restrict": score(GOLD, extra)["fbc"],
        "keep": score(GOLD, extra, keep=True)["fbc"],
    }
    assert set(compare({"all": GOLD}, {"mine": GOLD}).overall.extras) == {"restrict"}


def test_undefined_fuzzy_nmi_is_noted_once(caplog):
    compare({"all": hard_key([0, 0])}, {"mine": hard_key([1, 1])})
    assert caplog.text.count("Fuzzy NMI is 0 / 0") == 1
