"""Sorts rows by one attribute after another, each time from the order that the last sort left, as Weka does."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long, ReadDoubles, ReadLongs, ReadMatrix
from cython.cimports.j48py.kernels.base.sort import Sorter
from cython.cimports.libc.math import floor

from j48py.kernels.base.ranking import argsort

if TYPE_CHECKING:
    from numpy.typing import NDArray

if not cython.compiled:  # sort_chain.pxd has these for C
    MISSING = 0x7FFFFFFF
    ROW = 0x7FFFFFFF


def sums_are_exact(weights: ReadDoubles) -> bool:
    """Whether the weights add up to the same in any order."""
    total: float = 0.0
    row: Index
    for row in range(weights.shape[0]):
        if weights[row] != 1 and weights[row] != floor(weights[row]):
            return False
        total += weights[row]
    return bool(total < 9e15)


class SortChain:
    """`entries` has a value's rank, or MISSING, in the upper 32 bits and its row in the lower. Missing comes last.

    Only an `exact` chain leaves equal values in Weka's order, which takes a second sort.
    """

    def __init__(self, values: ReadMatrix, exact: bool) -> None:
        count: Index = values.shape[0]
        self.values, self.exact, self.num_known = values, exact, count
        self.entries = np.arange(count, dtype=np.int64)
        self.key_array = np.empty(count)
        self.keys = self.key_array
        if exact:
            self.ranks = np.empty(count, np.int32)
            self.sorter = Sorter(count)

    def order(self) -> NDArray[np.int64]:
        return np.asarray(self.entries) & ROW

    def sort_by(self, attribute: Index) -> cython.void:
        count: Index = self.values.shape[0]
        infinity: float = np.inf
        previous: float = np.nan
        missing: Index = 0
        i: Index
        value: float
        for i in range(count):
            value = self.values[i, attribute]
            missing += value != value
            self.keys[i] = value if value == value else infinity
        order: ReadLongs = argsort(self.key_array)

        self.num_known = count - missing
        known: Index = 0
        last: Index = self.num_known
        rank: Long = -1
        with cython.nogil:
            for i in range(count):
                row: Long = order[i]
                value = self.keys[row]
                if value == infinity and self.values[row, attribute] != infinity:
                    place: Index = last
                    key: Long = MISSING
                    last += 1
                else:
                    rank += 1 if value != previous else 0
                    place, key, previous = known, rank, value
                    known += 1
                if self.exact:
                    self.ranks[row] = key
                else:
                    self.entries[place] = (key << 32) | row
            if self.exact:
                for i in range(count):
                    row = self.entries[i] & ROW
                    self.entries[i] = (cython.cast(Long, self.ranks[row]) << 32) | row
                self.sorter.sort(self.entries, 0, count)

    def midpoint(self, attribute: Index, below: Long, above: Long) -> float:
        """Between the values of two entries; the lower one if the midpoint would not part them."""
        lower: float = self.values[below & ROW, attribute]
        upper: float = self.values[above & ROW, attribute]
        return (lower + upper) / 2 if lower <= (lower + upper) / 2 < upper else lower
