"""A node of a regression tree that has naive Bayes at its leaves."""

from typing import Any

import numpy as np

from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.density.regression import BayesEstimate
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.table import Table
from j48py.trees.cart.node import RegressionNode, significant
from j48py.trees.training import rows_with_targets, unsorted_rows, unsorted_table
from j48py.trees.walk import postorder, reach


class BayesNode(RegressionNode):
    """Grown as any regression tree. A leaf predicts by its `leaf_model`; `prediction` gives only its rows' mean."""

    __slots__ = ("leaf_model",)

    leaf_model: BayesEstimate

    def prune_by_bayes(self, growing: Instances, held_out: Instances) -> None:
        """Sons first, keep a split only if it lowers the held-out error below that of one estimate for the node."""
        grown_from = dict(reach(self, rows_with_targets(growing)))
        judged_by = dict(reach(self, rows_with_targets(held_out)))
        for node in postorder(self):
            rows, as_leaf = judged_by[node], 0.0
            if rows.size:
                cells = held_out.values[rows.indices]
                predicted = _estimate(grown_from[node], growing).distributions(cells)[:, 0]
                as_leaf = float(rows.weights @ (predicted - cells[:, held_out.class_index]) ** 2)
            node.pruning_errors = as_leaf
            if node.sons:
                node.choose_shape(as_leaf, sum(son.pruning_errors for son in node.sons), reached=rows.size > 0)

    def fit_leaves(self, data: Instances) -> None:
        """Count these rows at every node, and give each leaf an estimate from those that reach it."""
        for node, rows in reach(self, rows_with_targets(data)):
            table: Any = rows.table
            node.weight, node.mean, node.error = table.summary(rows)
            if not node.sons:
                node.leaf_model = _estimate(rows, data)

    def distributions(self, values: Floats) -> Floats:
        data = Instances.trusted(self.header, values.view())
        predicted = np.zeros((len(values), 1))
        for node, rows in reach(self, unsorted_rows(unsorted_table(Table, data), data)):
            if rows.size and not node.sons:
                predicted[rows.indices] += rows.weights[:, None] * node.leaf_model.distributions(values[rows.indices])
        return predicted

    def leaf_text(self, decimals: int) -> str:
        return f"naive Bayes around {significant(self.mean, decimals)} ({self.size_text(decimals)})"

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | ({} if self.sons else self.leaf_model.get_state())

    def set_state(self, state: State) -> int:
        if "attribute" not in state:
            self.leaf_model = BayesEstimate.from_state(state, self.header)
        return super().set_state(state)


def _estimate(rows: Rows, data: Instances) -> BayesEstimate:
    """Densities take no weights, so a fractional row counts whole where at least half of it arrives."""
    weights = rows.weights
    return BayesEstimate(data.header, data.values[np.sort(rows.indices[weights >= weights.max() / 2])])
