"""Normalize and Standardize, which shift and stretch the numeric attributes."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.kinds import real
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter
from j48py.kernels.filters.columns import finite_moments, finite_ranges, rescaled


@with_options
class Rescaling(Filter):
    """A value becomes its distance from the attribute's origin, in the attribute's unit. Dates become numbers.

    Both are learnt from the finite values, and nothing is clipped.
    """

    header_needs_rows: ClassVar[bool] = False

    ignore_class: bool = option(False, "-unset-class-temporarily", "Change the class too, like any other attribute.")

    # One for each attribute. The unit is NaN for those that are left alone.
    origins: Floats = learnt()
    units: Floats = learnt()

    def measure(self, data: Instances) -> tuple[Floats, Floats]:
        """The origin and the unit of every column."""
        raise NotImplementedError

    def learn(self, data: Instances) -> None:
        chosen = self._chosen()
        origins, units = self.measure(data) if chosen.any() else np.zeros((2, len(chosen)))
        if (overflows := chosen & ~(np.isfinite(origins) & np.isfinite(units))).any():
            raise DataError(
                f"the values of {data.attributes[overflows.argmax()].name!r} are too large for {type(self).__name__}. "
                "Divide them by a power of ten.",
                data.source,
            )
        self.origins, self.units = np.where(chosen, origins, 0.0), np.where(chosen, units, np.nan)

    def _chosen(self) -> NDArray[np.bool_]:
        header = self.input_header
        chosen = np.array([each.is_numeric for each in header.attributes], bool)
        if header.class_index >= 0 and not self.ignore_class:
            chosen[header.class_index] = False
        return chosen

    def _rescaled(self, values: Floats, scale: float, shift: float) -> Floats:
        origins, units = np.array([self.origins, self.units], np.float64).reshape(2, values.shape[1])
        return values if np.isnan(units).all() else rescaled(values, origins, units, scale, shift)

    def make_header(self) -> Header:
        header = self.input_header
        if all(each.type != "date" for each in header.attributes):
            return header
        attributes = [
            Attribute(each.name, weight=each.weight) if chosen else each
            for each, chosen in zip(header.attributes, self._chosen(), strict=True)
        ]
        return Header(attributes, header.class_index)

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        return outputs

    def get_state(self) -> dict[str, Any]:
        return {"origins": self.origins, "units": np.nan_to_num(self.units)}

    def set_state(self, state: State) -> None:
        chosen = self._chosen()
        self.origins = np.array(state["origins"].numbers(len(chosen)))
        self.units = np.where(chosen, state["units"].numbers(len(chosen), least=0), np.nan)


@with_options
class Normalize(Rescaling):
    """Brings the training values of each numeric attribute between 0 and 1. One that never varies becomes 0."""

    flag_order: ClassVar[str] = "-S -T"

    scale: float = option(1.0, "-S", "The width of the range.", real())
    translation: float = option(0.0, "-T", "The start of the range.", real())

    def measure(self, data: Instances) -> tuple[Floats, Floats]:
        least, greatest = finite_ranges(data.values)
        with np.errstate(over="ignore"):
            return least, greatest - least

    def transform(self, values: Floats) -> Floats:
        return self._rescaled(values, self.scale, self.translation)


@with_options
class Standardize(Rescaling):
    """Gives each numeric attribute the mean 0 and the deviation 1. One that never varies is only shifted."""

    def measure(self, data: Instances) -> tuple[Floats, Floats]:
        means, deviations = finite_moments(data.values, data.weights)
        return means, np.where(deviations == 0, 1.0, deviations)

    def transform(self, values: Floats) -> Floats:
        return self._rescaled(values, 1.0, -0.0)  # only −0 leaves every sum as it is
