import math

import numpy as np
import pytest

from wsigraph.evaluation.found import found_senses, found_tally, found_total, plantings


def labelling(labels):
    return {str(row): {label: 1.0} for row, label in enumerate(labels)}


@pytest.mark.parametrize(
    ("gold", "leaves", "found"),
    [
        ("aaabbb", "111222", "ab"),
        ("aaabbb", "111111", ""),  # half of a leaf is no majority
        ("aaaabbb", "1111111", "a"),
        ("aaabbb", "123456", ""),  # an instance alone shows no sense
        ("aaaaaabbbb", "1111111122", "ab"),  # half of a sense is enough
        ("aaaaabbbbb", "1111111122", "a"),
        ("aaaaaaaaaabbbbbb", "1111111111112233", "ab"),  # and it may lie in several leaves
    ],
)
def test_a_sense_is_found_in_the_leaves_where_it_is_the_majority(gold, leaves, found):
    assert found_senses(labelling(gold), labelling(leaves)) == set(found)


def test_senses_count_over_all_lemmas_and_leaves_by_lemma():
    several = found_tally(labelling("a" * 40 + "bbbcccdd"), labelling("1" * 40 + "22211133"))
    one = found_tally(labelling("aaaa"), labelling("1111"))
    assert found_total([several, one]) == {
        "found": 3 / 4,
        "rare_found": 1 / 2,
        "leaves": 2,
        "leaves_of_one_sense": 1,
        "leaves_of_several": 3,
    }
    assert math.isnan(found_total([one])["rare_found"])


def test_planting_cuts_each_smaller_sense_down_and_leaves_the_others_whole():
    gold = np.repeat([0, 1, 2, 3], [8, 20, 6, 2])
    sizes = [(sense, np.bincount(gold[rows]).tolist()) for sense, rows in plantings(gold, 3, 0)]
    assert sizes == [(0, [3, 20, 6, 2])] * 3 + [(2, [8, 20, 3, 2])] * 3
