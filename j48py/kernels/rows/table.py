"""A training set as the tree kernels want it: numeric attributes sorted once, and nominal ones as cell numbers.

A sorted list holds *entries*: the value's rank among the attribute's distinct values in the upper 32 bits, and the
row's position within its node in the lower. Missing values come last. A Table also holds the working space of the
kernels that use it, so it serves one thread.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    IntMatrix,
    Ints,
    Long,
    LongMatrix,
    Longs,
    Matrix,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.ranking import pack, settle
from cython.cimports.j48py.kernels.base.sort import Sorter

if TYPE_CHECKING:
    from numpy.typing import NDArray

if not cython.compiled:  # table.pxd has these for C
    MISSING_RANK = 0x7FFFFFFF
    POSITION_BITS = 0x7FFFFFFF
    WORTH_RELEASING_GIL = 10000


class Table:
    def __init__(self, header: Any, values: ReadMatrix, label_counts: dict[int, int | None]) -> None:
        """`label_counts` has the attributes to test, in order, with None for a numeric one. `sort` those."""
        self.label_counts = label_counts
        numeric = [index for index, count in label_counts.items() if count is None]
        nominal = [index for index, count in label_counts.items() if count is not None]
        counts = [count for count in label_counts.values() if count is not None]
        self.header, self.values, self.assigned_rows = header, values, -1
        self.assigned_attribute, self.assigned_missing, self.assigned_limit = -1, 0, 0.0
        self.num_branches, self.num_receivers, self.two_way = 0, 0, False  # of the division at hand
        self.num_rows, self.num_attributes = values.shape[0], values.shape[1]
        self.num_numeric, self.num_nominal = len(numeric), len(nominal)
        self.has_missing, self.is_incomplete = False, np.zeros(self.num_rows, np.uint8)
        self.keeps_constant_lists = self.in_wekas_order = False
        self.numeric = np.array(numeric, np.int32)
        self.nominal = np.array(nominal, np.int32)
        self.numeric_before = _counts_before(self.numeric, self.num_attributes)
        self.nominal_before = _counts_before(self.nominal, self.num_attributes)

        self.distinct = np.empty((self.num_numeric, 0))
        self.num_distinct = np.zeros(self.num_numeric, np.int32)
        self.sorted_entries = np.empty((self.num_numeric, self.num_rows), np.int64)

        # Each nominal attribute has a cell for each label, and then one for missing.
        self.cell_start = np.zeros(self.num_nominal + 1, np.int32)
        slot: Index
        for slot in range(self.num_nominal):
            self.cell_start[slot + 1] = self.cell_start[slot] + counts[slot] + 1
        self.cells = np.empty((self.num_rows, self.num_nominal), np.int32)
        with cython.nogil:
            _number_cells(self, self.values, self.nominal, self.cell_start, self.cells)

        self.most_branches = max(2, max(counts, default=0))
        self.side = np.empty(self.num_rows, np.int32)
        self.place = np.empty(self.num_rows, np.int32)
        self.copies = np.empty(0, np.int32)
        self.spare_rows = np.empty(self.num_rows, np.int32)
        self.spare_weights = np.empty(self.num_rows)
        self.spare_entries = np.empty(self.num_rows + 1, np.int64)
        self.receivers = np.empty(self.most_branches, np.int32)
        self.branch_of_label = np.empty(self.most_branches, np.int32)
        self.branch_start = np.empty(self.most_branches + 1, np.int64)
        self.branch_fill = np.empty(self.most_branches + 1, np.int64)
        self.shares = np.empty(self.most_branches)
        self.open_store: Any = None  # small nodes share their arrays: these two have room left
        self.open_lists: Any = None
        self.num_made = 0  # of Rows

    def sort(self, first: Index, end: Index) -> NDArray[np.float64]:
        """List the rows by each of `numeric[first:end]`, and give their distinct values. Threads may each sort some."""
        column_array = np.empty((end - first, self.num_rows))
        columns: Matrix = column_array
        bits: LongMatrix = column_array.view(np.int64)
        spare: Doubles = np.empty(self.num_rows)
        slot: Index
        block: Index
        row: Index
        with cython.nogil:
            for block in range(0, self.num_rows, 128):
                for slot in range(first, end):
                    for row in range(block, min(block + 128, self.num_rows)):
                        value: float = self.values[row, self.numeric[slot]]
                        columns[slot - first, row] = value + 0.0  # no −0
                        if value != value:
                            self.is_incomplete[row], self.has_missing = 1, True
            for slot in range(first, end):
                pack(columns[slot - first], bits[slot - first], self.sorted_entries[slot])
        entries = np.asarray(self.sorted_entries)
        entries[first:end].sort(axis=1)
        with cython.nogil:
            for slot in range(first, end):
                if not settle(columns[slot - first], self.sorted_entries[slot], spare):
                    with cython.gil:
                        entries[slot] = column_array[slot - first].argsort()
                    settle(columns[slot - first], self.sorted_entries[slot], spare)
                self._rank(slot, spare, columns[slot - first])
        if end - first == self.num_numeric:
            return column_array
        return column_array[:, : np.max(self.num_distinct[first:end])].copy()

    def set_distinct(self, parts: list[Any]) -> None:
        """Take what `sort` gave, in order."""
        if len(parts) == 1:
            self.distinct = parts[0]
            return
        distinct = np.empty((self.num_numeric, np.max(self.num_distinct, initial=0)))
        end: Index = self.num_numeric
        while parts:
            part = parts.pop()
            distinct[end - len(part) : end, : part.shape[1]] = part
            end -= len(part)
        self.distinct = distinct

    def _rank(self, slot: Index, spare: Doubles, distinct: Doubles) -> cython.void:
        """Make entries of a list of rows, given their values in order, and list those that differ."""
        i: Index
        rank: Long = -1
        for i in range(self.num_rows):
            if spare[i] == spare[i]:
                rank += 1 if i == 0 or spare[i] != spare[i - 1] else 0
                distinct[rank] = spare[i]
                self.sorted_entries[slot, i] |= rank << 32
            else:
                self.sorted_entries[slot, i] |= cython.cast(Long, MISSING_RANK) << 32
        self.num_distinct[slot] = rank + 1

    def order_ties_as_weka(self, first: Index, end: Index) -> None:
        """After `sort`: leave equal values as Weka's sort does, starting from the rows' own order."""
        sorter: Sorter = Sorter(self.num_rows)
        entries: Longs = np.empty(self.num_rows, np.int64)
        ranks: Ints = np.empty(self.num_rows, np.int32)
        slot: Index
        i: Index
        with cython.nogil:
            for slot in range(first, end):
                distinct: Long = cython.cast(Long, self.num_distinct[slot])
                if distinct == self.num_rows:
                    continue
                for i in range(self.num_rows):  # missing values take the next rank for now
                    row: Long = self.sorted_entries[slot, i] & POSITION_BITS
                    rank: Long = min(self.sorted_entries[slot, i] >> 32, distinct)
                    ranks[i], entries[row] = rank, rank << 32 | row
                sorter.sort_knowing(entries, self.num_rows, ranks)
                for i in range(self.num_rows):
                    self.sorted_entries[slot, i] = (self.sorted_entries[slot, i] >> 32 << 32) | entries[
                        i
                    ] & POSITION_BITS

    def follow_wekas_order(self) -> None:
        """Have every node sort its rows again by each attribute in turn, as Weka's C4.5 does. Call it after `sort`.

        That changes no test, only the order in which fractional weights are added, and so the last bit of their sums.
        """
        self.in_wekas_order, self.sorter = True, Sorter(self.num_rows)
        self.ranks = np.empty((self.num_numeric, self.num_rows), np.int32)
        slot: Index
        i: Index
        for slot in range(self.num_numeric):
            for i in range(self.num_rows):
                self.ranks[slot, self.sorted_entries[slot, i] & POSITION_BITS] = self.sorted_entries[slot, i] >> 32

    def threshold(self, slot: Index, below: Long, above: Long) -> float:
        """For `<=`, between the values of two entries: the midpoint, unless that rounds to the upper."""
        lower: float = self.distinct[slot, below >> 32]
        upper: float = self.distinct[slot, above >> 32]
        return (lower + upper) / 2 if lower <= (lower + upper) / 2 < upper else lower

    def strict_threshold(self, slot: Index, below: Long, above: Long) -> float:
        """The same for `<`."""
        middle: float = self.threshold(slot, below, above)
        return middle if middle > self.distinct[slot, below >> 32] else self.distinct[slot, above >> 32]

    def value_at_or_below(self, attribute: Index, limit: float) -> float:
        """The largest value of a numeric attribute in the whole table that does not exceed the limit."""
        slot: Index = self.numeric_before[attribute]
        low: Index = 0
        high: Index = self.num_distinct[slot]
        while high - low > 1:
            middle: Index = (low + high) >> 1
            if self.distinct[slot, middle] <= limit:
                low = middle
            else:
                high = middle
        if attribute == self.assigned_attribute and limit == self.assigned_limit and self.distinct[slot, low] <= limit:
            self.assigned_limit = self.distinct[slot, low]  # the two divide any rows alike
        row: Index
        for row in range(self.num_rows if self.distinct[slot, low] == 0 else 0):
            if self.values[row, attribute] == 0:  # the first one's sign shows: Weka prints -0
                return float(self.values[row, attribute])
        return float(self.distinct[slot, low])


@cython.cfunc
def _counts_before(indices: Ints, num_attributes: Index) -> Ints:
    """For each attribute, and for one past the last, how many of the indices are lower."""
    counts: Ints = np.empty(num_attributes + 1, np.int32)
    count: Index = 0
    attribute: Index
    for attribute in range(num_attributes + 1):
        counts[attribute] = count
        if count < indices.shape[0] and indices[count] == attribute:
            count += 1
    return counts


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _number_cells(table: Table, values: ReadMatrix, nominal: Ints, start: Ints, cells: IntMatrix) -> cython.void:
    num_rows: Index = table.num_rows
    num_nominal: Index = table.num_nominal
    missing: cython.bint = False
    row: Index
    slot: Index
    for row in range(num_rows):
        for slot in range(num_nominal):
            value: float = values[row, nominal[slot]]
            if value == value:
                cells[row, slot] = start[slot] + cython.cast(cython.int, value)
            else:
                cells[row, slot], table.is_incomplete[row], missing = start[slot + 1] - 1, 1, True
    table.has_missing = missing
