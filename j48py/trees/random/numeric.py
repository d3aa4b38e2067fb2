"""A random tree's node for a numeric class."""

import math
from collections.abc import Sequence
from typing import Self

from j48py.core.numbers import fixed
from j48py.core.overrides import is_stock
from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import moments
from j48py.trees.moments import spread
from j48py.trees.random.node import RandomNode
from j48py.trees.random.nursery import better_scale
from j48py.trees.rep.numeric import REPNumberNode
from j48py.trees.training import sorted_rows


class RandomNumberNode(RandomNode, REPNumberNode):
    """Answers by its `mean`, which is of the class itself, whatever the tree's `offset`. An empty node's is NaN."""

    __slots__ = ()

    def plant(self, growing: Instances) -> None:
        context = self.context
        self._plant(sorted_rows(growing))
        context.offset, context.least_gain = better_scale(growing.class_values, growing.weights)
        self.rows.table.measure_class_from(context.offset)
        self.take_sums(list(moments(self.rows)), self)
        context.least_variance = context.min_variance_prop * (self.error / self.weight if self.weight else 0.0)

    def take_sums(self, sums: list[float], parent: Self) -> None:
        """But its spread is summed afresh, in the order in which its rows arrive."""
        self._take_amounts((), (self._mean_of(sums), max(sums[0], 0.0), spread(*moments(self.rows))))

    def refit(self, rows: Rows, new_leafs_weight: float | None) -> None:
        """Weka prints the growing rows' weight and variance still, but for an empty leaf or a new one."""
        sums = moments(rows)
        self.mean = self._mean_of(sums)
        if self.is_empty:
            self.weight = self.error = 0.0
        elif new_leafs_weight is not None:
            self.weight, self.error = new_leafs_weight, spread(*sums)

    def _mean_of(self, sums: Sequence[float]) -> float:
        return sums[1] / sums[0] + self.context.offset if sums[0] > 0 else math.nan

    @property
    def is_empty(self) -> bool:
        return math.isnan(self.mean)

    def prediction(self, parent: Self | None) -> list[float]:
        if self.is_empty and parent is not None and not self.context.allow_unclassified_instances:
            return parent.prediction(None)
        return [self.mean]

    def leaf_text(self, parent: Self | None, _: int) -> str:
        answer = 0.0 if self.is_empty and is_stock(self, "prediction") else self.prediction(parent)[0]
        figures = answer, self.weight, self.error / self.weight if self.weight > 0 else 0.0
        return "{} ({}/{})".format(*(fixed(x, self.context.decimals) for x in figures))

    def _amounts(self) -> tuple[list[int], list[float]]:
        return [], [self.mean, self.weight, self.error]

    def _take_amounts(self, labels: Sequence[int], amounts: Sequence[float]) -> Self:
        self.mean, self.weight, self.error = amounts or (math.nan, 0.0, 0.0)
        self.held_out_weight = self.held_out_sum = self.held_out_error = 0.0
        return self
