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
    from sklearn.metrics import adjusted_rand_score, v_measure_score  # slow to import

    truth = [next(iter(gold[id])) for id in gold]
    given = [next(iter(system.get(id, [""]))) for id in gold]
    table = Counter(zip(truth, given, strict=True))
    cells = np.array(list(table.values()), float)  # only those above 0: singletons stay linear
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in zip(*table, strict=True))
    classes, clusters = np.bincount(rows, cells), np.bincount(columns, cells)
    alone = np.count_nonzero((classes[rows] == 1) & (clusters[columns] == 1))
    precision, recall = ((cells**2 / sizes).sum() for sizes in (clusters[columns], classes[rows]))
    return {
        "v_measure": float(v_measure_score(truth, given)),
        "paired_f": _paired_f(_pairs(cells) + alone, classes, clusters),
        "ari": float(adjusted_rand_score(truth, given)),
        "bcubed": harmonic(precision, recall) / len(gold),
    }


def _paired_f(shared: float, classes: np.ndarray, clusters: np.ndarray) -> float:
    """F over pairs of instances. In the official program a lone instance pairs with itself."""
    return harmonic(*(shared / (_pairs(side) + (side == 1).sum()) for side in (clusters, classes)))


def _pairs(sizes: np.ndarray) -> float:
    return float((sizes * (sizes - 1)).sum() / 2)
