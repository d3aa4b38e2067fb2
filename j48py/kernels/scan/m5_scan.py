"""M5's search for a cut: Weka's sort by each attribute in turn, and the gain of each cut in that order.

The order of equal keys changes the last bits of the sums, which the fifth root then magnifies, so it has to be Weka's.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.base.sort import Sorter
from cython.cimports.j48py.kernels.rows.m5_table import M5Table
from cython.cimports.libc.math import fabs, pow

POSITION_BITS = cython.declare(Long, 0xFFFFFFFF)
INFINITY = cython.declare(cython.double, np.inf)

# The fifth roots of 0 to 5, in small steps: a side has a fifth of the rows, so at most five times the node's variance.
STEPS = cython.declare(cython.double, 512)
LAST_STEP = cython.declare(cython.double, 5 * 512)
ROOTS = cython.declare(Doubles, (np.arange(5 * 512 + 2) / 512) ** 0.2)


class Scanner:
    """Working space for one thread, and nodes of up to `capacity` rows.

    After a scan `leader` is the best column, or −1, and `found` has its gain, threshold and rows on the left.
    """

    def __init__(self, table: M5Table, capacity: Index) -> None:
        self.table, self.sorter, self.pace = table, Sorter(capacity), Pace()
        self.entries = np.empty(capacity, np.int64)  # the rows in their present order
        self.ranks = np.empty(capacity, np.int32)
        self.rank_of = np.empty(capacity, np.int32)
        self.classes = np.empty(capacity)
        most_cuts: Index = capacity * 3 // 5 + 4
        self.cuts = np.empty(most_cuts, np.int32)  # each as the number of rows on its left
        self.left_spreads = np.empty(most_cuts)  # h·Σy² − (Σy)², for the h rows on that side
        self.right_spreads = np.empty(most_cuts)
        self.bounds = np.empty(most_cuts)
        self.found = np.empty((table.num_columns, 3))

    def scan(self, start: Index, size: Index, variance: float, margin: float, every: cython.bint) -> cython.int:
        """A later column leads only by more than the margin. With `every`, `found` is filled in for all columns."""
        self.start, self.size, self.variance, self.root = start, size, variance, pow(variance, 0.2)
        self.leader, self.idle_sorts = -1, 0
        best: float = -INFINITY
        i: Index
        for i in range(size):
            self.entries[i] = i
        column: Index
        for column in range(self.table.num_columns):
            self.found[column, 2] = 0
            if self.table.lists[column, start] >> 32 == self.table.lists[column, start + size - 1] >> 32:
                self.idle_sorts += 1
                continue
            self._sort_by(column)
            if self._find_cut(column, -INFINITY if every else best + margin) and self.found[column, 0] - best > margin:
                self.leader, best = column, self.found[column, 0]
            if size > 1000:
                self.pace.spend(50 * size)
        self._catch_up()
        for i in range(size):
            self.table.order[start + i] = self.entries[i] & POSITION_BITS
        return 0

    def _sort_by(self, column: Index) -> cython.void:
        """Sort `entries` as Weka would, and set `ranks` to their places among the node's distinct values."""
        previous: Long = self.table.lists[column, self.start] >> 32
        rank: Index = 0
        i: Index
        for i in range(self.size):
            entry: Long = self.table.lists[column, self.start + i]
            rank += entry >> 32 != previous
            previous = entry >> 32
            self.ranks[i] = rank
            self.rank_of[entry & POSITION_BITS] = rank
        if rank == self.size - 1:  # without ties, the earlier sorts leave no trace
            self.idle_sorts = 0
            for i in range(self.size):
                self.entries[i] = self.table.lists[column, self.start + i]
            return
        self._catch_up()
        for i in range(self.size):
            position: Long = self.entries[i] & POSITION_BITS
            self.entries[i] = (cython.cast(Long, self.rank_of[position]) << 32) | position
        self.sorter.sort_knowing(self.entries, self.size, self.ranks)

    def _catch_up(self) -> cython.void:
        """Do the sorts by constant columns, which were put off."""
        while self.idle_sorts:
            self.sorter.sort_equal(self.entries, self.size)
            self.idle_sorts -= 1

    def _find_cut(self, column: Index, floor: float) -> cython.bint:
        """Note the column's best cut in `found`, unless it has none whose gain can reach the floor."""
        count: Index = self._list_cuts()
        if not count:
            return False
        top: Index = self._bound_gains(count)
        if self.bounds[top] < floor:
            return False
        root: float = self.root if self.variance_now == self.variance else pow(self.variance_now, 0.2)
        chosen: Index = top
        best: float = self._gain(column, top, root)
        cut: Index
        for cut in range(count):
            if self.bounds[cut] >= max(floor, best) and cut != top:
                gain: float = self._gain(column, cut, root)
                if gain > best or (gain == best and cut < chosen):
                    chosen, best = cut, gain
        if best == -INFINITY:
            return False
        lower: float = self._key(column, self.cuts[chosen] - 1)
        upper: float = self._key(column, self.cuts[chosen])
        middle: float = (lower + upper) * 0.5
        self.found[column, 0], self.found[column, 2] = best, self.cuts[chosen]
        self.found[column, 1] = middle if middle < upper else lower  # neighbouring doubles have no middle
        return True

    def _list_cuts(self) -> Index:
        """List the cuts between different values that leave over a fifth of the rows on each side, with their sums."""
        size: Index = self.size
        fifth: Index = max(1, size // 5)
        if size < 2 * fifth + 2 or self.ranks[fifth] == self.ranks[size - fifth - 1]:
            return 0
        left: float = 0.0
        left_squares: float = 0.0
        i: Index
        y: float
        for i in range(fifth):
            y = self.table.class_at[self.start + (self.entries[i] & POSITION_BITS)]
            left += y
            left_squares += y * y
        total: float = left
        squares: float = left_squares
        right: float = 0.0
        right_squares: float = 0.0
        for i in range(fifth, size):
            y = self.table.class_at[self.start + (self.entries[i] & POSITION_BITS)]
            self.classes[i] = y
            total += y
            squares += y * y
            right += y
            right_squares += y * y
        self.variance_now = fabs((squares - total * total / size) / size)

        count: Index = 0
        for i in range(fifth, size - fifth - 1):
            y = self.classes[i]
            left += y
            left_squares += y * y
            right -= y
            right_squares -= y * y
            self.cuts[count] = i + 1
            self.left_spreads[count] = (i + 1) * left_squares - left * left
            self.right_spreads[count] = (size - i - 1) * right_squares - right * right
            count += self.ranks[i] != self.ranks[i + 1]
        return count

    def _bound_gains(self, count: Index) -> Index:
        """Bound each gain from above, so that few need `pow`, and give the cut with the highest bound.

        The fifth root is concave: a tangent lies above it, and the chords between the entries of ROOTS below.
        """
        scale: float = 0.0
        whole: float = INFINITY
        if self.variance > 1e-290:
            scale, whole = STEPS / self.variance, self.root * (0.8 + 0.2 * self.variance_now / self.variance + 1e-9)
        per_row: float = self.root / self.size
        top: Index = 0
        highest: float = -INFINITY
        cut: Index
        for cut in range(count):
            left: float = self.cuts[cut]
            right: float = self.size - left
            bound: float = whole - per_row * (
                left * _chord(fabs(self.left_spreads[cut]) * (scale / (left * left)))
                + right * _chord(fabs(self.right_spreads[cut]) * (scale / (right * right)))
            )
            self.bounds[cut] = bound
            top = cut if bound > highest else top
            highest = max(bound, highest)
        return top

    def _gain(self, column: Index, cut: Index, root: float) -> float:
        """By how much a cut lowers the fifth root of the variance; −∞ if the values beside it are too close."""
        place: Index = self.cuts[cut]
        if (
            self.table.has_close_keys[column]
            and self._key(column, place) - self._key(column, place - 1) < self.table.gaps[column]
        ):
            return -INFINITY
        left: float = place
        right: float = self.size - place
        return (
            root
            - left / self.size * pow(fabs(self.left_spreads[cut] / (left * left)), 0.2)
            - right / self.size * pow(fabs(self.right_spreads[cut] / (right * right)), 0.2)
        )

    def _key(self, column: Index, place: Index) -> float:
        row: Index = self.table.row_at[self.start + (self.entries[place] & POSITION_BITS)]
        value: float = self.table.values[row, self.table.attributes[column]]
        return value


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
