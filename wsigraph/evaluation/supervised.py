"""The measures of SemEval-2013 Task 13 that compare an instance's senses with its gold ones.

Jurgens & Klapaftis (2013). Each follows the official program where that departs from the usual
definition, so that scores compare with published ones.
"""

import math
from collections import defaultdict
from itertools import combinations

from wsigraph.evaluation.keys import Labelling, Labels

FOLDS = 5
TIE = 12  # decimals: sums that are equal on paper must rank as equal


def remapped(gold: Labelling, system: Labelling, first: int) -> Labelling:
    """Translate induced senses to gold ones, each fold by what the other four show.

    With C[s,g] = sum over training instances of system weight x gold weight, and M = C with rows
    that add up to 1, an instance's answer is its weights times M. `first` is the number of the
    lemma's first instance in the whole gold key, which fixes the folds.
    """
    folds = {id: number % FOLDS for number, id in enumerate(gold, first) if id in system}
    answers = {}
    for fold in range(FOLDS):
        met: dict[str, Labels] = defaultdict(lambda: defaultdict(float))
        for id in (id for id in folds if folds[id] != fold):
            for sense, weight in system[id].items():
                for name, gold_weight in gold[id].items():
                    met[sense][name] += weight * gold_weight
        totals = {sense: sum(row.values()) for sense, row in met.items()}
        if not all(totals.values()):  # the official program divides by 0 and answers nothing
            continue
        for id in (id for id in folds if folds[id] == fold):
            answer: Labels = defaultdict(float)
            for sense, weight in system[id].items():
                for name, count in met.get(sense, {}).items():
                    answer[name] += weight * count / totals[sense]
            if listed := {name: weight for name, weight in answer.items() if weight > 0}:
                answers[id] = listed
    return answers


def jaccard(gold: Labels, answer: Labels) -> float:
    return len(gold.keys() & answer.keys()) / len(gold.keys() | answer.keys())


def tau(gold: Labels, answer: Labels, senses: int) -> float:
    """1 - the positionally weighted Kendall distance of the two rankings, over a reversal's.

    Kumar & Vassilvitskii (2010), with the cost 1 - rank / `senses` for a swap at each rank.
    """
    names = sorted(gold.keys() | answer.keys(), reverse=True)
    if len(names) == 1:
        return 1.0
    answer_rank = {name: rank for rank, name in enumerate(_ranked(names, answer))}
    moves = [answer_rank[name] for name in _ranked(names, gold)]
    return 1 - _distance(moves, senses) / _distance(sorted(moves, reverse=True), senses)


def _distance(moves: list[int], senses: int) -> float:
    """The sum over inverted pairs of the product of their mean costs per rank moved."""
    costs = [1 if old == new else 1 - (old + new - 1) / 2 / senses for old, new in enumerate(moves)]
    pairs = combinations(range(len(moves)), 2)
    return sum(costs[a] * costs[b] for a, b in pairs if moves[a] > moves[b])


def wndcg(gold: Labels, answer: Labels) -> float:
    """NDCG with the gain (2^(1 + g) - 1) min(g, y) / max(g, y), for gold weight g and answer y.

    The official ideal gain lacks the "- 1", so a perfect answer of one sense scores 0.75.
    """
    gained = 0.0
    for rank, name in enumerate(_ranked(sorted(gold.keys() | answer.keys()), answer)):
        g, y = gold.get(name, 0), answer.get(name, 0)
        gained += (
            (min(g, y) / max(g, y) if g or y else 1) * (2 ** (1 + g) - 1) / math.log2(rank + 2)
        )
    best = enumerate(sorted(gold.values(), reverse=True))
    return gained / sum(2 ** (1 + g) / math.log2(rank + 2) for rank, g in best)


def _ranked(names: list[str], labels: Labels) -> list[str]:
    """The heaviest first. Ties keep the order of `names`."""
    return sorted(names, key=lambda name: -round(labels.get(name, 0), TIE))
