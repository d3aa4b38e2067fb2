"""Lays a tree out as a table for the kernel to predict by, as long as that answers as the tree's own methods would."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from j48py.core.errors import J48pyError
from j48py.core.overrides import all_stock, first_override
from j48py.kernels.predict.flat_tree import FlatTree, level_by_level
from j48py.kernels.text.columns import classes_in
from j48py.linear.model import LinearModel
from j48py.trees.distribution import Distribution
from j48py.trees.shortcuts import may_skip
from j48py.trees.split import ROUTING

if TYPE_CHECKING:
    from j48py.data.instances import Floats
    from j48py.trees.node import Node

# The methods, of nodes, tests and distributions, that prediction goes through. These send a row to its leaves;
ROUTES = (*ROUTING, "ways_on", "route", "is_leaf")
# these may answer each row in its own way;
BY_CLASS = ("get_probs", "class_prob", "class_prob_laplace", "prob", "laplace_prob", "bag_or_all", "is_empty")
BY_ROW = ("Node.leaf_distributions", "predict", *BY_CLASS)
# and these are asked once for all rows.
ONCE = ("prediction", "class_shares", "missing_shares", "shares", "probabilities", "laplace_probabilities")
PREDICTING = (*ROUTES, *BY_ROW, *ONCE)
AT_THE_ROOT = ("distributions", "distribution_for_instance")  # no other node is asked
# All that gives a row its answer. Here any of j48py's own leaf models counts as stock.
ANSWERING = ("leaf_distributions", "predict", *BY_CLASS, *AT_THE_ROOT)


def classes_of(nodes: Collection[Node]) -> set[type]:
    """Those of these nodes, of their tests, and of the figures that those hold."""
    return classes_in(nodes) | {Distribution, LinearModel}


def check_shape(nodes: Iterable[Node]) -> None:
    """Refuse a tree that editing has left in pieces."""
    for node in nodes:
        if node.sons and len(node.sons) != node.split.num_subsets:
            raise J48pyError(
                f"A node has {len(node.sons)} sons, but its test has {node.split.num_subsets} branches. "
                "Keep one son for each branch, or call make_leaf() to remove them all."
            )


def flat_tree(root: Node, answer: str, values: Floats) -> FlatTree | None:
    """With each leaf's `answer(parent)`, for these rows at least.

    None if the table could not follow some override, or would be too large.
    """
    memory, key = root.context.memory, (id(root), answer)
    if kept := memory.recall(key):
        flat: FlatTree = kept[0]
        if may_skip(root) and all_stock(kept[1], *PREDICTING):
            return flat
    parents: list[Node | None] = []
    nodes = level_by_level(root, parents)
    classes = classes_of(nodes)
    for cls in () if all_stock(classes, *AT_THE_ROOT) else classes:
        if (name := first_override(cls, *AT_THE_ROOT)) and getattr(cls, name) is not getattr(type(root), name):
            raise J48pyError(f"{cls.__name__} overrides {name}, which only a root is asked. Use leaf_distributions.")
    if not (may_skip(root) and all_stock(classes, *ROUTES, *BY_ROW)):
        return None
    is_for_once = 0 < len(values) < len(nodes) and not memory.would_keep(key)  # as in a fold, which reaches few leaves
    try:
        flat = FlatTree(nodes, parents, len(root.header.attributes), answer, values if is_for_once else None)
    except OverflowError:
        return None
    except ValueError:
        check_shape(nodes)
        raise
    if all_stock(classes, *ONCE):
        memory.offer(key, None if is_for_once else (flat, classes), nodes)
    return flat
