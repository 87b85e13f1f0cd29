"""Edits, their undoing, and their survival, with no database."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpora import PLAIN, sentences, topic_of
from tests.export.entries import edited_entry
from wsigraph import SenseInducer
from wsigraph.core.cut import Clusters
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.core.inventory import flattened
from wsigraph.senses.cluster import cluster
from wsigraph.senses.editing.lines import Example, Exclude, Lines, Move, Restore
from wsigraph.senses.editing.shaping import Demote, Merge, Promote, Split
from wsigraph.senses.editing.steps import Redo, Undo, take_step
from wsigraph.senses.editing.wording import Define, Order, Rename
from wsigraph.senses.filters import Filters
from wsigraph.senses.reloading import reloaded
from wsigraph.senses.resampling import anchors, recognised
from wsigraph.senses.resolving import adopt
from wsigraph.senses.rows import instance_rows, sense_rows
from wsigraph.senses.settling import rounded
from wsigraph.senses.tagger import Tagger


@cache
def induced(river=30, money=40, blood=20, senses=3):
    texts = sentences("river", river) + sentences("money", money) + sentences("blood", blood)
    return SenseInducer("bank", senses=senses, **PLAIN).fit(texts).entry_


def after(entry, *steps):
    for step in steps:
        entry = take_step(entry, step).entry
    return entry


def picture(entry):
    return sense_rows(entry), instance_rows(entry.included())


def places(entry):
    return {row["id"]: (row["sense"], row["subsense"]) for row in instance_rows(entry.included())}


def outline(entry):
    return entry.inventory.size_by_id


def topics(entry):
    found = {}
    for row in instance_rows(entry):
        found.setdefault(row["sense"], set()).add(topic_of(row["text"]))
    return found


def recut(entry, senses):
    chosen = entry.settings.choose(senses=senses)
    return adopt(entry, cluster(entry.hypergraph, chosen), chosen)


def random_cut(entry, seed):
    """Runs of neighbouring instances as clusters, and shorter ones as groups."""
    random, count = np.random.default_rng(seed), len(entry.instances)
    borders = random.choice(count, 8)
    labels = np.searchsorted(np.unique(borders[: seed % 5]), np.arange(count), "right")
    labels = np.unique(labels, return_inverse=True)[1]
    groups = np.searchsorted(np.unique(borders), np.arange(count), "right") - 1
    memberships = np.eye(labels.max() + 1)[labels] + random.random((count, labels.max() + 1)) / 2
    memberships /= memberships.sum(axis=1, keepdims=True)
    return adopt(entry, Clusters(memberships, None, groups), entry.settings)


def in_more_text(old):
    more = induced(river=70, blood=50)
    uses = recognised(old.instances, more.instances)
    new = replace(old, instances=uses, hypergraph=more.hypergraph, inventories=(), cut=None)
    return reloaded(old, new, cluster(new.hypergraph, more.settings), keep_cut=False)


def random_step(entry, action, first, second):
    senses, ids = flattened(entry.inventory.senses), entry.included().ids
    one, other = senses[first % len(senses)].id, senses[second % len(senses)].id
    lines = Lines(tuple(ids[second % len(ids) :][: 1 + first]))
    return [
        Rename(one, f"name {second}"),
        Define(one, "a definition"),
        Order((one,)),
        Example(lines.ids),
        Merge((one, other)),
        Split(one),
        Promote(one),
        Demote(one, other),
        Move(lines, one),
        Move(lines, f"new {first}", new=True),
        Exclude(lines),
        Exclude(Lines(filters=Filters(sense=one))),
        Restore(),
    ][action]


def edited_at_random(entry, choices):
    """The entry before each edit that could be made, and after the last."""
    states = [entry]
    for choice in choices:
        step = random_step(states[-1], *choice)
        try:
            states.append(after(states[-1], step))
        except (UsageError, NotFoundError):
            continue
        if isinstance(step, Rename | Define | Order | Example):
            assert places(states[-1]) == places(states[-2])
    return states


SEEDS = st.integers(0, 1000)
CHOICE = st.tuples(st.integers(0, 12), st.integers(0, 9), st.integers(0, 99))
CHOICES = st.lists(CHOICE, min_size=1, max_size=6)


@given(SEEDS, CHOICES)
@settings(max_examples=30)
def test_as_many_undos_restore_the_start_and_as_many_redos_the_end(seed, choices):
    states = edited_at_random(random_cut(induced(), seed), choices)
    entry = states[-1]
    for expected in reversed(states[:-1]):
        entry = after(entry, Undo())
        assert picture(entry) == picture(expected)
    for expected in states[1:]:
        entry = after(entry, Redo())
        assert picture(entry) == picture(expected)


@given(SEEDS, CHOICES, SEEDS, CHOICES, SEEDS)
@settings(max_examples=30)
def test_no_cut_loses_an_edit_and_the_old_cut_comes_back(first, choices, second, more, third):
    entry = edited_at_random(random_cut(induced(), first), choices)[-1]
    entry = edited_at_random(random_cut(entry, second), more)[-1]
    tried = random_cut(entry, third)
    assert picture(random_cut(tried, second)) == picture(entry)

    decisions, now = entry.history.decisions, flattened(tried.inventory.senses)
    old, new = places(entry), places(tried)
    for sense in flattened(entry.inventory.senses):
        if sense.named:
            assert (sense.id, sense.name) in [(each.id, each.name) for each in now]
        if decisions.claim(sense.key).shaped:
            members = [each for each, key in decisions.members.items() if key == sense.key]
            assert all(sense.id in new[each] for each in members if each in old and each in new)
    assert all(new[each] == old[each] for each in entry.inventory.pinned & old.keys())


@given(st.lists(st.lists(st.integers(0, 7), min_size=3, max_size=3), min_size=1, max_size=30))
def test_rounding_keeps_the_best_sense_breaks_ties_and_is_final(rows):
    raw = np.array(rows) + 1e-12
    once = rounded(raw)
    assert np.array_equal(once.argmax(axis=1), raw.argmax(axis=1))
    assert ((once == once.max(axis=1)[:, None]).sum(axis=1) == 1).all()
    assert np.array_equal(rounded(once), once)


def test_a_name_does_not_spread_to_another_meaning():
    entry = after(induced(), Rename(1, "money"))
    for count in (1, 3):
        entry = recut(entry, count)
        assert topics(entry)["bank.1"] == {"money"}


def test_an_edit_under_a_finer_cut_does_not_shrink_a_named_sense():
    entry = recut(after(induced(), Rename(1, "money")), 9)
    assert outline(entry)["bank.1"] < 40
    entry = recut(after(entry, Define(1, "a firm that keeps money")), 3)
    assert outline(entry)["bank.1"] == 40


def test_a_split_leaves_the_other_senses_alone():
    merged = after(induced(), Merge((1, 2)))
    assert topics(merged) == {"bank.1": {"money", "river"}, "bank.3": {"blood"}}
    again = after(merged, Split(1))
    assert topics(again) == {"bank.1": {"money"}, "bank.4": {"river"}, "bank.3": {"blood"}}


def test_ids_and_names_follow_the_senses_into_more_text():
    entry = in_more_text(after(induced(blood=0, senses=2), Rename("bank.2", "river side")))
    assert topics(entry) == {"bank.1": {"money"}, "bank.2": {"river"}, "bank.3": {"blood"}}
    assert entry.inventory.senses[0].name == "river side"


def test_a_merge_holds_in_more_text_and_leaves_room_for_a_new_sense():
    entry = in_more_text(after(induced(blood=0, senses=2), Merge((1, 2))))
    assert topics(entry) == {"bank.1": {"money", "river"}, "bank.3": {"blood"}}


def test_a_named_sense_is_anchored_in_a_sample_that_misses_it():
    assert not anchors(induced(), set())
    named = after(induced(), Rename(3, "blood"))
    assert {topic_of(use.text) for use in anchors(named, set(named.ids[:70]))} == {"blood"}
    assert not anchors(named, set(named.ids))


@pytest.mark.parametrize(
    ("steps", "sizes"),
    [
        ([], {"1": 12, "1a": 7, "1b": 5, "2": 8}),
        ([Promote("1b")], {"1": 7, "2": 8, "3": 5}),
        ([Promote("1b"), Demote(3, 1)], {"1": 12, "1a": 7, "1b": 5, "2": 8}),
        ([Demote(2, 1)], {"1": 20, "1a": 7, "1b": 5, "1c": 8}),
        ([Demote("1b", 2)], {"1": 7, "2": 13, "2a": 5}),
        ([Merge(("1b", "1a"))], {"1": 12, "1b": 12, "2": 8}),
        ([Merge((1, "1a"))], {"1": 12, "1b": 5, "2": 8}),
        ([Merge((2, 1))], {"2": 20, "2a": 7, "2b": 5}),
        ([Move(Lines(("i19",)), "1b")], {"1": 13, "1a": 7, "1b": 6, "2": 7}),
        ([Move(Lines(("i0",)), 1)], {"1": 12, "1a": 6, "1b": 5, "2": 8}),
        ([Exclude(Lines(filters=Filters(sense="1b")))], {"1": 7, "1a": 7, "2": 8}),
    ],
)
def test_subsenses_are_edited_like_senses(steps, sizes):
    entry = edited_entry(*steps)
    assert outline(entry) == {f"bank.n.{label}": size for label, size in sizes.items()}
    reordered = entry.cut.clusters._replace(memberships=entry.cut.clusters.memberships[:, ::-1])
    assert outline(adopt(entry, reordered, entry.settings)) == outline(entry)


def test_a_name_follows_a_subsense_up_and_down():
    entry = edited_entry(Rename("1b", "rare"), Promote("rare"), Demote("rare", 2))
    assert [sense.id for sense in entry.inventory.subsenses if sense.name == "rare"] == [
        "bank.n.2a"
    ]


def test_a_stored_instance_is_tagged_with_its_own_subsense():
    entry = edited_entry(Move(Lines(("i19",)), "1b"))
    tags = Tagger.of(entry).tag(entry.instances, entry.hypergraph.embeddings["encoder"].vectors)
    assert np.array_equal(tags.sublabels, entry.inventory.sublabels)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (Rename("nothing", "x"), r"choose from bank\.n\.1"),
        (Rename(1, "2"), "already called"),
        (Rename(1, " "), "1 to 200"),
        (Merge((1, "bank.n.1")), "two different"),
        (Merge(("1a", 1)), "give that one first"),
        (Order((1, "1a")), "subsenses of one"),
        (Promote(1), "a sense already"),
        (Demote(2, "1a"), "is a subsense"),
        (Move(Lines(("abc",)), 1), "no instance"),
        (Move(Lines(), 1), "Say which"),
        (Move(Lines(filters=Filters(collocate="?")), 1), "no word"),
        (Exclude(Lines(filters=Filters(since=0))), "every instance"),
        (Exclude(Lines(filters=Filters(until=0))), "passes the filters"),
        (Restore(), "no excluded"),
        (Redo(), "no undone edit"),
    ],
)
def test_wrong_edits_say_what_exists(step, message):
    with pytest.raises((UsageError, NotFoundError), match=message):
        edited_entry(step)
