"""Dividing a node's stretch of an M5 table between its sons, which keeps every list sorted."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.rows.m5_table import Block, M5Table

POSITION_BITS = cython.declare(Long, 0xFFFFFFFF)


class Divider:
    """Working space for one thread, and nodes of up to `capacity` rows."""

    def __init__(self, table: M5Table, capacity: Index) -> None:
        self.table, self.spare = table, np.empty(capacity + 1, np.int64)
        self.places = np.empty(capacity, np.int32)  # twice each row's position in its son, plus 1 for the right son

    def assign(self, start: Index, size: Index, attribute: Index, threshold: float) -> Index:
        """Give each row its place, and count those that go left."""
        left: Index = 0
        i: Index
        for i in range(size):
            position: Index = self.table.order[start + i]
            side: Index = self.table.values[self.table.row_at[start + position], attribute] > threshold
            self.places[position] = 2 * (left + side * (i - 2 * left)) + side
            left += 1 - side
        return left

    def move(self, start: Index, size: Index, left: Index, kept: Block, kept_at: Index) -> cython.void:
        """Keep the node's rows in its order, and give the sons theirs."""
        i: Index
        for i in range(size):
            kept.rows[kept_at + i] = self.table.row_at[start + self.table.order[start + i]]
        for i in range(size):
            place: Index = self.places[self.table.order[start + i]]
            self.table.row_at[start + (place >> 1) + (place & 1) * left] = kept.rows[kept_at + i]
        for i in range(size):
            row: Index = self.table.row_at[start + i]
            self.table.class_at[start + i] = self.table.values[row, self.table.class_index] - self.table.offset
            self.table.order[start + i] = i if i < left else i - left
        for i in range(self.table.num_columns):
            self._move_list(i, start, size, left)

    def _move_list(self, column: Index, start: Index, size: Index, left: Index) -> cython.void:
        # All the entries of a constant list have one rank, and their positions are never read.
        if self.table.lists[column, start] >> 32 == self.table.lists[column, start + size - 1] >> 32:
            return
        on_left: Index = start
        on_right: Index = 0
        i: Index
        for i in range(start, start + size):
            entry: Long = self.table.lists[column, i]
            place: Long = self.places[entry & POSITION_BITS]
            entry = (entry & ~POSITION_BITS) | (place >> 1)
            self.table.lists[column, on_left] = entry
            self.spare[on_right] = entry
            on_left += 1 - (place & 1)
            on_right += place & 1
        for i in range(size - left):
            self.table.lists[column, start + left + i] = self.spare[i]
