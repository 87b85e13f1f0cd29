"""Random edits, cuts, reloads and forgets on a real Neo4j, beside a simple model of the promises.

The model knows an instance by its text, and a sense by a mark that it puts on the sense's node, as
a user might. So every check also shows that the nodes last.
"""

import copy
import itertools
import os
from dataclasses import dataclass, field
from string import ascii_lowercase

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.corpora import PLAIN, write_corpus
from tests.graph.snapshot import cypher
from wsigraph import WsigraphError
from wsigraph.export.cells import records

PICKS = st.integers(0, 10**6)
CUTS = st.fixed_dictionaries(
    {"method": st.sampled_from(["consensus", "nhc"]), "senses": st.integers(1, 6)}
)
MARK = """
MATCH (:Inventory {current: true})<-[:IN]-(:Sense)<-[:PART_OF*0..1]-(sense)
SET sense.mark = coalesce(sense.mark, randomUUID())
RETURN sense.id, sense.mark
"""


@dataclass
class Model:
    """By a sense's mark, its wording; by an instance's text, the mark that it must have."""

    names: dict = field(default_factory=dict)
    definitions: dict = field(default_factory=dict)
    held: dict = field(default_factory=dict)
    pinned: set = field(default_factory=set)
    excluded: set = field(default_factory=set)
    examples: dict = field(default_factory=dict)


