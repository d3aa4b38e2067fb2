"""The trees of RegressionTree, ModelTree and NaiveBayesRegressionTree."""

from typing import Any

from j48py.core.state import State
from j48py.data.header import Header
from j48py.models.saving.fields import column_of, numbers_of
from j48py.models.saving.linear import models_state, read_models
from j48py.models.saving.shape import ListedTree, SavedTree, read_shared_tests, shared_tests_state
from j48py.trees.cart.node import RegressionNode
from j48py.trees.cart.plane_node import PlaneNode
from j48py.trees.split import SharedSplit


def cart_tree_state(root: RegressionNode) -> dict[str, Any]:
    tree = ListedTree(root)
    columns: dict[str, Any] = {name: numbers_of(tree.nodes, name) for name in ("weight", "mean", "error")}
    if isinstance(root, PlaneNode):
        columns["plane"] = models_state(column_of(tree.nodes, "plane"))
    return tree.state(shared_tests_state(tree.splits), **columns)


def read_cart_tree(state: State, header: Header, root: RegressionNode) -> RegressionNode:
    saved = SavedTree(state, header)
    nodes, splits = saved.nodes, read_shared_tests(saved.tests, header, SharedSplit)
    if set(column_of(splits, "num_subsets")) - {2}:
        saved.tests.refuse("attribute", "tests with two branches")
    columns = {name: nodes.numbers(name, finite=False).tolist() for name in ("mean", "error")}
    if isinstance(root, PlaneNode):
        columns["plane"] = read_models(nodes.part("plane", nodes.count), header, with_fills=True)
    return saved.linked(root, splits, weight=nodes.numbers("weight", least=0).tolist(), **columns)
