"""ModelTree's scan: the two-way split whose sides' least-squares planes leave the least squared error.

Rows enter a running triangular factor of the Gram matrix one at a time, by Givens rotations without square roots. That
gives the error of every prefix of a list at a fixed cost per row, and unlike the matrix itself loses no digits.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, Long, Longs, Matrix
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import POSITION_BITS
from cython.cimports.j48py.kernels.rows.targets import WEIGHT, TargetTable
from cython.cimports.libc.math import sqrt

if cython.compiled:
    from cython.cimports.cpython.exc import PyErr_CheckSignals

# Of one average row, on standardised columns: too small to show, yet it settles a singular design.
RIDGE = cython.declare(cython.double, 1e-10)


@cython.final
@cython.cclass
class PlaneScanner:
    """The planes are over the numeric attributes, with `fills` standing in for their missing values."""

    table: TargetTable
    least: float
    fills: Doubles

    # The node at hand. Its design has a column of ones, the standardised attributes that vary, and last the target.
    width: Index
    design: Matrix
    slots: Ints
    centres: Doubles
    scales: Doubles
    ridge: float

    # The running factor.
    pivots: Doubles
    factor: Matrix
    row: Doubles

    entries: Longs
    label_fill: Ints
    error_from: Doubles

    reduction: float
    at: Index
    share: float

    def __init__(self, table: TargetTable, min_num_obj: float, fills: Doubles) -> None:
        self.table, self.least, self.fills = table, max(min_num_obj - EPSILON, 1e-300), fills
        width: Index = table.num_numeric + 2
        self.design, self.factor = np.empty((table.num_rows, width)), np.empty((width, width))
        self.slots = np.empty(width, np.int32)
        self.centres, self.scales, self.pivots, self.row = np.empty((4, width))
        self.entries, self.error_from = np.empty(table.num_rows, np.int64), np.empty(table.num_rows)
        self.label_fill = np.empty(table.most_branches, np.int32)

    def fit(self, rows: Rows) -> tuple[float, list[int], list[float], float]:
        """The rows' plane as (intercept, attributes, coefficients), and its summed squared error."""
        error: float = 0.0
        i: Index
        j: Index
        with cython.nogil:
            self._lay_out(rows)
            self._restart()
            for i in range(rows.size):
                error += self._include(i, rows.store.weights[rows.start + i])
        for j in range(self.width - 1, -1, -1):
            self.row[j] = self.factor[j, self.width]
            for i in range(j + 1, self.width):
                self.row[j] -= self.factor[j, i] * self.row[i]
        intercept: float = self.table.mean + self.row[0]
        attributes: list[int] = []
        coefficients: list[float] = []
        for j in range(1, self.width):
            attributes.append(int(self.table.numeric[self.slots[j]]))
            coefficients.append(float(self.row[j] / self.scales[j]))
            intercept -= self.row[j] / self.scales[j] * self.centres[j]
        return float(intercept), attributes, coefficients, float(error)

    def best_split(self, rows: Rows, only: Index = -1) -> tuple[Any, ...] | None:
        """The `TargetTable.describe` of the best split of all attributes, or of `only` one; None if none helps."""
        rows.ensure_sorted()
        self._lay_out(rows)
        if not self.table.error > 0:
            return None
        self.table.sum_cells(rows)
        self.reduction = 0.0
        best: Index = -1
        attribute: Index
        for attribute in range(max(only, 0), self.table.num_attributes if only < 0 else only + 1):
            before: float = self.reduction
            with cython.nogil:
                self._try_cuts(rows, self._list_entries(rows, attribute))
            if self.reduction > before:
                best = attribute
            if cython.compiled:
                PyErr_CheckSignals()  # or Ctrl-C would wait for the whole node
        if best < 0:
            return None
        self._list_entries(rows, best)
        is_numeric: cython.bint = self.table.numeric_before[best] < self.table.numeric_before[best + 1]
        at: Index = rows.list_start + self.at if is_numeric else (self.entries[self.at] >> 32) + 1
        return self.table.describe(rows, best, self.reduction, at, self.share)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _lay_out(self, rows: Rows) -> cython.void:
        self.table.centre(rows)
        self.ridge = RIDGE * self.table.weight / rows.size if self.table.weight > 0 else RIDGE
        self.width = 1
        slot: Index
        i: Index
        for slot in range(self.table.num_numeric if self.table.weight > 0 else 0):
            column: Index = self.width
            origin: float = 0.0
            total: float = 0.0
            for i in range(rows.size):
                value: float = self.table.values[rows.store.rows[rows.start + i], self.table.numeric[slot]]
                value = value if value == value else self.fills[slot]
                origin = origin if i else value
                self.design[i, column] = value - origin
                total += rows.store.weights[rows.start + i] * (value - origin)
            squares: float = 0.0
            for i in range(rows.size):
                self.design[i, column] -= total / self.table.weight
                squares += rows.store.weights[rows.start + i] * self.design[i, column] * self.design[i, column]
            scale: float = sqrt(squares / self.table.weight)
            if scale > 1e-14 * abs(origin):
                self.slots[column], self.scales[column] = slot, scale
                self.centres[column] = origin + total / self.table.weight
                for i in range(rows.size):
                    self.design[i, column] /= scale
                self.width += 1
        for i in range(rows.size):
            self.design[i, 0], self.design[i, self.width] = 1.0, self.table.target_at[i]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _restart(self) -> cython.void:
        i: Index
        j: Index
        for i in range(self.width):
            self.pivots[i] = self.ridge
            for j in range(i + 1, self.width + 1):
                self.factor[i, j] = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _include(self, position: Index, weight: float) -> float:
        """Rotate one row into the factor, and give what it adds to the plane's squared error."""
        width: Index = self.width
        i: Index
        j: Index
        for j in range(width + 1):
            self.row[j] = self.design[position, j]
        for i in range(width):
            x: float = self.row[i]
            pivot: float = self.pivots[i] + weight * x * x
            sine: float = weight * x / pivot
            cosine: float = self.pivots[i] / pivot
            weight *= cosine
            self.pivots[i] = pivot
            for j in range(i + 1, width + 1):
                held: float = self.factor[i, j]
                arriving: float = self.row[j]
                self.factor[i, j] = cosine * held + sine * arriving
                self.row[j] = arriving - x * held
        return weight * self.row[width] * self.row[width]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _list_entries(self, rows: Rows, attribute: Index) -> Index:
        """List and count the rows whose value is known. A label's rank is that of its mean."""
        count: Index = 0
        i: Index
        slot: Index = self.table.numeric_before[attribute]
        if slot < self.table.numeric_before[attribute + 1]:
            if rows.is_constant(slot):
                return 0
            count = rows.end_of_known(slot) - rows.list_start
            for i in range(count):
                self.entries[i] = rows.lists.entries[slot, rows.list_start + i]
            return count
        slot = self.table.nominal_before[attribute]
        if slot == self.table.nominal_before[attribute + 1]:
            return 0

        first: Index = self.table.cell_start[slot]
        num_ordered: Index = self.table.order_labels(slot)
        for i in range(num_ordered):
            self.table.branch_of_label[self.table.label_order[i]] = i
            self.label_fill[i] = 0
        for i in range(rows.size):  # a counting sort by rank
            cell: Index = self.table.cells[rows.store.rows[rows.start + i], slot]
            self.table.side[i] = -1
            if cell < self.table.cell_start[slot + 1] - 1 and self.table.sums[cell, WEIGHT] > 0:
                self.table.side[i] = self.table.branch_of_label[cell - first]
                self.label_fill[self.table.side[i]] += 1
        for i in range(num_ordered):
            count += self.label_fill[i]
            self.label_fill[i] = count - self.label_fill[i]
        for i in range(rows.size):
            rank: Long = cython.cast(Long, self.table.side[i])
            if rank >= 0:
                self.entries[self.label_fill[rank]] = rank << 32 | i
                self.label_fill[rank] += 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_cuts(self, rows: Rows, count: Index) -> cython.void:
        error: float = 0.0
        known: float = 0.0
        weight: float
        i: Index
        self._restart()
        for i in range(count - 1, -1, -1):
            weight = rows.store.weights[rows.start + (self.entries[i] & POSITION_BITS)]
            error += self._include(self.entries[i] & POSITION_BITS, weight)
            self.error_from[i] = error
            known += weight
        # The ridge lets two planes differ from one by about this much, even where one fits exactly.
        noise: float = self.table.noise + 10 * RIDGE * self.table.error / rows.size
        least: float = max(self.least, 1e-12 * known)
        left: float = 0.0
        error = 0.0
        self._restart()
        for i in range(count - 1):
            weight = rows.store.weights[rows.start + (self.entries[i] & POSITION_BITS)]
            left += weight
            if known - left < least:
                break
            error += self._include(self.entries[i] & POSITION_BITS, weight)
            reduction: float = self.error_from[0] - error - self.error_from[i + 1]
            if (
                reduction > self.reduction + noise
                and left >= least
                and self.entries[i] >> 32 != self.entries[i + 1] >> 32
            ):
                self.reduction, self.at, self.share = reduction, i, left / known
