"""Which leaf each row ends in."""

import numpy as np
from numpy.typing import NDArray

from j48py.data.instances import Floats
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Node
from j48py.trees.walk import preorder
from j48py.views.faithful import require_own_tests


def leaf_numbers(tree: TreeModel, values: Floats) -> NDArray[np.intp]:
    """Nodes are numbered from 0 in preorder, as in pictures and exports."""
    require_own_tests(tree, "apply")
    values, numbers = tree.tree_values(values), np.zeros(len(values), np.intp)
    rows_at = {tree.root: np.arange(len(values))}
    for number, node in enumerate(preorder(tree.root)):
        rows = rows_at.pop(node, None)
        if rows is None:
            continue
        if node.is_leaf:
            numbers[rows] = number
        else:
            branches = _branches(node, values[rows, node.split.att_index])
            rows_at |= {node.sons[branch]: rows[branches == branch] for branch in np.unique(branches).tolist()}
    return numbers


def _branches(node: Node, cells: Floats) -> NDArray[np.intp]:
    """A missing value takes the branch that gets most of it."""
    split, missing = node.split, np.isnan(cells)
    if split.bound is not None:
        taken = (cells > split.bound).astype(np.intp)
    else:
        taken = np.take(split.branch_of_label or range(len(node.sons)), np.nan_to_num(cells).astype(np.intp))
    return np.where(missing, np.argmax(node.missing_shares()), taken)
