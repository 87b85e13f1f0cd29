"""Pinned lines, labelled texts and dictionaries as evidence, with no database."""

from collections import Counter

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpora import PLAIN, TOPICS, real_sentences, sentences, topic_of
from tests.senses.test_editing import (
    CHOICES,
    after,
    edited_at_random,
    in_more_text,
    induced,
    picture,
    places,
    recut,
)
from wsigraph import SenseInducer
from wsigraph.core.article import Article, Listed
from wsigraph.core.errors import UsageError
from wsigraph.core.instance import Instance
from wsigraph.core.inventory import flattened
from wsigraph.senses.cluster import cluster
from wsigraph.senses.editing.lines import Lines, Move
from wsigraph.senses.editing.shaping import Merge
from wsigraph.senses.editing.steps import Undo, take_step
from wsigraph.senses.editing.wording import Define, Rename
from wsigraph.senses.filters import Filters, concordance
from wsigraph.senses.resolving import adopt
from wsigraph.senses.rows import instance_rows, sense_rows
from wsigraph.senses.teaching.guiding import guided

MEANINGS = TOPICS | {"air": "aircraft wing tilt pilot turn"}


def lines_about(entry, topic, count=None):
    return tuple(use.id for use in entry.instances if topic_of(use.text) == topic)[:count]


def topics_by(entry, column):
    found = {}
    for row in instance_rows(entry.included()):
        found.setdefault(row[column], Counter())[topic_of(row["text"])] += 1
    return found


def listed(topic, id=None, parent=""):
    texts = sentences(topic, 3, "example") if topic in TOPICS else []
    examples = [Instance("", text, text.index(" bank") + 1, text.index(" had")) for text in texts]
    return Listed(id or topic, MEANINGS[topic], examples=tuple(examples), parent=parent)


def following(entry, *senses):
    """The entry cut by a dictionary of these senses or topics."""
    article = Article("words.tsv", tuple(listed(s) if isinstance(s, str) else s for s in senses))
    clusters, article = guided(entry, cluster(entry.hypergraph, entry.settings), article)
    return adopt(entry, clusters, entry.settings, article)


def outline(entry):
    return [(row["entry"], row["size"], row["status"]) for row in sense_rows(entry)]


def test_pinned_lines_draw_in_their_like_in_every_later_cut_and_load():
    entry = induced(senses=1)
    taught = take_step(entry, Move(Lines(lines_about(entry, "blood", 2)), "blood", new=True))
    assert set(taught.followers) == set(lines_about(entry, "blood")[2:])
    assert taught.description == "move 2 instances to blood, and 18 followed"
    for later in taught.entry, recut(taught.entry, 2), recut(taught.entry, 5):
        assert topics_by(later, "name")["blood"] == {"blood": 20}
    assert topics_by(in_more_text(taught.entry), "name")["blood"] == {"blood": 50}
    assert picture(after(taught.entry, Undo())) == picture(entry)


def test_lines_follow_into_a_sense_of_the_cut_and_stay_there():
    entry = induced(senses=2)
    (pure, _), (_, mixed) = sorted(topics_by(entry, "sense").items(), key=lambda pair: len(pair[1]))
    stray = min(mixed, key=mixed.get)
    taught = after(entry, Move(Lines(lines_about(entry, stray, 8)), pure))
    moved = topics_by(taught, "sense")[pure][stray]
    assert moved > 12
    assert topics_by(recut(taught, 3), "sense")[pure][stray] >= moved


def test_only_the_lines_named_move_if_asked():
    entry = induced(senses=1)
    move = Move(Lines(lines_about(entry, "blood", 2)), "blood", new=True, only=True)
    assert topics_by(after(entry, move), "name")["blood"] == {"blood": 2}


def test_a_wrong_pin_does_not_take_its_sense_along():
    entry = induced()
    before = places(entry)
    wrong = Move(Lines(lines_about(entry, "river", 1)), before[lines_about(entry, "money")[0]][0])
    assert len(take_step(entry, wrong).followers) <= 2


def test_a_pinned_line_follows_no_other():
    entry = induced(senses=1)
    blood = lines_about(entry, "blood")
    entry = after(entry, Move(Lines(blood[-1:]), 1), Move(Lines(blood[:3]), "blood", new=True))
    assert places(entry)[blood[-1]][0] == "bank.1"


def test_the_lines_that_would_teach_most_are_doubtful_varied_and_not_pinned():
    mixed = [
        "The river and fish near the bank had a loan with cash.",
        "The donor and nurse near the bank had a boat on the shore.",
    ]
    texts = sentences("river", 30) + sentences("money", 30) + sentences("blood", 30)
    entry = SenseInducer("bank", senses=3, **PLAIN).fit([*texts, *mixed, "So: " + mixed[0]]).entry_
    asked = concordance(entry, Filters(unsure=2))
    assert {row["text"].removeprefix("So: ") for row in asked} == set(mixed)
    answered = after(entry, Move(Lines((asked[0]["id"],)), 1, only=True))
    assert asked[0]["text"] not in [row["text"] for row in concordance(answered, Filters(unsure=3))]


