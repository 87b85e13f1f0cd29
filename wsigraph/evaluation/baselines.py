"""Simple systems that an inducer has to beat."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from wsigraph.evaluation.keys import Key

RANDOM_SENSES = 3  # as in SemEval-2013 Task 13
MOST_FREQUENT = "most frequent sense"


def blind_baselines(ids: Mapping[str, Iterable[str]], seed: int) -> dict[str, Key]:
    """Keys for each lemma's instance ids, made without reading any text or label."""
    random = np.random.default_rng(seed)
    rules = {
        "one sense": lambda id: "s1",
        "one per instance": lambda id: id,
        "random": lambda id: f"s{random.integers(RANDOM_SENSES) + 1}",
    }
    return {
        name: {lemma: {id: {rule(id): 1.0} for id in ids[lemma]} for lemma in ids}
        for name, rule in rules.items()
    }


def most_frequent(gold: Key, ids: Mapping[str, Iterable[str]]) -> Key:
    """Give every instance the gold sense that most of its lemma's instances list."""
    key = {}
    for lemma, instances in gold.items():
        [(sense, _)] = Counter(s for labels in instances.values() for s in labels).most_common(1)
        key[lemma] = {id: {sense: 1.0} for id in ids[lemma]}
    return key
