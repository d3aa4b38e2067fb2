"""REPTree's scan for a numeric class. Rounding settles ties, so each sum runs in Weka's order, term by term."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long, Matrix
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import POSITION_BITS, WORTH_RELEASING_GIL
from cython.cimports.j48py.kernels.rows.targets import SQUARES, SUM, WEIGHT, TargetTable

NO_THRESHOLD = cython.declare(cython.double, np.nan)


@cython.final
@cython.cclass
class VarianceScanner:
    """A table here has a row of WEIGHT, SUM and SQUARES for each branch."""

    table: TargetTable
    sides: Matrix  # the table of a numeric attribute
    total: Matrix  # of all branches, in one row
    shares: Doubles
    threshold: float
    gains: Doubles

    best_attribute: Index
    best_branches: Index
    best_threshold: float
    best_table: Matrix
    best_shares: Doubles

    def __init__(self, table: TargetTable) -> None:
        self.table = table
        table.keeps_constant_lists = True  # a node's own spread runs along the first list, whatever it holds
        self.sides, self.total = np.empty((2, 3)), np.empty((1, 3))
        self.best_table = np.empty((table.most_branches, 3))
        self.shares, self.best_shares = np.empty((2, table.most_branches))
        self.gains = np.zeros(table.num_attributes)

    def spread(self, rows: Rows, in_row_order: cython.bint = False) -> float:
        """The rows' summed squared distance from their mean, added up along the first attribute's list."""
        rows.ensure_sorted()
        self._gather(rows)
        _set(self.total, 0, 0.0, 0.0, 0.0)
        first_is_numeric: cython.bint = self.table.num_numeric > 0 and (
            self.table.num_nominal == 0 or self.table.numeric[0] < self.table.nominal[0]
        )
        i: Index
        missing: Index
        if in_row_order or self.table.num_numeric + self.table.num_nominal == 0:
            for i in range(rows.size):
                self._add(rows, i, self.total, 0, 1.0)
        elif first_is_numeric:
            for i in range(rows.list_start, rows.list_start + rows.size):
                self._add(rows, rows.lists.entries[0, i] & POSITION_BITS, self.total, 0, 1.0)
        else:
            for missing in range(2):
                for i in range(rows.size):
                    cell: Index = self.table.cells[rows.store.rows[rows.start + i], 0]
                    if (cell == self.table.cell_start[1] - 1) == missing:
                        self._add(rows, i, self.total, 0, 1.0)
        return float(_spread(self.total[0, WEIGHT], self.total[0, SUM], self.total[0, SQUARES]))

    def best_split(self, rows: Rows) -> tuple[Any, ...] | None:
        """(attribute, gain, threshold or None, shares, each branch's weight, and its sum), if any gains."""
        rows.ensure_sorted()
        self._gather(rows)
        if rows.size * self.table.num_attributes < WORTH_RELEASING_GIL:
            self._scan(rows)
        else:
            with cython.nogil:
                self._scan(rows)
        if self.best_attribute < 0:
            return None
        shares: list[float] = []
        weights: list[float] = []
        sums: list[float] = []
        branch: Index
        for branch in range(self.best_branches):
            shares.append(float(self.best_shares[branch]))
            weights.append(float(self.best_table[branch, WEIGHT]))
            sums.append(float(self.best_table[branch, SUM]))
        threshold = float(self.best_threshold) if self.best_threshold == self.best_threshold else None
        return int(self.best_attribute), float(self.gains[self.best_attribute]), threshold, shares, weights, sums

    @property
    def last_gains(self) -> list[float]:
        """Of each attribute, at the node last scanned."""
        return [float(gain) for gain in self.gains]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _gather(self, rows: Rows) -> cython.void:
        i: Index
        for i in range(rows.size):
            self.table.target_at[i] = self.table.targets[rows.store.rows[rows.start + i]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan(self, rows: Rows) -> cython.void:
        self.best_attribute = -1
        self.table.sum_cells(rows)
        i: Index
        for i in range(self.table.num_attributes if rows.size else 0):
            self.gains[i] = 0
            if self.table.numeric_before[i] < self.table.numeric_before[i + 1]:
                self._try_numeric(rows, i, self.table.numeric_before[i])
            elif self.table.nominal_before[i] < self.table.nominal_before[i + 1]:
                self._try_nominal(rows, i, self.table.nominal_before[i])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> cython.void:
        first: Index = self.table.cell_start[slot]
        missing_cell: Index = self.table.cell_start[slot + 1] - 1
        branches: Index = missing_cell - first
        if self._find_shares(self.table.sums, first, branches) < 2:
            return
        _set(self.total, 0, 0.0, 0.0, 0.0)
        i: Index
        column: Index
        for i in range(first, missing_cell):
            for column in range(3):
                self.total[0, column] += self.table.sums[i, column]
        for i in range(rows.size if self.table.sums[missing_cell, WEIGHT] > 0 else 0):
            if self.table.cells[rows.store.rows[rows.start + i], slot] == missing_cell:
                self._share_out(rows, i, self.table.sums, first, branches)
        self.threshold = NO_THRESHOLD
        self._judge(attribute, self.table.sums, first, branches)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> cython.void:
        if rows.is_constant(slot):
            return
        start: Index = rows.list_start
        end: Index = rows.end_of_known(slot)
        right_weight: float = 0.0
        right_sum: float = 0.0
        right_squares: float = 0.0
        i: Index
        weight: float
        target: float
        for i in range(start, end):
            weight = rows.store.weights[rows.start + (rows.lists.entries[slot, i] & POSITION_BITS)]
            target = self.table.target_at[rows.lists.entries[slot, i] & POSITION_BITS]
            right_weight += weight
            right_sum += target * weight
            right_squares += target * target * weight
        _set(self.total, 0, right_weight, right_sum, right_squares)

        left_weight: float = 0.0
        left_sum: float = 0.0
        left_squares: float = 0.0
        least: float = 1e299
        best_at: Index = -1
        for i in range(start, end - 1):
            entry: Long = rows.lists.entries[slot, i]
            weight = rows.store.weights[rows.start + (entry & POSITION_BITS)]
            target = self.table.target_at[entry & POSITION_BITS]
            left_weight += weight
            right_weight -= weight
            left_sum += target * weight
            right_sum -= target * weight
            left_squares += target * (target * weight)
            right_squares -= target * (target * weight)
            spread: float = _spread(left_weight, left_sum, left_squares) + _spread(
                right_weight, right_sum, right_squares
            )
            spread += 1e300 * (1 if entry >> 32 == rows.lists.entries[slot, i + 1] >> 32 else 0)
            best_at += (i - best_at) & -(1 if spread < least else 0)  # no branch, which would often be mispredicted
            least = min(least, spread)
        if best_at < 0:
            return
        self.gains[attribute] = _spread(self.total[0, WEIGHT], self.total[0, SUM], self.total[0, SQUARES]) - least
        if (
            end == start + rows.size
            and self.best_attribute >= 0
            and self.gains[attribute] <= self.gains[self.best_attribute]
        ):
            return

        left_weight = left_sum = left_squares = 0.0
        right_weight, right_sum, right_squares = self.total[0, WEIGHT], self.total[0, SUM], self.total[0, SQUARES]
        for i in range(start, best_at + 1):  # the same sums again, as far as the best cut
            weight = rows.store.weights[rows.start + (rows.lists.entries[slot, i] & POSITION_BITS)]
            target = self.table.target_at[rows.lists.entries[slot, i] & POSITION_BITS]
            left_weight, right_weight = left_weight + weight, right_weight - weight
            left_sum, right_sum = left_sum + target * weight, right_sum - target * weight
            left_squares, right_squares = (
                left_squares + target * (target * weight),
                right_squares - target * (target * weight),
            )
        _set(self.sides, 0, left_weight, left_sum, left_squares)
        _set(self.sides, 1, right_weight, right_sum, right_squares)
        self._find_shares(self.sides, 0, 2)
        for i in range(end, start + rows.size):
            self._share_out(rows, rows.lists.entries[slot, i] & POSITION_BITS, self.sides, 0, 2)
        self.threshold = self.table.strict_threshold(
            slot, rows.lists.entries[slot, best_at], rows.lists.entries[slot, best_at + 1]
        )
        self._judge(attribute, self.sides, 0, 2)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_shares(self, sums: Matrix, first: Index, branches: Index) -> Index:
        """Fill `shares`, and count the branches that have one."""
        total: float = 0.0
        used: Index = 0
        branch: Index
        for branch in range(branches):
            total += sums[first + branch, WEIGHT]
            used += sums[first + branch, WEIGHT] > 0
        for branch in range(branches):
            self.shares[branch] = sums[first + branch, WEIGHT] / total if total > 0 else 1.0 / branches
        return used

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add(self, rows: Rows, position: Index, sums: Matrix, at: Index, share: float) -> cython.void:
        weight: float = rows.store.weights[rows.start + position]
        target: float = self.table.target_at[position]
        sums[at, WEIGHT] += share * weight
        sums[at, SUM] += share * target * weight
        sums[at, SQUARES] += share * target * target * weight

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _share_out(self, rows: Rows, position: Index, sums: Matrix, first: Index, branches: Index) -> cython.void:
        branch: Index
        for branch in range(branches):
            self._add(rows, position, sums, first + branch, self.shares[branch])
        self._add(rows, position, self.total, 0, 1.0)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _judge(self, attribute: Index, sums: Matrix, first: Index, branches: Index) -> cython.void:
        """Work out the gain of a completed table, and keep the table if that is the best so far."""
        after: float = 0.0
        i: Index
        for i in range(first, first + branches):
            after += _spread(sums[i, WEIGHT], sums[i, SUM], sums[i, SQUARES])
        gain: float = _spread(self.total[0, WEIGHT], self.total[0, SUM], self.total[0, SQUARES]) - after
        self.gains[attribute] = gain
        if gain > (self.gains[self.best_attribute] if self.best_attribute >= 0 else 0.0):
            self.best_attribute, self.best_branches, self.best_threshold = attribute, branches, self.threshold
            for i in range(branches):
                _set(self.best_table, i, sums[first + i, WEIGHT], sums[first + i, SUM], 0.0)
                self.best_shares[i] = self.shares[i]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _spread(weight: float, total: float, squares: float) -> float:
    return squares - total * total / weight if weight > 0 else 0.0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set(sums: Matrix, at: Index, weight: float, total: float, squares: float) -> cython.void:
    sums[at, WEIGHT], sums[at, SUM], sums[at, SQUARES] = weight, total, squares
