"""The root's sort, which counts where values repeat, against Python's."""

import math

import numpy as np
import pytest

from j48py.data.instances import Instances
from j48py.trees.training import sorted_rows
from tests.tables import make_table


@pytest.mark.parametrize("num_values", [1, 2, 30, 149, 150, 151, 10_000])
def test_rows_come_in_rising_order_however_many_values_differ(num_values):
    random, data = np.random.default_rng(num_values), make_table(600, numeric=2, nominal=0, classes=2)
    pool = np.array([0.0, -0.0, math.inf, -math.inf, math.nan, 5e-324, *random.normal(size=10_000)])
    values = np.array(data.values)
    values[:, 0], values[:, 1] = random.choice(pool[:num_values], 600), random.choice(pool[-num_values:], 600)
    rows = sorted_rows(Instances.trusted(data.header, values))
    for index in 0, 1:
        known = sorted(value for value in values[:, index] if not math.isnan(value))
        found = [row.value(index) for row in rows.sorted_by(index)]
        np.testing.assert_array_equal(found, known + [math.nan] * (600 - len(known)))
        assert list(rows.table.distinct_values(index)) == sorted(set(known))
