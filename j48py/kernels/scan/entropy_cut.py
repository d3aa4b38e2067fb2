"""The cut of least entropy in a sorted stretch of rows, for REPTree, DecisionStump and Discretize.

Entropies are compared with no tolerance, so each is summed in Weka's own order. That is slow, so a rough survey first
rules out most cuts. It goes by their *mass*: the sides' weights times their entropies in nats.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, LongMatrix, ReadDoubles
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.libc.math import log, sqrt

if TYPE_CHECKING:
    from numpy.typing import NDArray

LN2 = cython.declare(cython.double, 0.6931471805599453)
NEVER = cython.declare(cython.double, 1e300)
IF_TIED = cython.declare(Doubles, np.array([0.0, 1e300]))  # no cut parts equal values, and no branch asks


def x_log_x(greatest: Index) -> NDArray[np.float64]:
    """x·ln x for each whole number up to this. NumPy's own logarithm rounds otherwise."""
    terms: Doubles = np.zeros(greatest + 1)
    for i in range(2, greatest + 1):
        terms[i] = i * log(i)
    return np.asarray(terms)


FIRST_STEPS = np.diff(FIRST_TERMS := x_log_x(4096))  # working them out would be much of a small fit


class CutFinder:
    """`sums` has `width` class weights for each of the left, right and missing sides, and `best` is the cost to beat.

    The caller says whether all `weights` are 1 (`is_unit`). A table lighter than `least_total` has no entropy.
    """

    def __init__(self, classes: Ints, width: Index, weights: ReadDoubles, least_total: float) -> None:
        self.classes, self.width, self.weights, self.least_total = classes, width, weights, least_total
        self.sums, self.best_sums, self.rough = np.zeros(3 * width), np.zeros(3 * width), np.empty(2 * width)
        self.moved, self.staying = np.empty(width, np.int32), np.empty(width, np.int32)
        terms = FIRST_TERMS if len(classes) < len(FIRST_TERMS) else x_log_x(len(classes))
        self.terms, self.steps = terms, FIRST_STEPS if terms is FIRST_TERMS else np.diff(terms)
        self.floors, self.is_unit, self.best = np.empty(len(classes)), False, NEVER

    def entropy(self, cells: Doubles, first: Index, end: Index) -> float:
        """Of the class given the side, in bits, for the sides from `first` to `end` of a table like `sums`."""
        terms: float = 0.0
        total: float = 0.0
        for side in range(first, end):
            weight: float = 0.0
            for i in range(side * self.width, (side + 1) * self.width):
                terms += self._term(cells[i])
                weight += cells[i]
            terms -= self._term(weight)
            total += weight
        return -terms / (total * LN2) if total >= self.least_total and total > 0 else 0.0

    def survey(self, entries: LongMatrix, slot: Index, start: Index, end: Index, stop: Index, totals: Doubles) -> int:
        """Whether any cut may have less entropy than `best`. The rows from `end` to `stop` miss the value.

        Leaves the known rows on the right of `sums`, as what remains of the class `totals`.
        """
        width: Index = self.width
        for i in range(width):
            self.sums[i] = self.sums[2 * width + i] = 0.0
        for i in range(end, stop):
            position: Index = position_of(entries[slot, i])
            self.sums[2 * width + self.classes[position]] += self.weights[position]
        total: float = 0.0
        known: float = 0.0
        for i in range(width):
            self.sums[width + i] = totals[i] - self.sums[2 * width + i]
            total, known = total + totals[i], known + self.sums[width + i]
        if self.is_unit:
            least: float = self._survey_rows(entries, slot, start, end)
        else:
            least = self._survey_blocks(entries, slot, start, end)
        to_beat: float = self.best * total * LN2 - (self._mass(self.sums, 2) if end < stop else 0.0)
        self.ceiling = min(least, to_beat) + 1e-8 * total if known > 2e-6 else NEVER / 2  # far more than rounding
        return 1 if self.lowest_floor <= self.ceiling else 0

    def search(self, entries: LongMatrix, slot: Index, start: Index, end: Index, before: float) -> Index:
        """After a survey, `keep` the first cut whose entropy less `before` is least, if that is below `best`.

        Gives the place of the first row right of the cut, or 0 if there is none.
        """
        while end > self.first_cut and self.floors[end - 1 - start] > self.ceiling:
            end -= 1
        found: Index = 0
        for i in range(start + 1, end):
            position: Index = position_of(entries[slot, i - 1])
            self.sums[self.classes[position]] += self.weights[position]
            self.sums[self.width + self.classes[position]] -= self.weights[position]
            if rank_of(entries[slot, i - 1]) != rank_of(entries[slot, i]) and self.floors[i - start] <= self.ceiling:
                found = i if self.keep(self.entropy(self.sums, 0, 3) - before) else found
        return found

    def keep(self, cost: float) -> cython.bint:
        """Make `sums` the `best_sums`, if they cost less."""
        if not cost < self.best:
            return False
        self.best = cost
        for i in range(3 * self.width):
            self.best_sums[i] = self.sums[i]
        return True

    def _survey_rows(self, entries: LongMatrix, slot: Index, start: Index, end: Index) -> float:
        """Put each cut's mass in `floors`, and give the least. From the right, since the lowest value is often most."""
        for i in range(self.width):
            self.moved[i], self.staying[i] = 0, cython.cast(Index, self.sums[self.width + i])
        mass: float = self._mass(self.sums, 1)
        least: float = NEVER
        lowest: Index = rank_of(entries[slot, start])
        i = end - 1
        while rank_of(entries[slot, i]) != lowest:
            label: Index = self.classes[position_of(entries[slot, i])]
            moved: Index = self.moved[label]
            staying: Index = self.staying[label] - 1
            self.moved[label], self.staying[label] = moved + 1, staying
            mass += (self.steps[end - 1 - i] - self.steps[i - start]) - (self.steps[moved] - self.steps[staying])
            self.floors[i - start] = (
                mass + IF_TIED[1 if rank_of(entries[slot, i - 1]) == rank_of(entries[slot, i]) else 0]
            )
            least = min(least, self.floors[i - start])
            i -= 1
        self.first_cut, self.lowest_floor = i + 1, least
        return least

    def _survey_blocks(self, entries: LongMatrix, slot: Index, start: Index, end: Index) -> float:
        """The same for any weights. Cutting only between blocks of rows spares most logarithms.

        A row never lowers the mass of the side it joins. So no cut within a block has less than the sides without it.
        """
        for i in range(self.width):
            self.rough[i], self.rough[self.width + i] = self.sums[self.width + i], 0.0
        step: Index = max(2, cython.cast(Index, sqrt(end - start) / 2))
        right: float = 0.0
        least: float = NEVER
        lowest: Index = rank_of(entries[slot, start])
        self.lowest_floor = NEVER
        while rank_of(entries[slot, end - 1]) != lowest:
            first: Index = end
            while rank_of(entries[slot, first - 1]) != lowest and (
                first > end - step or rank_of(entries[slot, first - 1]) == rank_of(entries[slot, first])
            ):
                first -= 1
                position: Index = position_of(entries[slot, first])
                self.rough[self.classes[position]] -= self.weights[position]
                self.rough[self.width + self.classes[position]] += self.weights[position]
            left: float = self._mass(self.rough, 0)
            floor: float = left + right
            right = self._mass(self.rough, 1)
            if rank_of(entries[slot, first]) == rank_of(entries[slot, end - 1]):  # it has no cut within
                floor = left + right
            for i in range(first, end):
                self.floors[i - start] = floor
            least, self.lowest_floor, end = min(least, left + right), min(self.lowest_floor, floor), first
        self.first_cut = end
        return least

    def _term(self, weight: float) -> float:
        if 0 <= weight < self.terms.shape[0] and weight == cython.cast(Index, weight):
            return self.terms[cython.cast(Index, weight)]
        return weight * log(weight) if weight > 0 else 0.0

    def _mass(self, sums: Doubles, side: Index) -> float:
        terms: float = 0.0
        total: float = 0.0
        for i in range(side * self.width, (side + 1) * self.width):
            terms += self._term(sums[i])
            total += sums[i]
        return self._term(total) - terms
