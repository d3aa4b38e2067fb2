"""A REPTree, and a random tree that an edit has left as nodes."""

from typing import Any, TypeVar

from j48py.core.state import State
from j48py.data.header import Header
from j48py.models.saving.fields import column_of, joined, listed, numbers_of, spread, unless_zeros
from j48py.models.saving.shape import ListedTree, SavedTree, read_shared_tests, shared_tests_state
from j48py.trees.rep.node import REPNode, REPSplit

T = TypeVar("T", bound=REPNode)
FOR_NUMBERS = ("weight", "mean", "error", "held_out_weight", "held_out_sum", "held_out_error")


def rep_tree_state(root: REPNode) -> dict[str, Any]:
    tree = ListedTree(root)
    nodes, tests = tree.nodes, shared_tests_state(tree.splits, strict=True)
    if root.class_weights is None:
        return tree.state(tests, **{name: numbers_of(nodes, name) for name in FOR_NUMBERS})
    held_out = column_of(nodes, "held_out")
    return tree.state(
        tests,
        class_weights=joined(column_of(nodes, "class_weights")),
        has_held_out=unless_zeros([each is not None for each in held_out]),
        held_out=joined(list(filter(None, held_out))),
    )


def read_rep_tree(state: State, header: Header, root: T) -> T:
    saved, width = SavedTree(state, header), header.num_classes
    nodes, splits = saved.nodes, read_shared_tests(saved.tests, header, REPSplit)
    if header.class_attribute.is_numeric:
        columns = {name: nodes.numbers(name, finite="weight" in name).tolist() for name in FOR_NUMBERS}
        return saved.linked(root, splits, **columns)
    weights = nodes.numbers("class_weights", nodes.count * width).reshape(-1, width)
    has_held_out = nodes.has("held_out")
    held_out = nodes.numbers("held_out", int(has_held_out.sum()) * width).reshape(-1, width)
    return saved.linked(
        root,
        splits,
        class_weights=listed(weights),
        held_out=spread(listed(held_out), has_held_out),
        weight=weights.cumsum(axis=1)[:, -1].tolist(),  # added in order, as when the tree grew
    )
