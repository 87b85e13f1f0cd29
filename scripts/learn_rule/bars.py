"""The bars at which the uniting of leaves and of senses stops."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from scripts.learn_rule.samples import Sample, as_key, count, keys
from wsigraph.clustering._cues import Partition
from wsigraph.clustering._rule import Level, Rule, bar_cues, unions
from wsigraph.evaluation import scores

LEAF_BARS = np.arange(-3.6, 0.05, 0.1).round(1).tolist()
# Rows of a bar, and its rises by size and by starkness. The rise by size is kept small: the sets
# with large samples are also those with coarse senses, so a free fit would learn the sets apart.
SENSE_BARS = np.mgrid[-2.5:1:0.1, 0.05:0.2:0.05, 0:0.65:0.1].reshape(3, -1).T
BEST_BARS = 20  # their mean is steadier than the very best
BCUBED_COST = 0.04
MEASURES = "bcubed", "fnmi", "fbc_precision", "fbc_recall"


class Step(NamedTuple):
    """The group of each core, and the separation of the pair that is united next."""

    of_core: np.ndarray
    separation: float


def steps(partition: Partition, level: Level) -> list[Step]:
    every = [Step(partition.of_core, u.separation) for u in unions(partition, level, False)]
    return [*every, Step(partition.of_core, np.inf)]


def leaf_bar(samples: Sequence[Sample], rule: Rule, most: float) -> float:
    """The lowest bar at which no set's lemmas have more than `most` leaves on average."""

    def is_high_enough(bar: float) -> bool:
        tried = changed(rule, leaves=changed(rule.leaves, bar=bar))
        counts = defaultdict(list)
        for sample in samples:
            if sample.whole:
                counts[sample.lemma.set].append(count(keys(sample.consensus, tried)[1]))
        return max(map(fmean, counts.values())) <= most

    return LEAF_BARS[bisect_left(LEAF_BARS[:-1], True, key=is_high_enough)]


def by_bar(sample: Sample, rule: Rule) -> np.ndarray:
    """The MEASURES of the sample's senses, at each of SENSE_BARS."""
    partition = Partition(sample.consensus.comparer, sample.consensus.cores)
    for union in unions(partition, rule.leaves, by_usage=True):
        if union.separation > rule.leaves.bar:
            break
    bars = SENSE_BARS @ [1, *bar_cues(partition, rule.senses)]
    path = steps(partition, rule.senses)
    stops = (np.array([step.separation for step in path]) > bars[:, None]).argmax(axis=1)
    gold, cores = {"": as_key(sample.gold)}, sample.consensus.agreement.argmax(axis=1)
    measured = np.zeros((len(path), len(MEASURES)))
    for stop in np.unique(stops):
        senses = {"": as_key(path[stop].of_core[cores])}
        figures = scores.tally(gold, senses, families=["fuzzy", "hard"])[""]
        measured[stop] = [figures[name] for name in MEASURES]
    return measured[stops]


def with_sense_bar(samples: Sequence[Sample], rule: Rule) -> Level:
    """The bar with the best fuzzy score, of those that cost no set much of its best B-Cubed F.

    B-Cubed F alone favours too few senses. In the fuzzy score, a lemma counts by its gold senses.
    """
    by_set = defaultdict(list)
    for sample in samples:
        by_set[sample.lemma.set].append(sample)
    merits = np.zeros(len(SENSE_BARS))
    for own in by_set.values():
        measured = np.array([by_bar(sample, rule) for sample in own])
        senses = [len(np.unique(sample.gold)) for sample in own]
        _, fnmi, precision, recall = np.average(measured, axis=0, weights=senses).T
        bcubed = measured[:, :, 0].mean(axis=0)
        excess_cost = np.maximum(bcubed.max() - bcubed - BCUBED_COST, 0)
        merits += np.sqrt(fnmi * 2 * precision * recall / (precision + recall)) - 10 * excess_cost
    best = SENSE_BARS[np.argsort(-merits)[:BEST_BARS]].mean(axis=0).round(2).tolist()
    return changed(rule.senses, bar=best[0], by_size=best[1], by_starkness=best[2])
