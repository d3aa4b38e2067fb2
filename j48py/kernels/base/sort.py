"""Weka's quicksort. It is unstable, and the order in which it leaves equal keys decides sums and so splits.

It works on entries, of which only the rank is compared.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    IntMatrix,
    Ints,
    Long,
    Longs,
    ReadColumn,
    ReadDoubles,
    ReadLongs,
)
from cython.cimports.j48py.kernels.base.entries import rank_of
from cython.cimports.libc.math import floor

from j48py.kernels.base.ranking import argsort

if TYPE_CHECKING:
    from numpy.typing import NDArray

ROW_BITS = cython.declare(Long, 0xFFFFFFFF)
# What is known of the keys beforehand.
NOTHING = cython.declare(Index, 0)
RANKS = cython.declare(Index, 1)
ALL_EQUAL = cython.declare(Index, 2)
# How the sort moves so many equal keys, for each count below TABLED.
TABLED = cython.declare(Index, 64)
EQUAL_ORDERS = cython.declare(IntMatrix, np.zeros((TABLED, TABLED), np.int32))


def sums_are_exact(weights: ReadDoubles) -> bool:
    """Whether the weights add up to the same in any order."""
    total: float = 0.0
    for row in range(weights.shape[0]):
        if weights[row] != 1 and weights[row] != floor(weights[row]):
            return False
        total += weights[row]
    return bool(total < 9e15)


def ranks_of(keys: ReadColumn) -> NDArray[np.int32]:
    """Each key's place among the distinct keys, as int32. Missing counts as the largest finite double."""
    count: Index = keys.shape[0]
    plain: Doubles = np.empty(count)
    for i in range(count):
        plain[i] = keys[i] if keys[i] == keys[i] else 1.7976931348623157e308
    order: ReadLongs = argsort(np.asarray(plain))
    ranks: Ints = np.zeros(count, np.int32)
    rank: Index = 0
    for i in range(1, count):
        rank += plain[order[i]] != plain[order[i - 1]]
        ranks[order[i]] = rank
    return np.asarray(ranks)


def sorted_order(keys: ReadColumn) -> NDArray[np.int64]:
    """The positions of the keys in the order in which Weka's sort leaves them, as int64."""
    count: Index = keys.shape[0]
    ranks = ranks_of(keys)
    packed = (ranks.astype(np.int64) << 32) | np.arange(count)
    ranks.sort()
    entries: Longs = packed
    sorted_ranks: Ints = ranks
    sorter: Sorter = Sorter(count)
    with cython.nogil:
        sorter.sort_knowing(entries, count, sorted_ranks)
    return packed & ROW_BITS


