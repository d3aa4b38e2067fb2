"""The loop that prunes every family's trees."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from j48py.core.errors import J48pyError
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sons import cost_leaves, cost_node
from j48py.trees.node import N
from j48py.trees.shortcuts import may_skip
from j48py.trees.walk import reach


@dataclass(slots=True)
class Verdict:
    """The `shape` that a node takes, "leaf", "tree" or "branch", with the figures and the reason for a trace."""

    shape: str
    measure: str
    as_leaf: float
    as_tree: float
    reason: str
    as_branch: float = math.inf
    largest: int | None = None  # the son that would be raised
    phase: str = "prune"


def prune_tree(root: N, cost_as_leaf: Callable[[N], float], judge: Callable[[N, float, float], Verdict | None]) -> None:
    """Sons first, `judge` each inner node by its cost as a leaf and that of the leaves below. None keeps it."""
    observer, pending = root.context.observer, cost_leaves(root, cost_as_leaf)
    while pending:
        node = pending.pop()
        sons, as_leaf = node.sons, cost_as_leaf(node)
        as_tree = cost_node(node, as_leaf)
        verdict = judge(node, as_leaf, as_tree)
        if verdict is None or verdict.shape == "tree":
            node.cost = as_tree
        elif verdict.shape == "leaf":
            if node.sons:
                node.make_leaf()
        elif verdict.shape == "branch" and node.sons is not sons:  # it was raised, and new rows have reached all of it
            pending += cost_leaves(node, cost_as_leaf)
        else:
            raise J48pyError(f"{type(node).__name__} cannot take the shape {verdict.shape!r}. Answer 'leaf' or 'tree'.")
        if observer and verdict:
            observer.judged(node, verdict, sons)


def prune_on_held_out(root: N, held_out: Rows, errors_on: Callable[[N, N | None, Rows], float]) -> None:
    """Reduced-error pruning: a node's cost is its error on the held-out rows, and its `choose_shape` decides."""
    errors: dict[N, float] = {}
    asked = ("choose_shape", "errors_on", "hold_out", "make_leaf", "get_new_tree")
    observer = root.context.observer
    stops_early = may_skip(root, *asked) and not observer
    for node, parent, rows in reach(root, held_out):
        error = errors[node] = errors_on(node, parent, rows)
        if stops_early and not error and node.sons and node.choose_shape(error, 0.0) == "leaf":  # type: ignore[attr-defined]
            node.make_leaf()  # even a subtree without errors would go
    measure = "Held-out squared error" if root.class_weights is None else "Held-out errors"

    def judge(node: N, as_leaf: float, as_tree: float) -> Verdict | None:
        shape = node.choose_shape(as_leaf, as_tree)  # type: ignore[attr-defined]
        if shape == "tree" and not observer:
            return None
        reason = "the subtree does no better" if shape == "leaf" else "the subtree does better"
        return Verdict(shape, measure, as_leaf, as_tree, reason)

    prune_tree(root, errors.__getitem__, judge)
