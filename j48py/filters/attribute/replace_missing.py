"""ReplaceMissingValues."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter
from j48py.kernels.filters.columns import known_means, label_totals


@with_options
class ReplaceMissingValues(Filter):
    """Fills each missing cell with its attribute's mean, or with its heaviest label."""

    ignore_class: bool = option(False, "-unset-class-temporarily", "Fill in the class too, like any other attribute.")

    # One for each attribute; NaN for those that are left alone: strings and the class.
    fills: Floats = learnt()

    def learn(self, data: Instances) -> None:
        self.fills = known_means(data.values, data.weights)
        for index in data.header.labelled_indices:
            count = data.header.attributes[index].num_values * data.header.attributes[index].is_nominal
            self.fills[index] = label_totals(data.values, index, count, data.weights)[0].argmax() if count else math.nan
        if data.class_index >= 0 and not self.ignore_class:
            self.fills[data.class_index] = math.nan

    def transform(self, values: Floats) -> Floats:
        missing = np.isnan(values).ravel().nonzero()[0]
        if len(missing):
            values = values.copy()
            values.put(missing, self.fills.take(missing % len(self.fills)))
        return values

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        return outputs

    def get_state(self) -> dict[str, Any]:
        return {"fills": self.fills}

    def set_state(self, state: State) -> None:
        attributes = self.input_header.attributes
        fills = state["fills"].numbers(len(attributes), finite=False)
        for attribute, fill in zip(attributes, fills, strict=True):
            if not (attribute.is_numeric or math.isnan(fill) or (0 <= fill < attribute.num_values and fill % 1 == 0)):
                state["fills"].refuse(f"a list with one of the labels of {attribute.name!r}")
        self.fills = np.array(fills)
