"""C4.5's scan of a table that is mostly 0. It needs no sorted lists, and visits only a node's other values."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.rows.partition import Lists, Store
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.gain import GainScanner


class SparseScanner(GainScanner):
    """An entry has a place in the table's `Nonzeros`, and a row's number.

    For each attribute, `column` is made a node of its own, in which one more row for each class stands for the zeros.
    """

    def __init__(self, table: Table, least_gap: Any, mdl_bits: Any) -> None:
        super().__init__(table, least_gap, mdl_bits, reads_lists=False)
        size: Index = table.num_rows + table.num_classes
        self.start, self.values, self.cursor = table._nonzeros.start, table._nonzeros.values, 0
        self.column = Rows.__new__(Rows)
        self.column.start = self.column.list_start = 0
        self.column.store = Store(np.empty(0, np.int32), np.empty(size), False)
        self.column.lists = Lists(np.empty((1, size), np.int64))
        self.cuts.class_at = np.arange(-table.num_rows, table.num_classes, dtype=np.int32)
        self.cuts.distinct, self.cuts.gaps = table._nonzeros.values.reshape(1, -1), np.zeros(1)
        self.cuts.near_ranks[0] = self.values.shape[0]  # equal values have places of their own

    def get_ready(self, rows: Rows) -> int:
        """Of the entries that a node has inherited, keep its own. `used` tells how many rows they are of."""
        if rows.nonzeros is None:
            rows.nonzeros = Lists((np.arange(self.values.shape[0]) << 32 | self.table._nonzeros.rows).reshape(1, -1))
            rows.nonzeros.used = self.table.num_rows
        if rows.nonzeros.used != rows.size:
            is_here, entries = np.zeros(self.table.num_rows + 1, bool), np.asarray(rows.nonzeros.entries)
            is_here[rows.indices] = is_here[self.table.num_rows] = True
            rows.nonzeros = Lists(entries.compress(is_here.take(entries[0] & 0xFFFFFFFF), 1))
            rows.nonzeros.used = rows.size
        return 0

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        GainScanner.begin(self, rows, first, end)
        self.cursor = 0
        for i in range(rows.size):
            row: Index = rows.store.rows[rows.start + i]
            self.cuts.class_at[row] = self.class_at[i]
            self.column.store.weights[row] = rows.store.weights[rows.start + i]
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        """The attributes must come in turn, since the `cursor` runs along all their entries."""
        first: Index = self.cursor
        end: Index = rows.nonzeros.entries.shape[1]
        while self.cursor < end and rank_of(rows.nonzeros.entries[0, self.cursor]) < self.start[slot + 1]:
            self.cursor += 1
        if self.cursor - first < 2:
            return 0
        zero: Index = self.table.num_rows
        known: float = self.total
        num_known: Index = rows.size
        for label in range(self.width):
            self.cuts.known[label] = self.column.store.weights[zero + label] = self.class_total[label]
        count: Index = 0
        for i in range(first, self.cursor):
            entry: Long = rows.nonzeros.entries[0, i]
            if position_of(entry) == zero:
                for label in range(self.width if self.cursor - first <= rows.size else 0):
                    self.column.lists.entries[0, count] = entry + label
                    count += 1
                continue
            label = self.cuts.class_at[position_of(entry)]
            weight: float = self.column.store.weights[position_of(entry)]
            self.column.store.weights[zero + label] -= weight
            if self.values[rank_of(entry)] == self.values[rank_of(entry)]:
                self.column.lists.entries[0, count] = entry
                count += 1
            else:
                self.cuts.known[label] -= weight
                known, num_known = known - weight, num_known - 1

        least: float = self.least[self.place, slot]
        if num_known < rows.size:
            with cython.gil:
                least = self.alike.least_side_weight(known, num_known, self.table.num_classes)
        self.cuts.gaps[0] = self.gaps[slot]
        self.cuts.try_weighted_cuts(self.column, 0, count, least, known)
        self.note_search(self.column, attribute, 0, known)
        return 0

    def value_of(self, slot: Index, rank: Index) -> float:
        return self.values[rank]
