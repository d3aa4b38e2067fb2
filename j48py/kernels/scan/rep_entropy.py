"""REPTree's arithmetic for a nominal class."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.rep import REPScanner
from cython.cimports.libc.math import log

LN_2 = cython.declare(cython.double, 0.6931471805599453)


class EntropyScanner(REPScanner):
    """Only the cuts that are roughly the best are summed in Weka's order."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.x_log_x, self.rough, self.good_enough = np.zeros(table.num_rows + 1), np.empty(table.num_rows), 0.0
        i: Index
        for i in range(1, table.num_rows + 1):
            self.x_log_x[i] = i * log(i)
        self.moved_count, self.known_count = np.empty((2, table.num_classes), np.int32)
        self.moved, self.terms = np.empty((2, table.num_classes))
        self.sides = np.empty(2 * table.num_classes)

    def find_cut(self, rows: Rows, slot: Index, end: Index, first: Index) -> Index:
        start: Index = rows.list_start
        present: Index = self.width
        is_counted: cython.bint = self.whole and end == start + rows.size
        i: Index
        j: Index
        for j in range(present):
            self.sides[j], self.sides[present + j] = 0.0, self.class_total[j] if is_counted else 0.0
        for i in range(start, start if is_counted else end):
            position: Index = position_of(rows.lists.entries[slot, i])
            self.sides[present + self.class_at[position]] += rows.store.weights[rows.start + position]
        before: float = self._entropy_of_classes(self.sides, 0, 2, self.whole)

        best: float = -1e300
        place: Index = 0
        for i in range(self._screen(rows, slot, end) + 1):
            position = position_of(rows.lists.entries[slot, start + i])
            self.sides[self.class_at[position]] += rows.store.weights[rows.start + position]
            self.sides[present + self.class_at[position]] -= rows.store.weights[rows.start + position]
            if self.rough[i] <= self.good_enough:
                gain: float = before - self._entropy_in_branches(self.sides, 0, 2, self.whole)
                if gain > best:
                    best, place = gain, i + 1
                    for j in range(2 * present):
                        self.cells[first * present + j] = self.sides[j]
        return place

    def gain_of(self, first: Index, branches: Index, whole: cython.bint) -> float:
        before: float = self._entropy_of_classes(self.cells, first * self.width, branches, whole)
        return before - self._entropy_in_branches(self.cells, first * self.width, branches, whole)

    def _screen(self, rows: Rows, slot: Index, end: Index) -> Index:
        """Put each cut's entropy, up to rounding and a constant, in `rough`. Give the last that is `good_enough`."""
        present: Index = self.width
        start: Index = rows.list_start
        whole: cython.bint = self.whole
        known: float = 0.0
        i: Index
        for i in range(present):
            self.moved[i], self.moved_count[i] = 0.0, 0
            self.terms[i] = self._term(self.sides[present + i], whole)
            self.known_count[i] = cython.cast(Index, self.sides[present + i]) if whole else 0
            known += self.sides[present + i]
        left: float = 0.0
        cell_terms: float = 0.0
        least: float = 1e299
        for i in range(end - start - 1):
            entry: Long = rows.lists.entries[slot, start + i]
            label: Index = self.class_at[position_of(entry)]
            if whole:
                count: Index = self.moved_count[label] + 1
                self.moved_count[label] = count
                terms: float = self.x_log_x[count] + self.x_log_x[self.known_count[label] - count]
                side_terms: float = self.x_log_x[i + 1] + self.x_log_x[end - start - i - 1]
            else:
                left += rows.store.weights[rows.start + position_of(entry)]
                self.moved[label] += rows.store.weights[rows.start + position_of(entry)]
                terms = self._term(self.moved[label], False)
                terms += self._term(self.sides[present + label] - self.moved[label], False)
                side_terms = self._term(left, False) + self._term(known - left, False)
            cell_terms += terms - self.terms[label]
            self.terms[label] = terms
            is_tie: Index = 1 if rank_of(entry) == rank_of(rows.lists.entries[slot, start + i + 1]) else 0
            self.rough[i] = side_terms - cell_terms + is_tie * 1e300
            least = min(least, self.rough[i])
        self.good_enough = least + 1e-9 * (abs(self._term(known, False)) + known + 1)
        i = end - start - 2
        while i >= 0 and self.rough[i] > self.good_enough:
            i -= 1
        return i

    def _term(self, weight: float, whole: cython.bint) -> float:
        if whole:
            return self.x_log_x[cython.cast(Index, weight)]
        return weight * log(weight) if weight > 0 else 0.0

    def _entropy_of_classes(self, cells: Doubles, first: Index, branches: Index, whole: cython.bint) -> float:
        terms: float = 0.0
        total: float = 0.0
        branch: Index
        i: Index
        for i in range(self.width):
            weight: float = 0.0
            for branch in range(branches):
                weight += cells[first + branch * self.width + i]
            terms -= self._term(weight, whole)
            total += weight
        return (terms + self._term(total, whole)) / (total * LN_2) if total >= EPSILON else 0.0

    def _entropy_in_branches(self, cells: Doubles, first: Index, branches: Index, whole: cython.bint) -> float:
        terms: float = 0.0
        total: float = 0.0
        branch: Index
        i: Index
        for branch in range(branches):
            weight: float = 0.0
            for i in range(first + branch * self.width, first + (branch + 1) * self.width):
                terms += self._term(cells[i], whole)
                weight += cells[i]
            terms -= self._term(weight, whole)
            total += weight
        return -terms / (total * LN_2) if total >= EPSILON else 0.0
