"""The labelled lemmas, their redrawings, and the keys that a rule gives them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsigraph.clustering._rule import Rule
from wsigraph.clustering.consensus import Consensus, unite
from wsigraph.core.hypergraph import Hypergraph
from wsigraph.core.settings import Settings
from wsigraph.evaluation.dataset import read_dataset
from wsigraph.evaluation.keys import Labelling
from wsigraph.evaluation.trials import prepare

SAMPLES_A_SET = 80  # lemmas and their redrawings, at least
LEAST_REDRAWN = 24


class Lemma(NamedTuple):
    """`number` is the lemma's place in its set, and `gold` has a sense for each instance."""

    set: str
    number: int
    language: str
    hypergraph: Hypergraph
    gold: np.ndarray


class Sample(NamedTuple):
    """A lemma's instances, or some of them, and their cores."""

    lemma: Lemma
    whole: bool
    gold: np.ndarray
    consensus: Consensus


def read(source: str) -> Iterator[Lemma]:
    path, _, language = source.partition(":")
    settings = Settings(language=language or "en")
    data = read_dataset(path, settings.language)
    for number, trial in enumerate(prepare(data.targets, settings)):
        labels = data.golds["all"][str(trial.target.lemma)]
        senses = [next(iter(labels[use.id])) for use in trial.target.instances]
        gold = np.unique(senses, return_inverse=True)[1]
        yield Lemma(Path(path).stem, number, settings.language, trial.hypergraph, gold)


def without_encoder(lemma: Lemma) -> Lemma:
    kinds = {kind: each for kind, each in lemma.hypergraph.kinds.items() if kind != "substitute"}
    return lemma._replace(hypergraph=replace(lemma.hypergraph, kinds=kinds, embeddings={}))


def draw(lemmas: Sequence[Lemma]) -> list[Sample]:
    random = np.random.default_rng(0)
    samples = []
    for lemma in lemmas:
        size = len(lemma.gold)
        draws = [np.arange(size)]
        for _ in range(SAMPLES_A_SET // sum(other.set == lemma.set for other in lemmas)):
            chances = random.lognormal(sigma=0.8, size=size)[lemma.gold]
            count = max(min(size, LEAST_REDRAWN), round(size * random.uniform(0.45, 0.9)))
            draws.append(np.sort(random.choice(size, count, False, chances / chances.sum())))
        for rows in draws:
            consensus = Consensus(lemma.hypergraph.take(rows), Settings(language=lemma.language))
            samples.append(Sample(lemma, rows is draws[0], lemma.gold[rows], consensus))
    return samples


def as_key(labels: np.ndarray) -> Labelling:
    return {str(row): {str(label): 1.0} for row, label in enumerate(labels.tolist())}


def count(labelling: Labelling) -> int:
    return len({label for labels in labelling.values() for label in labels})


def keys(consensus: Consensus, rule: Rule) -> tuple[Labelling, Labelling]:
    """The instances' senses, and their leaves."""
    cut = unite(consensus, rule, Settings())
    senses = cut.memberships(consensus.agreement).argmax(axis=1)
    groups = cut.groups(consensus.agreement)
    return as_key(senses), as_key(np.where(groups < 0, -1 - senses, groups))
