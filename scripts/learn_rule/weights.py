"""The logistic models of whether two groups differ in sense."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from scripts.learn_rule.samples import Sample
from wsigraph.clustering._cues import Partition
from wsigraph.clustering._rounds import one_hot
from wsigraph.clustering._rule import Level, Weight, unions
from wsigraph.core.hypergraph import unit_rows

PENALTY = 0.002  # on the squared weights of standardised cues
FEW_GROUPS = 14  # above this, only every fourth step of the uniting gives examples
FIRST_GUESS = Level({"kinship distance": Weight(1, 0)}, bias=0, bar=0)


class Examples(NamedTuple):
    """Pairs of groups: their cues (NaN if missing), and how far their gold senses differ."""

    cues: dict[str, np.ndarray]
    differ: np.ndarray
    smaller: np.ndarray
    groups: np.ndarray


def examples(sample: Sample, level: Level, names: Sequence[str]) -> Examples:
    """Each group with its nearest one, at the steps of uniting the sample's cores by `level`."""
    partition = Partition(sample.consensus.comparer, sample.consensus.cores)
    gold = one_hot(sample.gold[sample.consensus.rows], sample.gold.max() + 1)
    by_core = sample.consensus.cores.T @ gold
    rows = []
    for _ in unions(partition, level, by_usage=False):
        if len(partition) > FEW_GROUPS and len(partition) % 4:
            continue
        cues = [partition.cue(name) for name in names]
        odds = level.odds(partition)
        senses = unit_rows(one_hot(partition.of_core, len(partition)).T @ by_core)
        for pair in {tuple(sorted(pair)) for pair in enumerate(odds.argmin(axis=1).tolist())}:
            values = [np.nan if cue is None else cue[pair] for cue in cues]
            differ = 1 - senses[pair[0]] @ senses[pair[1]]
            rows.append([*values, differ, partition.sizes[list(pair)].min(), len(partition)])
    table = np.array(rows).reshape(-1, len(names) + 3)
    return Examples(dict(zip(names, table.T, strict=False)), *table[:, -3:].T)


def regress(
    samples: Sequence[Sample],
    every: Sequence[Examples],
    names: Sequence[str],
    importance: Callable[[Examples], np.ndarray],
) -> Level:
    """A logistic model, in which every set counts alike, and within a set every sample."""
    sets = [sample.lemma.set for sample in samples]
    own = [importance(each) for each in every]
    weights = np.concatenate([w / w.sum() / sets.count(s) for w, s in zip(own, sets, strict=True)])
    weights /= weights.sum()
    columns = [np.concatenate([each.cues[name] for each in every]) for name in names]
    cues = np.ma.masked_invalid(np.column_stack(columns))
    differ = np.concatenate([each.differ for each in every]).clip(0, 1)
    usual = np.ma.average(cues, axis=0, weights=weights)
    centred = (cues - usual).filled(0)
    spread = np.sqrt(weights @ centred**2) + 1e-9
    # A pair that partly differs is an example of both classes.
    model = LogisticRegression(C=1 / PENALTY, solver="newton-cholesky").fit(
        np.vstack([centred / spread] * 2),
        np.repeat([1, 0], len(differ)),
        np.concatenate([weights * differ, weights * (1 - differ)]),
    )
    pairs = zip((model.coef_[0] / spread).round(3).tolist(), usual.round(3).tolist(), strict=True)
    learned = {name: Weight(*pair) for name, pair in zip(names, pairs, strict=True)}
    return Level(learned, bias=round(float(model.intercept_[0]), 3), bar=0)


def for_leaves(each: Examples) -> np.ndarray:
    return np.sqrt(each.smaller) / each.groups


def for_senses(each: Examples) -> np.ndarray:
    """The last unions, and those of large groups, decide the senses' scores."""
    return each.smaller / each.groups**2
