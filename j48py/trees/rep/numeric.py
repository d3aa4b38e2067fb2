"""A REPTree's node for a numeric class."""

import math
from typing import Any, Self

from j48py.core.numbers import fixed
from j48py.core.state import State
from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.targets import TargetTable
from j48py.kernels.scan.rep_variance import VarianceScanner
from j48py.trees.rep.node import REPNode
from j48py.trees.training import rows_with_targets, sorted_table

# Beyond these, Weka's sums of squares and its fixed least gain fail, and the tree is grown on a better scale.
LARGE_OFFSET = 1e5  # deviations
SMALL_SPREAD = 1e-4


class REPNumberNode(REPNode):
    """Has the `mean` and the spread (`error`) of the growing rows, and once pruned the sums of the held-out rows.

    Means and sums are of the class less the tree's `offset`.
    """

    __slots__ = ("error", "held_out_sum", "held_out_weight", "mean")

    mean: float
    error: float
    held_out_weight: float
    held_out_sum: float

    def plant(self, growing: Instances) -> None:
        settings = self.context
        table = sorted_table(TargetTable, growing, ties_as_weka=lambda _: True)
        table.set_targets(growing.class_values.copy())
        self.rows = Rows(table, growing.weights)
        weight, mean, spread = table.summary(self.rows)
        settings.offset = mean if weight and abs(mean) > LARGE_OFFSET * math.sqrt(spread / weight) else 0.0
        settings.least_gain = 1e-9 * spread if 0 < spread < SMALL_SPREAD else 1e-6
        if settings.offset:
            table.set_targets(growing.class_values - settings.offset)

        settings.scanner = VarianceScanner(table)
        self.weight, total, _ = table.tally(self.rows, 0.0)
        self.mean, self.error = total / weight if weight else 0.0, settings.scanner.spread(self.rows)
        variance = settings.scanner.spread(self.rows, True) / weight if weight else 0.0
        settings.least_variance = settings.min_variance_prop * variance
        self.held_out_weight = self.held_out_sum = self.held_out_error = 0.0

    def describe_sons(self, weights: list[float], totals: list[float]) -> None:
        for index, son in enumerate(self.sons):
            son.level, son.weight = self.level + 1, weights[index]
            son.mean = totals[index] / son.weight if son.weight > 0.0 else self.mean
            son.error = self.context.scanner.spread(son.rows)
            son.held_out_weight = son.held_out_sum = son.held_out_error = 0.0

    def is_uniform(self) -> bool:
        return self.weight <= 0.0 or self.error / self.weight < self.context.least_variance

    def unsorted_rows(self, data: Instances) -> Rows:
        return rows_with_targets(data, self.context.offset)

    def hold_out(self, rows: Rows, parent: Self) -> float:
        table: Any = rows.table
        self.held_out_weight, self.held_out_sum, error = table.tally(rows, self.mean)
        return float(error)

    def prediction(self, parent: Self | None) -> list[float]:
        weight = self.weight + self.held_out_weight
        if weight <= 0 and parent is not None:
            return parent.prediction(None)
        if self.held_out_weight > 0:
            return [(self.mean * self.weight + self.held_out_sum) / weight + self.context.offset]
        return [self.mean + self.context.offset]

    def leaf_text(self, parent: Self | None, _: int) -> str:
        figures = [self.prediction(parent)[0]]
        for weight, error in (self.weight, self.error), (self.held_out_weight, self.held_out_error):
            figures += (weight, error / weight if weight > 0 else 0.0)
        return "{} ({}/{}) [{}/{}]".format(*(fixed(x, self.context.decimals) for x in figures))

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {name: getattr(self, name) for name in _SAVED}

    def set_state(self, state: State) -> int:
        for name in _SAVED:
            setattr(self, name, state[name].number(finite="weight" in name))
        return super().set_state(state)


_SAVED = ("weight", "mean", "error", "held_out_weight", "held_out_sum", "held_out_error")
