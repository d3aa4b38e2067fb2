"""A linear model as plain data."""

from typing import Any, NamedTuple

from j48py.core.state import State
from j48py.data.header import Header


class LinearModel(NamedTuple):
    """(Σ coefficient · value of its attribute) + intercept. `fills`, if given, stand in for missing values."""

    intercept: float
    attributes: tuple[int, ...] = ()
    coefficients: tuple[float, ...] = ()
    fills: tuple[float, ...] = ()

    def by_name(self, header: Header) -> dict[str, float]:
        """The coefficients, by attribute name."""
        return {header.attributes[index].name: c for index, c in zip(self.attributes, self.coefficients, strict=True)}

    def get_state(self) -> dict[str, Any]:
        return self._asdict()

    @classmethod
    def from_state(cls, state: State, header: Header) -> "LinearModel":
        attributes = tuple(each.index(len(header.attributes)) for each in state["attributes"].items())
        coefficients = state["coefficients"].numbers(len(attributes), finite=False)
        fills = state["fills"].numbers(len(attributes) if state["fills"].content else 0)
        return cls(state["intercept"].number(finite=False), attributes, tuple(coefficients), tuple(fills))
