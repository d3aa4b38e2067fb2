"""The root's sort, which counts where values repeat, against Python's."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import j48py
from j48py.data.instances import Instances
from j48py.trees.training import sorted_rows
from tests.tables import make_table, tables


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


@given(tables(missing=st.sampled_from([0.0, 0.2, 0.95])), st.integers(0, 99), st.booleans())
def test_a_fold_or_a_bag_picks_its_rows_out_of_the_sorted_table(data, seed, with_copies):
    numbers = np.random.default_rng(seed).choice(len(data), len(data) // 2, replace=with_copies)
    pool = data._pool()
    rows, values = sorted_rows(data._drawn(numbers, pool)), data.values[numbers]
    assert pool._made
    assert rows.table.has_missing == np.isnan(values).any()
    for index in (index for index, count in data.header.label_counts.items() if count is None):
        found = rows.sorted_by(index)
        np.testing.assert_array_equal([row.value(index) for row in found], np.sort(values[:, index]))
        assert sorted(row.values.tobytes() for row in found) == sorted(row.tobytes() for row in values)
        assert list(rows.table.distinct_values(index)) == sorted({x for x in values[:, index] if not math.isnan(x)})


@pytest.mark.parametrize("scheme", ["J48", "J48 -R", "REPTree", "DecisionStump", "Bagging -I 2", "FilteredClassifier"])
@pytest.mark.parametrize(("missing", "weights"), [(0.0, False), (0.2, True)])
def test_a_fold_grows_the_tree_that_a_copy_of_its_rows_does(scheme, missing, weights):
    data, built = make_table(90, numeric=3, missing=missing, weights=weights), []
    j48py.Evaluation(data).cross_validate_model(scheme, data, 3, j48py.Random(1), on_model=built.append)
    copy, random = Instances(data), j48py.Random(1)
    copy.randomize(random)
    copy.stratify(3)
    for fold, model in enumerate(built):
        expected = j48py.make_scheme(scheme).build_classifier(copy.train_cv(3, fold, random))
        assert str(model) == str(expected)
        assert (model.distributions_for_instances(data) == expected.distributions_for_instances(data)).all()
