"""Weka's linear regression on a numeric table, and what the schemes built on it share."""

import numpy as np

from j48py.core.errors import DataError
from j48py.data.instances import Floats, Instances
from j48py.linear.elimination import Eliminator, LeastSquares
from j48py.linear.model import LinearModel

SELECTIONS = {"m5": "0", "none": "1", "greedy": "2"}
RIDGE = 1e-8
# Sums of squares of larger values could overflow.
LARGEST_VALUE = 1e100
# A regression holds two square tables of this many columns.
MAX_COLUMNS = 20_000


def fit_linear(
    data: Instances, ridge: float = RIDGE, selection: str = "m5", eliminate_collinear: bool = True
) -> LinearModel:
    """For numeric data with no missing values, whose weights are as `weighted_rows` leaves them."""
    check_width(data)
    offset = class_offset(data.class_values)
    fit = LeastSquares(data.values, data.weights, list(data.header.predictors), data.class_index, offset, ridge)
    Eliminator(selection, eliminate_collinear)._reduce(fit)
    return fit.model()


def class_offset(classes: Floats) -> float:
    """Their mean if it exceeds 1e5 deviations, which would ruin sums of squares; otherwise 0."""
    distances = classes - classes[0]
    shift = float(distances.sum()) / len(classes)
    mean, variance = float(classes[0]) + shift, float(np.square(distances).sum()) / len(classes) - shift * shift
    return mean if variance > 0 and mean * mean > 1e10 * variance else 0.0


def weighted_rows(data: Instances, scheme: str) -> Instances:
    """The rows that have a class and some weight. Their total is kept above 1: a deviation divides by it, less 1."""
    data = data.without_missing_class()
    if not data.weights.all():
        data = data.take(np.flatnonzero(data.weights))
    if not len(data):
        raise DataError(f"every row with a class weighs 0, so {scheme} has nothing to learn from.", data.source)
    total = data.weights.sum()
    # Weights that were scaled to add up to 1 can miss it by rounding.
    return data if total > 1.01 else data.with_weights(data.weights / total * len(data))


def check_magnitudes(data: Instances, scheme: str) -> None:
    if max(np.fmax.reduce(data.values, None), -np.fmin.reduce(data.values, None)) > LARGEST_VALUE:
        row, column = place = tuple(np.argwhere(abs(data.values) > LARGEST_VALUE)[0].tolist())
        raise DataError(
            f"{data.attributes[column].name!r} is {data.values[place]:g} in row {row + 1}, and {scheme} takes numbers "
            f"up to {LARGEST_VALUE:g}. Scale it down.",
            data.source,
        )


def check_width(data: Instances) -> None:
    if data.num_attributes - 1 > MAX_COLUMNS:
        raise DataError(
            f"A linear regression takes up to {MAX_COLUMNS} columns, and with the labels made binary there are "
            f"{data.num_attributes - 1}. Remove some attributes.",
            data.source,
        )
