"""What a model said about the tested rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple, overload

import attrs
import numpy as np

from j48py.data.folds import Order
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.kernels.predict.flat_tree import first_best


class Prediction(NamedTuple):
    """For one tested row. A label is its index; NaN is missing or unclassified."""

    row: int  # its number in the table that it came from
    actual: float
    predicted: float
    weight: float
    distribution: Floats

    @property
    def error(self) -> float:
        """For a numeric class."""
        return self.predicted - self.actual


@attrs.frozen(eq=False)
class Predictions(Sequence[Prediction]):
    """A Prediction for each tested row, in the order tested. Each of their fields is also an array here."""

    rows: Order
    actual: Floats
    predicted: Floats
    weights: Floats
    distributions: Floats

    @property
    def arrays(self) -> tuple[Any, ...]:
        """The five of them."""
        return self.rows, self.actual, self.predicted, self.weights, self.distributions

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> Prediction: ...
    @overload
    def __getitem__(self, index: slice) -> "Predictions": ...
    def __getitem__(self, index: Any) -> "Prediction | Predictions":
        parts = [array[index] for array in self.arrays]
        if not isinstance(index, int | np.integer):
            return Predictions(*parts)
        return Prediction(int(parts[0]), float(parts[1]), float(parts[2]), float(parts[3]), parts[4])


def predictions_from(distributions: Floats, tested: Instances, numbers: Order) -> Predictions:
    predicted = distributions[:, 0] if tested.class_attribute.is_numeric else first_best(distributions, 0.0)
    return Predictions(numbers, tested.class_values.copy(), predicted, tested.weights, distributions)


def joined(batches: Sequence[Predictions], header: Header) -> Predictions:
    nothing = np.empty(0)
    empty = Predictions(np.empty(0, np.int64), nothing, nothing, nothing, np.empty((0, header.num_classes)))
    return Predictions(*map(np.concatenate, zip(*(each.arrays for each in [empty, *batches]), strict=True)))
