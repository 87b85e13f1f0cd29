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
UNLIKE_A_NAME = 0.1  # the weight, as a name's example, of a use without a telling capital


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
        kind, names = self.naming(np.flatnonzero(inside), words)
        weights = group.weights
        if kind == "name":
            weights = weights * np.where(self.hypergraph.usage[:, NAME] > 0, 1, UNLIKE_A_NAME)
        return Evidence(
            names=tuple(dict.fromkeys(names)),
            kind=kind,
            keywords=tuple(words),
            substitutes=tuple(substitutes),
            collocates=tuple(collocates),
            examples=self.examples(inside, outside, weights),
        )

    def distinct(self, mask: np.ndarray) -> np.ndarray:
        """Repeated text counts once, or boilerplate would supply the keywords."""
        rows = np.flatnonzero(mask)
        _, firsts = np.unique(self.hypergraph.texts[rows], return_index=True)
        distinct = np.zeros(len(mask), bool)
        distinct[rows[firsts]] = True
        return distinct

    def naming(self, rows: np.ndarray, words: list[str]) -> tuple[SenseKind, list[str]]:
        """The kind of a group, and ever longer names for it."""
        usage = self.hypergraph.usage[rows]
        is_verb = self.lemma.pos == "v" if self.lemma.pos else bool(usage[:, VERB].sum() > 0)
        if is_proper(usage[:, NAME], self.language):
            names = proper_names([self.uses[row] for row in rows.tolist()], self.language)
            return "name", names + [f"{names[0]} ({listed})" for listed in _lists(words)]
        if phrase := self.phrases.fixed(rows, self.every_row, is_verb):
            return "phrase", [phrase] + [f"{phrase} ({listed})" for listed in _lists(words)]
        if collocation := self.phrases.typical(rows, self.every_row, is_verb):
            words = [collocation, *(word for word in words if word not in collocation)]
        return "meaning", _lists(words)

    def examples(
        self, inside: np.ndarray, outside: np.ndarray, weights: np.ndarray
    ) -> tuple[str, ...]:
        rows = np.flatnonzero(inside & (weights > 0))
        nearness = weights if self.vectors is None else margins(self.vectors, inside, outside)
        ranks = (nearness[rows].argsort(kind="stable").argsort() + 1) / max(len(rows), 1)
        scores = weights[rows] * (0.2 + 0.8 * ranks) * self.readability[rows]
        return examples(self.uses, rows, scores, self.present)


def _lists(words: list[str]) -> list[str]:
    return [", ".join(words[:count]) for count in range(NAME_WORDS, WORDS) if words]
