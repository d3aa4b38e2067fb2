"""DecisionStump's search for its one test, and its answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Index,
    Ints,
    LongMatrix,
    Longs,
    Matrix,
    ReadDoubles,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.sort_chain import ROW, SortChain
from cython.cimports.j48py.kernels.scan.entropy_cut import CutFinder

if TYPE_CHECKING:
    from numpy.typing import NDArray


@cython.final
@cython.cclass
class StumpSearch:
    """Rows in the orders in which Weka sums them. Those do not depend on the weights, so boosting sorts only once.

    A side's *sums* are its class weights; or, for a numeric class, Σw, Σyw and Σy²w.
    """

    chain: SortChain
    finder: CutFinder
    targets: ReadDoubles
    numeric_class: cython.bint
    count: Index  # of the attributes added so far
    attributes: Ints
    label_counts: Ints  # −1 for a numeric attribute
    num_known: Ints
    orders: LongMatrix  # the entries as given, then after each numeric attribute's sort
    order_before: Ints  # for each attribute, which of those it meets
    first_label: Ints  # its first row of `by_label`; the last is for missing
    point: float  # of the best test so far
    by_label: Matrix

    def __init__(
        self, chain: SortChain, targets: ReadDoubles, num_classes: Index, weights: ReadDoubles, num_labels: Index
    ) -> None:
        """`num_classes` is 0 for a numeric class, and `num_labels` counts those of all attributes."""
        num_rows: Index = targets.shape[0]
        width: Index = chain.values.shape[1]
        self.chain, self.targets, self.numeric_class, self.count = chain, targets, num_classes == 0, 0
        classes = np.asarray(targets).astype(np.int32) if num_classes else np.empty(0, np.int32)
        self.finder = CutFinder(classes, num_classes or 3, weights)
        self.attributes = np.empty(width, np.int32)
        self.label_counts = np.empty(width, np.int32)
        self.num_known, self.order_before, self.first_label = np.zeros((3, width + 1), np.int32)
        self.orders = np.empty((width + 1, num_rows), np.int64)
        self.orders[0, :] = chain.entries
        self.by_label = np.empty((num_labels + width, num_classes or 3))

    def add_attribute(self, attribute: Index, label_count: Index) -> None:
        slot: Index = self.count
        self.count += 1
        self.attributes[slot], self.label_counts[slot] = attribute, label_count
        self.first_label[slot + 1] = self.first_label[slot] + label_count + 1
        self.order_before[slot + 1] = self.order_before[slot] + (label_count < 0)
        if label_count < 0:
            self.chain.sort_by(attribute)
            self.orders[self.order_before[slot + 1], :] = self.chain.entries
            self.num_known[slot] = self.chain.num_known

    def best_test(self, weights: ReadDoubles) -> tuple[int, float, list[list[float]]]:
        """The attribute, its threshold or label, and the sums of the left, right, missing and known values.

        For a numeric class the last are of all values.
        If there is no test at all, the known values of the first attribute, which must then be numeric, go right.
        """
        self.finder.weights, self.finder.best, self.point = weights, 1e300, 0.0
        winner: Index = 0
        slot: Index
        with cython.nogil:
            for slot in range(self.count):
                before: float = self.finder.best
                if self.label_counts[slot] >= 0:
                    if slot == 0 or self.label_counts[slot - 1] < 0:
                        self._sum_by_label(slot)
                    self._sum_labels(slot)
                    self._try_labels(slot)
                else:
                    self._sum_known(slot)
                    self._try_cuts(slot, self.orders[self.order_before[slot + 1]])
                if self.finder.best < before:
                    winner = slot
            if self.label_counts[winner] >= 0:
                self._sum_labels(winner)
            else:
                self._sum_known(winner)
            if self.finder.best == 1e300:
                self.finder.keep(0.0)
            if self.numeric_class:
                self._sum_all(winner)
        sides = [_listed(self.finder.best_sums, slot) for slot in range(3)]
        return int(self.attributes[winner]), self.point, [*sides, _listed(self.finder.sums, 1)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum_known(self, slot: Index) -> cython.void:
        """Put the known values on the right, in the order before the attribute's sort."""
        sums: Matrix = self.finder.sums
        _clear(sums, 3)
        complete: cython.bint = self.num_known[slot] == self.orders.shape[1]
        attribute: Index = self.attributes[slot]
        i: Index
        for i in range(self.orders.shape[1]):
            row: Index = self.orders[self.order_before[slot], i] & ROW
            known: cython.bint = complete or self.chain.values[row, attribute] == self.chain.values[row, attribute]
            if self.numeric_class:
                _add_moments(sums, 1 if known else 2, self.targets[row], self.finder.weights[row])
            else:
                sums[1 if known else 2, self.finder.classes[row]] += self.finder.weights[row]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum_all(self, slot: Index) -> cython.void:
        sums: Matrix = self.finder.sums
        _clear(sums, 3)
        i: Index
        for i in range(self.orders.shape[1]):
            row: Index = self.orders[self.order_before[slot], i] & ROW
            _add_moments(sums, 1, self.targets[row], self.finder.weights[row])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_cuts(self, slot: Index, entries: Longs) -> cython.void:
        sums: Matrix = self.finder.sums
        place: Index = 0
        i: Index
        if self.numeric_class:
            for i in range(self.num_known[slot] - 1):
                row: Index = entries[i] & ROW
                _add_moments(sums, 0, self.targets[row], self.finder.weights[row])
                _add_moments(sums, 1, self.targets[row], -self.finder.weights[row])
                if entries[i] >> 32 != entries[i + 1] >> 32 and self._improves(sums):
                    place = i + 1
        else:
            place = self.finder.search(entries, 0, self.num_known[slot])
        if place:
            self.point = self.chain.midpoint(self.attributes[slot], entries[place - 1], entries[place])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum_by_label(self, first: Index) -> cython.void:
        """For the nominal attributes from this one on, which see the rows in one order, and so share one pass."""
        end: Index = first
        while end < self.count and self.label_counts[end] >= 0:
            end += 1
        i: Index
        slot: Index
        for slot in range(self.first_label[first], self.first_label[end]):
            for i in range(self.by_label.shape[1]):
                self.by_label[slot, i] = 0.0
        for i in range(self.orders.shape[1]):
            row: Index = self.orders[self.order_before[first], i] & ROW
            weight: float = self.finder.weights[row]
            column: Index = 0 if self.numeric_class else self.finder.classes[row]
            for slot in range(first, end):
                value: float = self.chain.values[row, self.attributes[slot]]
                at: Index = self.first_label[slot] + (
                    cython.cast(Index, value) if value == value else self.label_counts[slot]
                )
                if self.numeric_class:
                    _add_moments(self.by_label, at, self.targets[row], weight)
                else:
                    self.by_label[at, column] += weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum_labels(self, slot: Index) -> cython.void:
        """Put all the labels on the right."""
        missing: Index = self.label_counts[slot]
        _clear(self.finder.sums, 3)
        i: Index
        label: Index
        for label in range(missing + 1):
            for i in range(self.by_label.shape[1]):
                self.finder.sums[2 if label == missing else 1, i] += self.by_label[self.first_label[slot] + label, i]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_labels(self, slot: Index) -> cython.void:
        sums: Matrix = self.finder.sums
        i: Index
        label: Index
        for i in range(self.by_label.shape[1]):
            self.finder.known[i] = sums[1, i]
        for label in range(self.label_counts[slot]):
            for i in range(self.by_label.shape[1]):
                sums[0, i] = self.by_label[self.first_label[slot] + label, i]
                sums[1, i] = self.finder.known[i] - self.by_label[self.first_label[slot] + label, i]
            if self._improves(sums):
                self.point = label

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _improves(self, sums: Matrix) -> cython.bint:
        """Keep the present sides if they are the best so far."""
        cost: float = _squared_error(sums) if self.numeric_class else self.finder.entropy()
        if cost < self.finder.best:
            self.finder.keep(cost)
            return True
        return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_moments(sums: Matrix, at: Index, target: float, weight: float) -> cython.void:
    sums[at, 0] += weight
    sums[at, 1] += target * weight
    sums[at, 2] += target * target * weight


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _squared_error(sums: Matrix) -> float:
    error: float = 0.0
    side: Index
    for side in range(3):
        if sums[side, 0] > 0:
            error += sums[side, 2] - sums[side, 1] * sums[side, 1] / sums[side, 0]
    return error


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clear(sums: Matrix, count: Index) -> cython.void:
    at: Index
    i: Index
    for at in range(count):
        for i in range(sums.shape[1]):
            sums[at, i] = 0.0


@cython.cfunc
def _listed(sums: Matrix, side: Index) -> list[float]:
    return [float(sums[side, i]) for i in range(sums.shape[1])]


def stump_answers(
    values: ReadMatrix, stumps: list[tuple[int, float, float, float, float, float]]
) -> NDArray[np.float64]:
    """Stumps by rows. A stump is an attribute, the ends of a range, and its answers inside, outside and for missing."""
    result = np.empty((len(stumps), values.shape[0]))
    out: Matrix = result
    attribute: Index
    low: float
    high: float
    inside: float
    outside: float
    missing: float
    index: Index
    row: Index
    for index in range(out.shape[0]):
        attribute, low, high, inside, outside, missing = stumps[index]
        for row in range(values.shape[0]):
            value: float = values[row, attribute]
            answer: float = inside if (low <= value) & (value <= high) else outside
            out[index, row] = answer if value == value else missing
    return result
