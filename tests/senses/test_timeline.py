import math
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon
from scipy.stats import binomtest

from tests.export.entries import edited_entry, make_entry
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.hypergraph import ENCODER, Embedding
from wsigraph.models.encoder.embedder import State
from wsigraph.senses.change import Comparison
from wsigraph.senses.timeline import attestations, changes, note_missing, ranking, shares


def two_periods(before, after, lemma="bank"):
    """Counts of each sense in 1850 and in 1990."""
    labels = [sense for side in (before, after) for sense, n in enumerate(side) for _ in range(n)]
    return make_entry(labels, [1850] * sum(before) + [1990] * sum(after), lemma=lemma)


def test_periods_follow_the_calendar_and_include_the_last():
    frame = shares(make_entry([0, 0, 1, 1], [1793, 1799, 1800, 1820]), period=10)
    rows = frame[["period", "until", "sense", "count", "total"]].values.tolist()
    assert rows == [
        [1790, 1799, "bank.n.1", 2, 2],
        [1790, 1799, "bank.n.2", 0, 2],
        [1800, 1809, "bank.n.1", 0, 1],
        [1800, 1809, "bank.n.2", 1, 1],
        [1820, 1829, "bank.n.1", 0, 1],
        [1820, 1829, "bank.n.2", 1, 1],
    ]


def test_years_before_the_common_era_fall_in_their_own_period():
    frame = shares(make_entry([0] * 4, [-101, -44, 0, 14]), period=100)
    assert frame[["period", "until", "total"]].values.tolist() == [
        [-200, -101, 1],
        [-100, -1, 1],
        [0, 99, 2],
    ]


@pytest.mark.parametrize(
    ("years", "width"),
    [(list(range(1790, 2026)) * 3, 10), (list(range(1790, 2026, 4)), 100), ([2020, 2021] * 50, 1)],
)
def test_the_default_width_suits_the_span_and_the_sample(years, width):
    frame = shares(make_entry([0] * len(years), years))
    assert set(frame["until"] - frame["period"] + 1) == {width}


def test_intervals_are_wilsons():
    for row in shares(two_periods([7, 0], [3, 12])).to_dict("records"):
        expected = binomtest(row["count"], row["total"]).proportion_ci(method="wilson")
        assert (row["low"], row["high"]) == pytest.approx(expected, abs=1e-6)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(0, 1), st.integers(-3000, 2100) | st.none()), max_size=30),
    st.integers(1, 500) | st.none(),
)
def test_every_dated_instance_counts_once(uses, period):
    labels, years = map(list, zip((0, 1900), (1, None), *uses, strict=True))
    frame = shares(make_entry(labels, years), period=period)
    for row in frame.to_dict("records"):
        inside = [y is not None and row["period"] <= y <= row["until"] for y in years]
        assert row["total"] == sum(inside)
        assert 0 <= row["low"] <= row["share"] <= row["high"] <= 1
    assert frame["count"].sum() == len(years) - years.count(None)


def test_undated_instances_are_noted(caplog):
    caplog.set_level("INFO", "wsigraph")
    note_missing(make_entry([0, 0, 0], [1900, None, None]), "year")
    assert "2 of the 3 instances of bank.n have no date" in caplog.text


def test_shares_by_a_field_of_mixed_types():
    fields = [{"genre": "news"}, {"genre": 10}, {"genre": 9}, {"genre": "news"}, {}]
    frame = shares(make_entry([0, 0, 0, 1, 1], metadata=fields), by="genre")
    assert frame["period"].unique().tolist() == [9, 10, "news"]
    assert frame.query("period == 'news'")["share"].tolist() == [0.5, 0.5]


def test_wrong_calls_say_what_exists():
    undated = make_entry([0, 0], metadata=[{"genre": "news"}, {}])
    with pytest.raises(NotFoundError, match=r"No instance of bank\.n has a date"):
        shares(undated)
    with pytest.raises(NotFoundError, match="choose from year, source, genre"):
        shares(undated, by="party")
    with pytest.raises(UsageError, match="leave it out"):
        shares(undated, by="genre", period=10)
    dated = two_periods([5], [5])
    with pytest.raises(UsageError, match="give 1 to"):
        shares(dated, period=0)
    with pytest.raises(UsageError, match="from 1850 to 1990"):
        changes(dated, Comparison(2000))


