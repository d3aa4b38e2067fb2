"""A node of a model tree."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from j48py.data.instances import Floats, Instance, Instances
from j48py.kernels.scan.planes import PlaneScanner
from j48py.linear.model import LinearModel
from j48py.trees.cart.node import RegressionNode, significant
from j48py.trees.criterion import SplitCriterion

# Of one average row, on standardised columns: too small to show, yet it settles a singular design.
RIDGE = 1e-10


class RowBags:
    """A table that keeps each bag's rows, since no few sums will do for a plane."""

    def __init__(self, num_bags: int, fills: dict[int, float]) -> None:
        self.bags: list[list[Instance]] = [[] for _ in range(num_bags)]
        self.fills = fills

    @property
    def per_bag(self) -> list[float]:
        return [sum(row.weight for row in bag) for bag in self.bags]

    def add_range(self, bag: int, rows: Iterable[Instance]) -> None:
        self.bags[bag] += rows

    def shift(self, source: int, target: int, instance: Instance) -> None:
        self.bags[source].remove(instance)
        self.bags[target].append(instance)

    def add_weights(self, instance: Instance, shares: Sequence[float]) -> None:
        """A row that misses the tested value has no say in which planes fit best."""

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.bags = [bag[:] for bag in self.bags]
        return twin


class PlaneErrorReduction(SplitCriterion):
    """By how much two least-squares planes fit better than one."""

    def split_crit_value(self, known: RowBags, total: float | None = None) -> float:
        whole = [row for bag in known.bags for row in bag]
        return self.plane_error(whole, known.fills) - sum(self.plane_error(bag, known.fills) for bag in known.bags)

    def plane_error(self, rows: list[Instance], fills: dict[int, float]) -> float:
        cells, roots = np.array([row.values[list(fills)] for row in rows]), np.sqrt([row.weight for row in rows])
        cells = np.where(np.isnan(cells), list(fills.values()), cells)
        design: Floats = np.column_stack([roots, (cells - cells[0]) * roots[:, None]])
        targets = np.array([row.class_value - rows[0].class_value for row in rows]) * roots
        return float(((design @ np.linalg.lstsq(design, targets, rcond=None)[0] - targets) ** 2).sum())


class PlaneNode(RegressionNode):
    """Predicts by its least-squares `plane`, whose squared `error` it has. A missing value counts as the mean."""

    __slots__ = ("plane",)

    plane: LinearModel

    criterion = PlaneErrorReduction()  # type: ignore[assignment]
    _table_class = RowBags
    _stock_criterion = ("PlaneErrorReduction.split_crit_value", "plane_error")  # type: ignore[assignment]

    def plant(self, data: Instances) -> None:
        fills = self.context.fills = {}
        for index in data.header.predictors:
            if data.attributes[index].is_numeric:
                known = ~np.isnan(data.values[:, index]) & (data.weights > 0)
                weights = data.weights[known]
                fills[index] = float(data.values[known, index] @ (weights / weights.sum()))
        super().plant(data)

    def fit_leaf(self) -> None:
        intercept, attributes, coefficients, self.error = self._scanner().fit(self.rows)
        fills = tuple(map(self.context.fills.__getitem__, attributes))
        self.plane = LinearModel(intercept, tuple(attributes), tuple(coefficients), fills)

    def tie_margin(self) -> float:
        """The ridge lets two planes differ from one by about this much, even where one fits exactly."""
        return super().tie_margin() + 10 * RIDGE * self._spread / len(self.rows)

    def new_table(self, num_bags: int) -> RowBags:
        return RowBags(num_bags, self.context.fills)

    def _scanner(self) -> Any:
        scanner = self.rows.scanner(PlaneScanner, np.array(list(self.context.fills.values()), np.float64), RIDGE)
        scanner.least = self._least_side()
        return scanner

    def average(self, left: Self, right: Self) -> LinearModel:
        halves: dict[int, float] = {}
        fills: dict[int, float] = {}
        for plane in left.plane, right.plane:
            fills.update(zip(plane.attributes, plane.fills, strict=True))
            for attribute, coefficient in zip(plane.attributes, plane.coefficients, strict=True):
                halves[attribute] = halves.get(attribute, 0) + coefficient / 2
        intercept = (left.plane.intercept + right.plane.intercept) / 2
        return LinearModel(intercept, tuple(halves), tuple(halves.values()), tuple(fills.values()))

    def adopt(self, prediction: LinearModel) -> None:
        self.plane = prediction

    def prediction(self, parent: Self | None) -> LinearModel:
        return self.plane

    def leaf_text(self, decimals: int) -> str:
        plane = LinearModel.of(self.prediction(None))
        terms = [
            f" {'-' if coefficient < 0 else '+'} {significant(abs(coefficient), decimals)} * {name}"
            for name, coefficient in plane.by_name(self.header).items()
        ]
        return f"{significant(plane.intercept, decimals)}{''.join(terms)} ({self.size_text(decimals)})"
