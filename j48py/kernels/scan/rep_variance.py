"""REPTree's arithmetic for a numeric class."""

from __future__ import annotations

import cython
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.scan.rep import REPScanner


class VarianceScanner(REPScanner):
    def find_cut(self, rows: Rows, slot: Index, end: Index, first: Index) -> Index:
        start: Index = rows.list_start
        all_weight: float = 0.0
        all_sum: float = 0.0
        all_squares: float = 0.0
        i: Index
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
        return best_at - start + 1

    def gain_of(self, first: Index, branches: Index, whole: cython.bint) -> float:
        after: float = 0.0
        at: Index
        for at in range(3 * first, 3 * (first + branches), 3):
            after += _spread(self.cells[at], self.cells[at + 1], self.cells[at + 2])
        at = 3 * self.total_cell
        return _spread(self.cells[at], self.cells[at + 1], self.cells[at + 2]) - after


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _spread(weight: float, total: float, squares: float) -> float:
    return squares - total * total / weight if weight > 0 else 0.0
