"""Counts rows by the labels of two attributes, and sums x·ln x over that table.

Only one row of a table exists at a time, so two attributes with a label for every row need no square of memory.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    IntMatrix,
    Ints,
    Matrix,
    ReadInts,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.libc.math import log

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Up to so many columns, a table's row is summed from left to right even if it is mostly empty, as in Weka.
FEW_COLUMNS = cython.declare(Index, 256)
ROWS_AT_ONCE = cython.declare(Index, 64)


@cython.final
@cython.cclass
class LabelPairs:
    """Attribute a has `sizes[a]` labels, and "missing" is coded as one more."""

    codes: IntMatrix  # attributes by rows
    sizes: ReadInts
    keeps_missing: cython.bint
    offsets: ReadLongs  # of each attribute's labels in `totals`
    totals: Ints
    order: Ints  # the rows, grouped by the labels of the attribute in the table's rows
    ends: Ints
    counts: Ints  # one row of the table; all 0 in between
    last_row: Ints  # the table's row for "missing"
    column_totals: Doubles
    total: float
    within_rows: float
    over_cells: float
    over_rows: float

    def __init__(self, values: ReadMatrix, sizes: ReadInts, keeps_missing: cython.bint) -> None:
        widths = np.asarray(sizes, np.int64) + 1
        self.sizes, self.keeps_missing, self.offsets = sizes, keeps_missing, widths.cumsum() - widths
        self.codes = np.empty((values.shape[1], values.shape[0]), np.int32)
        self.totals, self.order = np.zeros(widths.sum(), np.int32), np.empty(values.shape[0], np.int32)
        self.ends, self.counts, self.last_row = np.zeros((3, widths.max()), np.int32)
        self.column_totals = np.zeros(widths.max())
        with cython.nogil:
            for block in range(values.shape[0] // ROWS_AT_ONCE + 1):  # so that both tables stay in the cache
                for attribute in range(values.shape[1]):
                    for row in range(block * ROWS_AT_ONCE, min((block + 1) * ROWS_AT_ONCE, values.shape[0])):
                        value: float = values[row, attribute]
                        code: Index = cython.cast(Index, value) if 0 <= value < sizes[attribute] else sizes[attribute]
                        self.codes[attribute, row] = code
                        self.totals[self.offsets[attribute] + code] += 1

    def sums(self, in_rows: ReadLongs, in_columns: ReadLongs) -> NDArray[np.float64]:
        """A column for each pair of attributes, and a row for each field of `selection.entropies.TableSums`."""
        result = np.empty((6, in_rows.shape[0]))
        out: Matrix = result
        pace: Pace = Pace()
        column: Index
        with cython.nogil:
            for pair in range(in_rows.shape[0]):
                if pair == 0 or in_rows[pair] != in_rows[pair - 1]:
                    self._group(in_rows[pair])
                pace.spend(self._sum_table(in_rows[pair], in_columns[pair]))
                total: float = 0.0
                over_columns: float = 0.0
                for column in range(self.sizes[in_columns[pair]] + 1):
                    total += self.column_totals[column]
                    over_columns += _x_ln_x(self.column_totals[column])
                    self.column_totals[column] = 0.0
                out[0, pair] = total
                out[1, pair] = over_columns - _x_ln_x(total)
                out[2, pair] = self.over_cells - self.over_rows
                out[3, pair] = self.over_rows - _x_ln_x(total)
                out[4, pair] = self.total
                out[5, pair] = self.within_rows
        return result

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _group(self, attribute: Index) -> cython.void:
        start: Index = 0
        for i in range(self.sizes[attribute] + 1):
            self.ends[i] = start
            start += self._count(attribute, i)
        for i in range(self.order.shape[0]):
            self.order[self.ends[self.codes[attribute, i]]] = i
            self.ends[self.codes[attribute, i]] += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum_table(self, first: Index, second: Index) -> Index:
        """Returns about how many steps it took."""
        num_rows: Index = self.order.shape[0]
        height: Index = self.sizes[first]
        width: Index = self.sizes[second]
        first_known: Index = num_rows - self._count(first, height)
        second_known: Index = num_rows - self._count(second, width)
        shares_out: cython.bint = not self.keeps_missing and first_known > 0 and second_known > 0
        self.total = self.within_rows = self.over_cells = self.over_rows = 0.0
        for i in range(width + 1):
            self.last_row[i] = 0
        for i in range(first_known, num_rows):
            self.last_row[self.codes[second, self.order[i]]] += 1
        both_known: Index = first_known + second_known - num_rows + self.last_row[width]
        steps: Index = 3 * num_rows
        for label in range(height if shares_out else height + 1):
            start: Index = self.ends[label] - self._count(first, label)
            if start == self.ends[label]:
                continue
            self._count_row(second, start, self.ends[label])
            row_total: float = 0.0
            if shares_out and (first_known < num_rows or self.counts[width]):
                row_share: float = cython.cast(cython.double, self._count(first, label)) / first_known
                for i in range(width):
                    column_share: float = cython.cast(cython.double, self._count(second, i)) / second_known
                    cell: float = self.counts[i] + row_share * self.last_row[i] + column_share * self.counts[width]
                    if both_known:
                        cell += cython.cast(cython.double, self.counts[i]) / both_known * self.last_row[width]
                    row_total += self._take(i, cell)
                self.counts[width] = 0
                steps += 20 * width
            elif width <= FEW_COLUMNS:
                for i in range(width + 1):
                    row_total += self._take(i, self.counts[i])
            else:
                for i in range(start, self.ends[label]):
                    column: Index = self.codes[second, self.order[i]]
                    row_total += self._take(column, self.counts[column])
            self._end_row(row_total)
        if shares_out and not both_known:  # there are no cells to share those among that lack both
            self._end_row(self._take(width, self.last_row[width]))
        return steps

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_row(self, attribute: Index, start: Index, end: Index) -> cython.void:
        """Count the labels of a group. If it has most of the rows, it is quicker to take the others from the totals."""
        if 2 * (end - start) <= self.order.shape[0]:
            for i in range(start, end):
                self.counts[self.codes[attribute, self.order[i]]] += 1
            return
        for i in range(self.sizes[attribute] + 1):
            self.counts[i] = self._count(attribute, i)
        for i in range(start):
            self.counts[self.codes[attribute, self.order[i]]] -= 1
        for i in range(end, self.order.shape[0]):
            self.counts[self.codes[attribute, self.order[i]]] -= 1

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _count(self, attribute: Index, label: Index) -> Index:
        return self.totals[self.offsets[attribute] + label]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _take(self, column: Index, cell: float) -> float:
        self.counts[column] = 0
        self.column_totals[column] += cell
        term: float = _x_ln_x(cell)
        self.within_rows += term
        self.over_cells += term
        return cell

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _end_row(self, row_total: float) -> cython.void:
        term: float = _x_ln_x(row_total)
        self.within_rows -= term
        self.over_rows += term
        self.total += row_total


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def _x_ln_x(x: float) -> float:
    return x * log(x) if x > 0 else 0.0
