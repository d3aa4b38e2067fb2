"""Weka's quicksort. It is unstable, and the order in which it leaves equal keys decides sums and so splits.

It works on *entries*: a key's rank in the upper 32 bits and a row in the lower, of which only the rank is compared.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.arrays import Doubles, Index, Ints, Long, Longs, ReadColumn, ReadLongs

if TYPE_CHECKING:
    from numpy.typing import NDArray

ROW_BITS = cython.declare(Long, 0xFFFFFFFF)


def ranks_of(keys: ReadColumn) -> NDArray[np.int32]:
    """Each key's place among the distinct keys, as int32. Missing counts as the largest finite double."""
    count: Index = keys.shape[0]
    plain: Doubles = np.empty(count)
    i: Index
    for i in range(count):
        plain[i] = keys[i] if keys[i] == keys[i] else 1.7976931348623157e308
    order: ReadLongs = np.asarray(plain).argsort()
    ranks: Ints = np.zeros(count, np.int32)
    rank: Index = 0
    for i in range(1, count):
        rank += plain[order[i]] != plain[order[i - 1]]
        ranks[order[i]] = rank
    return np.asarray(ranks)


def sorted_order(keys: ReadColumn) -> NDArray[np.int64]:
    """The positions of the keys in the order in which Weka's sort leaves them, as int64."""
    count: Index = keys.shape[0]
    packed = (np.asarray(ranks_of(keys), np.int64) << 32) | np.arange(count)
    entries: Longs = packed
    sorter: Sorter = Sorter(count)
    with cython.nogil:
        sorter.sort(entries, 0, count)
    return packed & ROW_BITS


class Sorter:
    """The sort, with its working space for up to `capacity` entries. One for each thread."""

    def __init__(self, capacity: Index) -> None:
        self.upward = np.empty(capacity + 2, np.int32)
        self.downward = np.empty(capacity + 2, np.int32)
        self.pending = np.empty(128, np.int32)

    def sort(self, entries: Longs, start: Index, end: Index) -> cython.void:
        """Sort entries[start:end] in place."""
        first: Index = start
        last: Index = end - 1
        waiting: Index = 0
        while True:
            while last - first > 2:
                pivot: Index = self._partition(entries, first, last)
                # The longer side waits, which bounds the stack.
                if pivot - first < last - pivot:
                    self.pending[waiting], self.pending[waiting + 1] = pivot + 1, last
                    last = pivot - 1
                else:
                    self.pending[waiting], self.pending[waiting + 1] = first, pivot - 1
                    first = pivot + 1
                waiting += 2
            if last - first == 2:
                _order_three(entries, first, first + 1, last)
            elif last - first == 1:
                _order(entries, first, last)
            if waiting == 0:
                return
            waiting -= 2
            first, last = self.pending[waiting], self.pending[waiting + 1]

    def _partition(self, entries: Longs, first: Index, last: Index) -> Index:
        """Exchange around the median of three, and give the pivot's final place."""
        middle: Index = (first + last) >> 1
        _order_three(entries, first, middle, last)
        entries[middle], entries[last - 1] = entries[last - 1], entries[middle]
        pivot: Long = entries[last - 1] >> 32

        # Listing the misplaced entries first keeps unpredictable branches out of the loop.
        ups: Index = 0
        downs: Index = 1
        self.downward[0] = first
        i: Index
        for i in range(first + 1, last - 1):
            key: Long = entries[i] >> 32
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
