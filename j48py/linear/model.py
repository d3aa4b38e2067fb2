"""A linear model as plain data."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.state import State
from j48py.data.header import Header
from j48py.kernels.linear.predictions import linear_predictions


class Equation(NamedTuple):
    """A linear model for people to read: its coefficients are by attribute name."""

    intercept: float
    coefficients: dict[str, float]


class LinearModel(NamedTuple):
    """(Σ coefficient · value of its attribute) + intercept. `fills`, if given, stand in for missing values."""

    intercept: float
    attributes: tuple[int, ...] = ()
    coefficients: tuple[float, ...] = ()
    fills: tuple[float, ...] = ()

    @staticmethod
    def of(answer: "Sequence[float] | LinearModel") -> "LinearModel":
        """For what a leaf predicts, which may be a list of one number."""
        return answer if isinstance(answer, LinearModel) else LinearModel(answer[0])

    def by_name(self, header: Header) -> dict[str, float]:
        """The coefficients, by attribute name."""
        return {header.attributes[index].name: c for index, c in zip(self.attributes, self.coefficients, strict=True)}

    def terms(self) -> Iterator[tuple[int, float, float]]:
        """Each attribute, its coefficient, and its fill or else NaN."""
        return zip(self.attributes, self.coefficients, self.fills or [np.nan] * len(self.attributes), strict=True)

    @property
    def num_parameters(self) -> int:
        """The coefficients that are not 0, and the intercept."""
        return len(self.coefficients) - self.coefficients.count(0.0) + 1

    def predict(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """A number for each row."""
        values, attributes = np.ascontiguousarray(values, np.float64), np.array(self.attributes, np.int32)
        terms = np.array([self.coefficients, self.fills or [np.nan] * len(attributes)], np.float64)
        if terms.shape != (2, len(attributes)) or not all(0 <= each < values.shape[1] for each in self.attributes):
            raise ValueError("a linear model needs a coefficient for each attribute, and rows that have them all")
        return linear_predictions(values, attributes, terms, self.intercept)

    def equation(self, header: Header) -> "Equation":
        return Equation(self.intercept, self.by_name(header))

    def get_state(self) -> dict[str, Any]:
        return self._asdict()

    @classmethod
    def from_state(cls, state: State, header: Header) -> "LinearModel":
        attributes = tuple(state["attributes"].indices(len(header.attributes)))
        if header.class_index in attributes or len(set(attributes)) < len(attributes):
            state["attributes"].refuse("a list of different attributes, without the class")
        coefficients = state["coefficients"].numbers(len(attributes), finite=False)
        fills = state["fills"].numbers(len(attributes) if state["fills"].content else 0)
        return cls(state["intercept"].number(finite=False), attributes, tuple(coefficients), tuple(fills))
