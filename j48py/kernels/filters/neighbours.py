"""SMOTE's loops: each row's nearest neighbours, and the rows that are made between them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Ints,
    Long,
    LongMatrix,
    Longs,
    Matrix,
    ReadInts,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.base.random import Random
from cython.cimports.libc.math import fabs, sqrt

if TYPE_CHECKING:
    from numpy.typing import NDArray

BLOCK = cython.declare(Index, 64)  # so many distances are summed side by side
INFINITE = cython.declare(cython.double, float("inf"))


@cython.final
@cython.cclass
class NeighbourSearch:
    """One thread's search among rows that are sorted by a numeric attribute, the `pivot` (−1 if there is none).

    `columns` has a row for each attribute, and `rows` the number that each of its columns had before the sort. For a
    nominal attribute a, the labels' shares of each class are the rows of `shares` from `starts[a]` to `starts[a + 1]`,
    and `columns` holds the number of that row. For a numeric one that stretch is empty.
    """

    columns: ReadMatrix
    rows: ReadLongs
    starts: ReadInts
    shares: ReadMatrix
    pivot: Index
    label_distances: Doubles
    sums: Doubles
    distances: Doubles  # of the nearest so far, rising
    nearest: Longs
    limit: float  # no greater sum can be among the nearest
    pace: Pace

    def __init__(
        self, columns: ReadMatrix, rows: ReadLongs, starts: ReadInts, shares: ReadMatrix, pivot: Index, count: Index
    ) -> None:
        self.columns, self.rows, self.starts, self.shares, self.pivot = columns, rows, starts, shares, pivot
        self.label_distances, self.sums = np.empty(shares.shape[0]), np.empty(BLOCK)
        self.distances, self.nearest = np.empty(count), np.empty(count, np.int64)
        self.pace = Pace()

    def find(self, first: Index, end: Index, out: LongMatrix) -> None:
        """For the rows at these places, put the neighbours in `out`: nearest first, and ties in row order."""
        with cython.nogil:
            for place in range(first, end):
                self._search(place)
                for i in range(self.nearest.shape[0]):
                    out[self.rows[place], i] = self.nearest[i]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _search(self, place: Index) -> cython.int:
        """Go outwards both ways, until the pivot alone puts the rest too far."""
        total: Index = self.rows.shape[0]
        self.distances[:] = INFINITE
        self.nearest[:] = total
        self.limit = INFINITE
        self._compare_labels(place)
        low: Index = max(place - BLOCK // 2, 0)
        high: Index = low
        while low > 0 or high < total:
            if high < total:
                self._scan(place, high, min(high + BLOCK, total))
                high = total if high + BLOCK >= total or self._too_far(place, high + BLOCK) else high + BLOCK
            if low > 0 and self._too_far(place, low - 1):
                low = 0
            if low > 0:
                self._scan(place, max(low - BLOCK, 0), low)
                low -= BLOCK
            self.pace.spend(BLOCK * (self.columns.shape[0] + 1))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _too_far(self, place: Index, other: Index) -> cython.bint:
        if self.pivot < 0:
            return False
        gap: float = self.columns[self.pivot, other] - self.columns[self.pivot, place]
        return gap * gap > self.limit

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _compare_labels(self, place: Index) -> cython.void:
        """The distance from each of the row's labels to every other label of its attribute."""
        label: Index
        for attribute in range(self.columns.shape[0]):
            for label in range(self.starts[attribute], self.starts[attribute + 1]):
                own: Index = cython.cast(Index, self.columns[attribute, place])
                distance: float = 0.0
                for target in range(self.shares.shape[1]):
                    distance += fabs(self.shares[own, target] - self.shares[label, target])
                self.label_distances[label] = distance

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan(self, place: Index, first: Index, end: Index) -> cython.void:
        for i in range(end - first):
            self.sums[i] = 0.0
        for attribute in range(self.columns.shape[0]):
            if self.starts[attribute] < self.starts[attribute + 1]:
                for i in range(end - first):
                    self.sums[i] += self.label_distances[cython.cast(Index, self.columns[attribute, first + i])]
            else:
                own: float = self.columns[attribute, place]
                for i in range(end - first):
                    gap: float = self.columns[attribute, first + i] - own
                    self.sums[i] += gap * gap
        for i in range(end - first):
            squared: float = self.sums[i] if self.sums[i] == self.sums[i] else INFINITE
            if squared <= self.limit and first + i != place:
                self._offer(sqrt(squared), self.rows[first + i])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _offer(self, distance: float, row: Long) -> cython.void:
        last: Index = self.nearest.shape[0] - 1
        at: Index = last + 1
        while at > 0 and (
            distance < self.distances[at - 1] or (distance == self.distances[at - 1] and row < self.nearest[at - 1])
        ):
            if at <= last:
                self.distances[at], self.nearest[at] = self.distances[at - 1], self.nearest[at - 1]
            at -= 1
        if at <= last:
            self.distances[at], self.nearest[at] = distance, row
            self.limit = self.distances[last] * self.distances[last] * (1 + 1e-12) + 1e-300  # sums may share a root


def offspring(
    values: ReadMatrix, neighbours: LongMatrix, counts: ReadLongs, num_labels: ReadInts, random: Random
) -> NDArray[np.float64]:
    """`counts[i]` new rows for each row i. `num_labels` is 0 for a numeric column.

    A number lies between the row's and that of one neighbour. A label is the commonest among the row and all its
    neighbours, where a missing one counts as the first.
    """
    result = np.empty((np.sum(counts), values.shape[1]))
    out: Matrix = result
    votes: Ints = np.zeros(np.max(num_labels) + 1, np.int32)
    made: Index = 0
    child: Index
    for row in range(values.shape[0]):
        for child in range(counts[row]):
            other: Index = neighbours[row, random.below(neighbours.shape[1])]
            for column in range(values.shape[1]):
                if not num_labels[column]:
                    gap: float = values[other, column] - values[row, column]
                    out[made, column] = values[row, column] + random.next_double() * gap
                elif child:
                    out[made, column] = out[made - 1, column]
                else:
                    out[made, column] = _commonest(values, column, row, neighbours, votes)
            made += 1
    return result


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _commonest(values: ReadMatrix, column: Index, row: Index, neighbours: LongMatrix, votes: Ints) -> Index:
    """The first declared, on a tie. `votes` is all 0, before and after."""
    best: Index = _label(values[row, column])
    votes[best] = 1
    for i in range(neighbours.shape[1]):
        label: Index = _label(values[neighbours[row, i], column])
        votes[label] += 1
        if votes[label] > votes[best] or (votes[label] == votes[best] and label < best):
            best = label
    votes[_label(values[row, column])] = 0
    for i in range(neighbours.shape[1]):
        votes[_label(values[neighbours[row, i], column])] = 0
    return best


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _label(value: float) -> Index:
    return cython.cast(Index, value) if value == value else 0
