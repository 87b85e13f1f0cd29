"""Edits, their undoing, and their survival, with no database."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace as changed

from tests.corpora import PLAIN, sentences, topic_of
from wsigraph import SenseInducer
from wsigraph.core.errors import NotFoundError, UsageError
from wsigraph.senses import edit
from wsigraph.senses.align import adopt, anchors, recognised, reloaded
from wsigraph.senses.cluster import cluster
from wsigraph.senses.inventory import Labelling, settle


@cache
def induced(river=30, money=40, blood=20, senses=3):
    texts = sentences("river", river) + sentences("money", money) + sentences("blood", blood)
    return SenseInducer("bank", senses=senses, **PLAIN).fit(texts).entry_


def labels(entry):
    senses = entry.inventory.senses
    return {
        use.id: senses[at].id
        for use, at in zip(entry.instances, entry.inventory.labels, strict=True)
    }


def topics(entry):
    found = {}
    for use in entry.instances:
        found.setdefault(labels(entry)[use.id], set()).add(topic_of(use.text))
    return found


def recut(entry, senses, seed=0):
    chosen = entry.settings.choose(senses=senses, seed=seed)
    return adopt(entry, cluster(entry.hypergraph, chosen), chosen)


def in_more_text(old):
    more = induced(river=70, blood=50)
    more = replace(more, instances=recognised(old, more.instances), inventories=())
    return reloaded(old, more, cluster(more.hypergraph, more.settings))


def apply(entry, step):
    action, first, second = step
    senses = entry.inventory.senses
    one, other = senses[first % len(senses)].id, senses[second % len(senses)].id
    use = entry.instances[second % len(entry.instances)].id
    changes = {
        "rename": lambda: edit.rename(entry, one, f"name {second}"),
        "merge": lambda: edit.merge(entry, [one, other]),
        "split": lambda: edit.split(entry, one),
        "move": lambda: edit.move(entry, [use], one),
        "move to new": lambda: edit.move(entry, [use], f"new {first}", new=True),
    }
    try:
        return entry.with_current(changes[action]())
    except UsageError:
        return entry


ACTIONS = st.sampled_from(["rename", "merge", "split", "move", "move to new"])
STEPS = st.lists(st.tuples(ACTIONS, st.integers(0, 9), st.integers(0, 99)), min_size=1, max_size=5)


@given(STEPS)
@settings(max_examples=25)
def test_as_many_undos_restore_the_start(steps):
    entry, history = induced(), []
    for step in steps:
        history.append(Labelling.of(entry.inventory, entry.instances))
        entry = apply(entry, step)
        assert entry.inventory.sizes.all()
        assert np.allclose(entry.inventory.memberships.sum(axis=1), 1)
    last_number = entry.inventory.last_number
    for before in reversed(history):
        entry = entry.with_current(edit.restore(entry, before))
        now = Labelling.of(entry.inventory, entry.instances)
        assert now == changed(before, last_number=last_number)  # no id is used twice


@given(STEPS, st.integers(1, 7), st.integers(0, 3))
@settings(max_examples=25)
def test_no_recut_loses_an_edit(steps, count, seed):
    entry = induced()
    for step in steps:
        entry = apply(entry, step)
    after = recut(entry, count, seed)
    names = {sense.id: sense.name for sense in after.inventory.senses}
    assert all(names[sense.id] == sense.name for sense in entry.inventory.senses if sense.named)
    shaped = {sense.id for sense in entry.inventory.senses if sense.shaped}
    old, new = labels(entry), labels(after)
    for use, sense in old.items():
        if use in entry.inventory.pinned or sense in shaped or new[use] in shaped:
            assert new[use] == sense


@given(st.lists(st.lists(st.integers(0, 7), min_size=3, max_size=3), min_size=90, max_size=90))
@settings(max_examples=15)
def test_settling_keeps_the_best_sense_breaks_ties_and_is_final(rows):
    entry = induced()
    raw = replace(entry.inventory, memberships=np.array(rows) + 1e-12)
    once = settle(entry, raw)
    assert labels(entry.with_current(once)) == labels(entry.with_current(raw))
    assert ((once.memberships == once.memberships.max(axis=1)[:, None]).sum(axis=1) == 1).all()
    assert np.array_equal(settle(entry, once).memberships, once.memberships)


def test_a_name_does_not_spread_to_another_meaning():
    entry = induced()
    entry = entry.with_current(edit.rename(entry, 1, "money"))
    for count in (1, 3):
        entry = recut(entry, count)
        assert topics(entry)["bank.1"] == {"money"}


def test_a_split_leaves_the_other_senses_alone():
    entry = induced()
    merged = entry.with_current(edit.merge(entry, [1, 2]))
    assert topics(merged) == {"bank.1": {"money", "river"}, "bank.3": {"blood"}}
    again = merged.with_current(edit.split(merged, 1))
    assert topics(again) == {"bank.1": {"money"}, "bank.4": {"river"}, "bank.3": {"blood"}}


def test_ids_and_names_follow_the_senses_into_more_text():
    old = induced(blood=0, senses=2)
    old = old.with_current(edit.rename(old, "bank.2", "river side"))
    after = in_more_text(old)
    assert topics(after) == {"bank.1": {"money"}, "bank.2": {"river"}, "bank.3": {"blood"}}
    assert after.inventory.senses[0].name == "river side"


def test_a_merge_holds_in_more_text_and_leaves_room_for_a_new_sense():
    old = induced(blood=0, senses=2)
    old = old.with_current(edit.merge(old, [1, 2]))
    after = in_more_text(old)
    assert topics(after) == {"bank.1": {"money", "river"}, "bank.3": {"blood"}}


def test_a_named_sense_is_anchored_in_a_sample_that_misses_it():
    entry = induced()
    assert not anchors(entry, [])
    named = entry.with_current(edit.rename(entry, 3, "blood"))
    assert {topic_of(use.text) for use in anchors(named, entry.instances[:70])} == {"blood"}
    assert not anchors(named, entry.instances)


def test_wrong_edits_say_what_exists():
    entry = induced()
    with pytest.raises(NotFoundError, match=r"choose from bank\.1"):
        edit.rename(entry, "nothing", "x")
    with pytest.raises(UsageError, match="already called"):
        edit.rename(entry, 1, entry.inventory.senses[1].name)
    with pytest.raises(UsageError, match="two different"):
        edit.merge(entry, [1, "bank.1"])
    with pytest.raises(NotFoundError, match="no instance"):
        edit.move(entry, ["abc"], 1)
