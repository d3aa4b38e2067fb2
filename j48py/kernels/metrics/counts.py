"""Sums over the class column, one row at a time as in Weka. Rows without a class are skipped."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, ReadColumn, ReadDoubles
from cython.cimports.libc.math import isfinite

if TYPE_CHECKING:
    from numpy.typing import NDArray


def class_counts(
    classes: ReadColumn, weights: ReadDoubles, num_classes: Index, start: float = 1.0
) -> tuple[NDArray[np.float64], float]:
    """The weight of each class, counted from `start`, and their total."""
    result = np.empty(num_classes)
    counts: Doubles = result
    counts[:] = start
    total: float = start * num_classes
    for row in range(classes.shape[0]):
        if classes[row] == classes[row]:
            counts[cython.cast(Index, classes[row])] += weights[row]
            total += weights[row]
    return result, float(total)


def weighted_sum(targets: ReadColumn, weights: ReadDoubles) -> tuple[float, float]:
    """Of the targets, and the total of their weights."""
    weighted: float = 0.0
    total: float = 0.0
    for row in range(targets.shape[0]):
        if targets[row] == targets[row]:
            weighted += weights[row] * targets[row]
            total += weights[row]
    return float(weighted), float(total)


def weighted_mean(targets: ReadColumn, weights: ReadDoubles) -> float:
    """0 if no row has weight."""
    weighted, total = weighted_sum(targets, weights)
    if isfinite(weighted):
        return weighted / total if total > 0 else 0.0
    return weighted_sum(targets, np.divide(weights, total))[0]  # the sum overflowed, which the mean cannot
