"""Fayyad and Irani's cuts, and sorting values into bins."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    LongMatrix,
    Matrix,
    ReadDoubles,
    ReadInts,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.entries import MISSING_RANK, entry_of, position_of, rank_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.entropy_cut import CutFinder
from cython.cimports.libc.math import log, pow

if TYPE_CHECKING:
    from numpy.typing import NDArray


@cython.final
@cython.cclass
class MdlCutter:
    table: Table
    entries: LongMatrix
    totals: Doubles
    finder: CutFinder
    better_encoding: cython.bint

    def __init__(self, table: Table, weights: ReadDoubles, better_encoding: bool) -> None:
        """For a sorted table."""
        self.table, self.entries, self.totals = table, table.sorted_entries, np.empty(table.num_classes)
        self.finder = CutFinder(table.class_of_row, table.num_classes, weights, EPSILON)
        self.finder.is_unit, self.better_encoding = bool((np.asarray(weights) == 1).all()), better_encoding

    def cuts(self, attribute: Index, order: ReadLongs) -> list[tuple[float, float]]:
        """Cut the known values in two, then each side again, for as long as a cut pays for its description.

        Unless it is empty, `order` lists those rows by rising value. Gives the values on either side of each cut.
        """
        slot: Index = self.table.numeric_slot(attribute)
        start: Index
        for start in range(order.shape[0]):
            self.entries[slot, start] = entry_of(rank_of(self.entries[slot, start]), order[start])
        end: Index = self.table.num_rows
        while end and rank_of(self.entries[slot, end - 1]) == MISSING_RANK:
            end -= 1
        found: list[tuple[float, float]] = []
        pending: list[tuple[int, int]] = [(0, end)]
        while pending:
            start, end = pending.pop()
            with cython.nogil:
                place: Index = self._cut(slot, start, end) if end - start > 1 else 0
            if place:
                above: Index = rank_of(self.entries[slot, place])
                found.append((self.table.distinct[slot, above - 1], self.table.distinct[slot, above]))
                pending += [(start, place), (place, end)]
        return sorted(found)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _cut(self, slot: Index, start: Index, end: Index) -> Index:
        """The place of the stretch's best cut; 0 if that does not stand."""
        steps: Index = rank_of(self.entries[slot, end - 1]) - rank_of(self.entries[slot, start])
        self.totals[:] = 0
        weight: float = 0.0
        for i in range(start, end if steps else start):
            row: Index = position_of(self.entries[slot, i])
            self.totals[self.finder.classes[row]] += self.finder.weights[row]
            weight += self.finder.weights[row]
        before: float = self.finder.entropy(self.totals, 0, 1)
        if before <= 0:
            return 0
        present: Index = self._classes_present(self.totals, 0)
        position_bits: float = _lg(steps if self.better_encoding else end - start - 1)
        class_bits: float = _lg(pow(3.0, present) - 2) if present < 600 else present * _lg(3.0)

        # Even with pure sides a cut must gain this much, so the search need not look at those that gain less.
        least_gain: float = (position_bits + class_bits - present * before) / weight - 1e-9
        self.finder.best = before - max(least_gain, 0.0)
        if not self.finder.survey(self.entries, slot, start, end, end, self.totals):
            return 0
        place: Index = self.finder.search(self.entries, slot, start, end, 0.0)
        saved: float = present * before
        for i in range(1 if place else -1, -1, -1):
            saved -= self._classes_present(self.finder.best_sums, i) * self.finder.entropy(
                self.finder.best_sums, i, i + 1
            )
        return place if before - self.finder.best > (position_bits + (class_bits - saved)) / weight else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _classes_present(self, sums: Doubles, side: Index) -> Index:
        count: Index = 0
        for i in range(side * self.finder.width, (side + 1) * self.finder.width):
            count += 1 if sums[i] > 0 else 0
        return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _lg(x: float) -> float:
    return log(x) / log(2.0)


def into_bins(values: ReadMatrix, attributes: ReadInts, starts: ReadInts, cuts: ReadDoubles) -> NDArray[np.float64]:
    """A copy in which each value of `attributes[i]` is the number of cuts[starts[i]:starts[i + 1]] below it."""
    result = np.array(values)
    out: Matrix = result
    with cython.nogil:
        for row in range(out.shape[0]):
            for slot in range(attributes.shape[0]):
                value: float = out[row, attributes[slot]]
                low: Index = starts[slot]
                count: Index = starts[slot + 1] - low
                while count > 1:  # the steps do not depend on the value, so no branch is mispredicted
                    half: Index = count >> 1
                    low += half if cuts[low + half - 1] < value else 0
                    count -= half
                if count:
                    low += 1 if cuts[low] < value else 0
                out[row, attributes[slot]] = low - starts[slot] if value == value else value
    return result
