"""Which attributes a linear regression keeps."""

import math
from bisect import bisect
from typing import NamedTuple

import numpy as np

from j48py.core.overrides import is_stock
from j48py.data.instances import Floats
from j48py.kernels.linear.regression import Regression
from j48py.linear.model import LinearModel


class Elimination(NamedTuple):
    """An attribute that a regression left out. The `reason` tells what the `figure` is.

    "constant": 0. "collinear": its strength, which is above 1.5. "weak": the score of the model without it.
    """

    attribute: int
    reason: str
    figure: float


class LeastSquares:
    """The fit of the class to some `offered` attributes. Those that vary are `active` until they are dropped."""

    def __init__(
        self, values: Floats, weights: Floats, offered: list[int], class_index: int, offset: float, ridge: float
    ) -> None:
        if not len(values) or len(weights) != len(values):
            raise ValueError("a regression needs a row, and a weight for each")
        self._offered, self.num_rows, self._offset = tuple(offered), len(values), offset
        columns = np.arange(values.shape[1], dtype=np.int32).take(np.array(self._offered, np.intp))
        self._fit = Regression(weights, len(values) * (len(columns) + 1), len(columns), ridge)
        self._fit.fit_table(values, values[:, class_index] - offset, columns)

    @property
    def offered(self) -> list[int]:
        return list(self._offered)

    @property
    def active(self) -> list[int]:
        return [self._offered[column] for column in self._fit.active()]

    def strengths(self) -> list[float]:
        """The size of each active coefficient, in deviations of the class for one of its attribute."""
        return [float(self._fit.strength(place)) for place in range(len(self._fit.active()))]

    def squared_error(self) -> float:
        return float(self._fit.squared_error())

    def drop(self, attribute: int) -> None:
        self._fit.leave_out(self._fit.active().index(self._offered.index(attribute)))

    def restore(self, attribute: int) -> None:
        """Take back one that was dropped."""
        column, active = self._offered.index(attribute), self._fit.active()
        if column not in active:
            self._fit.put_back(bisect(active, column), column)

    def model(self) -> LinearModel:
        intercept, coefficients = self._fit.solution()
        return LinearModel(intercept + self._offset, tuple(self.active), coefficients)


class Eliminator:
    """Drops collinear attributes, and then weak ones. `selection` is "m5", "greedy" or "none"."""

    most_strength = 1.5
    penalty = 2.0  # for each parameter

    def __init__(self, selection: str = "m5", eliminate_collinear: bool = True) -> None:
        self.selection, self.eliminate_collinear = selection, eliminate_collinear

    def eliminate(self, fit: LeastSquares) -> list[Elimination]:
        """Take attributes out of the fit, and list them in order."""
        varying = set(fit.active)
        dropped = [Elimination(index, "constant", 0.0) for index in fit.offered if index not in varying]
        dropped += self.drop_collinear(fit) if self.eliminate_collinear else []
        return dropped + (self.drop_weak(fit) if self.selection != "none" else [])

    def drop_collinear(self, fit: LeastSquares) -> list[Elimination]:
        """Only attributes that cancel each other can be very strong. Drop the strongest, as long as there is one."""
        dropped = []
        while strong := [
            pair for pair in zip(fit.active, fit.strengths(), strict=True) if pair[1] > self.most_strength
        ]:
            attribute, strength = max(strong, key=lambda pair: pair[1])
            fit.drop(attribute)
            dropped.append(Elimination(attribute, "collinear", strength))
        return dropped

    def drop_weak(self, fit: LeastSquares) -> list[Elimination]:
        """Drop attributes for as long as that lowers the score: the weakest, or (greedy) the least missed."""
        full_error, freedom = fit.squared_error(), fit.num_rows - len(fit.active) - 1
        best, dropped = self.score(1.0, freedom, len(fit.active) + 1), []

        def score_without(attribute: int) -> float:
            fit.drop(attribute)
            error = fit.squared_error()
            return self.score(error / full_error if full_error else error * math.inf, freedom, len(fit.active) + 1)

        def tried(attribute: int) -> float:
            score = score_without(attribute)
            fit.restore(attribute)
            return score if score == score else math.inf

        while active := fit.active:
            figures = list(map(tried, active)) if self.selection == "greedy" else fit.strengths()
            attribute = min(zip(active, figures, strict=True), key=lambda pair: pair[1])[0]
            if not (score := score_without(attribute)) < best:
                fit.restore(attribute)
                break
            best = score
            dropped.append(Elimination(attribute, "weak", score))
        return dropped

    def score(self, relative_error: float, freedom: int, num_parameters: int) -> float:
        """Akaike's, for a model whose squared error is so many times that of the full one."""
        return relative_error * freedom + self.penalty * num_parameters

    def _reduce(self, fit: LeastSquares) -> None:
        """`eliminate`, for a caller that needs no list."""
        if self._is_the_default():
            fit._fit.eliminate(self.most_strength, self.penalty)
        else:
            self.eliminate(fit)

    def _is_the_default(self) -> bool:
        """Whether a kernel may stand in for it, given its two numbers."""
        is_m5 = self.selection == "m5" and self.eliminate_collinear
        fits_as_stock = is_stock(LeastSquares, "active", "strengths", "squared_error", "drop", "restore", "model")
        return is_m5 and fits_as_stock and is_stock(self, "eliminate", "drop_collinear", "drop_weak", "score")
