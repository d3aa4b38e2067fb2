"""RemoveWithValues."""

from collections.abc import Iterable
from itertools import filterfalse
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.kinds import real
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import is_stock
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter
from j48py.filters.ranges import POSITION, RANGE, ends, index_at


@with_options
class RemoveWithValues(Filter):
    """Drops the rows whose value of one attribute is below a number, or among some labels. Later rows too."""

    treats_training_rows_apart: ClassVar[bool] = True
    header_needs_rows: ClassVar[bool] = False

    split_point: float = option(0.0, "-S", "Drop the rows whose number is below this.", real())
    attribute_index: str = option("last", "-C", "The attribute, by position from 1.", POSITION)
    nominal_indices: str = option("first-last", "-L", "Drop the rows with these labels, by position from 1.", RANGE)
    invert_selection: bool = option(False, "-V", "Drop the other rows instead.")
    match_missing_values: bool = option(False, "-M", "Drop the rows that lack the value too.")
    modify_header: bool = option(False, "-H", "Take the dropped labels out of the header.")
    dont_filter_after_first_batch: bool = option(False, "-F", "Drop training rows only.")

    index: int = learnt()
    # For a nominal attribute: the labels that stay, and for each label its place among those, or NaN.
    _labels: list[int] = learnt()
    _places: Floats = learnt()

    def learn(self, data: Instances) -> None:
        self._choose()

    def set_state(self, state: State) -> None:
        self._choose()

    def _choose(self) -> None:
        self.index = index_at(self.attribute_index, len(self.input_header.attributes), "-C")
        attribute = self.input_header.attributes[self.index]
        if attribute.type == "string":
            raise DataError(
                f"RemoveWithValues needs numbers or labels, and {attribute.name!r} has strings. Choose another "
                "attribute with -C (attribute_index), or use StringToNominal first."
            )
        count = attribute.num_values
        items = ends(self.nominal_indices, count, "-L", "label") if count else []
        listed = dict.fromkeys(label for item in items for label in range(min(item), max(item) + 1))
        self._labels = list(listed if self.invert_selection else filterfalse(listed.__contains__, range(count)))
        self._places = np.full(count + 1, np.nan)  # the last is for a missing label
        self._places[self._labels] = np.arange(len(self._labels))

    @property
    def _recodes(self) -> bool:
        return self.modify_header and self.input_header.attributes[self.index].is_nominal

    def make_header(self) -> Header:
        labels = self.input_header.attributes[self.index].values
        if not self._recodes:
            return self.input_header
        return self.with_labels({self.index: [labels[each] for each in self._labels]})

    def stays(self, values: Floats) -> NDArray[np.bool_]:
        """Which rows pass the test."""
        cells = values[:, self.index]
        if self.input_header.attributes[self.index].is_nominal:
            passes = ~np.isnan(self._places_of(cells))
        else:
            passes = (cells < self.split_point) == self.invert_selection
        return np.where(np.isnan(cells), not self.match_missing_values, passes)

    def filter_training_rows(self, data: Instances) -> Instances:
        return self.filter_rows(data[self.stays(data.values)] if self.dont_filter_after_first_batch else data)

    def keeps(self, values: Floats) -> NDArray[np.bool_] | None:
        return None if self.dont_filter_after_first_batch else self.stays(values)

    def transform(self, values: Floats) -> Floats:
        if not self._recodes:
            return values
        result = values.copy()
        result[:, self.index] = self._places_of(values[:, self.index])
        return result

    def _places_of(self, cells: Floats) -> Floats:
        return self._places[np.fmin(cells, len(self._places) - 1).astype(np.intp)]

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        if not is_stock(self, "stays"):
            return super().made_from(outputs)
        return outputs if self.dont_filter_after_first_batch else [*outputs, self.index]
