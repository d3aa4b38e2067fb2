"""Passes over the columns of a table. Sums run one row at a time, as Weka's do."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Matrix,
    ReadDoubles,
    ReadIntMatrix,
    ReadMatrix,
)
from cython.cimports.libc.math import fabs, sqrt

if TYPE_CHECKING:
    from numpy.typing import NDArray

# A plan has a row for each input column: where its output columns START, their NUMBER, and where its labels start among
# the runs. If that is negative, the column is copied. A label's run is the first and the end of its columns that are 1.
START = cython.declare(Index, 0)
NUMBER = cython.declare(Index, 1)
RUNS = cython.declare(Index, 2)

LARGEST = cython.declare(cython.double, 1.7976931348623157e308)


def known_means(values: ReadMatrix, weights: ReadDoubles) -> NDArray[np.float64]:
    """Each column's weighted mean, missing cells aside; 0 if that leaves no weight.

    As in Weka, the divisor is the weight of all rows, less that of each missing one in turn.
    """
    result = np.zeros(values.shape[1])
    sums: Doubles = result
    totals: Doubles = np.zeros(values.shape[1])
    left: Doubles = np.empty(values.shape[1])
    everything: float = 0.0
    with cython.nogil:
        for row in range(values.shape[0]):
            everything += weights[row]
        left[:] = everything
        for row in range(values.shape[0]):
            weight: float = weights[row]
            if weight > 0:
                for column in range(values.shape[1]):
                    value: float = values[row, column]
                    sums[column] += weight * (value if value == value else 0.0)
                    totals[column] += weight if value == value else 0.0
                    left[column] -= 0.0 if value == value else weight
        for column in range(values.shape[1]):
            if totals[column] > 0:
                cancelled: cython.bint = fabs(left[column] - totals[column]) > 1e-9 * totals[column]
                sums[column] /= totals[column] if cancelled else left[column]
    return result


def finite_ranges(values: ReadMatrix) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each column's least and greatest finite value; 0 for both if it has none."""
    lows, highs = np.full(values.shape[1], np.inf), np.full(values.shape[1], -np.inf)
    least: Doubles = lows
    greatest: Doubles = highs
    with cython.nogil:
        for row in range(values.shape[0]):
            for column in range(values.shape[1]):
                value: float = values[row, column]
                if fabs(value) <= LARGEST:
                    least[column] = value if value < least[column] else least[column]
                    greatest[column] = value if value > greatest[column] else greatest[column]
        for column in range(values.shape[1]):
            if least[column] > greatest[column]:
                least[column] = greatest[column] = 0.0
    return lows, highs


def finite_moments(values: ReadMatrix, weights: ReadDoubles) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The weighted mean of each column's finite values, and their deviation by Welford's update.

    The mean is 0 if they have no weight, and the deviation if their weight is at most 1.
    """
    result = np.zeros((2, values.shape[1]))
    sums: Doubles = result[0]
    squares: Doubles = result[1]
    totals: Doubles = np.zeros(values.shape[1])
    running: Doubles = np.zeros(values.shape[1])
    with cython.nogil:
        for row in range(values.shape[0]):
            weight: float = weights[row]
            for column in range(values.shape[1] if weight > 0 else 0):
                value: float = values[row, column]
                if fabs(value) <= LARGEST:
                    if totals[column] == 0:
                        running[column] = value
                    step: float = weight * (value - running[column])
                    sums[column] += weight * value
                    totals[column] += weight
                    running[column] += step / totals[column]
                    squares[column] += step * (value - running[column])
        for column in range(values.shape[1]):
            sums[column] = sums[column] / totals[column] if totals[column] > 0 else 0.0
            # Rounding can leave a sum just below 0, and an overflow one of −∞, which must show.
            varied: cython.bint = totals[column] > 1 and not -LARGEST < squares[column] < 0
            squares[column] = sqrt(fabs(squares[column]) / (totals[column] - 1)) if varied else 0.0
    return result[0], result[1]


def rescaled(
    values: ReadMatrix, origins: ReadDoubles, units: ReadDoubles, scale: float, shift: float
) -> NDArray[np.float64]:
    """(value − origin)/unit · scale + shift. A column whose unit is NaN is copied; one whose unit is 0 becomes 0."""
    result = np.empty((values.shape[0], values.shape[1]))
    out: Matrix = result
    with cython.nogil:
        for row in range(values.shape[0]):
            for column in range(values.shape[1]):
                value: float = values[row, column]
                if units[column] > 0:
                    value = (value - origins[column]) / units[column] * scale + shift
                elif units[column] == 0 and value == value:
                    value = 0.0
                out[row, column] = value
    return result


def label_totals(
    values: ReadMatrix, column: Index, num_labels: Index, weights: ReadDoubles, target: Index = -1
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each label, the weight of its rows; given a `target` column, of those that know it, and its weighted sum."""
    result = np.zeros((2, num_labels))
    totals: Matrix = result
    for row in range(values.shape[0]):
        label: float = values[row, column]
        value: float = values[row, target] if target >= 0 else 0.0
        if label == label and value == value:
            totals[0, cython.cast(Index, label)] += weights[row]
            totals[1, cython.cast(Index, label)] += weights[row] * value
    return result[0], result[1]


def varies(values: ReadMatrix, column: Index) -> bool:
    """Whether a column has two different known values."""
    first: float = 0.0
    seen: cython.bint = False
    for row in range(values.shape[0]):
        value: float = values[row, column]
        if value == value:
            if seen and value != first:
                return True
            first, seen = value, True
    return False


def fill_indicators(values: ReadMatrix, plan: ReadIntMatrix, runs: ReadIntMatrix, out: Matrix) -> None:
    """Write the columns that a plan describes into a table of zeros. Missing stays missing."""
    column: Index
    with cython.nogil:
        for block in range(0, values.shape[0], 32):  # a column at a time, within rows that stay in the cache
            for source in range(plan.shape[0]):
                start: Index = plan[source, START]
                labels: Index = plan[source, RUNS]
                for row in range(block, min(block + 32, values.shape[0])):
                    value: float = values[row, source]
                    if labels < 0:
                        out[row, start] = value
                    elif value == value:
                        label: Index = labels + cython.cast(Index, value)
                        for column in range(runs[label, 0], runs[label, 1]):
                            out[row, start + column] = 1.0
                    else:
                        for column in range(plan[source, NUMBER]):
                            out[row, start + column] = value
