"""IBk's search: the training rows nearest to each query."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Longs,
    Matrix,
    ReadBytes,
    ReadDoubles,
    ReadMatrix,
)
from cython.cimports.libc.math import fabs

if TYPE_CHECKING:
    from numpy.typing import NDArray

INFINITY = cython.declare(cython.double, np.inf)


@cython.final
@cython.cclass
class NeighbourFinder:
    """Over the training rows as `columns`. Each query widens the `ranges` (lows and highs): for good if they `last`."""

    columns: ReadMatrix
    is_nominal: ReadBytes
    ranges: Matrix
    last: cython.bint
    scaled: Matrix  # the columns in the ranges of the latest query
    scaled_by: Matrix
    # For each column, the difference to a value z is max(z − above, below − z), and its square is at most the cap.
    above: Doubles
    below: Doubles
    caps: Doubles
    distances: Doubles
    heap: Doubles

    def __init__(self, columns: ReadMatrix, is_nominal: ReadBytes, ranges: Matrix, last: cython.bint) -> None:
        self.columns, self.is_nominal, self.ranges, self.last = columns, is_nominal, ranges, last
        self.scaled, self.scaled_by = np.array(columns), np.full((2, columns.shape[0]), np.nan)
        self.above, self.below, self.caps = np.empty((3, columns.shape[0]))
        self.distances, self.heap = np.empty((2, columns.shape[1]))

    def neighbours(
        self, queries: ReadMatrix, k: Index, itself: Index
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
        """The k nearest and their ties, as (query, row, squared distance). Unless `itself` is −1, it is the training
        row that the first query leaves out, and so on. At least k rows must remain.
        """
        most: Index = queries.shape[0] * self.distances.shape[0]
        query_array, row_array, distance_array = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most)
        found_queries: Longs = query_array
        found_rows: Longs = row_array
        found_distances: Doubles = distance_array
        count: Index = 0
        with cython.nogil:
            for query in range(queries.shape[0]):
                self._aim(queries, query)
                _measure(self.scaled, self.above, self.below, self.caps, self.distances)
                if itself >= 0:
                    self.distances[itself + query] = INFINITY
                bound: float = _kth_least(self.distances, k, self.heap)
                for row in range(self.distances.shape[0]):
                    if self.distances[row] <= bound:
                        found_queries[count], found_rows[count] = query, row
                        found_distances[count] = self.distances[row]
                        count += 1
        return query_array[:count], row_array[:count], distance_array[:count]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _aim(self, queries: ReadMatrix, query: Index) -> cython.void:
        for column in range(self.columns.shape[0]):
            value: float = queries[query, column]
            if self.is_nominal[column]:
                self.above[column], self.below[column], self.caps[column] = value, value, 1.0
                continue
            low: float = self.ranges[0, column]
            high: float = self.ranges[1, column]
            if fabs(value) < INFINITY:
                low, high = min(low, value), max(high, value)
            if self.last:
                self.ranges[0, column], self.ranges[1, column] = low, high
            width: float = high - low if high > low else INFINITY
            if low != self.scaled_by[0, column] or high != self.scaled_by[1, column]:
                self.scaled_by[0, column], self.scaled_by[1, column] = low, high
                for row in range(self.columns.shape[1]):
                    self.scaled[column, row] = (self.columns[column, row] - low) / width
            if fabs(value) < INFINITY:
                value = (value - low) / width
                self.above[column] = self.below[column] = value
                self.caps[column] = max(value, 1 - value) * max(value, 1 - value)
            else:
                self.above[column], self.below[column], self.caps[column] = 0.0, 1.0, 1.0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _measure(
    scaled: ReadMatrix, above: ReadDoubles, below: ReadDoubles, caps: ReadDoubles, out: Doubles
) -> cython.void:
    """One formula serves labels, numbers and missing values, so that the loop over rows has no branch."""
    for row in range(out.shape[0]):
        out[row] = 0.0
    for column in range(scaled.shape[0]):
        low: float = above[column]
        high: float = below[column]
        cap: float = caps[column]
        if low == high:
            for row in range(out.shape[0]):
                out[row] += _capped_square(scaled[column, row] - low, cap)
        else:
            for row in range(out.shape[0]):
                out[row] += _capped_square(max(scaled[column, row] - low, high - scaled[column, row]), cap)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _capped_square(difference: float, cap: float) -> float:
    """The cap itself for NaN."""
    square: float = difference * difference
    return square if square < cap else cap


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kth_least(values: ReadDoubles, k: Index, heap: Doubles) -> float:
    """The heap holds the k least so far, the greatest of them first."""
    for i in range(k):
        heap[i] = INFINITY
    top: float = INFINITY
    for i in range(values.shape[0]):
        if values[i] < top:
            at: Index = 0
            while 2 * at + 1 < k:
                child: Index = 2 * at + 1
                child += child + 1 < k and heap[child + 1] > heap[child]
                if heap[child] <= values[i]:
                    break
                heap[at], at = heap[child], child
            heap[at] = values[i]
            top = heap[0]
    return top
