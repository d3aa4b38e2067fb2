"""A tree that was edited wrongly, or is given the wrong rows, raises an error where a kernel would read astray."""

import pytest

from j48py import J48, PART, REPTree
from j48py.trees import C45ModelSelection, PlaneNode, RegressionNode, leaves
from tests.tables import make_table

CLASSES, NUMBERS = make_table(90, seed=3), make_table(classes=0)


def inner_node(root):
    return next(son for son in root.sons if son.sons)


@pytest.mark.parametrize(
    ("part", "name", "value"),
    [
        (inner_node, "rows", None),
        (lambda root: root.local_model, "distribution", None),
        (lambda root: leaves(root)[0].distribution, "per_class", []),
    ],
)
def test_pruning_a_node_that_lacks_something(part, name, value):
    root = J48(binary_splits=True, save_instance_data=True).build_classifier(CLASSES).root
    setattr(part(root), name, value)
    with pytest.raises((ValueError, IndexError)):
        root.prune()


@pytest.mark.parametrize(("name", "value"), [("shares", []), ("num_subsets", 300_000), ("branch_of_label", [])])
def test_dividing_rows_by_a_test_that_does_not_fit_itself(name, value):
    data = make_table(numeric=0, missing=0.2)
    root = REPTree(no_pruning=True).build_classifier(data).root
    setattr(root.split, name, value)
    with pytest.raises(ValueError, match="this test"):
        root.prune(data)


@pytest.mark.parametrize("node", [RegressionNode, PlaneNode])
def test_a_regression_tree_on_a_nominal_class(node):
    with pytest.raises(ValueError, match="needs a numeric class"):
        node().build_tree(CLASSES)


def test_c45_on_the_rows_of_a_regression_tree():
    root = RegressionNode()
    root.plant(NUMBERS)
    with pytest.raises(ValueError, match="needs a nominal class"):
        C45ModelSelection().score_attributes(root.rows)


def test_a_rule_that_tests_no_attribute():
    model, rows = PART().build_classifier(CLASSES), J48(save_instance_data=True).build_classifier(CLASSES).root.rows
    model.rules[0].tests[0][0].att_index = 10**9
    with pytest.raises(IndexError, match="an attribute that there is not"):
        model.rules[0].uncovered(rows)
    with pytest.raises(IndexError):
        model.distributions(CLASSES.values)


def test_the_numbers_of_labels_cannot_be_changed_under_the_kernels():
    rows = J48(save_instance_data=True).build_classifier(CLASSES).root.rows
    with pytest.raises(TypeError):
        rows.table.label_counts[0] = 10**6
