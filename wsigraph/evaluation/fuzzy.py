"""Fuzzy B-Cubed and Fuzzy NMI of one lemma, as the programs of SemEval-2013 Task 13 compute them.

Jurgens & Klapaftis (2013). Both take a row of labels for each instance, empty where a key has none.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from wsigraph.evaluation.keys import Labels

BINS = 10
BLOCK = 2**20  # pairs of instances in memory at once


def fuzzy_bcubed(gold: Sequence[Labels], system: Sequence[Labels]) -> tuple[float, float]:
    """Precision and recall, with the official program's swapped names.

    In key X two instances agree by A_X = sum over shared senses of 1 - |their weights' difference|.
    An instance scores the mean of min(A_gold, A_system) / A_X over the others that share a sense
    with it in X: the gold key for precision, the system's for recall.
    """
    # Instances that are labelled alike are scored once, so hard labels take linear time.
    kinds = Counter((tuple(g.items()), tuple(s.items())) for g, s in zip(gold, system, strict=True))
    counts = np.array(list(kinds.values()))
    keys = [_columns([dict(labels) for labels in side]) for side in zip(*kinds, strict=True)]
    totals, blocks = np.zeros(2), min(len(kinds), 1 + len(kinds) ** 2 // BLOCK)
    for rows in np.array_split(np.arange(len(kinds)), blocks):
        others = counts - (rows[:, None] == np.arange(len(kinds)))
        agreements = [_agreement(key, rows) for key in keys]
        least = np.minimum(agreements[0][0], agreements[1][0])
        for side, (agreement, share) in enumerate(agreements):
            ratios = np.divide(least, agreement, out=np.zeros_like(least), where=agreement > 0)
            means = (ratios * others).sum(axis=1) / np.maximum((share * others).sum(axis=1), 1)
            totals[side] += counts[rows] @ means
    precision, recall = totals / sum(map(bool, gold))
    return float(precision), float(recall)


def _columns(rows: Sequence[Labels]) -> sparse.csc_array:
    """Instances by senses. A sense that is listed with weight 0 is stored as an explicit 0."""
    senses: dict[str, int] = {}
    columns = [senses.setdefault(sense, len(senses)) for labels in rows for sense in labels]
    weights = [weight for labels in rows for weight in labels.values()]
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((weights, columns, starts), (len(rows), len(senses)), float).tocsc()


def _agreement(key: sparse.csc_array, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How much consecutive `rows` agree with every row, and whether they share any sense."""
    agreement = np.zeros((len(rows), key.shape[0]))
    share = np.zeros(agreement.shape, bool)
    for sense in np.flatnonzero(np.diff(key[rows].indptr)):
        span = slice(*key.indptr[sense : sense + 2])
        members, weights = key.indices[span], key.data[span]
        inside = (members >= rows[0]) & (members <= rows[-1])
        cells = np.ix_(members[inside] - rows[0], members)
        agreement[cells] += 1 - np.abs(weights[inside, None] - weights)
        share[cells] = True
    return agreement, share


def fuzzy_nmi(gold: Sequence[Labels], system: Sequence[Labels]) -> float | None:
    """I / max(H(gold), H(system)) over senses as variables of ten bins; None if that is 0 / 0.

    A sense's conditional entropy is the least given any admissible sense of the other key: one
    whose presence agrees with its own more than it disagrees (Lancichinetti et al. 2009).
    """
    size = len(gold)
    golds, systems = _columns(gold), _columns(system).tocoo()
    senses = systems.shape[1]
    system_bins, present = _bins(systems.data), systems.data > 0
    system_sizes = np.bincount(systems.col[present], minlength=senses)

    def entropies(bins: np.ndarray) -> np.ndarray:
        """The joint entropy of every system sense with a variable that has these bins."""
        cells = (systems.col * BINS + system_bins) * BINS + bins[systems.row]
        joint = np.bincount(cells, minlength=senses * BINS**2).reshape(senses, BINS, BINS)
        joint[:, 0] += np.bincount(bins, minlength=BINS) - joint.sum(axis=1)  # not listed
        return _h(joint / size).sum(axis=(1, 2))

    of_system = entropies(np.zeros(size, int))
    given_gold, of_gold, given_system = of_system.copy(), 0.0, 0.0
    for sense in range(golds.shape[1]):
        weights = golds[:, [sense]].toarray().ravel()
        entropy = _h(np.bincount(_bins(weights)) / size).sum()
        both = np.bincount(systems.col[present & (weights[systems.row] > 0)], minlength=senses)
        only_gold, only_system = np.count_nonzero(weights) - both, system_sizes - both
        neither = size - both - only_gold - only_system
        fits = _h(both / size) + _h(neither / size) >= _h(only_gold / size) + _h(only_system / size)
        joint = entropies(_bins(weights))
        of_gold += entropy
        given_system += (joint - of_system).min(where=fits, initial=entropy)
        np.minimum(given_gold, joint - entropy, out=given_gold, where=fits)
    information = (of_gold - given_system + of_system.sum() - given_gold.sum()) / 2
    largest = max(of_gold, of_system.sum())
    return float(max(information, 0) / largest) if largest else None


def _bins(weights: np.ndarray) -> np.ndarray:
    """[0, 0.1], (0.1, 0.2], ... (0.9, 1]."""
    return np.searchsorted(np.arange(1, BINS) / BINS, weights)


def _h(shares: np.ndarray) -> np.ndarray:
    return -shares * np.log(np.where(shares > 0, shares, 1))
