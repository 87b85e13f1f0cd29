"""The evidence for each sense: a name, a kind, substitutes, collocates and examples."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsigraph.core.entry import Entry
from wsigraph.core.hypergraph import NAME, VERB, unit_rows
from wsigraph.core.inventory import SenseKind
from wsigraph.senses.evidence.examples import examples, margins, readability
from wsigraph.senses.evidence.keywords import WORDS, Scorer, keywords
from wsigraph.senses.evidence.phrases import Phrases
from wsigraph.senses.evidence.proper import is_proper, proper_names

NAME_WORDS = 3


class Evidence(NamedTuple):
    """`names` are those that a sense could be called by, the best first; there may be none.

    `examples` are instance ids, the most telling first.
    """

    names: tuple[str, ...]
    kind: SenseKind
    keywords: tuple[str, ...]
    substitutes: tuple[str, ...]
    collocates: tuple[str, ...]
    examples: tuple[str, ...]


class Group(NamedTuple):
    """The instances of a sense or subsense, and those that it is to be told from: two masks.

    `weights` says how well each instance belongs, and is 0 for one that may not be an example.
    """

    inside: np.ndarray
    outside: np.ndarray
    weights: np.ndarray


def describe(entry: Entry, groups: Sequence[Group]) -> list[Evidence]:
    """The evidence for each group of the entry's instances."""
    return list(map(_Describer(entry), groups))


class _Describer:
    """Holds what all the groups of one entry share."""

    def __init__(self, entry: Entry) -> None:
        self.uses, self.hypergraph = entry.instances, entry.hypergraph
        self.lemma, self.language = entry.lemma, entry.settings.language
        self.present = (self.hypergraph.words > 0).astype(np.float32)
        self.collocates = Scorer(self.present, self.hypergraph.vocabulary)
        edges = self.hypergraph.kinds.get("substitute")
        self.substitutes = Scorer(edges.incidence, edges.labels) if edges else None
        self.phrases = Phrases(self.uses, self.lemma.text, self.language)
        self.readability = np.array([readability(use) for use in self.uses])
        self.every_row = np.flatnonzero(self.distinct(np.ones(len(self.uses), bool)))
        self.vectors = None
        if space := self.hypergraph.best_space:
            self.vectors = unit_rows(self.hypergraph.embeddings[space].vectors.astype(np.float32))

    def __call__(self, group: Group) -> Evidence:
        inside, outside = self.distinct(group.inside), self.distinct(group.outside)
        collocates = self.collocates.distinctive(inside, outside)
        substitutes = self.substitutes.distinctive(inside, outside) if self.substitutes else {}
        words = keywords(substitutes, collocates, self.lemma.text, self.language)
        kind, own_names = self.kind(np.flatnonzero(inside))
        lists = [", ".join(words[:count]) for count in range(NAME_WORDS, WORDS) if words]
        qualified = [f"{name} ({listed})" for name in own_names[:1] for listed in lists]
        return Evidence(
            names=tuple(dict.fromkeys(own_names + qualified or lists)),
            kind=kind,
            keywords=tuple(words),
            substitutes=tuple(substitutes),
            collocates=tuple(collocates),
            examples=self.examples(inside, outside, group.weights),
        )

    def distinct(self, mask: np.ndarray) -> np.ndarray:
        """Repeated text counts once, or boilerplate would supply the keywords."""
        rows = np.flatnonzero(mask)
        _, firsts = np.unique(self.hypergraph.texts[rows], return_index=True)
        distinct = np.zeros(len(mask), bool)
        distinct[rows[firsts]] = True
        return distinct

    def kind(self, rows: np.ndarray) -> tuple[SenseKind, list[str]]:
        """The kind of a group, and the names that a proper name or a phrase gives it."""
        usage = self.hypergraph.usage[rows]
        if is_proper(usage[:, NAME], self.language):
            return "name", proper_names([self.uses[row] for row in rows.tolist()])
        is_verb = self.lemma.pos == "v" if self.lemma.pos else usage[:, VERB].sum() > 0
        if phrase := self.phrases.of(rows, self.every_row, bool(is_verb)):
            return "phrase", [phrase]
        return "meaning", []

    def examples(
        self, inside: np.ndarray, outside: np.ndarray, weights: np.ndarray
    ) -> tuple[str, ...]:
        rows = np.flatnonzero(inside & (weights > 0))
        nearness = weights if self.vectors is None else margins(self.vectors, inside, outside)
        ranks = (nearness[rows].argsort(kind="stable").argsort() + 1) / max(len(rows), 1)
        scores = weights[rows] * (0.2 + 0.8 * ranks) * self.readability[rows]
        return examples(self.uses, rows, scores, self.present)
