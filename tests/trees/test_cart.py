import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from j48py import Attribute, DataError, Instances, ModelTree, RegressionTree, REPTree
from j48py.data.header import Header
from j48py.trees import leaves, plain_route
from tests.tables import make_table, tables


def with_column(data, index, change):
    values = data.values.copy()
    values[:, index] = change(values[:, index])
    return Instances(data.header, values, data.weights)


def step(rows=200):
    rng = np.random.default_rng(0)
    x = rng.random((rows, 2))
    return Instances.from_numpy(x, 10.0 * (x[:, 0] > 0.5) + rng.normal(scale=0.3, size=rows))


def plane_error(x, y, w):
    design = np.column_stack([np.ones(len(y)), x]) * np.sqrt(w)[:, None]
    return ((design @ np.linalg.lstsq(design, y * np.sqrt(w), rcond=None)[0] - y * np.sqrt(w)) ** 2).sum()


@given(tables(classes=0, nominal=0, missing=0.0, decimals=4), st.integers(1, 5))
def test_equal_to_scikit_learn_under_a_depth_limit(data, depth):
    x, y = data.values[:, :-1], data.class_values
    theirs = DecisionTreeRegressor(max_depth=depth).fit(x, y, sample_weight=data.weights).predict(x)
    assert np.allclose(RegressionTree(min_num_obj=0, max_depth=depth).build_classifier(data).predict(data), theirs)


@given(tables(classes=0, numeric=0, nominal=1, labels=6, missing=0.0))
def test_ordering_labels_by_mean_finds_the_best_of_all_subsets(data):
    x, y, w = *data.values.T, data.weights
    sides = [np.isin(x, subset) for size in range(1, 4) for subset in itertools.combinations(set(x), size)]
    best = min(
        sum(plane_error(x[side, None][:, :0], y[side], w[side]) for side in (left, ~left) if side.any())
        for left in sides
    )
    root = RegressionTree(min_num_obj=0, max_depth=1).build_classifier(data).root
    assert sum(leaf.error for leaf in leaves(root)) == pytest.approx(best)


def test_a_missing_value_goes_down_both_sides():
    data = Instances([Attribute("x"), Attribute("y")], [[1, 0], [2, 0], [3, 0], [4, 8], [np.nan, 4]])
    model = RegressionTree(min_num_obj=1, max_depth=1).build_classifier(data)
    assert [(son.weight, son.mean) for son in model.root.sons] == [
        pytest.approx((3.75, 0.8)),
        pytest.approx((1.25, 7.2)),
    ]
    assert model.predict(data[4]) == pytest.approx(0.75 * 0.8 + 0.25 * 7.2)


@given(tables(classes=0, nominal=0, missing=0.0, rows=st.integers(24, 40), decimals=2))
def test_a_model_tree_splits_where_two_refitted_planes_do_best(data):
    x, y, w = data.values[:, :-1], data.class_values, data.weights
    cuts = [column <= value for column in x.T for value in column]
    errors = [
        sum(plane_error(x[s], y[s], w[s]) for s in (left, ~left))
        for left in cuts
        if min(w[left].sum(), w[~left].sum()) > 8 - 1e-6
    ]
    model = ModelTree(min_num_obj=8, max_depth=1).build_classifier(data)
    assert w @ (model.predict(data) - y) ** 2 == pytest.approx(min([plane_error(x, y, w), *errors]), rel=1e-5)


def test_a_model_tree_finds_two_lines_by_a_label():
    x, label = np.arange(60.0), np.arange(60) % 3
    header = [Attribute("x"), Attribute("kind", "nominal", "abc"), Attribute("y")]
    data = Instances(header, np.column_stack([x, label, np.where(label == 1, 100 + 3 * x, -x)]))
    planes = [leaf.plane for leaf in leaves(ModelTree().build_classifier(data).root)]
    assert np.allclose([(plane.intercept, *plane.coefficients) for plane in planes], [(0, -1), (100, 3)], atol=1e-6)


def test_collinear_and_constant_columns_give_the_plane_of_least_norm():
    x = np.arange(100.0)
    model = ModelTree().build_classifier(Instances.from_numpy(np.column_stack([x, x, 0 * x + 7]), 1 + 4 * x))
    assert model.root.is_leaf
    assert (model.root.plane.intercept, *model.root.plane.coefficients) == pytest.approx((1, 2, 2))


@pytest.mark.parametrize("scheme", [RegressionTree, ModelTree, REPTree])
@pytest.mark.parametrize(("offset", "scale"), [(1e9, 1), (0, 1e-5)])
def test_the_scale_of_the_target_changes_nothing(scheme, offset, scale):
    data = step() if scheme is REPTree else make_table(300, classes=0, missing=0.1)
    moved = scheme().build_classifier(with_column(data, -1, lambda y: y * scale + offset))
    assert np.allclose((moved.predict(data) - offset) / scale, scheme().build_classifier(data).predict(data), atol=1e-4)


@pytest.mark.parametrize("scheme", [RegressionTree, ModelTree, REPTree])
def test_a_tiny_attribute_is_cut(scheme):
    assert scheme().build_classifier(with_column(step(), 0, lambda x: x * 1e-12)).root.split.threshold == pytest.approx(
        5e-13, rel=0.1
    )


@pytest.mark.parametrize("scheme", [RegressionTree(), ModelTree(), REPTree(no_pruning=True)])
def test_one_row(scheme):
    assert scheme.build_classifier(step()[:1]).predict(step()[5]) == step()[0].class_value


@pytest.mark.parametrize(("merge", "expected"), [("mean", 1.0), ("average", 2.0)])
def test_pruning_merges_leaves_that_err_more_or_are_not_reached(merge, expected):
    header = [Attribute("x"), Attribute("y")]
    train = Instances(header, [[1, 0], [2, 0], [3, 0], [4, 4], [10, 100], [11, 102]])
    model = RegressionTree(min_num_obj=1).build_classifier(train).prune(Instances(header, [[1, 1.5], [4, 1.5]]), merge)
    assert [leaf.mean for leaf in leaves(model.root)] == [expected, 101]


def test_refusals_name_the_attribute_and_the_row():
    infinite = Instances([Attribute("x"), Attribute("y")], [[1, 1], [np.inf, 2]])
    with pytest.raises(DataError, match="'x' is infinite in row 2"):
        ModelTree().build_classifier(infinite)
    with pytest.raises(DataError, match="'x' is infinite in row 2"):
        RegressionTree().build_classifier(infinite, class_attribute="x")
    with pytest.raises(DataError, match="needs a numeric class, but 'y' is nominal"):
        RegressionTree().build_classifier(make_table())


@pytest.mark.large
def test_the_text_for_many_labels_grows_with_the_rows_alone():
    random = np.random.default_rng(1)
    labels = random.integers(600, size=1000)
    header = Header([Attribute("id", [f"v{i}" for i in range(600)]), Attribute("y")])
    data = Instances(header, np.column_stack([labels, random.normal(size=600)[labels]]))
    model = RegressionTree().build_classifier(data)
    assert " not in {" in str(model)
    assert str(model).count("v") <= 2 * len(data) * model.root.depth < 600 * model.root.num_leaves
    with plain_route():
        routed = model.predict(data)
    assert routed == pytest.approx(model.predict(data))
