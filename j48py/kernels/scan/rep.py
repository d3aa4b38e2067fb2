"""What REPTree's two scans share: each attribute's table, completed with the rows that miss it.

Rounding settles ties, so each sum runs in Weka's order, term by term.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.entries import position_of
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.scanner import Scanner


class REPScanner(Scanner):
    """A table is a run of cells, one for each branch. Those of the labels are followed by two for each numeric
    attribute, and last by the `total_cell`, which holds all the rows of the table at hand."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.total_cell = table.cell_start[table.num_nominal] + 2 * table.num_numeric
        self.shares = np.empty(self.total_cell)

    def table_of(self, attribute: Index) -> tuple[list[float], list[list[float]]]:
        """Of an attribute just scanned: each branch's share, and its sums."""
        slot: Index = self.table.slot_of(attribute)
        first: Index = self.total_cell - 2 * (slot + 1)
        end: Index = first + 2
        if slot < 0:
            slot = self.table.nominal_before[attribute]
            first, end = self.table.cell_start[slot], self.table.cell_start[slot + 1] - 1
        table: list[list[float]] = []
        cell: Index
        i: Index
        for cell in range(first, end):
            sums: list[float] = [0.0] * (self.table.num_classes or 3)
            for i in range(self.width):
                sums[self.classes[i] if self.table.num_classes else i] = float(self.cells[cell * self.width + i])
            table.append(sums)
        return [float(self.shares[cell]) for cell in range(first, end)], table

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        if self.table.num_classes:
            self.gather_classes(rows, True)
        else:
            self.gather_targets(rows)
        self.clear_cells(first, end)
        self.sum_cells(rows, first, end if self.width else first, -1)
        return 0

    def try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> int:
        first: Index = self.table.cell_start[slot]
        missing: Index = self.table.cell_start[slot + 1] - 1
        if self._find_shares(first, missing - first) < 2:
            return 0
        cell: Index
        i: Index
        for i in range(0 if self.table.num_classes else 3):
            self.cells[3 * self.total_cell + i] = 0
            for cell in range(first, missing):
                self.cells[3 * self.total_cell + i] += self.cells[3 * cell + i]
        any_missing: cython.bint = self.weight_of(missing) > 0
        for i in range(rows.size if any_missing else 0):
            if self.table.cells[rows.store.rows[rows.start + i], slot] == missing:
                self._share_out(rows, i, first, missing - first)
        gain: float = self.gain_of(first, missing - first, self.whole and not any_missing)
        self.note(attribute, gain, gain)
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        first: Index = self.total_cell - 2 * (slot + 1)
        end: Index = rows.end_of_known(slot)
        place: Index = self.find_cut(rows, slot, end, first)
        if place:
            self._find_shares(first, 2)
            i: Index
            for i in range(end, rows.list_start + rows.size):
                self._share_out(rows, position_of(rows.lists.entries[slot, i]), first, 2)
            gain: float = self.gain_of(first, 2, self.whole and end == rows.list_start + rows.size)
            self.note(attribute, gain, gain)
            self.note_cut(rows, attribute, place)
        return 0

    def _find_shares(self, first: Index, branches: Index) -> Index:
        """Fill `shares`, and count the branches that have one."""
        total: float = 0.0
        used: Index = 0
        cell: Index
        for cell in range(first, first + branches):
            self.shares[cell] = self.weight_of(cell)
            total += self.shares[cell]
            used += self.shares[cell] > 0
        for cell in range(first, first + branches):
            self.shares[cell] = self.shares[cell] / total if total > 0 else 1.0 / branches
        return used

    def _share_out(self, rows: Rows, position: Index, first: Index, branches: Index) -> cython.void:
        weight: float = rows.store.weights[rows.start + position]
        branch: Index
        if self.table.num_classes:
            for branch in range(first, first + branches):
                self.cells[branch * self.width + self.class_at[position]] += self.shares[branch] * weight
            return
        target: float = self.target_at[position]
        for branch in range(branches + 1):
            share: float = self.shares[first + branch] if branch < branches else 1.0
            at: Index = 3 * (first + branch if branch < branches else self.total_cell)
            self.cells[at] += share * weight
            self.cells[at + 1] += share * target * weight
            self.cells[at + 2] += share * target * target * weight

    def weight_of(self, cell: Index) -> float:
        weight: float = 0.0
        i: Index
        for i in range(self.width if self.table.num_classes else 1):
            weight += self.cells[cell * self.width + i]
        return weight

    def find_cut(self, rows: Rows, slot: Index, end: Index, first: Index) -> Index:
        """Leave the table of the best cut in two cells, and give the rows on its left; 0 if none can win."""
        return 0

    def gain_of(self, first: Index, branches: Index, whole: cython.bint) -> float:
        return 0.0
