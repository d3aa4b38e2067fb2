import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from j48py.kernels.base.sort import ranks_of, sorted_order
from tests.kernels.naive_sort import weka_sort


@pytest.mark.parametrize(
    ("keys", "order"),
    [([0] * 8, [0, 5, 4, 3, 2, 1, 6, 7]), ([1, 0, 1, 0, 2, 1, 0, 1, 2, 0], [9, 3, 6, 1, 7, 0, 2, 5, 8, 4]), ([], [])],
)
def test_equal_keys_end_as_in_weka(keys, order):
    assert sorted_order(np.array(keys, float)).tolist() == order


@given(st.integers(1, 400), st.sampled_from([1, 2, 5, 50, 10**6]), st.integers(0, 999))
def test_shortcuts_change_nothing(count, distinct, seed):
    keys = np.random.default_rng(seed).integers(distinct, size=count).astype(float)
    assert sorted_order(keys).tolist() == weka_sort(range(count), keys.__getitem__)


def test_missing_ranks_last():
    assert ranks_of(np.array([np.nan, 2, -1, 2])).tolist() == [2, 1, 0, 1]
