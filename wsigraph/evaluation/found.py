"""How many of a lemma's gold senses a reader would find among its leaves.

A leaf is a subsense, or a sense's instances that are in no subsense.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

import numpy as np

from wsigraph.evaluation.keys import Labelling

LEAST_SENSE = 3  # instances of a gold sense that is to be found
LEAST_IN_LEAF = 2
RARE = 0.1  # of the lemma's instances
DRAWS = 3


def found_senses(gold: Labelling, leaves: Labelling) -> set[str]:
    """The gold senses with half of their instances or more in leaves where they are the majority.

    Only each instance's first label counts.
    """
    pairs = [(_first(gold[id]), _first(leaves[id])) for id in gold if id in leaves]
    leaf_sizes = Counter(leaf for _, leaf in pairs)
    held: Counter[str] = Counter()
    for (sense, leaf), count in Counter(pairs).items():
        if count >= LEAST_IN_LEAF and 2 * count > leaf_sizes[leaf]:
            held[sense] += count
    sizes = _sizes(gold)
    return {sense for sense, count in held.items() if 2 * count >= sizes[sense]}


def found_tally(gold: Labelling, leaves: Labelling) -> dict[str, float]:
    """One lemma's counts, which `found_total` combines."""
    sizes = _sizes(gold)
    sought = {sense for sense, size in sizes.items() if size >= LEAST_SENSE}
    rare = {sense for sense in sought if sizes[sense] < RARE * len(gold)}
    found = found_senses(gold, leaves)
    return {
        "gold_senses": len(sizes),
        "sought": len(sought),
        "found": len(found & sought),
        "rare_sought": len(rare),
        "rare_found": len(found & rare),
        "leaves": len({_first(leaves[id]) for id in gold if id in leaves}),
    }


def found_total(tallies: Sequence[dict[str, float]]) -> dict[str, float]:
    """Shares of all the lemmas' senses, and means over lemmas; NaN where there is none to count."""

    def share(part: str, whole: str) -> float:
        count = sum(row[whole] for row in tallies)
        return sum(row[part] for row in tallies) / count if count else float("nan")

    return {
        "found": share("found", "sought"),
        "rare_found": share("rare_found", "rare_sought"),
        "leaves": _mean(row["leaves"] for row in tallies),
        "leaves_of_one_sense": _mean(row["leaves"] for row in tallies if row["gold_senses"] == 1),
        "leaves_of_several": _mean(row["leaves"] for row in tallies if row["gold_senses"] > 1),
    }


def plantings(gold: np.ndarray, size: int, seed: int) -> Iterator[tuple[int, np.ndarray]]:
    """Each sense but the largest, with the rows that are left when it is cut down to `size`.

    `gold` has the number of each instance's sense. A sense is drawn three times.
    """
    random = np.random.default_rng(seed)
    sizes = np.bincount(gold)
    for sense in np.flatnonzero(sizes >= size).tolist():
        for _ in range(DRAWS * (sense != sizes.argmax())):
            dropped = random.permutation(np.flatnonzero(gold == sense))[size:]
            yield sense, np.delete(np.arange(len(gold)), dropped)


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [float("nan")])


def _sizes(gold: Labelling) -> Counter[str]:
    return Counter(map(_first, gold.values()))


def _first(labels: Iterable[str]) -> str:
    return next(iter(labels))
