"""The expected draws are Java's, and the expected orders Weka's."""

import copy

import numpy as np
import pytest

from j48py import Attribute, DataError, Instances, Random
from j48py.data import folds


def draws(seed, bound, count):
    random = Random(seed)
    return [random.next_int(bound) for _ in range(count)]


def test_draws():
    assert draws(1, None, 2) == [-1155869325, 431529176]
    assert draws(1, 16, 4) == [11, 1, 6, 6]
    assert draws(1, 10, 6) == [5, 8, 7, 3, 4, 4]
    assert draws(1, 2**30 + 1, 3) == [215764588, 880641847, 874970313]
    assert draws(-3, 100, 4) == [64, 1, 16, 70]
    random = Random(42)
    assert (random.next_int(10), random.next_double(), random.next_long()) == (
        0,
        0.05466526274716077,
        884324181205335268,
    )


def test_a_copy_carries_on_from_the_same_place():
    random = Random(1)
    random.next_double()
    assert copy.deepcopy(random).next_double() == 0.41008081149220166


def test_shuffle():
    assert folds.shuffled(10, Random(1)).tolist() == [6, 9, 7, 8, 4, 2, 0, 3, 1, 5]


def test_folds_are_dealt_by_class():
    data = Instances([Attribute("y", "nominal", "abc")], [["abc".index(label)] for label in "abcbacbaab"])
    order = folds.stratified(data, np.arange(10), 3)
    assert [folds.cut_fold(order, 3, fold).test.tolist() for fold in range(3)] == [[0, 8, 3, 2], [4, 1, 9], [7, 6, 5]]
    with pytest.raises(DataError, match="11 folds need 11 rows"):
        folds.dealt(data, 11, Random(1))
