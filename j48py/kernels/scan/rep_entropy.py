"""REPTree's scan for a nominal class. Rounding settles ties, so each sum runs in Weka's order, term by term."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, Long
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.classes import ClassTable, count_classes
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import POSITION_BITS, WORTH_RELEASING_GIL
from cython.cimports.libc.math import log

LN_2 = cython.declare(cython.double, 0.6931471805599453)
NO_THRESHOLD = cython.declare(cython.double, np.nan)


@cython.final
@cython.cclass
class EntropyScanner:
    """Tables here are flat, branch by branch, and have only the classes `present` at the node."""

    table: ClassTable
    x_log_x: Doubles  # of each whole number
    whole: cython.bint
    present: Index
    classes: Ints
    number_of_class: Ints
    class_at: Ints
    cells: Doubles  # the tables of all nominal attributes
    sides: Doubles  # the table of a numeric attribute, first while it is scanned and then at its best cut
    shares: Doubles
    threshold: float
    gains: Doubles

    # Only cuts that are roughly the best are summed in Weka's order.
    rough: Doubles
    good_enough: float
    moved: Doubles
    terms: Doubles
    moved_count: Ints
    known_count: Ints

    best_attribute: Index
    best_branches: Index
    best_threshold: float
    best_table: Doubles
    best_shares: Doubles

    def __init__(self, table: ClassTable) -> None:
        self.table = table
        self.x_log_x = np.zeros(table.num_rows + 1)
        i: Index
        for i in range(1, table.num_rows + 1):
            self.x_log_x[i] = i * log(i)
        self.classes, self.number_of_class, self.moved_count, self.known_count = np.empty(
            (4, table.num_classes), np.int32
        )
        self.moved, self.terms = np.empty((2, table.num_classes))
        self.rough = np.empty(table.num_rows)
        self.class_at = np.empty(table.num_rows, np.int32)
        self.cells = np.empty(table.num_classes * cython.cast(Index, table.cell_start[table.num_nominal]))
        self.sides = np.empty(4 * table.num_classes)
        self.best_table = np.empty(table.most_branches * table.num_classes)
        self.shares, self.best_shares = np.empty((2, table.most_branches))
        self.gains = np.zeros(table.num_attributes)

    def best_split(self, rows: Rows) -> tuple[Any, ...] | None:
        """(attribute, gain, threshold or None, shares, each branch's weight, and its class weights), if any gains."""
        rows.ensure_sorted()
        count_classes(self.table, rows)
        if rows.size * self.table.num_attributes < WORTH_RELEASING_GIL:
            self._scan(rows)
        else:
            with cython.nogil:
                self._scan(rows)
        if self.best_attribute < 0:
            return None
        shares: list[float] = []
        weights: list[float] = []
        tables: list[list[float]] = []
        branch: Index
        i: Index
        for branch in range(self.best_branches):
            counts: list[float] = [0.0] * self.table.num_classes
            weight: float = 0.0
            for i in range(self.present):
                counts[self.classes[i]] = float(self.best_table[branch * self.present + i])
                weight += self.best_table[branch * self.present + i]
            shares.append(float(self.best_shares[branch]))
            weights.append(float(weight))
            tables.append(counts)
        threshold = float(self.best_threshold) if self.best_threshold == self.best_threshold else None
        return int(self.best_attribute), float(self.gains[self.best_attribute]), threshold, shares, weights, tables

    @property
    def last_gains(self) -> list[float]:
        """Of each attribute, at the node last scanned."""
        return [float(gain) for gain in self.gains]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan(self, rows: Rows) -> cython.void:
        i: Index
        slot: Index
        self.present, self.whole = 0, True
        for i in range(self.table.num_classes):
            self.number_of_class[i] = self.present if self.table.counts[i] > 0 else 0
            self.classes[self.present] = i
            self.present += self.table.counts[i] > 0
        for i in range(self.present * self.table.cell_start[self.table.num_nominal]):
            self.cells[i] = 0
        self.best_attribute = -1
        if not self.present:
            return
        present: Index = self.present
        for i in range(rows.size):
            row: Index = rows.store.rows[rows.start + i]
            weight: float = rows.store.weights[rows.start + i]
            label: Index = self.number_of_class[self.table.class_of_row[row]]
            self.class_at[i] = label
            self.whole &= weight == 1
            for slot in range(self.table.num_nominal):
                self.cells[self.table.cells[row, slot] * present + label] += weight

        for i in range(self.table.num_attributes):
            self.gains[i] = 0
            if self.table.numeric_before[i] < self.table.numeric_before[i + 1]:
                self._try_numeric(rows, i, self.table.numeric_before[i])
            elif self.table.nominal_before[i] < self.table.nominal_before[i + 1]:
                self._try_nominal(rows, i, self.table.nominal_before[i])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> cython.void:
        missing_cell: Index = self.table.cell_start[slot + 1] - 1
        branches: Index = missing_cell - self.table.cell_start[slot]
        first: Index = self.table.cell_start[slot] * self.present
        if self._find_shares(self.cells, first, branches) < 2:
            return
        missing: float = 0.0
        i: Index
        for i in range(self.present):
            missing += self.cells[missing_cell * self.present + i]
        for i in range(rows.size if missing > 0 else 0):
            if self.table.cells[rows.store.rows[rows.start + i], slot] == missing_cell:
                self._share_out(rows, i, self.cells, first, branches)
        self.threshold = NO_THRESHOLD
        self._judge(attribute, self.cells, first, branches, self.whole and not missing > 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> cython.void:
        if rows.is_constant(slot):
            return
        start: Index = rows.list_start
        end: Index = rows.end_of_known(slot)
        present: Index = self.present
        i: Index
        j: Index
        position: Index
        for j in range(2 * present):
            self.sides[j] = 0
        for j in range(present if self.whole and end == start + rows.size else 0):
            self.sides[present + j] = self.table.counts[self.classes[j]]
        for i in range(start, start if self.whole and end == start + rows.size else end):
            position = rows.lists.entries[slot, i] & POSITION_BITS
            self.sides[present + self.class_at[position]] += rows.store.weights[rows.start + position]
        before: float = self._entropy_of_classes(self.sides, 0, 2, self.whole)

        last: Index = self._screen(rows, slot, end)
        best: float = -1e300
        best_at: Index = -1
        for i in range(start, last + 1):
            entry: Long = rows.lists.entries[slot, i]
            weight: float = rows.store.weights[rows.start + (entry & POSITION_BITS)]
            label: Index = self.class_at[entry & POSITION_BITS]
            self.sides[label] += weight
            self.sides[present + label] -= weight
            if self.rough[i - start] <= self.good_enough:
                gain: float = before - self._entropy_in_branches(self.sides, 0, 2, self.whole)
                if gain > best:
                    best, best_at = gain, i
                    for j in range(2 * present):
                        self.sides[2 * present + j] = self.sides[j]
        if best_at < 0:
            return
        self._find_shares(self.sides, 2 * present, 2)
        for i in range(end, start + rows.size):
            self._share_out(rows, rows.lists.entries[slot, i] & POSITION_BITS, self.sides, 2 * present, 2)
        self.threshold = self.table.strict_threshold(
            slot, rows.lists.entries[slot, best_at], rows.lists.entries[slot, best_at + 1]
        )
        self._judge(attribute, self.sides, 2 * present, 2, self.whole and end == start + rows.size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _screen(self, rows: Rows, slot: Index, end: Index) -> Index:
        """Put each cut's entropy, up to rounding and a constant, in `rough`. Give the last that is `good_enough`."""
        present: Index = self.present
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
            label: Index = self.class_at[entry & POSITION_BITS]
            if whole:
                count: Index = self.moved_count[label] + 1
                self.moved_count[label] = count
                terms: float = self.x_log_x[count] + self.x_log_x[self.known_count[label] - count]
                side_terms: float = self.x_log_x[i + 1] + self.x_log_x[end - start - i - 1]
            else:
                left += rows.store.weights[rows.start + (entry & POSITION_BITS)]
                self.moved[label] += rows.store.weights[rows.start + (entry & POSITION_BITS)]
                terms = self._term(self.moved[label], False) + self._term(
                    self.sides[present + label] - self.moved[label], False
                )
                side_terms = self._term(left, False) + self._term(known - left, False)
            cell_terms += terms - self.terms[label]
            self.terms[label] = terms
            is_tie: Index = 1 if entry >> 32 == rows.lists.entries[slot, start + i + 1] >> 32 else 0
            self.rough[i] = side_terms - cell_terms + is_tie * 1e300
            least = min(least, self.rough[i])
        self.good_enough = least + 1e-9 * (abs(self._term(known, False)) + known + 1)
        i = end - start - 2
        while i >= 0 and self.rough[i] > self.good_enough:
            i -= 1
        return start + i

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_shares(self, cells: Doubles, first: Index, branches: Index) -> Index:
        """Fill `shares`, and count the branches that have one."""
        total: float = 0.0
        used: Index = 0
        branch: Index
        i: Index
        for branch in range(branches):
            weight: float = 0.0
            for i in range(self.present):
                weight += cells[first + branch * self.present + i]
            self.shares[branch] = weight
            total += weight
            used += weight > 0
        for branch in range(branches):
            self.shares[branch] = self.shares[branch] / total if total > 0 else 1.0 / branches
        return used

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _share_out(self, rows: Rows, position: Index, cells: Doubles, first: Index, branches: Index) -> cython.void:
        branch: Index
        for branch in range(branches):
            weight: float = self.shares[branch] * rows.store.weights[rows.start + position]
            cells[first + branch * self.present + self.class_at[position]] += weight

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _judge(
        self, attribute: Index, cells: Doubles, first: Index, branches: Index, whole: cython.bint
    ) -> cython.void:
        """Work out the gain of a completed table, and keep the table if that is the best so far."""
        gain: float = self._entropy_of_classes(cells, first, branches, whole)
        gain -= self._entropy_in_branches(cells, first, branches, whole)
        self.gains[attribute] = gain
        if gain > (self.gains[self.best_attribute] if self.best_attribute >= 0 else 0.0):
            self.best_attribute, self.best_branches, self.best_threshold = attribute, branches, self.threshold
            i: Index
            for i in range(branches * self.present):
                self.best_table[i] = cells[first + i]
            for i in range(branches):
                self.best_shares[i] = self.shares[i]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _term(self, weight: float, whole: cython.bint) -> float:
        if whole:
            return self.x_log_x[cython.cast(Index, weight)]
        return weight * log(weight) if weight > 0 else 0.0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _entropy_of_classes(self, cells: Doubles, first: Index, branches: Index, whole: cython.bint) -> float:
        terms: float = 0.0
        total: float = 0.0
        branch: Index
        i: Index
        for i in range(self.present):
            weight: float = 0.0
            for branch in range(branches):
                weight += cells[first + branch * self.present + i]
            terms -= self._term(weight, whole)
            total += weight
        return (terms + self._term(total, whole)) / (total * LN_2) if total >= EPSILON else 0.0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _entropy_in_branches(self, cells: Doubles, first: Index, branches: Index, whole: cython.bint) -> float:
        terms: float = 0.0
        total: float = 0.0
        branch: Index
        i: Index
        for branch in range(branches):
            weight: float = 0.0
            for i in range(first + branch * self.present, first + (branch + 1) * self.present):
                terms += self._term(cells[i], whole)
                weight += cells[i]
            terms -= self._term(weight, whole)
            total += weight
        return -terms / (total * LN_2) if total >= EPSILON else 0.0
