"""A REPTree's node for a numeric class."""

import math
from typing import Self

from j48py.core.compare import EPSILON
from j48py.core.numbers import fixed
from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import moments, squared_error, summary
from j48py.trees.moments import spread
from j48py.trees.rep.criteria import REPMoments, VarianceReduction
from j48py.trees.rep.node import REPNode
from j48py.trees.training import sorted_rows

# Beyond these, Weka's sums of squares and its fixed least gain fail, and the tree is grown on a better scale.
LARGE_OFFSET = 1e5  # deviations
SMALL_SPREAD = 1e-4


def offset_and_least_gain(weight: float, mean: float, error: float) -> tuple[float, float]:
    """What to take off the class of rows with this summed squared error, and what a test must then gain."""
    offset = mean if weight and abs(mean) > LARGE_OFFSET * math.sqrt(error / weight) else 0.0
    return offset, 1e-9 * error if 0 < error < SMALL_SPREAD else EPSILON


class REPNumberNode(REPNode):
    """Has the `mean` and the spread (`error`) of the growing rows, and once pruned the sums of the held-out rows.

    Means and sums are of the class less the tree's `offset`.
    """

    __slots__ = ("error", "held_out_sum", "held_out_weight", "mean")

    mean: float
    error: float
    held_out_weight: float
    held_out_sum: float

    criterion = VarianceReduction()
    _table_class = REPMoments
    _stock_criterion = ("VarianceReduction.split_crit_value",)

    def plant(self, growing: Instances) -> None:
        context, rows = self.context, sorted_rows(growing)
        rows._follow("wekas_ties", True)
        self._plant(rows)
        context.offset, context.least_gain = offset_and_least_gain(*summary(rows))
        rows.table.measure_class_from(context.offset)
        sums, self.mean = list(moments(rows)), 0.0
        self.take_sums(sums, self)
        context.least_variance = context.min_variance_prop * (spread(*sums) / self.weight if self.weight else 0.0)

    def new_table(self, num_bags: int) -> REPMoments:
        return REPMoments(num_bags, self.context.offset)

    def _weights_of(self, table: list[list[float]]) -> list[float]:
        return [sums[0] for sums in table]

    def take_sums(self, sums: list[float], parent: Self) -> None:
        """But its spread is summed afresh, along the first attribute's list."""
        self.weight, self.mean = sums[0], sums[1] / sums[0] if sums[0] > 0.0 else parent.mean
        self.error = spread(*moments(self.rows, next(iter(self.rows.table.label_counts), -1)))
        self.held_out_weight = self.held_out_sum = self.held_out_error = 0.0

    def is_uniform(self) -> bool:
        return self.weight <= 0.0 or self.error / self.weight < self.context.least_variance

    def hold_out(self, rows: Rows, parent: Self) -> float:
        self.held_out_weight, self.held_out_sum, _ = moments(rows)
        self.held_out_error = squared_error(rows, self.mean)
        return self.held_out_error

    def prediction(self, parent: Self | None) -> list[float]:
        weight = self.weight + self.held_out_weight
        if weight <= 0 and parent is not None:
            return parent.prediction(None)
        if self.held_out_weight > 0:
            return [(self.mean * self.weight + self.held_out_sum) / weight + self.context.offset]
        return [self.mean + self.context.offset]

    def leaf_text(self, parent: Self | None, _: int) -> str:
        grown, held, places = self.weight, self.held_out_weight, self.context.decimals
        growing = f"{fixed(grown, places)}/{fixed(self.error / grown if grown > 0 else 0.0, places)}"
        held_out = f"{fixed(held, places)}/{fixed(self.held_out_error / held if held > 0 else 0.0, places)}"
        return f"{fixed(self.prediction(parent)[0], places)} ({growing}) [{held_out}]"