@pytest.mark.parametrize("names", [(7, 3), ("shore", "lender")])
def test_the_estimator_learns_from_partial_labels(names):
    texts = [*sentences("river", 20), *sentences("money", 30), "No such word."]
    labels = [names[0]] * 2 + [-1] * 18 + [names[1]] * 2 + [-1] * 29
    model = SenseInducer("bank", **PLAIN).fit(texts, np.array(labels))
    assert list(model.classes_) == sorted(names)
    assert list(model.senses_.entry) == [str(name) for name in sorted(names)]
    assert list(model.transduction_) == [names[0]] * 20 + [names[1]] * 30 + [-1]
    assert list(model.predict(sentences("river", 1, 5) + sentences("money", 1, 5))) == list(names)


def test_labels_that_cannot_be_used_are_refused():
    texts = [*sentences("river", 10), "No such word."]
    with pytest.raises(UsageError, match="11 texts and 2 labels"):
        SenseInducer("bank", **PLAIN).fit(texts, [0, 1])
    with pytest.raises(UsageError, match="No text with the label 1 has bank"):
        SenseInducer("bank", **PLAIN).fit(texts, [0] + [-1] * 9 + [1])


def test_the_dictionary_gives_the_senses_and_the_corpus_adds_what_it_lacks():
    entry = following(induced(), "river", "air", "money")
    assert outline(entry) == [
        ("river", 30, "attested"),
        ("air", 0, "unattested"),
        ("money", 40, "attested"),
        (None, 20, "new"),
    ]
    assert topics_by(entry, "entry")[None] == {"blood": 20}
    assert entry.inventory.senses[1].definition == MEANINGS["air"]


def test_a_dictionarys_subsenses_lie_within_their_sense():
    below = listed("blood", parent="store"), listed("money", parent="store")
    entry = following(induced(), "river", Listed("store", "a store"), *below)
    subsenses = sense_rows(entry)[1]["subsenses"]
    assert [(row["entry"], row["size"]) for row in subsenses] == [("blood", 20), ("money", 40)]


def test_a_revised_dictionary_keeps_ids_and_edits_though_its_numbers_shift():
    first = following(induced(), listed("river", "1"), listed("money", "2"))
    ids = {row["entry"]: row["id"] for row in sense_rows(first)}
    stray = lines_about(first, "river", 1)
    edits = Rename(ids["2"], "lender"), Rename(ids[None], "store"), Define(ids["1"], "a shore")
    edited = after(first, *edits, Move(Lines(stray), "lender", only=True))
    revised = following(edited, listed("blood", "1"), listed("river", "2"), listed("money", "3"))
    blood, river, money = sense_rows(revised)
    assert (blood["id"], blood["name"], blood["entry"]) == (ids[None], "store", "1")
    assert (river["id"], river["definition"], river["entry"]) == (ids["1"], "a shore", "2")
    assert (money["id"], money["name"], money["size"]) == (ids["2"], "lender", 41)


def test_a_line_can_attest_a_sense_and_a_merged_sense_stays_merged():
    entry = following(induced(), "river", "air", "money", "blood")
    attested = after(entry, Move(Lines(lines_about(entry, "river", 1)), "air", only=True))
    assert outline(attested)[1] == ("air", 1, "attested")
    merged = after(entry, Merge(("money", "blood")), Merge(("river", "air")))
    expected = [("river", 30, "attested"), ("money", 60, "attested")]
    assert outline(merged) == expected
    changed = msgspec.structs.replace(listed("air"), definition="to tilt an aircraft")
    assert outline(following(merged, "river", changed, "money", "blood")) == expected


DICTIONARIES = st.lists(st.sampled_from(list(MEANINGS)), min_size=1, unique=True)


@settings(max_examples=25)
@given(DICTIONARIES, CHOICES, DICTIONARIES)
def test_no_dictionary_loses_an_edit_and_the_old_one_comes_back(topics, choices, others):
    states = edited_at_random(following(induced(), *topics), choices)
    edited = states[-1]
    revised = following(edited, *others)
    for entry in edited, revised:
        every = flattened(entry.inventory.senses)
        assert len({each.id for each in every}) == len({each.key for each in every}) == len(every)
        assert entry.inventory.sizes.sum() == len(entry.included().instances)
    names = {each.key: each.name for each in flattened(revised.inventory.senses)}
    for sense in flattened(edited.attested().inventory.senses):
        assert not sense.named or names[sense.key] == sense.name
    for pinned in edited.inventory.pinned & set(places(edited)):
        assert places(revised)[pinned][0] == places(edited)[pinned][0]
    assert picture(following(revised, *topics)) == picture(edited)
    assert picture(after(edited, *[Undo()] * (len(states) - 1))) == picture(states[0])


def test_a_use_of_an_absent_sense_is_flagged_and_nonsense_gets_little_confidence():
    texts = [text for text in real_sentences("party") if "political part" in text.lower()]
    tagger = SenseInducer("party", edges="substitute").fit(texts[:-8]).tagger_
    known = tagger.tag(texts[-8:])
    assert known.new.sum() <= 2 and known.confidence.median() > 0.75
    odd = tagger.tag(["She baked a cake for his birthday party.", "Zxq party wibble of the the."])
    assert odd.new.all() and odd.confidence.max() < 0.5
