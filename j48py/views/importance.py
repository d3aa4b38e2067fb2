"""How much each attribute's tests do for a tree."""

from j48py.trees.c45.criteria import weighted_entropy
from j48py.trees.node import Node
from j48py.trees.walk import postorder
from j48py.views.columns import tree_columns
from j48py.views.subjects import as_tree


def importances(model: object) -> dict[str, float]:
    """Each attribute's part of the impurity that the tests remove, largest first. All 0 if there is no test.

    Impurity is entropy times weight, or for a numeric class the summed squared error, on the training rows.
    """
    tree = as_tree(model, "importances")
    columns = tree_columns(tree)
    removed = dict.fromkeys(tree.header.predictors, 0.0)
    for node in postorder(tree.root, leaves=False):
        removed[columns[node.split.att_index].source] += max(_impurity(node) - sum(map(_impurity, node.sons)), 0.0)
    total = sum(removed.values()) or 1.0
    ranked = sorted(removed, key=lambda index: -removed[index])
    return {tree.header.attributes[index].name: removed[index] / total for index in ranked}


def _impurity(node: Node) -> float:
    weights = node.class_weights
    return node.error if weights is None else weighted_entropy(weights)
