"""The rows of one M5 tree, as its kernels want them.

A node owns a stretch of every array here, which its sons then divide. `row_at` and `class_at` hold its rows as they
arrived, and `order` their positions as its sorts left them. Each attribute has a list of *entries*, sorted once at
the root: the value's rank in the upper 32 bits, and the row's position within its node in the lower.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long, ReadDoubles, ReadInts, ReadLongs, ReadMatrix

from j48py.kernels.base.ranking import argsort

KEY_GAP = cython.declare(cython.double, 1e-6)
SMALL_SPREAD = cython.declare(cython.double, 1e-3)
BLOCK_SIZE = cython.declare(Index, 1 << 20)


class Block:
    """Space in which many inner nodes keep their row numbers: an array for each would outweigh the table."""

    def __init__(self, size: Index) -> None:
        self.rows, self.used = np.empty(size, np.int32), 0


class M5Table:
    def __init__(
        self, values: ReadMatrix, class_index: Index, rows: ReadInts, offset: float, gaps: ReadDoubles | None = None
    ) -> None:
        """For these rows of finite values, with `offset` taken off the class. `sort` each column next.

        `gaps` tells for each column how far apart two values must be to cut between them, if that is known already.
        """
        self.values, self.class_index, self.offset = values, class_index, offset
        self.num_rows, self.num_columns = rows.shape[0], values.shape[1] - 1
        self.gaps = np.zeros(self.num_columns) if gaps is None else np.array(gaps)
        self.has_close_keys = np.zeros(self.num_columns, np.int32)
        self.attributes = np.empty(self.num_columns, np.int32)
        self.row_at = np.array(rows)
        self.order = np.arange(self.num_rows, dtype=np.int32)
        self.class_at = np.empty(self.num_rows)
        self.lists, self.has_lists = np.empty((self.num_columns, self.num_rows), np.int64), True
        self.block = Block(min(16 * self.num_rows, BLOCK_SIZE))
        i: Index
        for i in range(self.num_columns):
            self.attributes[i] = i + (i >= class_index)
        for i in range(self.num_rows):
            self.class_at[i] = values[rows[i], class_index] - offset

    def sort(self, column: Index) -> None:
        """List the rows by one column. Several threads may each sort one."""
        key_array = np.empty(self.num_rows)
        keys: Doubles = key_array
        i: Index
        with cython.nogil:
            for i in range(self.num_rows):
                keys[i] = self.values[self.row_at[i], self.attributes[column]]
        order: ReadLongs = argsort(key_array)
        distinct: Doubles = np.empty(self.num_rows)
        rank: Long = 0
        distinct[0] = keys[order[0]]
        for i in range(self.num_rows):
            rank += keys[order[i]] != distinct[rank]
            distinct[rank] = keys[order[i]]
            self.lists[column, i] = (rank << 32) | order[i]
        if not self.gaps[column]:
            self.gaps[column] = _least_gap(distinct, rank)
        for i in range(rank):
            if distinct[i + 1] - distinct[i] < self.gaps[column]:
                self.has_close_keys[column] = True
                break

    def forget_lists(self) -> None:
        """Free what only growing needs."""
        self.lists, self.has_lists = np.empty((0, 0), np.int64), False

    def room_for(self, count: Index) -> Block:
        if self.block.used + count > self.block.rows.shape[0]:
            self.block = Block(max(count, min(self.block.rows.shape[0], BLOCK_SIZE)))
        return self.block


@cython.cfunc
def _least_gap(distinct: Doubles, last: Index) -> float:
    """Weka's 1e-6, unless the column's scale is so small that this would rule out most cuts."""
    skipped: Index = last // 10  # outliers must not hide the scale
    spread: float = distinct[last - skipped] - distinct[skipped]
    if last and spread < max(SMALL_SPREAD, KEY_GAP / 4 * (last - 2 * skipped)):
        return max(KEY_GAP * min(spread, 1.0), 5e-324)
    return KEY_GAP
