"""Weighted resampling, and AdaBoost's reweighting and votes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Long,
    Longs,
    Matrix,
    ReadColumn,
    ReadDoubles,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.random import Random
from cython.cimports.libc.math import exp

if TYPE_CHECKING:
    from numpy.typing import NDArray


@cython.final
@cython.cclass
class AliasTable:
    """Walker's alias method, laid out as in Weka so that a seed gives the same sample."""

    shares: Doubles
    aliases: Longs

    def __init__(self, weights: ReadDoubles) -> None:
        """The weights must not all be 0."""
        count: Index = weights.shape[0]
        total: float = _added(weights)
        self.shares = np.empty(count)
        self.aliases = np.zeros(count, np.int64)
        line: Longs = np.empty(count, np.int64)
        light: Index = 0
        donor: Index = count
        i: Index
        for i in range(count):
            self.shares[i] = count * (weights[i] / total)
            if self.shares[i] < 1:
                line[light] = i
                light += 1
            else:
                donor -= 1
                line[donor] = i
        for i in range(count - 1 if light else 0):
            if donor == count:
                break
            self.aliases[line[i]] = line[donor]
            self.shares[line[donor]] += self.shares[line[i]] - 1
            if self.shares[line[donor]] < 1:
                donor += 1

    def rows(self, uniform: ReadDoubles) -> NDArray[np.int64]:
        """A row for each draw from [0, 1)."""
        result = np.empty(uniform.shape[0], np.int64)
        out: Longs = result
        i: Index
        for i in range(out.shape[0]):
            point: float = self.shares.shape[0] * uniform[i]
            row: Index = cython.cast(Index, point)
            out[i] = row if point < self.shares[row] + row else self.aliases[row]
        return result

    def counted(self, count: Index, random: Random) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The rows that so many draws give, each once and in rising order, and how often each was drawn."""
        size: Index = self.shares.shape[0]
        drawn, times = np.empty(size, np.int64), np.zeros(size)
        rows: Longs = drawn
        counts: Doubles = times
        used: Index = 0
        row: Index
        _: Index
        with cython.nogil:
            for _ in range(count):
                high: Long = random.below(1 << 26)  # the two halves of `next_double`, which needs the GIL
                point: float = size * (((high << 27) + random.below(1 << 27)) / 9007199254740992.0)
                row = cython.cast(Index, point)
                counts[row if point < self.shares[row] + row else self.aliases[row]] += 1
            for row in range(size):
                rows[used], counts[used] = row, counts[row]
                used += 1 if counts[row] > 0 else 0
        return drawn[:used], times[:used]


@cython.cfunc
@cython.exceptval(check=False)
def _added(weights: ReadDoubles) -> float:
    total: float = 0.0
    row: Index
    for row in range(weights.shape[0]):
        total += weights[row]
    return total


def error_rate(predicted: ReadColumn, classes: ReadDoubles, weights: ReadDoubles) -> float:
    """The share of the weight that is misclassified. A row with no prediction is not."""
    wrong: float = 0.0
    total: float = 0.0
    row: Index
    for row in range(weights.shape[0]):
        wrong += weights[row] * ((predicted[row] < classes[row]) | (predicted[row] > classes[row]))
        total += weights[row]
    return wrong / total


def reweighted(predicted: ReadColumn, classes: ReadDoubles, weights: ReadDoubles, factor: float) -> NDArray[np.float64]:
    """Multiply the weight of each row that was not predicted rightly, and bring the sum back to what it was."""
    result = np.empty(weights.shape[0])
    out: Doubles = result
    before: float = 0.0
    after: float = 0.0
    row: Index
    for row in range(out.shape[0]):
        out[row] = weights[row] * (1.0 if predicted[row] == classes[row] else factor)
        before += weights[row]
        after += out[row]
    for row in range(out.shape[0]):
        out[row] = out[row] * before / after if before > 1e-100 else out[row] * (before / after)  # lest it underflow
    return result


def add_votes(sums: Matrix, predicted: ReadMatrix, votes: ReadDoubles) -> None:
    """Add each member's vote to the class that it predicts, given as members by rows."""
    member: Index
    row: Index
    with cython.nogil:
        for member in range(predicted.shape[0]):
            for row in range(predicted.shape[1]):
                if predicted[member, row] >= 0:
                    sums[row, cython.cast(Index, predicted[member, row])] += votes[member]


def logs_to_probabilities(logs: Matrix) -> None:
    """In place, for each row."""
    row: Index
    label: Index
    with cython.nogil:
        for row in range(logs.shape[0]):
            greatest: float = logs[row, 0]
            for label in range(1, logs.shape[1]):
                greatest = max(greatest, logs[row, label])
            total: float = 0.0
            for label in range(logs.shape[1]):
                logs[row, label] = exp(logs[row, label] - greatest) if logs[row, label] < greatest else 1.0
                total += logs[row, label]
            for label in range(logs.shape[1]):
                logs[row, label] /= total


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
        if not 0 <= attribute < values.shape[1]:
            raise IndexError(f"there is no attribute {attribute}")
        for row in range(values.shape[0]):
            value: float = values[row, attribute]
            answer: float = inside if (low <= value) & (value <= high) else outside
            out[index, row] = answer if value == value else missing
    return result
