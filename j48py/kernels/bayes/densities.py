"""The sums behind NaiveBayes' normal estimators, over rows that all have a class."""

from __future__ import annotations

import cython
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Matrix, ReadDoubles, ReadLongs, ReadMatrix
from cython.cimports.libc.math import fabs, sqrt

ROUNDER = cython.declare(cython.double, 6755399441055744.0)  # 1.5 · 2⁵²: adding it leaves no room for a fraction


def cell_of(value: float, precision: float) -> float:
    """The nearest whole number of precisions, ties to even."""
    steps: float = value / precision
    return (steps + ROUNDER) - ROUNDER if fabs(steps) < 2e15 else steps


def mean_gaps(columns: ReadMatrix, out: Doubles) -> None:
    """For each sorted column, missing last: the mean gap between its distinct values, or 0.01."""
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


def add_moments(
    values: ReadMatrix, columns: ReadLongs, steps: ReadDoubles, classes: ReadLongs, weights: ReadDoubles, sums: Matrix
) -> None:
    """`sums` has a line for each class and column: Σw, Σxw, Σx²w; the first cell seen; and Σdw and Σd²w.

    x is the value rounded to its column's step, and d counts cells from the first.
    """
    with cython.nogil:
        for row in range(values.shape[0]):
            weight: float = weights[row]
            for slot in range(columns.shape[0] if weight > 0 else 0):
                cell: float = cell_of(values[row, columns[slot]], steps[slot])
                if cell == cell:
                    line: Index = classes[row] * columns.shape[0] + slot
                    if sums[line, 0] == 0:
                        sums[line, 3] = cell
                    value: float = cell * steps[slot]
                    distance: float = cell - sums[line, 3]
                    sums[line, 0] += weight
                    sums[line, 1] += value * weight
                    sums[line, 2] += value * value * weight
                    sums[line, 4] += distance * weight
                    sums[line, 5] += distance * distance * weight


def finish_moments(sums: ReadMatrix, steps: ReadDoubles, means: Matrix, deviations: Matrix) -> None:
    """Both are columns by classes. Weka's deviation loses a spread that is small beside the mean, so it is checked."""
    for slot in range(means.shape[0]):
        for target in range(means.shape[1]):
            line: Index = target * means.shape[0] + slot
            weight: float = sums[line, 0] if sums[line, 0] > 0 else 1.0
            means[slot, target] = sums[line, 1] / weight
            wekas: float = sqrt(fabs(sums[line, 2] - means[slot, target] * sums[line, 1]) / weight)
            sound: float = steps[slot] * sqrt(fabs(sums[line, 5] - sums[line, 4] / weight * sums[line, 4]) / weight)
            deviations[slot, target] = max(steps[slot] / 6, wekas if fabs(wekas - sound) < 1e-11 * sound else sound)
