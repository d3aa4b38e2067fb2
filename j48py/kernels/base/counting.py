"""Sorts a column whose values repeat, as most do, by counting the rows of each: only the distinct values are sorted."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long, Longs
from cython.cimports.j48py.kernels.base.entries import MISSING_RANK, entry_of, position_of, rank_of

MOST_VALUES = cython.declare(Index, 2048)
TRIAL_ROWS = cython.declare(Index, 128)  # if nearly all of these differ, counting will not pay
EMPTY = cython.declare(Long, -1)  # the bits of a NaN, and so of no key


class CountingSort:
    """A hash table with a bucket for each value's bits, and a last one for the missing."""

    def __init__(self, num_rows: Index) -> None:
        self.most, self.mask = min(num_rows // 4, MOST_VALUES), 1
        while self.mask < 3 * self.most:
            self.mask = 2 * self.mask + 1
        self.found = self.found_array = np.empty(self.most)
        self.found_bits = self.found_array.view(np.int64)
        self.keys, self.next_entry = np.empty(self.mask + 2, np.int64), np.empty(self.mask + 2, np.int64)
        self.bucket_of_row = np.empty(num_rows, np.int32)

    def rank(self, values: Doubles, bits: Longs, entries: Longs) -> Index:
        """Fill in the sorted entries, and put the distinct values at the start of `values`, whose memory `bits` is.

        Gives their number; or −1, with nothing changed, if there are too many.
        """
        missing: Index = self.mask + 1
        count: Index = 0
        for bucket in range(missing + 1):
            self.keys[bucket] = EMPTY
        self.next_entry[missing] = 0
        for i in range(values.shape[0]):
            bucket = self._bucket(bits[i]) if values[i] == values[i] else missing
            if self.keys[bucket] == EMPTY and bucket != missing:
                if count == self.most or (count == TRIAL_ROWS and i < TRIAL_ROWS + 4):
                    return -1
                self.keys[bucket], self.next_entry[bucket], self.found[count] = bits[i], 0, values[i]
                count += 1
            self.next_entry[bucket] += 1
            self.bucket_of_row[i] = bucket
        with cython.gil:
            self.found_array[:count].sort()
        start: Long = 0
        for i in range(count):
            bucket, values[i] = self._bucket(self.found_bits[i]), self.found[i]
            start, self.next_entry[bucket] = start + self.next_entry[bucket], entry_of(i, start)
        self.next_entry[missing] = entry_of(MISSING_RANK, start)
        for i in range(values.shape[0]):  # a bucket now has its value's rank, and the place of its next row
            entry: Long = self.next_entry[self.bucket_of_row[i]]
            self.next_entry[self.bucket_of_row[i]] = entry + 1
            entries[position_of(entry)] = entry_of(rank_of(entry), i)
        return count

    def _bucket(self, key: Long) -> Index:
        """The one that has this key, or else an empty one."""
        bucket: Index = (position_of(key ^ key >> 33) * 0x61C88647 >> 24) & self.mask
        while self.keys[bucket] != key and self.keys[bucket] != EMPTY:
            bucket = (bucket + 1) & self.mask
        return bucket
