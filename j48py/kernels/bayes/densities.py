"""Fits NaiveBayes' estimators for numeric attributes, to rows that all have a class."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Longs,
    Matrix,
    ReadDoubles,
    ReadInts,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.libc.math import fabs, floor, sqrt

if TYPE_CHECKING:
    from numpy.typing import NDArray

ROUNDER = cython.declare(cython.double, 6755399441055744.0)  # 1.5 · 2⁵²: adding it leaves no room for a fraction


def cell_of(value: float, precision: float) -> float:
    """The nearest whole number of precisions, ties to even."""
    steps: float = value / precision
    return (steps + ROUNDER) - ROUNDER if fabs(steps) < 2e15 else steps


def mean_gaps(columns: ReadMatrix, out: Doubles) -> None:
    """For each sorted column, missing last: the mean gap between its distinct values, or 0.01."""
    column: Index
    i: Index
    with cython.nogil:
        for column in range(columns.shape[0]):
            total: float = 0.0
            gaps: Index = 0
            for i in range(1, columns.shape[1]):
                gap: float = columns[column, i] - columns[column, i - 1]
                if gap != gap:
                    break
                total += gap
                gaps += gap > 0
            out[column] = total / gaps if gaps else 0.01


def fit_normals(
    values: ReadMatrix,
    class_index: Index,
    weights: ReadDoubles,
    attributes: ReadInts,
    precisions: ReadDoubles,
    num_classes: Index,
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
    """The means, deviations and weights, each as attributes by classes."""
    count: Index = attributes.shape[0]
    # Σw, Σxw, and the first cell seen; then Σdw and Σd²w, where d counts cells from that one; and Σx²w. Weka's
    # deviation comes from the last. It loses a spread that is small beside the mean, so it is checked.
    sums: Matrix = np.zeros((num_classes, 6 * count))
    result = np.empty((3 * count, num_classes))
    out: Matrix = result
    row: Index
    slot: Index
    target: Index
    with cython.nogil:
        for row in range(values.shape[0]):
            target = cython.cast(Index, values[row, class_index])
            weight: float = weights[row]
            for slot in range(count if weight > 0 else 0):
                cell: float = cell_of(values[row, attributes[slot]], precisions[slot])
                if cell == cell:
                    at: Index = 6 * slot
                    if sums[target, at] == 0:
                        sums[target, at + 2] = cell
                    distance: float = cell - sums[target, at + 2]
                    sums[target, at] += weight
                    value: float = cell * precisions[slot]
                    sums[target, at + 1] += value * weight
                    sums[target, at + 3] += distance * weight
                    sums[target, at + 4] += distance * distance * weight
                    sums[target, at + 5] += value * value * weight
        for slot in range(count):
            at = 6 * slot
            for target in range(num_classes):
                weight = sums[target, at] if sums[target, at] > 0 else 1.0
                spread: float = sums[target, at + 4] - sums[target, at + 3] / weight * sums[target, at + 3]
                mean: float = sums[target, at + 1] / weight
                deviation: float = precisions[slot] * sqrt(fabs(spread) / weight)
                wekas: float = sqrt(fabs(sums[target, at + 5] - mean * sums[target, at + 1]) / weight)
                if fabs(wekas - deviation) < 1e-11 * deviation:
                    deviation = wekas
                out[slot, target] = mean
                out[count + slot, target] = max(precisions[slot] / 6, deviation)
                out[2 * count + slot, target] = sums[target, at]
    return result[:count], result[count : 2 * count], result[2 * count :]


def order_shows(means: ReadDoubles, precisions: ReadDoubles) -> bool:
    """Whether a mean lies so near a tie at four decimals that the order of the rows decides how it prints."""
    i: Index
    for i in range(means.shape[0]):
        scaled: float = fabs(means[i]) * 1e4
        if scaled < 1e9 and fabs(scaled - floor(scaled) - 0.5) < 1e-13 * scaled + 1e-10:
            sixteenths: float = 16 * precisions[i * precisions.shape[0] // means.shape[0]]
            if sixteenths != floor(sixteenths):  # or else the sums were exact
                return True
    return False


def fit_kernels(
    values: ReadMatrix,
    class_index: Index,
    weights: ReadDoubles,
    attribute: Index,
    precision: float,
    order: ReadLongs,
    num_classes: Index,
) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
    """From the rows in the attribute's order: each class's number of kernels, and all their centres and weights."""
    counts = np.zeros(num_classes, np.int64)
    places: Longs = counts
    last: Doubles = np.empty(num_classes)
    centres: Doubles = np.empty(0)
    masses: Doubles = centres
    filling: Index
    i: Index
    for filling in range(2):  # the first pass only counts
        last[:] = np.nan
        for i in range(order.shape[0]):
            row: Index = order[i]
            target: Index = cython.cast(Index, values[row, class_index])
            centre: float = cell_of(values[row, attribute], precision) * precision
            if centre == centre and weights[row] > 0:
                places[target] += 1 if centre != last[target] else 0
                last[target] = centre
                if filling:
                    centres[places[target] - 1] = centre
                    masses[places[target] - 1] += weights[row]
        if not filling:
            ends = counts.cumsum()
            places, centres, masses = ends - counts, np.empty(ends[num_classes - 1]), np.zeros(ends[num_classes - 1])
    return counts, np.asarray(centres), np.asarray(masses)