class Lemma(RuleBasedStateMachine):
    def __init__(self, graph, server, sources, archive):
        super().__init__()
        self.graph, self.server, self.sources = graph, server, sources
        graph.drop(everything=True)
        graph.import_(archive)
        self.loaded, self.sample, self.cut = {"money", "river"}, 1000, {"senses": 3}
        self.models, self.applied = [Model()], 0
        self.pictures = {}  # by the number of edits applied, since the last cut or load
        self.given_ids, self.names = {}, (f"name {n}" for n in itertools.count())
        self.look()

    @property
    def model(self):
        return self.models[self.applied]

    def look(self):
        senses = records(self.graph.senses("bank"))
        self.tops = senses
        self.senses = [each for sense in senses for each in (sense, *sense["subsenses"])]
        self.uses = self.graph.instances("bank")
        self.marks = dict(map(tuple, cypher(self.server, MARK)))
        self.picture = senses, self.uses.to_json()

    def texts_of(self, sense):
        return list(self.uses.text[(self.uses.sense == sense) | (self.uses.subsense == sense)])

    def edit(self, make, expect):
        """`expect` changes the model, given the senses and instances as they were."""
        self.pictures = {n: each for n, each in self.pictures.items() if n < self.applied}
        self.pictures[self.applied] = self.picture
        model = copy.deepcopy(self.model)
        try:
            make()
        except WsigraphError as error:
            assert isinstance(error, ValueError | LookupError), error
            self.look()
            assert self.picture == self.pictures[self.applied]
            return
        expect(model)
        self.models[self.applied + 1 :] = [model]
        self.applied += 1
        self.look()

    def sense(self, pick):
        return self.senses[pick % len(self.senses)]["id"]

    def lines(self, pick):
        return self.uses.sample(min(len(self.uses), 1 + pick % 4), random_state=pick)

    @rule(pick=PICKS, field=st.sampled_from(["rename", "define"]))
    def word(self, pick, field):
        sense, text, before = self.sense(pick), next(self.names), self.uses

        def expect(model):
            (model.names if field == "rename" else model.definitions)[self.marks[sense]] = text

        self.edit(lambda: getattr(self.graph, field)("bank", sense, text), expect)
        for column in ("senses", "subsense"):
            assert self.uses[column].equals(before[column])

    @rule(pick=PICKS)
    def order(self, pick):
        sense = self.tops[pick % len(self.tops)]["id"]
        self.edit(lambda: self.graph.order("bank", sense), lambda model: None)
        assert self.tops[0]["id"] == sense

    @rule(pick=PICKS, other=PICKS)
    def merge(self, pick, other):
        first, second = self.sense(pick), self.sense(other)
        into, gone = self.marks[first], self.marks[second]
        texts, applied = self.texts_of(first) + self.texts_of(second), self.applied

        def expect(model):
            model.held = {text: into if m == gone else m for text, m in model.held.items()}
            model.held |= {text: into for text in self.texts_of(first) if text not in model.held}
            for wording in model.names, model.definitions:
                wording.pop(gone, None)

        self.edit(lambda: self.graph.merge("bank", first, second), expect)
        if self.applied > applied and first[-1].isdigit():
            assert set(self.texts_of(first)) == set(texts)
            self.model.held |= {text: into for text in texts if text not in self.model.held}

    @rule(pick=PICKS)
    def split(self, pick):
        sense, before, applied = self.sense(pick), set(self.marks), self.applied
        texts = set(self.texts_of(sense))
        self.edit(lambda: self.graph.split("bank", sense), lambda model: None)
        if self.applied > applied:
            level = [each for each in self.marks if each[-1].isdigit() == sense[-1].isdigit()]
            parts = [
                sense,
                *(
                    each
                    for each in level
                    if each not in before and set(self.texts_of(each)) <= texts
                ),
            ]
            assert len(parts) > 1
            assert {text for part in parts for text in self.texts_of(part)} == texts
            for part in parts[1:]:
                self.model.held |= dict.fromkeys(self.texts_of(part), self.marks[part])

    @rule(pick=PICKS, other=PICKS, promoting=st.booleans())
    def nest(self, pick, other, promoting):
        sense, under = self.sense(pick), self.sense(other)
        mark, texts = self.marks[sense], self.texts_of(sense)
        loose = list(self.uses.text[(self.uses.sense == sense) & self.uses.subsense.isna()])

        def expect(model):
            model.held |= dict.fromkeys(loose if sense[-1].isdigit() else texts, mark)

        if promoting:
            self.edit(lambda: self.graph.promote("bank", sense), expect)
        else:
            self.edit(lambda: self.graph.demote("bank", sense, under), expect)

    @rule(pick=PICKS, other=PICKS, new=st.booleans(), only=st.booleans())
    def move(self, pick, other, new, only):
        lines, to = self.lines(pick), next(self.names) if new else self.sense(other)
        followers = []

        def make():
            senses = self.graph.move("bank", lines.id, to, new=new, only=only)
            followers.extend(senses.attrs["followers"])

        self.edit(make, lambda model: None)
        followed = set(self.uses.text[self.uses.id.isin(followers)])
        assert not followed & self.model.pinned and not (only and followed)
        [sense] = [each["id"] for each in self.senses if to in (each["id"], each["name"])]
        self.model.held |= dict.fromkeys([*lines.text, *followed], self.marks[sense])
        self.model.pinned |= set(lines.text)

    @rule(pick=PICKS)
    def exclude(self, pick):
        lines = self.lines(pick)
        self.edit(
            lambda: self.graph.exclude("bank", lines.id),
            lambda model: model.excluded.update(lines.text),
        )

    @precondition(lambda self: self.model.excluded)
    @rule()
    def restore(self):
        self.edit(
            lambda: self.graph.exclude("bank", restore=True), lambda model: model.excluded.clear()
        )

    @rule(pick=PICKS, reject=st.booleans())
    def example(self, pick, reject):
        lines = self.lines(pick)
        marks = dict.fromkeys(lines.text, not reject)
        self.edit(
            lambda: self.graph.example("bank", lines.id, reject=reject),
            lambda model: model.examples.update(marks),
        )

    @rule(back=st.sampled_from([1, 1, 2, -1]))
    def step(self, back):
        for _ in range(abs(back)):
            to = self.applied - (1 if back > 0 else -1)
            if 0 <= to < len(self.models):
                self.pictures[self.applied] = self.picture
                (self.graph.undo if back > 0 else self.graph.redo)("bank")
                self.applied = to
                self.look()
                assert self.picture == self.pictures.get(to, self.picture)

    @rule(cut=CUTS)
    def cluster(self, cut):
        self.graph.cluster("bank", **cut)
        self.cut, self.pictures = cut, {}
        self.look()

    @precondition(lambda self: self.cut)
    @rule(other=CUTS)
    def try_a_cut(self, other):
        before = self.picture
        self.graph.cluster("bank", **other)
        self.look()
        self.graph.cluster("bank", **self.cut)
        self.look()
        assert self.picture == before

    @rule(
        topic=st.sampled_from(["river", "blood"]),
        sample=st.sampled_from([None, 30, 1000]),
        recut=st.booleans(),
    )
    def reload(self, topic, sample, recut):
        self.sample = sample or self.sample
        load = self.graph.induce if recut else self.graph.load
        load("bank", self.sources[topic], name="all", sample=sample)
        self.loaded.add(topic)
        self.after_loading()

    @precondition(lambda self: len(self.loaded) > 1)
    @rule(pick=PICKS)
    def forget(self, pick):
        topic = sorted(self.loaded - {"money"})[pick % (len(self.loaded) - 1)]
        self.graph.load("bank", name="all", forget=self.sources[topic])
        self.loaded.remove(topic)
        gone = {
            line for path in self.sources[topic].iterdir() for line in path.read_text().split("\n")
        }
        assert not cypher(self.server, "MATCH (n) WHERE n.text IN $gone RETURN n", gone=list(gone))
        for model in self.models:
            model.pinned -= gone
            model.excluded -= gone
            model.examples = {
                text: mark for text, mark in model.examples.items() if text not in gone
            }
        self.after_loading()

    def after_loading(self):
        self.cut, self.pictures = None, {}
        self.look()
        stored = {row[0] for row in cypher(self.server, "MATCH (i:Instance) RETURN i.text")}
        for model in self.models:
            model.held = {text: mark for text, mark in model.held.items() if text in stored}
        entry = self.graph.entry("bank")
        assert (entry.settings.sample, set(entry.hypergraph.kinds)) == (
            self.sample,
            {"chain", "ice"},
        )

    @invariant()
    def the_figures_add_up(self):
        assert sum(sense["size"] for sense in self.tops) == len(self.uses)
        for sense in self.senses:
            assert sense["size"] == len(self.texts_of(sense["id"])) > 0
            assert {each["text"] for each in sense["examples"]} <= set(self.texts_of(sense["id"]))
            assert all(
                each["id"].rstrip(ascii_lowercase) == sense["id"] for each in sense["subsenses"]
            )

    @invariant()
    def an_id_is_never_given_to_another_sense(self):
        for sense, mark in self.marks.items():
            assert self.given_ids.setdefault(sense, mark) == mark

    @invariant()
    def the_decisions_hold(self):
        model, uses = self.model, self.uses.set_index("text")
        assert set(uses.index[uses.pinned]) == model.pinned - model.excluded
        assert not model.excluded & set(uses.index)
        [[count]] = cypher(self.server, "MATCH (i:Instance) RETURN count(i)")
        assert count == len(uses) + len(model.excluded)
        for text, mark in model.held.items():
            if text not in model.excluded:
                assert mark in (self.marks[uses.sense[text]], self.marks.get(uses.subsense[text]))
        for sense in self.senses:
            mark = self.marks[sense["id"]]
            assert sense["name"] == model.names.get(mark, sense["name"])
            assert sense["definition"] == model.definitions.get(mark, sense["definition"])
        quoted = {each["text"] for sense in self.tops for each in sense["examples"]}
        for text, is_chosen in model.examples.items():
            assert (text in quoted) == (is_chosen and text not in model.excluded)


def test_the_promises_hold_through_any_sequence(graph, server, tmp_path):
    sizes = {"money": 30, "river": 24, "blood": 16}
    sources = {topic: write_corpus(tmp_path / topic, **{topic: n}) for topic, n in sizes.items()}
    graph.induce("bank", [sources["money"], sources["river"]], name="all", senses=3, **PLAIN)
    graph.export("bank", tmp_path / "start.wsigraph")
    runs = int(os.environ.get("WSIGRAPH_TEST_RUNS", 6))
    run_state_machine_as_test(
        lambda: Lemma(graph, server, sources, tmp_path / "start.wsigraph"),
        settings=settings(max_examples=runs, stateful_step_count=25, phases=[Phase.generate]),
    )
