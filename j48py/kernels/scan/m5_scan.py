"""M5's search for a cut: the gain of each cut, in the order that Weka's sorts leave the rows in.

The order of equal keys changes the last bits of the sums, which the fifth root then magnifies, so it has to be Weka's.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.scanner import Scanner
from cython.cimports.libc.math import fabs, pow

INFINITY = cython.declare(cython.double, np.inf)

# The fifth roots of 0 to 5, in small steps: a side has a fifth of the rows, so at most five times the node's variance.
STEPS = cython.declare(cython.double, 512)
LAST_STEP = cython.declare(cython.double, 5 * 512)
ROOTS = cython.declare(Doubles, (np.arange(5 * 512 + 2) / 512) ** 0.2)


class M5Scanner(Scanner):
    """A cut leaves more than `1 / parts` of the rows on each side, between values that are a gap apart."""

    def __init__(self, table: Table, gaps: dict[int, float], parts: Index) -> None:
        super().__init__(table, "numeric")
        self.gaps = np.array([gaps[table.numeric[slot]] for slot in range(table.num_numeric)], np.float64)
        self.parts, self.variance, self.root = parts, 0.0, 0.0  # the variance is summed afresh for each attribute
        self.inverse_squares = 1 / np.arange(1.0, table.num_rows + 1) ** 2
        self.places = np.empty(table.num_rows, np.int32)  # of the cuts, each as the number of rows on its left
        # A side of h rows has the spread h·Σy² − (Σy)².
        self.in_order, self.left_spreads, self.right_spreads, self.bounds = np.empty((4, table.num_rows))

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        self.gather_targets(rows)
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        count: Index = self._list_cuts(rows, slot)
        if not count:
            return 0
        self.root = pow(self.variance, 0.2)
        floor: float = self.best + self.margin
        top: Index = self._bound_gains(rows.size, count)
        if self.bounds[top] < floor:
            return 0
        chosen: Index = top
        best: float = self._gain(rows, slot, top)
        for cut in range(count):
            if self.bounds[cut] >= max(floor, best) and cut != top:
                gain: float = self._gain(rows, slot, cut)
                if gain > best or (gain == best and cut < chosen):
                    chosen, best = cut, gain
        if best - self.best > self.margin:
            self.note(attribute, best, best)
            self.note_cut(rows, attribute, self.places[chosen])
        return 0

    def _list_cuts(self, rows: Rows, slot: Index) -> Index:
        """List the cuts between different values that leave enough rows on each side, with their sums."""
        size: Index = rows.size
        start: Index = rows.list_start
        least: Index = max(1, size // self.parts)
        if size < 2 * least + 2:
            return 0
        lowest: Long = rank_of(rows.lists.entries[slot, start + least])
        if lowest == rank_of(rows.lists.entries[slot, start + size - least - 1]):
            return 0
        left: float = 0.0
        left_squares: float = 0.0
        for i in range(least):
            y = self.target_at[position_of(rows.lists.entries[slot, start + i])]
            left += y
            left_squares += y * y
        total: float = left
        squares: float = left_squares
        right: float = 0.0
        right_squares: float = 0.0
        for i in range(least, size):
            y = self.target_at[position_of(rows.lists.entries[slot, start + i])]
            self.in_order[i] = y
            total += y
            squares += y * y
            right += y
            right_squares += y * y
        self.variance = fabs((squares - total * total / size) / size)

        count: Index = 0
        for i in range(least, size - least - 1):
            y = self.in_order[i]
            left += y
            left_squares += y * y
            right -= y
            right_squares -= y * y
            self.places[count] = i + 1
            self.left_spreads[count] = (i + 1) * left_squares - left * left
            self.right_spreads[count] = (size - i - 1) * right_squares - right * right
            count += rank_of(rows.lists.entries[slot, start + i]) != rank_of(rows.lists.entries[slot, start + i + 1])
        return count

    def _bound_gains(self, size: Index, count: Index) -> Index:
        """Bound each gain from above, so that few need `pow`, and give the cut with the highest bound.

        The fifth root is concave, so the chords between the entries of ROOTS lie below it.
        """
        scale: float = STEPS / self.variance if self.variance > 1e-290 else 0.0
        whole: float = self.root * (1 + 1e-9) if scale else INFINITY
        per_row: float = self.root / size
        top: Index = 0
        highest: float = -INFINITY
        for cut in range(count):
            left: Index = self.places[cut]
            right: Index = size - left
            bound: float = whole - per_row * (
                left * _chord(fabs(self.left_spreads[cut]) * self.inverse_squares[left - 1] * scale)
                + right * _chord(fabs(self.right_spreads[cut]) * self.inverse_squares[right - 1] * scale)
            )
            self.bounds[cut] = bound
            top = cut if bound > highest else top
            highest = max(bound, highest)
        return top

    def _gain(self, rows: Rows, slot: Index, cut: Index) -> float:
        """By how much a cut lowers the fifth root of the variance; −∞ if the values beside it are too close."""
        place: Index = self.places[cut]
        below: Long = rank_of(rows.lists.entries[slot, rows.list_start + place - 1])
        above: Long = rank_of(rows.lists.entries[slot, rows.list_start + place])
        if self.table.distinct[slot, above] - self.table.distinct[slot, below] < self.gaps[slot]:
            return -INFINITY
        left: float = place
        right: float = rows.size - place
        return (
            self.root
            - left / rows.size * pow(fabs(self.left_spreads[cut] / (left * left)), 0.2)
            - right / rows.size * pow(fabs(self.right_spreads[cut] / (right * right)), 0.2)
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _chord(steps: float) -> float:
    """A little less than the fifth root of steps / STEPS."""
    within: float = steps if steps < LAST_STEP else LAST_STEP
    below: Index = cython.cast(Index, within)
    root: float = ROOTS[below] + (within - below) * (ROOTS[below + 1] - ROOTS[below])
    return root
