"""DecisionStump's scan. Its tables have a left, a right and a missing side, and a test's gain is minus their cost."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.entropy_cut import CutFinder
from cython.cimports.j48py.kernels.scan.rep import spread_in
from cython.cimports.j48py.kernels.scan.scanner import Scanner


class StumpScanner(Scanner):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.finder, self.known = CutFinder(self.class_at, self.width, self.target_at, 0.0), np.empty(self.width)

    def table_of(self, rows: Rows, attribute: Index) -> list[list[float]]:
        """Of the last test found: the sums of its sides, and then of the known rows; for a numeric class, of all."""
        if self.table.num_classes and self.table.slot_of(attribute) < 0:
            self._sum_labels(self.table.nominal_before[attribute])
        else:
            self._sum_rows(rows, attribute, self.table.num_classes > 0)
        sides = np.asarray(self.finder.best_sums).reshape(3, -1).tolist()
        return [*sides, np.asarray(self.finder.sums)[self.width : 2 * self.width].tolist()]

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        if self.table.num_classes:
            self.gather_classes(rows, False)
        else:
            self.gather_targets(rows)
        self.clear_cells(first, end)
        self.finder.weights, self.finder.is_unit, self.finder.best = rows.store.weights[rows.start :], self.whole, 1e300
        self.summed, self.end, self.total = first, end, 1.0  # rows without weight get a test too
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        start: Index = rows.list_start
        end: Index = rows.end_of_known(slot)
        place: Index = 0
        if not self.table.num_classes:
            self._sum_rows(rows, attribute, True)
            for i in range(start + 1, end):
                entry: Long = rows.lists.entries[slot, i - 1]
                self._add(0, position_of(entry), self.finder.weights[position_of(entry)])
                self._add(1, position_of(entry), -self.finder.weights[position_of(entry)])
                if rank_of(entry) != rank_of(rows.lists.entries[slot, i]) and self.finder.keep(self._cost()):
                    place = i
        elif self.finder.survey(rows.lists.entries, slot, start, end, start + rows.size, self.class_total):
            if not self.whole:
                self._sum_rows(rows, attribute, True)
            place = self.finder.search(rows.lists.entries, slot, start, end, 0.0)
        if place:
            self.note(attribute, -self.finder.best, -self.finder.best)
            self.note_cut(rows, attribute, place - start)
        return 0

    def try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> int:
        """Each label against the rest. A label's place is 1 more."""
        if slot == self.summed:  # the attributes up to the next sort meet the rows in one order, and share one pass
            order: Index = rows.list_met_by(attribute)
            while self.summed < self.end and rows.list_met_by(self.table.nominal[self.summed]) == order:
                self.summed += 1
            self.sum_cells(rows, slot, self.summed, order)
        self._sum_labels(slot)
        cell: Index
        for cell in range(self.table.cell_start[slot], self.table.cell_start[slot + 1] - 1):
            for i in range(self.width):
                self.finder.sums[i] = self.cells[cell * self.width + i]
                self.finder.sums[self.width + i] = self.known[i] - self.cells[cell * self.width + i]
            if self.finder.keep(self._cost()):
                self.note(attribute, -self.finder.best, -self.finder.best)
                self.note_cut(rows, attribute, cell - self.table.cell_start[slot] + 1)
        return 0

    def _sum_rows(self, rows: Rows, attribute: Index, apart: cython.bint) -> cython.void:
        """Put the rows on the right, in their order before the attribute's sort; the missing ones may stay `apart`."""
        self.finder.sums[:] = 0
        order: Index = rows.list_met_by(attribute - 1)
        for i in range(rows.size):
            position: Index = rows.position_in(order, i)
            value: float = 0.0
            if apart and self.table.has_missing:
                value = rows.value_at(position, attribute)
            self._add(1 if value == value else 2, position, self.finder.weights[position])

    def _sum_labels(self, slot: Index) -> cython.void:
        """Put all the labels on the right, and in `known`."""
        missing: Index = self.table.cell_start[slot + 1] - 1
        for i in range(self.width):
            self.known[i] = 0
            for cell in range(self.table.cell_start[slot], missing):
                self.known[i] += self.cells[cell * self.width + i]
            self.finder.sums[self.width + i] = self.known[i]
            self.finder.sums[2 * self.width + i] = self.cells[missing * self.width + i]

    def _add(self, side: Index, position: Index, weight: float) -> cython.void:
        if self.table.num_classes:
            self.finder.sums[side * self.width + self.class_at[position]] += weight
        else:
            self.finder.sums[3 * side] += weight
            self.finder.sums[3 * side + 1] += self.target_at[position] * weight
            self.finder.sums[3 * side + 2] += self.target_at[position] * self.target_at[position] * weight

    def _cost(self) -> float:
        if self.table.num_classes:
            return self.finder.entropy(self.finder.sums, 0, 3)
        return spread_in(self.finder.sums, 0, 3)
