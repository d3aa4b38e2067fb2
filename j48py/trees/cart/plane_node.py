"""A node of a model tree."""

from typing import Any, Self

import numpy as np

from j48py.core.state import State
from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.scan.planes import PlaneScanner
from j48py.linear.model import LinearModel
from j48py.trees.cart.node import RegressionNode, significant


class PlaneNode(RegressionNode):
    """Predicts by its least-squares `plane`, whose squared `error` it has. A missing value counts as the mean."""

    __slots__ = ("plane",)

    plane: LinearModel

    def make_scanner(self, data: Instances) -> Any:
        fills = self.context.fills = {}
        for index in data.header.predictors:
            if data.attributes[index].is_numeric:
                known = ~np.isnan(data.values[:, index]) & (data.weights > 0)
                weights = data.weights[known]
                fills[index] = float(data.values[known, index] @ (weights / weights.sum()))
        return PlaneScanner(self.context.table, self.context.min_num_obj, np.array(list(fills.values()), np.float64))

    def fit_leaf(self) -> None:
        super().fit_leaf()
        intercept, attributes, coefficients, self.error = self.context.scanner.fit(self.rows)
        fills = tuple(map(self.context.fills.__getitem__, attributes))
        self.plane = LinearModel(intercept, tuple(attributes), tuple(coefficients), fills)

    def held_out_error(self, rows: Rows, held_out: Instances) -> float:
        cells = held_out.values[rows.indices]
        used = cells[:, self.plane.attributes]
        predicted = np.where(np.isnan(used), self.plane.fills, used) @ self.plane.coefficients + self.plane.intercept
        return float(rows.weights @ (predicted - cells[:, held_out.class_index]) ** 2)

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
        terms = [
            f" {'-' if coefficient < 0 else '+'} {significant(abs(coefficient), decimals)} * {name}"
            for name, coefficient in self.plane.by_name(self.header).items()
        ]
        return f"{significant(self.plane.intercept, decimals)}{''.join(terms)} ({self.size_text(decimals)})"

    def get_state(self) -> dict[str, Any]:
        return {**super().get_state(), "plane": self.plane.get_state()}

    def set_state(self, state: State) -> int:
        self.plane = LinearModel.from_state(state["plane"], self.header)
        if len(self.plane.fills) != len(self.plane.attributes):
            state["plane"]["fills"].refuse("a mean for each attribute")
        return super().set_state(state)
