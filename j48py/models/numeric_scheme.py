"""What the schemes that see only numbers have in common: the filters in front of them."""

from collections.abc import Collection
from typing import Any, ClassVar

import numpy as np

from j48py.core.kinds import integer
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import require_stock
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.nominal_to_binary import NominalToBinary
from j48py.filters.attribute.replace_missing import ReplaceMissingValues
from j48py.filters.base import Filter
from j48py.linear.regression import check_magnitudes
from j48py.models.base import Classifier
from j48py.models.capabilities import Capabilities

# Made binary, a table may be very wide, so it is predicted in parts that stay in the cache.
CELLS_AT_ONCE = 1 << 18


@with_options
class NumericScheme(Classifier):
    """A scheme for a numeric class whose `filters` turn labels into 0 and 1, and fill in missing values."""

    filter_classes: ClassVar[tuple[type[Filter], ...]] = (NominalToBinary, ReplaceMissingValues)

    num_decimal_places: int = option(4, "-num-decimal-places", "Decimals of the printed coefficients.", integer(0, 100))

    filters: list[Filter] = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(numeric_class=True, infinite_values=False)

    def check_data(self, data: Instances) -> None:
        super().check_data(data)
        check_magnitudes(data, type(self).__name__)

    @property
    def filtered_header(self) -> Header:
        """The attributes that the model's numbers and names refer to."""
        return self.filters[-1].output_header

    def fit_filters(self, data: Instances) -> Instances:
        """Let each filter learn from the output of the last, and give the final output."""
        self.filters = [cls() for cls in self.filter_classes]
        for each in self.filters:
            require_stock(each, "a filter inside a scheme", "Filter.apply", "Filter.filter_rows", "Filter.keeps")
            data = each._train_quietly(data)
        return data

    def filter_values(self, values: Floats) -> Floats:
        for each in self.filters:
            values = each.transform(values)
        return values

    def predict_filtered(self, values: Floats) -> Floats:
        """One column, for values under the filtered header."""
        raise NotImplementedError

    def distributions(self, values: Floats) -> Floats:
        step = max(1, CELLS_AT_ONCE // max(values.shape[1], len(self.filtered_header.attributes)))
        if len(values) <= step:
            return self.predict_filtered(self.filter_values(values))
        return np.concatenate([self.distributions(values[at : at + step]) for at in range(0, len(values), step)])

    def used_filtered(self) -> Collection[int]:
        """The attributes of the filtered header that `predict_filtered` reads."""
        return self.filtered_header.predictors

    def used_attributes(self) -> Collection[int]:
        used = self.used_filtered()
        for each in reversed(self.filters):
            used = each.used_inputs(used)
        return used

    def get_state(self) -> dict[str, Any]:
        return {"filters": [each.get_state() for each in self.filters]}

    def set_state(self, state: State) -> None:
        self.filters, header = [], self.header
        for cls, saved in zip(self.filter_classes, state["filters"].items(len(self.filter_classes)), strict=True):
            self.filters.append(cls().restore(header, saved))
            header = self.filters[-1].output_header
