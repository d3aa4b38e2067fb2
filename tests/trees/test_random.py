"""The kernel that grows a whole random tree, against its twin: the node classes on their plain route."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import j48py
from j48py import Attribute, Instances, RandomForest, RandomTree
from j48py.data.cells import cell_text, java_hash, row_text
from j48py.kernels.forest.row_hash import RowHasher
from j48py.trees import plain_route
from j48py.trees.random.nominal import RandomClassNode
from j48py.trees.random.numeric import RandomNumberNode
from j48py.trees.rep.criteria import EntropyReduction
from j48py.trees.walk import leaves, preorder
from tests.schemes import with_gaps
from tests.tables import make_table, tables

pytestmark = pytest.mark.filterwarnings("ignore:.*may be an identifier")

OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "k_value": st.integers(1, 7),
        "min_num": st.sampled_from([0.2, 3]),
        "min_variance_prop": st.sampled_from([0, 0.1]),
        "max_depth": st.integers(1, 3),
        "num_folds": st.integers(2, 4),
        "allow_unclassified_instances": st.booleans(),
        "break_ties_randomly": st.booleans(),
        "seed": st.integers(-5, 5),
    },
)


def figures(model):
    """Every number of every node, to the last bit."""
    tests = [
        (node.split.att_index, node.split.threshold, list(node.split.shares))
        for node in preorder(model.root)
        if node.sons
    ]
    own = [
        (node.weight, node.error, node.class_weights and list(node.class_weights), node.prediction(None))
        for node in preorder(model.root)
    ]
    return repr([tests, own, model.impurity_decreases.tolist()])


def assert_twins(data, **options):
    rows = with_gaps(data[:40])
    fast = RandomTree(**options).build_classifier(data)
    answers = fast.distributions_for_instances(rows)
    with plain_route():
        plain = RandomTree(**options).build_classifier(data)
        np.testing.assert_allclose(plain.distributions_for_instances(rows), answers, 1e-12, 1e-12)
    assert figures(fast) == figures(plain)
    for model in fast, plain:
        np.testing.assert_array_equal(model.distributions_for_instances(rows), answers)


@given(tables(classes=st.sampled_from([0, 2, 5]), labels=st.sampled_from([2, 4, 90])), OPTIONS)
@settings(max_examples=50)
def test_the_kernel_grows_the_tree_of_the_plain_route(data, options):
    assert_twins(data, **options)


@pytest.mark.large
@pytest.mark.parametrize(
    "shape",
    [
        {"decimals": 0, "classes": 2, "labels": 2},  # few cells
        {"decimals": 2, "classes": 9, "labels": 200},
        {"decimals": 9},
        {"decimals": 1, "missing": 0.1, "labels": 200},
        {"decimals": 2, "classes": 0, "labels": 200, "missing": 0.1},
        {"decimals": 1, "classes": 300},  # too many to count in an entry
    ],
    ids=str,
)
def test_the_same_for_larger_tables(shape):
    assert_twins(make_table(**{"rows": 400, "numeric": 3} | shape), max_depth=4, seed=3)


@pytest.mark.parametrize("classes", [0, 3])
@pytest.mark.parametrize("weights", [[0, 1, 2], [1, 1e6], [1e-12, 1], [0]], ids=str)
def test_the_same_for_odd_weights_and_values(classes, weights):
    rng, data = np.random.default_rng(1), make_table(numeric=3, nominal=0, classes=classes)
    values = data.values.copy()
    values[:, 0] = rng.choice([-np.inf, -1.7e308, 0.0, 5e-324, 1e308, 1.7e308, np.inf], len(data))
    values[:, 1] = rng.choice([np.inf, np.nan, 1], len(data))
    assert_twins(Instances(data.header, values, rng.choice(weights, len(data))))


@given(tables(classes=st.sampled_from([0, 3]), rows=st.integers(10, 40)))
@settings(max_examples=20)
def test_a_forest_is_its_trees_on_their_bags(data):
    values = data.values.copy()
    values[::7, -1] = np.nan
    assert_is_bagging(Instances(data.header, values, data.weights))


@pytest.mark.large
@pytest.mark.parametrize("classes", [0, 3])
def test_the_same_where_a_bag_has_few_of_very_many_ranks(classes):
    assert_is_bagging(make_table(rows=70_000, decimals=9, classes=classes), bag_size_percent=1)


def assert_is_bagging(data, **options):
    forest = RandomForest(num_iterations=3, **options).build_classifier(data)
    bagging = j48py.Bagging(
        classifier=forest.template, num_iterations=3, represent_copies_using_weights=True, **options
    )
    bagging.build_classifier(data)
    tests = [j48py.evaluate(each, with_gaps(data[:500])) for each in (forest, bagging)]
    np.testing.assert_array_equal(*(each.predictions.distributions for each in tests))
    assert list(map(figures, forest.members)) == list(map(figures, bagging.members))


@given(
    st.lists(st.floats() | st.floats(-20, 20).map(lambda x: round(x, 7)), min_size=1, max_size=5), st.text(min_size=1)
)
def test_a_rows_hash_is_that_of_its_text(numbers, label):
    attributes = [*(Attribute(f"x{index}") for index in range(len(numbers))), Attribute("y", "nominal", [label])]
    data = Instances(attributes, [[*numbers, 0]])
    hasher = RowHasher(
        data.values, [each.is_numeric for each in attributes], lambda at, x: cell_text(attributes[at], x)
    )
    assert hasher.of(0) == java_hash(row_text(data.header, data.values[0].tolist()))


class FirstAttributeOnly(RandomClassNode):
    def draw_attributes(self):
        yield 0


class MyTree(RandomTree):
    def make_tree(self):
        return FirstAttributeOnly(max_depth=self.max_depth)


class MyForest(RandomForest):
    def make_member(self):
        return MyTree(max_depth=2)


def test_a_node_class_of_the_users_decides():
    data = make_table(numeric=4, nominal=0)
    for tree in MyTree().build_classifier(data), *MyForest(num_iterations=3).build_classifier(data).members:
        assert {node.split.att_index for node in preorder(tree.root) if node.sons} == {0}


@pytest.mark.parametrize(
    ("owner", "name", "patch"),
    [
        (RandomClassNode, "is_uniform", lambda node: True),
        (EntropyReduction, "split_crit_value", lambda *_: 0.0),
        (RandomClassNode, "criterion", type("Nothing", (EntropyReduction,), {"split_crit_value": lambda *_: 0.0})()),
        (RandomTree, "make_tree", lambda tree: RandomClassNode(min_num=1000)),
    ],
)
def test_a_patch_decides_how_a_forest_grows(owner, name, patch, monkeypatch):
    monkeypatch.setattr(owner, name, patch, raising=False)
    assert all(tree.root.is_leaf for tree in RandomForest(num_iterations=2).build_classifier(make_table()).members)


def test_a_patch_after_training_decides_what_a_forest_says(monkeypatch):
    data = make_table(classes=0)
    forest = RandomForest(num_iterations=2).build_classifier(data)
    other = forest.members[0].predict(data)
    forest.members[1].distributions = lambda values: np.full((len(values), 1), 4.0)
    np.testing.assert_allclose(forest.predict(data), (other + 4) / 2)
    del forest.members[1].distributions
    monkeypatch.setattr(RandomNumberNode, "prediction", lambda *_: [7.0], raising=False)
    assert set(forest.predict(data)) == {7}


def test_an_edited_node_changes_the_predictions_and_is_saved(tmp_path):
    data = make_table(classes=0)
    forest = RandomForest(num_iterations=2).build_classifier(data)
    before, other = forest.predict(data), forest.members[0].predict(data)
    root = forest.members[1].root
    for _ in range(3):
        np.testing.assert_array_equal(forest.predict(data), before)
    for leaf in leaves(root):
        leaf.mean = 100.0
    np.testing.assert_allclose(forest.predict(data), (other + 100) / 2)
    root.make_leaf()
    j48py.save(forest, tmp_path / "forest.json")
    for each in forest, j48py.load(tmp_path / "forest.json"):
        np.testing.assert_allclose(each.predict(data), (other + root.mean) / 2)


def test_a_test_that_arrays_cannot_hold_is_followed_and_saved(tmp_path):
    data = Instances([Attribute("x", "nominal", "ab"), Attribute("y")], [[0, 1], [1, 5]])
    tree = RandomTree().build_classifier(data)
    tree.root.split.branch_of_label = [1, 0]
    j48py.save(tree, tmp_path / "tree.json")
    assert tree.predict(data).tolist() == j48py.load(tmp_path / "tree.json").predict(data).tolist() == [5, 1]