class Sorter:
    """The sort, with its working space for up to `capacity` entries. One for each thread."""

    def __init__(self, capacity: Index) -> None:
        self.upward = np.empty(capacity + 2, np.int32)
        self.downward = np.empty(capacity + 2, np.int32)
        self.pending = np.empty(128, np.int32)
        self.spare = np.empty(capacity, np.int64)

    def sort(self, entries: Longs, start: Index, end: Index) -> cython.void:
        """Sort entries[start:end] in place."""
        self._sort(entries, start, end - 1, self.pending, NOTHING)

    def sort_knowing(self, entries: Longs, count: Index, ranks: Ints) -> cython.void:
        """The same for entries[:count], but faster, given their `ranks` in sorted order, which must skip no number."""
        self._sort(entries, 0, count - 1, ranks, RANKS)

    def sort_equal(self, entries: Longs, count: Index) -> cython.void:
        """Move entries[:count] as the sort would if all their keys were equal."""
        if count < TABLED:
            self._place_equal(entries, 0, count)
        else:
            self._sort(entries, 0, count - 1, self.pending, ALL_EQUAL)

    def _sort(self, entries: Longs, first: Index, last: Index, ranks: Ints, known: Index) -> cython.void:
        waiting: Index = 0
        while True:
            size: Index = last - first + 1
            steps: Index = 0 if known == ALL_EQUAL else -1  # from the lowest rank to the highest
            if known == RANKS and size > 3:
                steps = ranks[last] - ranks[first]
            if size <= 3 and steps:
                if size == 3:
                    _order_three(entries, first, first + 1, last)
                elif size == 2:
                    _order(entries, first, last)
            elif steps == size - 1:
                self._place_distinct(entries, first, size, ranks[first])
            elif steps == 0 and size < TABLED:
                self._place_equal(entries, first, size)
            else:
                pivot: Index = (
                    self._partition(entries, first, last) if steps else _partition_equal(entries, first, last)
                )
                # The longer side waits, which bounds the stack.
                if pivot - first < last - pivot:
                    self.pending[waiting], self.pending[waiting + 1] = pivot + 1, last
                    last = pivot - 1
                else:
                    self.pending[waiting], self.pending[waiting + 1] = first, pivot - 1
                    first = pivot + 1
                waiting += 2
                continue
            if waiting == 0:
                return
            waiting -= 2
            first, last = self.pending[waiting], self.pending[waiting + 1]

    def _place_distinct(self, entries: Longs, first: Index, size: Index, lowest: Index) -> cython.void:
        """Without ties every sort gives the same order, and a rank tells its place."""
        for i in range(size):
            self.spare[rank_of(entries[first + i]) - lowest] = entries[first + i]
        for i in range(size):
            entries[first + i] = self.spare[i]

    def _place_equal(self, entries: Longs, first: Index, size: Index) -> cython.void:
        for i in range(size):
            self.spare[i] = entries[first + EQUAL_ORDERS[size, i]]
        for i in range(size):
            entries[first + i] = self.spare[i]

    def _partition(self, entries: Longs, first: Index, last: Index) -> Index:
        """Exchange around the median of three, and give the pivot's final place."""
        middle: Index = (first + last) >> 1
        _order_three(entries, first, middle, last)
        entries[middle], entries[last - 1] = entries[last - 1], entries[middle]
        pivot: Long = rank_of(entries[last - 1])

        # Listing the misplaced entries first keeps unpredictable branches out of the loop.
        ups: Index = 0
        downs: Index = 1
        self.downward[0] = first
        for i in range(first + 1, last - 1):
            key: Long = rank_of(entries[i])
            self.upward[ups] = i
            self.downward[downs] = i
            ups += key >= pivot
            downs += key <= pivot
        self.upward[ups] = last - 1

        limit: Index = last - 1
        i = 0
        while self.upward[i] < self.downward[downs - 1 - i]:
            left: Index = self.upward[i]
            limit = self.downward[downs - 1 - i]
            entries[left], entries[limit] = entries[limit], entries[left]
            i += 1
        place: Index = min(self.upward[i], limit)
        entries[place], entries[last - 1] = entries[last - 1], entries[place]
        return place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _partition_equal(entries: Longs, first: Index, last: Index) -> Index:
    """What `_partition` comes to if all keys are equal: it reverses the inner ones."""
    middle: Index = (first + last) >> 1
    entries[middle], entries[last - 1] = entries[last - 1], entries[middle]
    left: Index = first + 1
    right: Index = last - 2
    while left < right:
        entries[left], entries[right] = entries[right], entries[left]
        left += 1
        right -= 1
    entries[left], entries[last - 1] = entries[last - 1], entries[left]
    return left


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _order(entries: Longs, left: Index, right: Index) -> cython.void:
    a: Long = entries[left]
    b: Long = entries[right]
    change: Long = (a ^ b) & (((b | ROW_BITS) - a) >> 63)  # all of a ^ b if a's rank is greater, without a branch
    entries[left] = a ^ change
    entries[right] = b ^ change


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _order_three(entries: Longs, first: Index, middle: Index, last: Index) -> cython.void:
    _order(entries, first, middle)
    _order(entries, first, last)
    _order(entries, middle, last)


def _fill_equal_orders() -> None:
    sorter: Sorter = Sorter(TABLED)
    entries: Longs = np.empty(TABLED, np.int64)
    for size in range(TABLED):
        for i in range(size):
            entries[i] = i
        sorter.sort(entries, 0, size)
        for i in range(size):
            EQUAL_ORDERS[size, i] = entries[i]


_fill_equal_orders()
