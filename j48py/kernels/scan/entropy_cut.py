"""The cut of least entropy in a sorted stretch of rows, for DecisionStump and Discretize.

Entropies are compared with no tolerance, so each is summed in Weka's own order.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Ints, Longs, Matrix, ReadDoubles
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.libc.math import log, sqrt

LN2 = cython.declare(cython.double, 0.6931471805599453)


class CutFinder:
    """`sums` holds the class weights of the left, right and missing sides; `best` is the entropy to beat."""

    def __init__(self, classes: Ints, num_classes: Index, weights: ReadDoubles) -> None:
        self.classes, self.weights = classes, weights
        self.sums = np.zeros((3, num_classes))
        self.best_sums = np.zeros((3, num_classes))
        self.last_weight = np.zeros((3, num_classes + 1))
        self.last_term = np.zeros((3, num_classes + 1))
        self.whole_terms = np.zeros(classes.shape[0] + 1)  # filled as they are needed
        self.known = np.empty(num_classes)
        self.block_ends = np.empty(classes.shape[0] // 4 + 1, np.int32)
        self.floors = np.empty(classes.shape[0] // 4 + 1)

    def entropy(self) -> float:
        """Of the class given the side, in bits."""
        terms: float = 0.0
        total: float = 0.0
        side: Index
        label: Index
        for side in range(3):
            weight: float = 0.0
            for label in range(self.sums.shape[1]):
                terms += self._term(side, label, self.sums[side, label])
                weight += self.sums[side, label]
            terms -= self._term(side, self.sums.shape[1], weight)
            total += weight
        return -terms / (total * LN2) if total > 0 else 0.0

    def side_entropy(self, sums: Matrix, side: Index) -> float:
        total: float = 0.0
        label: Index
        for label in range(sums.shape[1]):
            total += sums[side, label]
        return self._mass(sums, side) / (total * LN2) if total >= EPSILON else 0.0

    def search(self, entries: Longs, start: Index, end: Index) -> Index:
        """With all these rows on the right, find the first cut of least entropy below `best`, and `keep` it.

        Gives the place of the first row right of the cut, or 0 if there is none.
        """
        label: Index
        for label in range(self.known.shape[0]):
            self.known[label] = self.sums[1, label]
        ceiling: float = self._survey(entries, start, end)
        for label in range(self.known.shape[0]):
            self.sums[0, label], self.sums[1, label] = 0.0, self.known[label]

        found: Index = 0
        moved: Index = start
        block: Index = 0
        i: Index
        while start < end:
            if self.floors[block] <= ceiling:
                for i in range(moved, min(self.block_ends[block], end - 1)):
                    self._move_left(position_of(entries[i]))
                    if i >= start and rank_of(entries[i]) != rank_of(entries[i + 1]):
                        cost: float = self.entropy()
                        if cost < self.best:
                            found = i + 1
                            self.keep(cost)
                moved = self.block_ends[block]
            start = self.block_ends[block]
            block += 1
        return found

    def keep(self, cost: float) -> cython.void:
        self.best = cost
        side: Index
        label: Index
        for side in range(3):
            for label in range(self.sums.shape[1]):
                self.best_sums[side, label] = self.sums[side, label]

    def _survey(self, entries: Longs, start: Index, end: Index) -> float:
        """Cut only between blocks of rows, which spares most logarithms. Gives the most mass that the winner can have.

        A row never lowers the mass of the side it joins. So no cut within a block has less mass than its *floor*:
        that of the left side before the block, and of the right side after it.
        """
        sums: Matrix = self.sums
        total: float = 0.0
        i: Index
        for i in range(self.sums.shape[1]):
            total += self.sums[1, i] + self.sums[2, i]
        step: Index = max(4, cython.cast(Index, sqrt(end - start) / 2))
        ceiling: float = self.best * total * LN2 if total > 2e-6 else 1e300
        missing: float = self._mass(sums, 2)
        left: float = 0.0
        block: Index = 0
        due: Index = start + step
        for i in range(start + 1, end + 1):
            self._move_left(position_of(entries[i - 1]))
            if i == end or (i >= due and rank_of(entries[i - 1]) != rank_of(entries[i])):
                others: float = self._mass(sums, 1) + missing
                self.block_ends[block], self.floors[block] = i, left + others
                left = self._mass(sums, 0)
                if i < end and total > 2e-6:
                    ceiling = min(ceiling, left + others)
                block, due = block + 1, i + step
        return ceiling + 1e-8 * total  # far more than rounding

    def _term(self, side: Index, label: Index, weight: float) -> float:
        """weight · ln(weight). From one cut to the next, most cells are as they were."""
        if 0 <= weight < self.whole_terms.shape[0] and weight == cython.cast(Index, weight):
            whole: Index = cython.cast(Index, weight)
            if (self.whole_terms[whole] == 0) & (whole > 1):
                self.whole_terms[whole] = weight * log(weight)
            return self.whole_terms[whole]
        if weight != self.last_weight[side, label]:
            self.last_weight[side, label] = weight
            self.last_term[side, label] = weight * log(weight) if weight > 0 else 0.0
        return self.last_term[side, label]

    def _mass(self, sums: Matrix, side: Index) -> float:
        """A side's weight times its entropy in nats."""
        terms: float = 0.0
        total: float = 0.0
        label: Index
        for label in range(sums.shape[1]):
            terms += self._term(side, label, sums[side, label])
            total += sums[side, label]
        return self._term(side, sums.shape[1], total) - terms

    def _move_left(self, row: Index) -> cython.void:
        self.sums[0, self.classes[row]] += self.weights[row]
        self.sums[1, self.classes[row]] -= self.weights[row]
