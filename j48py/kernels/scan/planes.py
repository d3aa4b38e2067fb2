"""ModelTree's scan: the two-way split whose sides' least-squares planes leave the least squared error.

Rows enter a running triangular factor of the Gram matrix one at a time, by Givens rotations without square roots. That
gives the error of every prefix of a list at a fixed cost per row, and unlike the matrix itself loses no digits.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index
from cython.cimports.j48py.kernels.base.entries import entry_of, position_of, rank_of
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.squared_error import MeanScanner
from cython.cimports.libc.math import sqrt


class PlaneScanner(MeanScanner):
    """The planes are over the numeric attributes, with `fills` standing in for their missing values.

    A node's `design` has a column of ones, the standardised attributes that vary, and last the target.
    """

    def __init__(self, table: Table, fills: Doubles, ridge_per_row: float) -> None:
        if fills.shape[0] != table.num_numeric:
            raise ValueError("These rows are not of the table that the tree was last planted with.")
        super().__init__(table)
        self.fills, self.ridge_per_row, self.ridge, self.size = fills, ridge_per_row, 0.0, 0
        size: Index = table.num_numeric + 2
        self.design, self.factor = np.empty((table.num_rows, size)), np.empty((size, size))
        self.slots = np.empty(size, np.int32)
        self.centres, self.scales, self.pivots, self.row = np.empty((4, size))
        self.entries, self.error_from = np.empty(table.num_rows, np.int64), np.empty(table.num_rows)
        self.rank_of_label = np.empty(table.most_labels, np.int32)

    def fit(self, rows: Rows) -> tuple[float, list[int], list[float], float]:
        """The rows' plane as (intercept, attributes, coefficients), and its summed squared error."""
        error: float = 0.0
        with cython.nogil:
            self.begin(rows, 0, 0)
            self._restart()
            for i in range(rows.size):
                error += self._include(i, rows.store.weights[rows.start + i])
        for j in range(self.size - 1, -1, -1):
            self.row[j] = self.factor[j, self.size]
            for i in range(j + 1, self.size):
                self.row[j] -= self.factor[j, i] * self.row[i]
        intercept: float = self.mean + self.row[0]
        attributes: list[int] = []
        coefficients: list[float] = []
        for j in range(1, self.size):
            attributes.append(int(self.table.numeric[self.slots[j]]))
            coefficients.append(float(self.row[j] / self.scales[j]))
            intercept -= self.row[j] / self.scales[j] * self.centres[j]
        return float(intercept), attributes, coefficients, float(error)

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        MeanScanner.begin(self, rows, first, end)
        self.ridge = self.ridge_per_row * (self.total / rows.size if self.total > 0 else 1.0)
        self.size = 1
        for slot in range(self.table.num_numeric if self.total > 0 else 0):
            column: Index = self.size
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
                self.design[i, column] -= total / self.total
                squares += rows.store.weights[rows.start + i] * self.design[i, column] * self.design[i, column]
            scale: float = sqrt(squares / self.total)
            if scale > 1e-14 * abs(origin):
                self.slots[column], self.scales[column] = slot, scale
                self.centres[column] = origin + total / self.total
                for i in range(rows.size):
                    self.design[i, column] /= scale
                self.size += 1
        for i in range(rows.size):
            self.design[i, 0], self.design[i, self.size] = 1.0, self.target_at[i]
        return 0

    def _restart(self) -> cython.void:
        for i in range(self.size):
            self.pivots[i] = self.ridge
            for j in range(i + 1, self.size + 1):
                self.factor[i, j] = 0

    def _include(self, position: Index, weight: float) -> float:
        """Rotate one row into the factor, and give what it adds to the plane's squared error."""
        size: Index = self.size
        for j in range(size + 1):
            self.row[j] = self.design[position, j]
        for i in range(size):
            x: float = self.row[i]
            pivot: float = self.pivots[i] + weight * x * x
            sine: float = weight * x / pivot
            cosine: float = self.pivots[i] / pivot
            weight *= cosine
            self.pivots[i] = pivot
            for j in range(i + 1, size + 1):
                held: float = self.factor[i, j]
                arriving: float = self.row[j]
                self.factor[i, j] = cosine * held + sine * arriving
                self.row[j] = arriving - x * held
        return weight * self.row[size] * self.row[size]

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        count: Index = rows.end_of_known(slot) - rows.list_start
        for i in range(count):
            self.entries[i] = rows.lists.entries[slot, rows.list_start + i]
        return self._try_cuts(rows, attribute, count, False)

    def try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> int:
        """As a numeric attribute, in which a label's rank is that of its mean."""
        first: Index = self.table.cell_start[slot]
        count: Index = 0
        for i in range(self.order_labels(slot)):
            self.rank_of_label[self.label_order[first + i]] = i
        for i in range(rows.size):
            cell: Index = self.table.cells[rows.store.rows[rows.start + i], slot]
            if cell < self.table.cell_start[slot + 1] - 1 and self.cells[3 * cell] > 0:
                self.entries[count] = entry_of(self.rank_of_label[cell - first], i)
                count += 1
        rows.work.sorter.sort(self.entries, 0, count)
        return self._try_cuts(rows, attribute, count, True)

    def _try_cuts(self, rows: Rows, attribute: Index, count: Index, by_rank: cython.bint) -> int:
        """Among the first `entries`. A cut's place is the number of rows on its left, or of ranks."""
        error: float = 0.0
        known: float = 0.0
        self._restart()
        for i in range(count - 1, -1, -1):
            weight = rows.store.weights[rows.start + position_of(self.entries[i])]
            error += self._include(position_of(self.entries[i]), weight)
            self.error_from[i] = error
            known += weight
        least: float = max(self.least, 1e-12 * known)
        left: float = 0.0
        error = 0.0
        self._restart()
        for i in range(count - 1):
            weight = rows.store.weights[rows.start + position_of(self.entries[i])]
            left += weight
            if known - left < least:
                break
            error += self._include(position_of(self.entries[i]), weight)
            reduction: float = self.error_from[0] - error - self.error_from[i + 1]
            differ: cython.bint = rank_of(self.entries[i]) != rank_of(self.entries[i + 1])
            if reduction - self.best > self.margin and left >= least and differ:
                self.take(rows, attribute, rank_of(self.entries[i + 1]) if by_rank else i + 1, reduction, left / known)
        return self.pace.spend(4 * count * self.size * self.size)
