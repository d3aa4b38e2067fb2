"""Sorts entries by their ranks, with no branch that depends on them."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Int, Longs
from cython.cimports.j48py.kernels.base.entries import rank_of

if not cython.compiled:  # radix.pxd has these for C
    FEW = 32  # entries, for which comparing each with all is quicker than dealing them
    LANES = 8  # compared at once
    DIGITS = 4096  # the most heaps to deal to, which stay in the processor's cache


class RadixSorter:
    """Entries go into `given` and come out in `ordered`, in both from place 1. Place 0 keeps an entry of rank 0."""

    def __init__(self, capacity: Index) -> None:
        self.given, self.spare, self.ordered = np.zeros((3, capacity + 2), np.int64)
        self.counts = np.empty(DIGITS, np.int32)
        self.keys = np.zeros(FEW + LANES, np.int32)

    def sort(self, count: Index, num_ranks: Index) -> cython.void:
        if count <= FEW and num_ranks < 1 << 25:
            self._place_by_comparing(count)
            return
        most: Index = min(4 * count, DIGITS)
        if num_ranks <= most:
            self._deal(self.given, self.ordered, count, 0, -1, num_ranks)
            return
        bits: Index = 1
        while 1 << bits < num_ranks:
            bits += 1
        width: Index = (bits + 1) >> 1
        if 1 << width <= most:
            self._deal(self.given, self.spare, count, 0, (1 << width) - 1, 1 << width)
            self._deal(self.spare, self.ordered, count, width, -1, (num_ranks >> width) + 1)
        else:
            width = (bits + 2) // 3
            self._deal(self.given, self.spare, count, 0, (1 << width) - 1, 1 << width)
            self._deal(self.spare, self.given, count, width, (1 << width) - 1, 1 << width)
            self._deal(self.given, self.ordered, count, 2 * width, -1, (num_ranks >> 2 * width) + 1)

    def _place_by_comparing(self, count: Index) -> cython.void:
        """An entry's place is the number of smaller ones. The compiler counts those in vector steps."""
        for i in range(count):
            self.keys[i] = rank_of(self.given[i + 1]) << 6 | i
        for i in range(LANES):
            self.keys[count + i] = 0x7FFFFFFF
        padded: Index = (count + LANES - 1) & -LANES
        for i in range(count):
            key: Int = self.keys[i]
            smaller: Int = 0
            for j in range(padded):
                smaller += 1 if self.keys[j] < key else 0
            self.ordered[smaller + 1] = self.given[i + 1]

    def _deal(
        self, source: Longs, target: Longs, count: Index, shift: Index, mask: Index, digits: Index
    ) -> cython.void:
        """One stable pass, by the digit `rank >> shift & mask`."""
        for i in range(digits):
            self.counts[i] = 0
        for i in range(1, count + 1):
            self.counts[rank_of(source[i]) >> shift & mask] += 1
        place: Int = 1
        for i in range(digits):
            self.counts[i], place = place, place + self.counts[i]
        for i in range(1, count + 1):
            digit: Index = rank_of(source[i]) >> shift & mask
            place = self.counts[digit]
            self.counts[digit] = place + 1
            target[place] = source[i]
