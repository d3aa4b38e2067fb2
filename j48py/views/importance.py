"""How much each attribute does for a tree."""

import math

import numpy as np

from j48py.core.errors import DataError
from j48py.data.folds import shuffled
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.models.trees.random_forest import RandomForest
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.c45.criteria import EntropySplitCrit
from j48py.trees.node import Node
from j48py.trees.walk import postorder
from j48py.views.columns import tree_columns
from j48py.views.faithful import require_own_tests
from j48py.views.subjects import TREES, as_tree, matched_rows, unwrapped

SHUFFLES = 5


def importances(model: object, data: object = None) -> dict[str, float]:
    """A share for each attribute, largest first. They add up to 1, unless all are 0.

    Without `data`, it is the share of the impurity that the tests remove from the training rows. With it, it is the
    share of the error that shuffling a column adds on those rows, which also counts what the leaves' models use.
    """
    model = unwrapped(model)
    tree = model if isinstance(model, RandomForest) else as_tree(model, "importances", f"RandomForest, {TREES}")
    worth = _by_tests(tree) if data is None else _by_shuffling(tree, matched_rows(data, tree).without_missing_class())
    total = sum(worth.values()) or 1.0
    return {
        tree.header.attributes[index].name: worth[index] / total for index in sorted(worth, key=lambda i: -worth[i])
    }


def impurity_removed(node: Node) -> float:
    """By its test. Impurity is entropy times weight, or for a numeric class the summed squared error."""
    return max(_impurity(node) - sum(map(_impurity, node.sons)), 0.0)


def _impurity(node: Node) -> float:
    weights = node.class_weights
    return node.error if weights is None else EntropySplitCrit().entropy(weights)


def _by_tests(tree: TreeModel | RandomForest) -> dict[int, float]:
    if isinstance(tree, RandomForest):
        in_all_trees = tree.impurity_removed()
        return {index: float(in_all_trees[index]) for index in tree.header.predictors}
    require_own_tests(tree, "importances without data")
    columns = tree_columns(tree)
    removed = dict.fromkeys(tree.header.predictors, 0.0)
    for node in postorder(tree.root, leaves=False):
        removed[columns[node.split.att_index].source] += impurity_removed(node)
    if not math.isfinite(sum(removed.values())):
        raise DataError(
            "This tree lacks the errors of its inner nodes, as an M5P from Weka does. "
            "Give rows to measure on: importances(model, data), or --data FILE."
        )
    return removed


def _by_shuffling(tree: TreeModel | RandomForest, data: Instances) -> dict[int, float]:
    if len(data) < 2:
        raise DataError("importances needs two or more rows with a class to shuffle.", data.source)

    def error(values: Floats) -> float:
        misses = tree.decisions(values) - data.class_values
        return float(data.weights @ (misses**2 if data.class_attribute.is_numeric else misses != 0))

    random, values, added = Random(1), data.values.copy(), {}
    orders, unshuffled = [shuffled(len(data), random) for _ in range(SHUFFLES)], error(values)
    for index in tree.header.predictors:
        rises = []
        for order in orders:
            values[:, index] = data.values[order, index]
            rises.append(error(values) - unshuffled)
        values[:, index] = data.values[:, index]
        added[index] = max(float(np.mean(rises)), 0.0)
    return added