def test_senses_gained_and_lost():
    frame = changes(two_periods([20, 12, 1], [20, 0, 15]))
    distance = jensenshannon([20, 12, 1], [20, 0, 15], 2)
    assert frame.attrs == pytest.approx({"split": 1920, "change": distance})
    assert frame["status"].tolist() == ["kept", "lost", "gained"]
    assert frame.loc[1, ["first_year", "first_source", "last_year"]].tolist() == [
        1850,
        "doc20.txt",
        1850,
    ]
    assert changes(two_periods([20, 1], [20, 15]), Comparison(absent=0))["status"][1] == "kept"
    assert changes(two_periods([90, 0], [20, 4]))["status"][1] == "unclear"


def test_absence_from_a_small_sample_is_no_gain():
    assert changes(two_periods([3, 0], [90, 10]))["status"][1] == "unclear"


def test_one_stray_date_does_not_move_the_split():
    entry = make_entry([0] * 101, [190] + [1900] * 50 + [2000] * 50)
    assert changes(entry).attrs["split"] == 1950


def change_score(entry):
    return ranking([entry]).change.item()


def test_the_change_score_is_the_jensen_shannon_distance():
    assert change_score(two_periods([10, 5], [20, 10])) == pytest.approx(0, abs=1e-6)
    assert change_score(two_periods([10, 0], [0, 10])) == pytest.approx(1)
    assert change_score(two_periods([9, 1], [4, 6])) == pytest.approx(
        jensenshannon([9, 1], [4, 6], 2)
    )
    assert math.isnan(change_score(two_periods([1, 0], [0, 10])))


def test_trained_vectors_show_a_change_within_one_sense():
    def score(later):
        entry = two_periods([200], [200])
        random = np.random.default_rng(0)
        vectors = np.eye(40)[[1] * 200 + [later] * 200] + random.normal(0, 0.16, (400, 40))
        state = msgspec.json.encode(State("", "", (), trained_width=39))
        hypergraph = replace(entry.hypergraph, embeddings={ENCODER: Embedding(vectors, state)})
        return change_score(replace(entry, hypergraph=hypergraph))

    assert score(later=1) < 0.02
    assert score(later=2) == pytest.approx(0.5**0.5 / 2, abs=0.02)  # half of each vector is noise


def test_a_ranking_by_a_field_compares_its_commonest_values():
    fields = [{"genre": genre} for genre in ["news"] * 10 + ["verse"] * 8 + ["law"] * 6]
    entry = make_entry([0] * 10 + [1] * 8 + [0] * 6, [1900, 2000] * 12, fields)
    [row] = ranking([entry], Comparison(by="genre")).itertuples()
    assert (row.between, row.change) == (["news", "verse"], 1)
    assert ranking([entry], Comparison(by="genre", between=("law", "news"))).change.item() == 0


def test_ranking_puts_lemmas_without_a_score_last():
    frame = ranking(
        [
            make_entry([0] * 10, lemma="undated"),
            two_periods([10, 10], [10, 11], "stable"),
            two_periods([20, 0], [5, 15], "changed"),
        ]
    )
    assert frame["lemma"].tolist() == ["changed", "stable", "undated"]
    assert [len(names) for names in frame["gained"]] == [1, 0, 0]


def test_a_subsense_is_gained_inside_a_sense_that_is_kept():
    labels, groups = (0,) * 20, (0,) * 10 + (0, 1, 1, 1, 1) * 2
    [sense] = changes(edited_entry(labels=labels, groups=groups), Comparison(1910)).itertuples()
    assert sense.status == "kept"
    assert [(row["status"], row["first_year"]) for row in sense.subsenses] == [
        ("kept", 1900),
        ("gained", 1911),
    ]


def test_a_few_doubtful_instances_neither_date_a_sense_nor_keep_it():
    entry = two_periods([30, 3], [10, 20])
    assert changes(entry).loc[1, ["status", "first_year"]].tolist() == ["kept", 1850]
    entry.inventory.memberships[30:33] = 0.4, 0.6
    newer = changes(entry).loc[1]
    assert (newer.status, newer.before, newer.first_year) == ("gained", 3, 1990)
    assert newer.first_candidates[0]["year"] == 1850
    assert ranking([entry]).gained[0] == [newer["name"]]
    on_the_page, _ = attestations(entry, entry.inventory.labels == 1)
    assert on_the_page.document.year == 1990
