"""A chain's sums for a nominal class. A table has a column for each class that is present at the node."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, ReadDoubles, ReadLongs
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.forest.chain import ChainGrower
from cython.cimports.j48py.kernels.forest.ranked import RankedTable
from cython.cimports.libc.math import log

LN_2 = cython.declare(cython.double, 0.6931471805599453)


@cython.final
@cython.cclass
class EntropyGrower(ChainGrower):
    terms: ReadDoubles  # x·ln x of the first whole numbers
    classes: Ints  # of the columns
    column_of_class: Ints
    columns: Ints  # by position
    cuts: Ints
    has_light_rows: cython.bint
    sides: Doubles  # the table while the rows move
    side_terms: Doubles

    def __init__(
        self,
        table: RankedTable,
        num_tries: Index,
        least_weight: float,
        max_depth: Index,
        ties_by_draw: bool,
        terms: ReadDoubles,
    ) -> None:
        ChainGrower.__init__(self, table, num_tries, least_weight, max_depth, ties_by_draw)
        self.terms = terms
        self.classes, self.column_of_class = np.zeros((2, table.num_classes + 1), np.int32)
        self.columns, self.cuts = np.empty((2, table.num_rows + 1), np.int32)
        self.sides, self.side_terms = np.empty((2, 2 * table.num_classes))

    def plant(self, rows: ReadLongs, weights: ReadDoubles) -> None:
        self.store(rows, weights)
        self.width = self.table.num_classes
        for i in range(self.width):
            self.classes[i], self.best_cells[i] = i, 0.0
        for i in range(self.size):
            self.best_cells[self.table.labels[rows[i]]] += weights[i]
        self.describe(0, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self) -> cython.bint:
        if not self.has_mixed_classes():
            return False
        self.take_up_rows()
        total: float = 0.0
        least: float = 1e300
        for i in range(self.table.num_classes):
            self.column_of_class[i] = 0
        for i in range(self.size):
            self.columns[i] = self.table.labels[self.rows[i]]
            self.column_of_class[self.columns[i]] = 1
            total += self.weights[i]
            least = min(least, self.weights[i])
        self.has_light_rows = least < 1e-8 * total
        width: Index = 0
        for i in range(self.table.num_classes):
            self.classes[width] = i
            self.column_of_class[i], width = width, width + self.column_of_class[i]
        self.width = width
        for i in range(self.size):
            self.columns[i] = self.column_of_class[self.columns[i]]
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best_cut(self, known: Index) -> Index:
        width: Index = self.width
        position: Index
        for j in range(2 * width):
            self.sides[j] = 0.0
        for i in range(known):
            position = position_of(self.order[i])
            self.sides[width + self.columns[position]] += self.weights[position]
        before: float = self._entropy_of_classes(self.sides, 2)
        best: float = -1e300
        best_cut: Index = 0
        done: Index = 0
        for turn in range(self._list_cuts(known)):
            cut: Index = self.cuts[turn]
            renew_all: cython.bint = not done or cut - done >= width
            for i in range(done, cut):
                position = position_of(self.order[i])
                j = self.columns[position]
                self.sides[j] += self.weights[position]
                self.sides[width + j] -= self.weights[position]
                if not renew_all:
                    self.side_terms[j] = self._term(self.sides[j])
                    self.side_terms[width + j] = self._term(self.sides[width + j])
            for j in range(2 * width if renew_all else 0):
                self.side_terms[j] = self._term(self.sides[j])
            done = cut
            gain: float = before - self._entropy_of_sides()
            if gain > best:
                best, best_cut = gain, cut
                for j in range(2 * width):
                    self.cells[j] = self.sides[j]
        return best_cut

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _list_cuts(self, known: Index) -> Index:
        """Those that can be the best. Entropy is concave, so one between two values with a single class never is.

        That is Fayyad and Irani's theorem. Rounding could upset it beside a row of next to no weight.
        """
        count: Index = 0
        earlier: Index = 0  # where the last two runs of one value began
        later: Index = 0
        change: Index = known if self.has_light_rows else 0  # the last row of another class than the one before
        for i in range(1, known):
            rises: Index = 1 if rank_of(self.order[i]) != rank_of(self.order[i - 1]) else 0
            self.cuts[count] = later
            count += rises & (1 if change > earlier else 0) & (1 if later else 0)
            earlier += (later - earlier) & -rises
            later += (i - later) & -rises
            differs: Index = (
                1 if self.columns[position_of(self.order[i])] != self.columns[position_of(self.order[i - 1])] else 0
            )
            change = max(change, i & -differs)
        self.cuts[count] = later
        return count + (1 if change > earlier else 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def tally(self, attribute: Index) -> cython.void:
        for i in range(self.size):
            position: Index = position_of(self.order[i])
            label: Index = self.table.ranks[attribute, self.rows[position]]
            self.cells[label * self.width + self.columns[position]] += self.weights[position]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def branch_weight(self, branch: Index) -> float:
        weight: float = 0.0
        for i in range(branch * self.width, (branch + 1) * self.width):
            weight += self.cells[i]
        return weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def completed_gain(self, branches: Index, is_cut: cython.bint) -> float:
        for i in range(self.num_missing):
            position: Index = self.missing[i]
            for branch in range(branches):
                self.cells[branch * self.width + self.columns[position]] += self.parts[branch] * self.weights[position]
        terms: float = 0.0
        total: float = 0.0
        for branch in range(branches):
            weight: float = 0.0
            for i in range(branch * self.width, (branch + 1) * self.width):
                terms += self._term(self.cells[i])
                weight += self.cells[i]
            terms -= self._term(weight)
            total += weight
        return self._entropy_of_classes(self.cells, branches) - _in_bits(-terms, total)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, node: Index, branch: Index) -> cython.void:
        used: Index = self.num_amounts
        for i in range(self.width):
            self.labels[used], self.amounts[used] = self.classes[i], self.best_cells[branch * self.width + i]
            used += 1 if self.amounts[used] else 0
        self.ends[node + 1] = self.num_amounts = used

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _term(self, weight: float) -> float:
        if 0 <= weight < self.terms.shape[0] and cython.cast(Index, weight) == weight:
            return self.terms[cython.cast(Index, weight)]
        return weight * log(weight) if weight > 0 else 0.0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _entropy_of_classes(self, cells: Doubles, branches: Index) -> float:
        terms: float = 0.0
        total: float = 0.0
        for i in range(self.width):
            weight: float = 0.0
            for branch in range(branches):
                weight += cells[branch * self.width + i]
            terms -= self._term(weight)
            total += weight
        return _in_bits(terms + self._term(total), total)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _entropy_of_sides(self) -> float:
        terms: float = 0.0
        total: float = 0.0
        side: Index
        for side in range(2):
            weight: float = 0.0
            for i in range(side * self.width, (side + 1) * self.width):
                terms += self.side_terms[i]
                weight += self.sides[i]
            terms -= self._term(weight)
            total += weight
        return _in_bits(-terms, total)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _in_bits(terms: float, total: float) -> float:
    return terms / (total * LN_2) if total >= EPSILON else 0.0
