"""What a model said about the tested rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from j48py.data.folds import Order
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.kernels.predict.flat_tree import first_best
from j48py.models.base import Classifier


class Predictions(NamedTuple):
    """One entry for each tested row, in the order tested. A label is its index; NaN is missing or unclassified."""

    rows: Order  # the row's number in the table that it came from
    actual: Floats
    predicted: Floats
    weights: Floats
    distributions: Floats


def predict_rows(model: Classifier, data: Instances, rows: Order | None = None) -> Predictions:
    """Test a built model on all or some rows of a table under its own header."""
    tested = data if rows is None else data.take(rows)
    distributions = model.answers(tested.values)
    predicted = distributions[:, 0] if data.class_attribute.is_numeric else first_best(distributions, 0.0)
    numbers = np.arange(len(data), dtype=np.int64) if rows is None else rows
    return Predictions(numbers, tested.class_values.copy(), predicted, tested.weights, distributions)


def joined(batches: Sequence[Predictions], header: Header) -> Predictions:
    nothing = np.empty(0)
    empty = Predictions(np.empty(0, np.int64), nothing, nothing, nothing, np.empty((0, header.num_classes)))
    return Predictions._make(map(np.concatenate, zip(empty, *batches, strict=True)))
