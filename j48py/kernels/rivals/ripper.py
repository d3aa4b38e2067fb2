"""JRip's loops over rows: which rows a rule covers, and the test that gains most."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Index,
    IntMatrix,
    Ints,
    Long,
    Longs,
    Matrix,
    ReadDoubles,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.entries import MISSING_RANK, entry_of, position_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.base.sort import Sorter
from cython.cimports.libc.math import log

from j48py.kernels.base.sort import ranks_of, sums_are_exact

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from numpy.typing import NDArray

INFINITY = cython.declare(cython.double, np.inf)
ROWS_AT_ONCE = cython.declare(Index, 256)
LN_2 = cython.declare(cython.double, log(2.0))


def first_covering(tests: ReadMatrix, starts: ReadLongs, values: ReadMatrix) -> NDArray[np.int64]:
    """Each row's first rule, or −1. Rule r has the tests from `starts[r]` to `starts[r + 1]`.

    A test filters a block of rows, which takes no branch that could be mispredicted.
    """
    result = np.full(values.shape[0], -1, np.int64)
    found: Longs = result
    left: Longs = np.empty(ROWS_AT_ONCE, np.int64)
    passing: Longs = np.empty(ROWS_AT_ONCE, np.int64)
    test: Index
    with cython.nogil:
        for block in range(values.shape[0] // ROWS_AT_ONCE + 1):
            count: Index = min(ROWS_AT_ONCE, values.shape[0] - block * ROWS_AT_ONCE)
            for i in range(count):
                left[i] = block * ROWS_AT_ONCE + i
            for rule in range(starts.shape[0] - 1):
                passed: Index = count
                for i in range(count):
                    passing[i] = left[i]
                for test in range(starts[rule], starts[rule + 1]):
                    attribute: Index = cython.cast(Index, tests[test, 0])
                    low: float = tests[test, 1]
                    high: float = tests[test, 2]
                    kept: Index = 0
                    for i in range(passed):
                        value: float = values[passing[i], attribute]
                        passing[kept] = passing[i]
                        kept += (low <= value) & (value <= high)
                    passed = kept
                if passed:
                    for i in range(passed):
                        found[passing[i]] = rule
                    kept = 0
                    for i in range(count):
                        left[kept] = left[i]
                        kept += found[left[i]] < 0
                    count = kept
    return result


@cython.final
@cython.cclass
class Coverage:
    """The training rows, by columns. A test is (attribute, low, high), and a missing value fails it."""

    columns: Matrix
    ranks: IntMatrix  # a label's index, or a number's place among the distinct ones
    num_ranks: Ints
    is_nominal: Ints
    weights: ReadDoubles
    positives: ReadDoubles  # the weights again, but 0 for rows of the other classes
    order_matters: cython.bint
    sorter: Sorter
    entries: Longs
    spare: Longs
    winning_order: Longs
    tally: Matrix
    # The best test so far: its gain, attribute and bounds, and the weight and positive weight that pass it.
    gain: float
    attribute: Index
    low: float
    high: float
    passing: float
    passing_positive: float

    def __init__(self, values: NDArray[np.float64], weights: NDArray[np.float64], label_counts: dict[int, Any]) -> None:
        columns = values.T.copy()
        ranks = np.zeros(columns.shape, np.int32)
        num_ranks, is_nominal = np.zeros((2, len(columns)), np.int32)
        for index, count in label_counts.items():
            is_nominal[index] = count is not None
            ranks[index] = ranks_of(columns[index]) if count is None else np.fmax(columns[index], 0)
        missing = np.isnan(columns)
        ranks[missing] = -1
        num_ranks[list(label_counts)] = ranks.max(axis=1)[list(label_counts)] + 1
        ranks[missing] = MISSING_RANK
        self.columns, self.ranks, self.num_ranks, self.is_nominal = columns, ranks, num_ranks, is_nominal
        self.weights = self.positives = weights
        self.order_matters = not sums_are_exact(weights)
        self.sorter = Sorter(len(values))
        self.entries, self.spare, self.winning_order = np.empty((3, len(values)), np.int64)
        self.tally = np.zeros((num_ranks.max() + 1, 3))

    def num_distinct(self, attribute: Index) -> int:
        return self.num_ranks[attribute]

    def set_positives(self, positives: ReadDoubles) -> None:
        self.positives = positives

    def divide(self, rules: Sequence[Any], rows: NDArray[np.int64]) -> tuple[list[Any], NDArray[np.int64]]:
        """Apply a list. For each rule: the weight that it covers, the positive and the negative part of that, the
        weight that it leaves, and the positive part of that. Then the rows that no rule covers.
        """
        result = rows.copy()
        left: Longs = result
        count: Index = left.shape[0]
        counts = []
        for tests in rules:
            for i in range(count):
                self.spare[i] = left[i]
            passed: Index = count
            for test in tests:
                passed = self._keep(self.spare, passed, test[0], test[1], test[2])
            covered: float = 0.0
            right: float = 0.0
            wrong: float = 0.0
            uncovered: float = 0.0
            missed: float = 0.0
            at: Index = 0
            for i in range(count):
                row: Long = left[i]
                if at < passed and self.spare[at] == row:
                    covered += self.weights[row]
                    right += self.positives[row]
                    wrong += self.weights[row] - self.positives[row]
                    at += 1
                else:
                    uncovered += self.weights[row]
                    missed += self.positives[row]
                    left[i - at] = row
            count -= passed
            counts.append((covered, right, wrong, uncovered, missed))
        return counts, result[:count]

    def prefixes(self, tests: Sequence[Any], rows: ReadLongs) -> list[tuple[float, float, float]]:
        """For none of the tests, one, two and so on: the weight covered, its positive part, the negatives left out."""
        count: Index = self._load(rows)
        left_out: float = 0.0
        found = [(self._sum(self.weights, count), self._sum(self.positives, count), 0.0)]
        for test in tests:
            attribute: Index = test[0]
            low: float = test[1]
            high: float = test[2]
            for i in range(count):
                row: Long = self.entries[i]
                if not low <= self.columns[attribute, row] <= high:
                    left_out += self.weights[row] - self.positives[row]
            count = self._keep(self.entries, count, attribute, low, high)
            found.append((self._sum(self.weights, count), self._sum(self.positives, count), left_out))
        return found

    def grow(self, tests: Sequence[Any], rows: ReadLongs, least_positive: float) -> list[Any]:
        """The tests to add to a rule, each the first that gains most on the rows that pass those before it."""
        count: Index = self._load(rows)
        for test in tests:
            count = self._keep(self.entries, count, test[0], test[1], test[2])
        added: list[Any] = []
        if not self._sum(self.weights, count) > EPSILON:
            return added
        # A nominal attribute that was tested has one label left, which gains nothing but for rounding.
        used: Ints = np.zeros(self.columns.shape[0], np.int32)
        attribute: Index
        for attribute, _, _ in tests:
            used[attribute] = 1
        accuracy: float = (self._sum(self.positives, count) + 1) / (self._sum(self.weights, count) + 1)
        while count and 1 - accuracy > EPSILON:
            with cython.nogil:
                self._find_test(count, accuracy, used)
            if self.gain <= 0 or least_positive - self.passing_positive > EPSILON:
                break
            added.append((self.attribute, self.low, self.high))
            used[self.attribute] = 1
            count = self._keep(self.entries, count, self.attribute, self.low, self.high)
            accuracy = (self.passing_positive + 1) / (self.passing + 1)
        return added

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_test(self, count: Index, accuracy: float, used: Ints) -> cython.void:
        """Leaves the rows in the order in which the winner scored them."""
        self.gain, self.attribute = 0.0, -1
        for attribute in range(self.columns.shape[0]):
            if self.is_nominal[attribute]:
                if not used[attribute]:
                    self._try_labels(attribute, count, accuracy)
            elif self.num_ranks[attribute]:
                if self.order_matters or self.num_ranks[attribute] > 16 * count:
                    self._try_sorted(attribute, count, accuracy)
                else:
                    self._try_tallied(attribute, count, accuracy)
            if self.order_matters and self.attribute == attribute:
                for i in range(count):
                    self.winning_order[i] = self.entries[i]
        if self.order_matters and self.attribute >= 0:
            for i in range(count):
                self.entries[i] = self.winning_order[i]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_labels(self, attribute: Index, count: Index, accuracy: float) -> cython.void:
        self._tally(attribute, count)
        label: Index
        for label in range(self.num_ranks[attribute]):
            value: float = cython.cast(cython.double, label)
            self._offer(attribute, value, value, self.tally[label, 0], self.tally[label, 1], accuracy)
            self.tally[label, 0] = self.tally[label, 1] = 0.0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_sorted(self, attribute: Index, count: Index, accuracy: float) -> cython.void:
        """With Weka's sort and Weka's order of sums, which settle ties between fractional weights."""
        known: Index = 0
        for i in range(count):
            rank: Long = cython.cast(Long, self.ranks[attribute, self.entries[i]])
            self.entries[i] = entry_of(rank, self.entries[i])
            known += rank != MISSING_RANK
        self.sorter.sort(self.entries, 0, count)
        for i in range(count):
            self.entries[i] = position_of(self.entries[i])
        above: float = self._sum(self.weights, known)
        above_positive: float = self._sum(self.positives, known)
        below: float = 0.0
        below_positive: float = 0.0
        i = 0
        while i < known:
            value: float = self.columns[attribute, self.entries[i]]
            self._offer(attribute, value, INFINITY, above, above_positive, accuracy)
            while i < known and self.columns[attribute, self.entries[i]] == value:
                row: Long = self.entries[i]
                below, below_positive = below + self.weights[row], below_positive + self.positives[row]
                above, above_positive = above - self.weights[row], above_positive - self.positives[row]
                i += 1
            self._offer(attribute, -INFINITY, value, below, below_positive, accuracy)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_tallied(self, attribute: Index, count: Index, accuracy: float) -> cython.void:
        """The same without sorting, since whole weights add up alike in any order."""
        self._tally(attribute, count)
        present: Index = 0
        rank: Index
        for rank in range(self.num_ranks[attribute]):
            if present < count:
                self.spare[present] = rank
            present += self.tally[rank, 0] > 0
        known: float = 0.0
        known_positive: float = 0.0
        for i in range(present):
            known, known_positive = known + self.tally[self.spare[i], 0], known_positive + self.tally[self.spare[i], 1]
        below: float = 0.0
        below_positive: float = 0.0
        for i in range(present):
            rank = self.spare[i]
            value: float = self.tally[rank, 2]
            self._offer(attribute, value, INFINITY, known - below, known_positive - below_positive, accuracy)
            below, below_positive = below + self.tally[rank, 0], below_positive + self.tally[rank, 1]
            self._offer(attribute, -INFINITY, value, below, below_positive, accuracy)
            self.tally[rank, 0] = self.tally[rank, 1] = 0.0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _tally(self, attribute: Index, count: Index) -> cython.void:
        """Each rank's weight, positive weight and value. Whoever reads the weights sets them back to 0."""
        for i in range(count):
            row: Long = self.entries[i]
            rank: Index = self.ranks[attribute, row]
            if rank != MISSING_RANK:
                self.tally[rank, 0] += self.weights[row]
                self.tally[rank, 1] += self.positives[row]
                self.tally[rank, 2] = self.columns[attribute, row]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _offer(
        self, attribute: Index, low: float, high: float, passing: float, positive: float, accuracy: float
    ) -> cython.void:
        # ln x ≤ x − 1 spares most tests their logarithm.
        expected: float = accuracy * (passing + 1)
        if positive * (positive + 1 - expected * 0.999999) <= self.gain * LN_2 * expected:
            return
        gain: float = positive * (log((positive + 1) / (passing + 1)) / LN_2 - log(accuracy) / LN_2)
        if gain > self.gain:
            self.gain, self.attribute, self.low, self.high = gain, attribute, low, high
            self.passing, self.passing_positive = passing, positive

    @cython.cfunc
    @cython.exceptval(check=False)
    def _load(self, rows: ReadLongs) -> Index:
        for i in range(rows.shape[0]):
            self.entries[i] = rows[i]
        return rows.shape[0]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _keep(self, rows: Longs, count: Index, attribute: Index, low: float, high: float) -> Index:
        """Move the rows that pass a test to the front, in their order, and count them."""
        kept: Index = 0
        for i in range(count):
            value: float = self.columns[attribute, rows[i]]
            rows[kept] = rows[i]
            kept += (low <= value) & (value <= high)
        return kept

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum(self, weights: ReadDoubles, count: Index) -> float:
        total: float = 0.0
        for i in range(count):
            total += weights[self.entries[i]]
        return total
