"""REPTree's scan: each attribute's table, completed with the rows that miss it.

Rounding settles ties, so each sum runs in Weka's order, term by term.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.entropy_cut import CutFinder
from cython.cimports.j48py.kernels.scan.scanner import Scanner


class REPScanner(Scanner):
    """A table is a run of cells, one for each branch. Those of the labels are followed by two for each numeric
    attribute, and last by the `total_cell`, which holds all the rows of the table at hand."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.total_cell = table.cell_start[table.num_nominal] + 2 * table.num_numeric
        self.shares, self.finder = (
            np.empty(self.total_cell),
            CutFinder(self.class_at, self.width, self.target_at, EPSILON),
        )

    def table_of(self, attribute: Index) -> tuple[list[float], list[list[float]]]:
        """Of an attribute just scanned: each branch's share, and its sums."""
        slot: Index = self.table.slot_of(attribute)
        first: Index = self.total_cell - 2 * (slot + 1)
        end: Index = first + 2
        if slot < 0:
            slot = self.table.nominal_before[attribute]
            first, end = self.table.cell_start[slot], self.table.cell_start[slot + 1] - 1
        table: list[list[float]] = []
        for cell in range(first, end):
            sums: list[float] = [0.0] * (self.table.num_classes or 3)
            for i in range(self.width):
                sums[self.classes[i] if self.table.num_classes else i] = float(self.cells[cell * self.width + i])
            table.append(sums)
        return [float(self.shares[cell]) for cell in range(first, end)], table

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        if self.table.num_classes:
            self.gather_classes(rows, True)
            self.finder.weights = rows.store.weights[rows.start :]
            self.finder.width, self.finder.is_unit = self.width, self.whole
            self.node_entropy = self.finder.entropy(self.class_total, 0, 1)
        else:
            self.gather_targets(rows)
        self.clear_cells(first, end)
        self.sum_cells(rows, first, end if self.width else first, -1)
        return 0

    def try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> int:
        first: Index = self.table.cell_start[slot]
        missing: Index = self.table.cell_start[slot + 1] - 1
        if self._find_shares(first, missing) < 2:
            return 0
        if not self.table.num_classes:
            self._sum_branches(first, missing)
        for i in range(rows.size if self._weight_of(missing) > 0 else 0):
            if self.table.cells[rows.store.rows[rows.start + i], slot] == missing:
                self._share_out(rows, i, first, missing)
        self._note_gain(attribute, first, missing)
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        first: Index = self.total_cell - 2 * (slot + 1)
        end: Index = rows.end_of_known(slot)
        if self.table.num_classes:
            place: Index = self._cut_by_entropy(rows, slot, end, first)
        else:
            place = self._cut_by_spread(rows, slot, end, first)
        if place:
            self._find_shares(first, first + 2)
            for i in range(end, rows.list_start + rows.size):
                self._share_out(rows, position_of(rows.lists.entries[slot, i]), first, first + 2)
            self._note_gain(attribute, first, first + 2)
            self.note_cut(rows, attribute, place - rows.list_start)
        return 0

    def _cut_by_entropy(self, rows: Rows, slot: Index, end: Index, first: Index) -> Index:
        """Leave the table of the best cut in two cells, and give its place in the list; 0 if none can win."""
        start: Index = rows.list_start
        self.finder.best = self.node_entropy - self.best
        if not self.finder.survey(rows.lists.entries, slot, start, end, start + rows.size, self.class_total):
            return 0
        for i in range(2 * self.width if self.whole else self.width, 3 * self.width):
            self.finder.sums[i] = 0
        for i in range(start, start if self.whole else end):  # fractions must be added along the list
            position: Index = position_of(rows.lists.entries[slot, i])
            self.finder.sums[self.width + self.class_at[position]] += self.finder.weights[position]
        self.finder.best = 1e300
        place: Index = self.finder.search(
            rows.lists.entries, slot, start, end, self.finder.entropy(self.finder.sums, 1, 2)
        )
        for i in range(2 * self.width):
            self.cells[first * self.width + i] = self.finder.best_sums[i]
        return place

    def _cut_by_spread(self, rows: Rows, slot: Index, end: Index, first: Index) -> Index:
        start: Index = rows.list_start
        all_weight: float = 0.0
        all_sum: float = 0.0
        all_squares: float = 0.0
        for i in range(start, end):
            weight: float = rows.store.weights[rows.start + position_of(rows.lists.entries[slot, i])]
            y: float = self.target_at[position_of(rows.lists.entries[slot, i])]
            all_weight, all_sum, all_squares = all_weight + weight, all_sum + y * weight, all_squares + y * y * weight
        at: Index = 3 * self.total_cell
        self.cells[at], self.cells[at + 1], self.cells[at + 2] = all_weight, all_sum, all_squares

        least: float = 1e299
        best_at: Index = -1
        again: Index
        for again in range(2):  # the second time only as far as the best cut, for its sums
            left_weight: float = 0.0
            left_sum: float = 0.0
            left_squares: float = 0.0
            right_weight: float = all_weight
            right_sum: float = all_sum
            right_squares: float = all_squares
            for i in range(start, best_at + 1 if again else end - 1):
                entry: Long = rows.lists.entries[slot, i]
                weight, y = rows.store.weights[rows.start + position_of(entry)], self.target_at[position_of(entry)]
                left_weight, right_weight = left_weight + weight, right_weight - weight
                left_sum, right_sum = left_sum + y * weight, right_sum - y * weight
                left_squares, right_squares = left_squares + y * (y * weight), right_squares - y * (y * weight)
                if not again:
                    spread: float = _spread(left_weight, left_sum, left_squares)
                    spread += _spread(right_weight, right_sum, right_squares)
                    spread += 1e300 * (1 if rank_of(entry) == rank_of(rows.lists.entries[slot, i + 1]) else 0)
                    best_at += (i - best_at) & -(1 if spread < least else 0)  # a branch would often be mispredicted
                    least = min(least, spread)
            is_complete: cython.bint = end == start + rows.size
            if best_at < 0 or (is_complete and _spread(all_weight, all_sum, all_squares) - least <= self.best):
                return 0
        at = 3 * first
        self.cells[at], self.cells[at + 1], self.cells[at + 2] = left_weight, left_sum, left_squares
        self.cells[at + 3], self.cells[at + 4], self.cells[at + 5] = right_weight, right_sum, right_squares
        return best_at + 1

    def _note_gain(self, attribute: Index, first: Index, end: Index) -> cython.void:
        if self.table.num_classes:
            self._sum_branches(first, end)
            gain: float = self.finder.entropy(self.cells, self.total_cell, self.total_cell + 1)
            gain -= self.finder.entropy(self.cells, first, end)
        else:
            gain = spread_in(self.cells, self.total_cell, self.total_cell + 1) - spread_in(self.cells, first, end)
        if gain > self.best - EPSILON:
            self.note(attribute, gain, gain)

    def _sum_branches(self, first: Index, end: Index) -> cython.void:
        for i in range(self.width):
            total: float = 0.0
            for cell in range(first, end):
                total += self.cells[cell * self.width + i]
            self.cells[self.total_cell * self.width + i] = total

    def _find_shares(self, first: Index, end: Index) -> Index:
        """Fill `shares`, and count the branches that have one."""
        total: float = 0.0
        used: Index = 0
        for cell in range(first, end):
            self.shares[cell] = self._weight_of(cell)
            total += self.shares[cell]
            used += self.shares[cell] > 0
        for cell in range(first, end):
            self.shares[cell] = self.shares[cell] / total if total > 0 else 1.0 / (end - first)
        return used

    def _share_out(self, rows: Rows, position: Index, first: Index, end: Index) -> cython.void:
        weight: float = rows.store.weights[rows.start + position]
        if self.table.num_classes:
            for cell in range(first, end):
                self.cells[cell * self.width + self.class_at[position]] += self.shares[cell] * weight
            return
        target: float = self.target_at[position]
        for cell in range(first, end + 1):
            share: float = self.shares[cell] if cell < end else 1.0
            at: Index = 3 * (cell if cell < end else self.total_cell)
            self.cells[at] += share * weight
            self.cells[at + 1] += share * target * weight
            self.cells[at + 2] += share * target * target * weight

    def _weight_of(self, cell: Index) -> float:
        weight: float = 0.0
        for i in range(self.width if self.table.num_classes else 1):
            weight += self.cells[cell * self.width + i]
        return weight


def spread_in(cells: Doubles, first: Index, end: Index) -> float:
    """The summed squared distances from their means, of cells that each have Σw, Σyw and Σy²w."""
    total: float = 0.0
    for cell in range(first, end):
        total += _spread(cells[3 * cell], cells[3 * cell + 1], cells[3 * cell + 2])
    return total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _spread(weight: float, total: float, squares: float) -> float:
    return squares - total * total / weight if weight > 0 else 0.0
