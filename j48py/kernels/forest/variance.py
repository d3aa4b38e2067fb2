"""A chain's sums for a numeric class. A branch of a table has its rows' weight, Σy·w and Σy²·w.

A node's amounts are its mean, weight and spread. The mean of one without weight is NaN.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, ReadDoubles, ReadLongs
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.forest.chain import ChainGrower
from cython.cimports.j48py.kernels.forest.ranked import RankedTable

NO_MEAN = cython.declare(cython.double, np.nan)
NO_CUT = cython.declare(cython.double, np.inf)
TIE_PENALTY = cython.declare(Doubles, np.array([0.0, np.inf]))  # no cut parts equal values, and no branch asks


@cython.final
@cython.cclass
class VarianceGrower(ChainGrower):
    offset: float  # the tree grows on the class less this
    least_variance: float
    targets: Doubles  # by position
    spreads: Doubles  # the summed spread after each cut
    known: Doubles  # the sums of the rows before a cut parts them

    def __init__(
        self, table: RankedTable, num_tries: Index, least_weight: float, max_depth: Index, ties_by_draw: bool
    ) -> None:
        ChainGrower.__init__(self, table, num_tries, least_weight, max_depth, ties_by_draw)
        self.targets, self.spreads = np.empty((2, table.num_rows))
        self.known = np.empty(3)

    def plant(self, rows: ReadLongs, weights: ReadDoubles, offset: float, variance_share: float) -> None:
        """A node whose variance is below that share of the root's is a leaf."""
        self.store(rows, weights)
        self.offset = offset
        spread: float = self._take_up_targets()
        weight: float = self.known[0]
        self.least_variance = variance_share * (spread / weight) if weight > 0 else 0.0
        self.best_cells[0], self.best_cells[1] = weight, self.known[1]
        self.describe(0, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self) -> cython.bint:
        weight: float = self.amounts[3 * self.node + 1]
        spread: float = self._take_up_targets()
        self.amounts[3 * self.node + 2] = spread
        if weight < self.least_weight or not weight > 0 or spread / weight < self.least_variance:
            return False
        self.take_up_rows()
        return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _take_up_targets(self) -> float:
        """Gives their spread, and leaves their sums in `known`."""
        weights: float = 0.0
        total: float = 0.0
        squares: float = 0.0
        for i in range(self.size):
            target: float = self.table.targets[self.stored_rows[self.start + i]] - self.offset
            weight: float = self.stored_weights[self.start + i]
            self.targets[i] = target
            weights, total, squares = weights + weight, total + target * weight, squares + target * target * weight
        _put(self.known, 0, weights, total, squares)
        return _spread(weights, total, squares)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best_cut(self, known: Index) -> Index:
        weights: float = 0.0
        total: float = 0.0
        squares: float = 0.0
        for i in range(known):
            weight: float = self.weights[position_of(self.order[i])]
            target: float = self.targets[position_of(self.order[i])]
            weights, total, squares = weights + weight, total + target * weight, squares + target * target * weight
        _put(self.known, 0, weights, total, squares)
        least: float = self._move(known - 1, True)
        if not least < NO_CUT or (not self.num_missing and _spread(weights, total, squares) - least < self.best_gain):
            return 0
        cut: Index = 1
        while self.spreads[cut - 1] != least:
            cut += 1
        self._move(cut, False)
        return cut

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _move(self, count: Index, judge: cython.bint) -> float:
        """Move so many rows to the left, for the table in `cells`. To `judge`, fill `spreads` and give the least."""
        left_weight: float = 0.0
        left_sum: float = 0.0
        left_squares: float = 0.0
        right_weight: float = self.known[0]
        right_sum: float = self.known[1]
        right_squares: float = self.known[2]
        least: float = NO_CUT
        for i in range(count):
            weight: float = self.weights[position_of(self.order[i])]
            target: float = self.targets[position_of(self.order[i])]
            product: float = target * weight
            left_weight, right_weight = left_weight + weight, right_weight - weight
            left_sum, right_sum = left_sum + product, right_sum - product
            left_squares, right_squares = left_squares + target * product, right_squares - target * product
            if judge:
                spread: float = _spread(left_weight, left_sum, left_squares)
                spread += _spread(right_weight, right_sum, right_squares)
                spread += TIE_PENALTY[1 if rank_of(self.order[i]) == rank_of(self.order[i + 1]) else 0]
                self.spreads[i] = spread
                least = spread if spread < least else least
        _put(self.cells, 0, left_weight, left_sum, left_squares)
        _put(self.cells, 1, right_weight, right_sum, right_squares)
        return least

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def tally(self, attribute: Index) -> cython.void:
        for i in range(self.size):
            position: Index = position_of(self.order[i])
            label: Index = self.table.ranks[attribute, self.rows[position]]
            _add(self.cells, label, 1.0, self.targets[position], self.weights[position])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def branch_weight(self, branch: Index) -> float:
        return self.cells[3 * branch]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def completed_gain(self, branches: Index, is_cut: cython.bint) -> float:
        if not is_cut:
            _put(self.known, 0, 0.0, 0.0, 0.0)
            for branch in range(branches):
                for i in range(3):
                    self.known[i] += self.cells[3 * branch + i]
        for i in range(self.num_missing):
            target: float = self.targets[self.missing[i]]
            for branch in range(branches):
                _add(self.cells, branch, self.parts[branch], target, self.weights[self.missing[i]])
            _add(self.known, 0, 1.0, target, self.weights[self.missing[i]])
        after: float = 0.0
        for branch in range(branches):
            after += _spread(self.cells[3 * branch], self.cells[3 * branch + 1], self.cells[3 * branch + 2])
        return _spread(self.known[0], self.known[1], self.known[2]) - after

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, node: Index, branch: Index) -> cython.void:
        weight: float = self.best_cells[3 * branch]
        mean: float = self.best_cells[3 * branch + 1] / weight + self.offset if weight > 0 else NO_MEAN
        _put(self.amounts, node, mean, max(weight, 0.0), 0.0)
        self.ends[node + 1] = self.num_amounts = 3 * node + 3


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _spread(weight: float, total: float, squares: float) -> float:
    return squares - total * total / weight if weight > 0 else 0.0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put(triples: Doubles, at: Index, first: float, second: float, third: float) -> cython.void:
    triples[3 * at], triples[3 * at + 1], triples[3 * at + 2] = first, second, third


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(table: Doubles, branch: Index, part: float, target: float, weight: float) -> cython.void:
    table[3 * branch] += part * weight
    table[3 * branch + 1] += part * target * weight
    table[3 * branch + 2] += part * target * target * weight
