"""A REPTree's node for a nominal class."""

import operator
from typing import Self

from j48py.core.compare import EPSILON
from j48py.core.numbers import fixed
from j48py.data.instances import Instances
from j48py.kernels.base.sort import sums_are_exact
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import class_weights, misclassified
from j48py.trees.distribution import Distribution, added
from j48py.trees.rep.criteria import EntropyReduction
from j48py.trees.rep.node import REPNode
from j48py.trees.training import sorted_rows


class REPClassNode(REPNode):
    """Has the `class_weights` of the growing rows, and once pruned those of the `held_out` rows."""

    __slots__ = ("class_weights", "held_out")

    class_weights: list[float]
    held_out: list[float] | None

    criterion = EntropyReduction()
    _stock_criterion = ("EntropyReduction.split_crit_value", "prior")

    def plant(self, growing: Instances) -> None:
        rows = sorted_rows(growing)
        if rows.table.has_missing or not sums_are_exact(growing.weights):  # whole numbers add alike in any order
            rows._follow("wekas_ties", False)
        self._plant(rows)
        self.weight, self.class_weights, self.held_out = growing.sum_of_weights, class_weights(rows), None

    def new_table(self, num_bags: int) -> Distribution:
        return Distribution(num_bags, self.header.num_classes)

    def _weights_of(self, table: list[list[float]]) -> list[float]:
        return list(map(added, table))

    def take_sums(self, sums: list[float], parent: Self) -> None:
        self.weight, self.class_weights, self.held_out = added(sums), sums, None

    def is_uniform(self) -> bool:
        return self.weight - max(self.class_weights) < EPSILON

    def hold_out(self, rows: Rows, parent: Self) -> float:
        weights = (self if self.weight > 0.0 else parent).class_weights
        self.held_out, self.held_out_error = class_weights(rows), misclassified(rows, weights.index(max(weights)))
        return self.held_out_error

    @property
    def error(self) -> float:
        return self.weight - max(self.class_weights)

    def prediction(self, parent: Self | None) -> list[float]:
        counts = self.class_weights
        if self.held_out is not None:
            counts = list(map(operator.add, counts, self.held_out))
        total = added(counts)
        if self.context.initial_count and (total > 0 or parent is None):
            counts = [count + self.context.initial_count for count in counts]
            total = added(counts)
        if total > 0:
            return [max(count, 0.0) / total for count in counts]
        return [0.0] * len(counts) if parent is None else parent.prediction(None)

    def leaf_text(self, parent: Self | None, _: int) -> str:
        probabilities = self.prediction(parent)
        label = probabilities.index(max(probabilities))
        growing, held_out = (
            "/".join(fixed(x, self.context.decimals) for x in (added(weights), added(weights) - weights[label]))
            for weights in (self.class_weights, self.held_out or [0.0] * len(probabilities))
        )
        return f"{self.header.class_attribute.values[label]} ({growing}) [{held_out}]"
