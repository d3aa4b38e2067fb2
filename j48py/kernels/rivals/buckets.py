"""OneR's tables of class counts. The last line of each counts the missing values."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    IntMatrix,
    ReadIntMatrix,
    ReadInts,
    ReadLongs,
    ReadMatrix,
)

from j48py.kernels.base.ranking import argsort

if TYPE_CHECKING:
    from numpy.typing import NDArray


def label_counts(
    values: ReadMatrix, attributes: ReadLongs, ends: ReadLongs, classes: ReadInts, num_classes: Index
) -> NDArray[np.int32]:
    """The tables of some nominal attributes, one below the other. Each starts where the one before it ends."""
    result = np.zeros((ends[attributes.shape[0]], num_classes), np.int32)
    counts: IntMatrix = result
    with cython.nogil:
        for row in range(values.shape[0]):
            for i in range(attributes.shape[0]):
                value: float = values[row, attributes[i]]
                counts[ends[i] + cython.cast(Index, value) if value == value else ends[i + 1] - 1, classes[row]] += 1
    return result


def num_correct(counts: ReadIntMatrix) -> int:
    """If each line predicts its majority."""
    total: Index = 0
    for line in range(counts.shape[0] if counts.shape[1] else 0):
        total += counts[line, _majority(counts, line)]
    return total


def interval_counts(
    column: NDArray[np.float64], min_bucket: Index, classes: ReadInts, num_classes: Index
) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
    """Go up the groups of equal values, and gather them in intervals. Gives the boundaries too."""
    values: Doubles = column
    order: ReadLongs = argsort(column)
    known: Index = values.shape[0]
    while known and values[order[known - 1]] != values[order[known - 1]]:
        known -= 1
    most: Index = known // max(min_bucket, 1) + 1
    result, boundary_array = np.zeros((most + 2, num_classes), np.int32), np.empty(most)
    counts: IntMatrix = result
    boundaries: Doubles = boundary_array
    group: Index = most + 1  # a spare line
    last: Index = 0  # the interval that is still open
    start: Index = 0
    with cython.nogil:
        for i in range(known):
            counts[group, classes[order[i]]] += 1
            if i + 1 < known and values[order[i + 1]] == values[order[i]]:
                continue
            majority: Index = _majority(counts, last)
            if start and counts[last, majority] >= min_bucket and _majority(counts, group) != majority:
                last = _merged_if_alike(counts, last) + 1
                boundaries[last - 1] = _between(values[order[start - 1]], values[order[start]])
            _move(counts, group, last)
            start = i + 1
        last = _merged_if_alike(counts, last)
        for i in range(known, values.shape[0]):
            counts[last + 1, classes[order[i]]] += 1
    return boundary_array[:last], result[: last + 2]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _majority(counts: ReadIntMatrix, line: Index) -> Index:
    best: Index = 0
    for label in range(1, counts.shape[1]):
        if counts[line, label] > counts[line, best]:
            best = label
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _move(counts: IntMatrix, source: Index, target: Index) -> cython.void:
    for label in range(counts.shape[1]):
        counts[target, label] += counts[source, label]
        counts[source, label] = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _merged_if_alike(counts: IntMatrix, last: Index) -> Index:
    """A finished interval joins the one before it if they have the same majority. Gives its line."""
    if last and _majority(counts, last) == _majority(counts, last - 1):
        _move(counts, last, last - 1)
        return last - 1
    return last


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _between(low: float, high: float) -> float:
    """The midpoint, unless rounding or an infinite value keeps it from parting the two."""
    middle: float = (low + high) / 2
    return middle if low < middle <= high else high
