"""A node of a regression tree that has naive Bayes at its leaves."""

from typing import Self

import numpy as np

from j48py.core.overrides import require_stock
from j48py.data.instances import Floats, Instances
from j48py.density.regression import BayesEstimate
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import summary
from j48py.trees.cart.node import RegressionNode, significant
from j48py.trees.pruning import prune_tree
from j48py.trees.training import unsorted_rows
from j48py.trees.walk import reach


class BayesNode(RegressionNode):
    """Grown as any regression tree. A leaf predicts by its `leaf_model`; `prediction` gives only its rows' mean."""

    __slots__ = ("leaf_model",)

    leaf_model: BayesEstimate

    def prune_by_bayes(self, growing: Instances, held_out: Instances) -> None:
        """Sons first, keep a split only if it lowers the held-out error below that of one estimate for the node."""
        grown_from, judged_by = (
            {node: rows for node, _, rows in reach(self, unsorted_rows(data))} for data in (growing, held_out)
        )

        def as_leaf(node: Self) -> float:
            if not judged_by[node]:
                return 0.0
            node.leaf_model = node.fit_estimate(grown_from[node])
            error = node.held_out_error(judged_by[node], held_out)
            del node.leaf_model
            return error

        prune_tree(self, as_leaf, lambda node, as_leaf, as_tree: node._judged(as_leaf, as_tree, judged_by[node]))

    def fit_leaves(self, data: Instances) -> None:
        """Count these rows at every node, and give each leaf an estimate from those that reach it."""
        for node, _, rows in reach(self, unsorted_rows(data)):
            node.weight, node.mean, node.error = summary(rows)
            if not node.sons:
                node.leaf_model = node.fit_estimate(rows)

    def fit_estimate(self, rows: Rows) -> BayesEstimate:
        """Densities take no weights, so a fractional row counts whole where at least half of it arrives."""
        weights = rows.weights
        return BayesEstimate(self.header, rows.table.data.values[np.sort(rows.indices[weights >= weights.max() / 2])])

    def leaf_distributions(self, values: Floats, parent: Self | None) -> Floats:
        require_stock(self, "a leaf that predicts by naive Bayes", "prediction")
        return self.leaf_model.distributions(values)

    def leaf_text(self, decimals: int) -> str:
        return f"naive Bayes around {significant(self.mean, decimals)} ({self.size_text(decimals)})"
