"""Weighted resampling, and AdaBoost's reweighting and votes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long, Longs, Matrix, ReadDoubles, ReadMatrix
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
        total: float = np.cumsum(weights)[count - 1]  # one at a time, as in Weka
        self.shares = np.empty(count)
        self.aliases = np.zeros(count, np.int64)
        line: Longs = np.empty(count, np.int64)
        light: Index = 0
        donor: Index = count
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

    def rows(self, count: Index, random: Random) -> NDArray[np.int64]:
        """So many draws."""
        drawn: Longs = np.empty(count, np.int64)
        with cython.nogil:
            for i in range(count):
                high: Long = random.below(1 << 26)  # the two halves of `next_double`, which needs the GIL
                point: float = self.shares.shape[0] * (((high << 27) + random.below(1 << 27)) / 9007199254740992.0)
                row: Index = cython.cast(Index, point)
                drawn[i] = row if point < self.shares[row] + row else self.aliases[row]
        return np.asarray(drawn)


def error_rate(predicted: ReadDoubles, classes: ReadDoubles, weights: ReadDoubles) -> float:
    """The share of the weight that is misclassified. A row with no prediction is not."""
    wrong: float = 0.0
    total: float = 0.0
    for row in range(weights.shape[0]):
        wrong += weights[row] * ((predicted[row] < classes[row]) | (predicted[row] > classes[row]))
        total += weights[row]
    return wrong / total


def reweighted(
    predicted: ReadDoubles, classes: ReadDoubles, weights: ReadDoubles, factor: float
) -> NDArray[np.float64]:
    """Multiply the weight of each row that was not predicted rightly, and bring the sum back to what it was."""
    result = np.empty(weights.shape[0])
    out: Doubles = result
    before: float = 0.0
    after: float = 0.0
    for row in range(out.shape[0]):
        out[row] = weights[row] * (1.0 if predicted[row] == classes[row] else factor)
        before += weights[row]
        after += out[row]
    for row in range(out.shape[0]):
        out[row] = out[row] * before / after if before > 1e-100 else out[row] * (before / after)  # lest it underflow
    return result


def add_votes(sums: Matrix, predicted: ReadMatrix, votes: ReadDoubles) -> None:
    """Add each member's vote to the class that it predicts, given as members by rows."""
    with cython.nogil:
        for member in range(predicted.shape[0]):
            for row in range(predicted.shape[1]):
                if predicted[member, row] >= 0:
                    sums[row, cython.cast(Index, predicted[member, row])] += votes[member]


def logs_to_probabilities(logs: Matrix) -> None:
    """In place, for each row."""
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
    for index in range(out.shape[0]):
        attribute, low, high, inside, outside, missing = stumps[index]
        if not 0 <= attribute < values.shape[1]:
            raise IndexError(f"there is no attribute {attribute}")
        for row in range(values.shape[0]):
            value: float = values[row, attribute]
            answer: float = inside if (low <= value) & (value <= high) else outside
            out[index, row] = answer if value == value else missing
    return result
