"""A REPTree's node for a nominal class."""

import functools
import operator
from collections.abc import Iterable
from typing import Any, Self

from j48py.core.compare import EPSILON
from j48py.core.numbers import fixed
from j48py.core.state import State
from j48py.data.instances import Instances
from j48py.kernels.base.sort_chain import sums_are_exact
from j48py.kernels.rows.classes import ClassTable, class_weights, tally
from j48py.kernels.rows.rows import Rows
from j48py.kernels.scan.rep_entropy import EntropyScanner
from j48py.trees.rep.node import REPNode
from j48py.trees.training import sorted_table, unsorted_rows, unsorted_table


class REPClassNode(REPNode):
    """Has the `class_weights` of the growing rows, and once pruned those of the `held_out` rows."""

    __slots__ = ("class_weights", "held_out")

    class_weights: list[float]
    held_out: list[float] | None

    def plant(self, growing: Instances) -> None:
        # Sums of whole numbers are the same in any order.
        fractions = not sums_are_exact(growing.weights)
        table = sorted_table(ClassTable, growing, ties_as_weka=lambda table: fractions or table.has_missing)
        _with_classes(table, growing)
        self.context.scanner = EntropyScanner(table)
        self.rows = Rows(table, growing.weights)
        self.weight, self.class_weights, self.held_out = growing.sum_of_weights, class_weights(self.rows), None

    def describe_sons(self, weights: list[float], totals: list[list[float]]) -> None:
        for index, son in enumerate(self.sons):
            son.level, son.weight, son.class_weights = self.level + 1, weights[index], totals[index]
            son.held_out = None

    def is_uniform(self) -> bool:
        return self.weight - max(self.class_weights) < EPSILON

    def unsorted_rows(self, data: Instances) -> Rows:
        return unsorted_rows(_with_classes(unsorted_table(ClassTable, data), data), data)

    def hold_out(self, rows: Rows, parent: Self) -> float:
        weights = (self if self.weight > 0.0 else parent).class_weights
        self.held_out, errors = tally(rows, weights.index(max(weights)))
        return errors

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

    def get_state(self) -> dict[str, Any]:
        return {**super().get_state(), "class_weights": self.class_weights, "held_out": self.held_out}

    def set_state(self, state: State) -> int:
        count = self.header.num_classes
        self.class_weights = state["class_weights"].numbers(count, least=-EPSILON)
        self.held_out = None if state["held_out"].is_null else state["held_out"].numbers(count, least=-EPSILON)
        self.weight = added(self.class_weights)
        return super().set_state(state)


def _with_classes(table: ClassTable, data: Instances) -> ClassTable:
    table.set_classes(data.class_index, data.num_classes)
    return table


def added(weights: Iterable[float]) -> float:
    """One at a time, as Weka does and Python's `sum` may not."""
    return functools.reduce(operator.add, weights)
