"""Measures of one lemma that give each instance one sense: the first of its labels."""

from collections import Counter

import numpy as np

from wsigraph.evaluation.keys import Labelling


def harmonic(a: float, b: float) -> float:
    return 2 * a * b / (a + b) if a + b else 0.0


def hard_measures(gold: Labelling, system: Labelling) -> dict[str, float]:
    """V-measure and paired F (Manandhar et al. 2010), ARI (Hubert & Arabie 1985) and B-Cubed F
    (Bagga & Baldwin 1998). Instances that the system leaves out form one more cluster.
    """
    table = Counter((next(iter(gold[id])), next(iter(system.get(id, [""])))) for id in gold)
    cells = np.array(list(table.values()), float)  # only those above 0: singletons stay linear
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in zip(*table, strict=True))
    classes, clusters = np.bincount(rows, cells), np.bincount(columns, cells)
    alone = np.count_nonzero((classes[rows] == 1) & (clusters[columns] == 1))
    precision, recall = ((cells**2 / sizes).sum() for sizes in (clusters[columns], classes[rows]))
    return {
        "v_measure": _v_measure(cells, classes, clusters),
        "paired_f": _paired_f(_pairs(cells) + alone, classes, clusters),
        "ari": _adjusted_rand(cells, classes, clusters),
        "bcubed": harmonic(precision, recall) / len(gold),
    }


def _v_measure(cells: np.ndarray, classes: np.ndarray, clusters: np.ndarray) -> float:
    """The harmonic mean of I / H(gold) and I / H(system), each 1 where its entropy is 0."""
    entropies = _entropy(classes), _entropy(clusters)
    information = max(sum(entropies) - _entropy(cells), 0.0)
    return harmonic(*(information / entropy if entropy else 1.0 for entropy in entropies))


def _paired_f(shared: float, classes: np.ndarray, clusters: np.ndarray) -> float:
    """F over pairs of instances. In the official program a lone instance pairs with itself."""
    return harmonic(*(shared / (_pairs(side) + (side == 1).sum()) for side in (clusters, classes)))


def _adjusted_rand(cells: np.ndarray, classes: np.ndarray, clusters: np.ndarray) -> float:
    """(shared pairs - expected) / (most possible - expected), and 1 for equal partitions."""
    shared, in_classes, in_clusters = _pairs(cells), _pairs(classes), _pairs(clusters)
    if shared == in_classes == in_clusters:
        return 1.0
    expected = in_classes * in_clusters / _pairs(cells.sum(keepdims=True))
    return (shared - expected) / ((in_classes + in_clusters) / 2 - expected)


def _pairs(sizes: np.ndarray) -> float:
    return float((sizes * (sizes - 1)).sum() / 2)


def _entropy(counts: np.ndarray) -> float:
    shares = counts / counts.sum()
    return float(-(shares * np.log(shares)).sum())
