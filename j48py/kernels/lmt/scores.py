"""The scores, probabilities and errors that a logistic model gives some rows, to the last bit as in Java."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Matrix,
    ReadDoubles,
    ReadInts,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.libc.math import exp, fabs, log

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _step(place: int) -> tuple[float, float]:
    """2^(place/64) rounded down to a double, and the fraction of it that is lost by that."""
    exact = 1 << (place + 64 * 120)
    for _ in range(6):
        exact = math.isqrt(exact)
    rounded = exact >> 68 << 68
    return math.ldexp(rounded, -120), (exact - rounded) / rounded


WORTH_RELEASING_GIL = cython.declare(Index, 50_000)  # steps
STEPS = cython.declare(Matrix, np.array([_step(place) for place in range(64)]))
HALVINGS = cython.declare(Doubles, np.ldexp(1.0, -np.arange(1023)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _java_exp(x: float) -> float:
    """For x ≤ 0, to the last bit as Java computes it on x86-64.

    The method and its constants are Intel's, published under the BSD licence in Android's libm.
    """
    if not -700 < x <= 0:
        return exp(x)
    nearest: float = (x * 92.33248261689366 + 6755399441055744.0) - 6755399441055744.0
    whole: Index = cython.cast(Index, nearest)
    r: float = (x - nearest * 0.010830424696223417) - nearest * 2.572804622327669e-14
    square: float = r * r
    cube: float = r * square
    high: float = (r + STEPS[whole & 63, 1]) + (cube * square) * (0.008333368243348653 + 0.001388874731341548 * r)
    series: float = (cube * (0.16666666666523347 + 0.04166666666952449 * r) + high) + square * 0.4999999999999999
    return (series * STEPS[whole & 63, 0] + STEPS[whole & 63, 0]) * HALVINGS[-(whole >> 6)]


class Sample:
    """Some `rows` of a numeric table, with their weights."""

    def __init__(self, values: ReadMatrix, class_index: Index, num_classes: Index, weights: ReadDoubles) -> None:
        """All of them."""
        if num_classes < 1 or not 0 <= class_index < values.shape[1] or weights.shape[0] != values.shape[0]:
            raise ValueError("the rows need a nominal class, and a weight each")
        self.values, self.class_index, self.num_classes, self.weights = values, class_index, num_classes, weights
        self.size, self.rows = values.shape[0], np.arange(values.shape[0], dtype=np.int32)

    def __len__(self) -> int:
        return self.size

    def others(self, numbers: Any, weights: ReadDoubles) -> Sample:
        """Those with these numbers in the table."""
        rows: ReadInts = np.array(numbers, np.int32)  # a copy, which nobody can change after the check
        for i in range(rows.shape[0]):
            if not 0 <= rows[i] < self.values.shape[0] or rows.shape[0] != weights.shape[0]:
                raise ValueError("the rows must be in the table, and have a weight each")
        other: Sample = Sample.__new__(Sample)
        other.values, other.class_index, other.num_classes = self.values, self.class_index, self.num_classes
        other.size, other.rows, other.weights = rows.shape[0], rows, weights
        return other

    def take(self, positions: Any) -> Sample:
        return self.others(np.asarray(self.rows)[positions], np.asarray(self.weights)[positions])

    @property
    def sum_of_weights(self) -> float:
        total: float = 0.0
        for i in range(self.size):
            total += self.weights[i]
        return total

    @property
    def class_values(self) -> NDArray[np.float64]:
        return np.asarray(self.values)[np.asarray(self.rows), self.class_index]


class Scores:
    """What a model gives some rows for each class. The model is an intercept and a slope for some columns, by class."""

    def __init__(self, sample: Sample, columns: ReadLongs, lines: ReadMatrix) -> None:
        count: Index = sample.num_classes
        if lines.shape[0] != columns.shape[0] or lines.shape[1] != 2 * count:
            raise ValueError("a model needs an intercept and a slope for each of its columns and classes")
        for term in range(columns.shape[0]):
            if not 0 <= columns[term] < sample.values.shape[1]:
                raise ValueError("the model reads a column that these rows lack")
        self.sample, self.table, self.work = sample, np.zeros((count, sample.size)), np.empty((count + 2, sample.size))
        if columns.shape[0] * count * sample.size < WORTH_RELEASING_GIL:
            _add_model(self, columns, lines)
        else:
            with cython.nogil:
                _add_model(self, columns, lines)

    def probabilities(self) -> NDArray[np.float64]:
        """Rows by classes."""
        softmax(self.table, self.work)
        return np.asarray(self.work)[: self.table.shape[0]].T.copy()

    def clear_errors(self) -> float:
        """The weight misclassified; or −1 if rounding could decide some row's class."""
        return _misclassified(self.sample, self.table, 1e-9)

    def errors(self) -> float:
        """The weight misclassified. A row is given the first of its most probable classes."""
        errors: float = _misclassified(self.sample, self.table, 1e-9)
        if errors >= 0:
            return errors
        softmax(self.table, self.work)
        return _misclassified(self.sample, self.work, 0)

    def absolute_errors(self) -> float:
        """The weighted sum of the probabilities' mean absolute errors."""
        sample: Sample = self.sample
        total: float = 0.0
        softmax(self.table, self.work)
        for row in range(sample.size):
            error: float = 0.0
            for label in range(sample.num_classes):
                error += fabs(self.work[label, row] - (1.0 if label == class_of(sample, row) else 0.0))
            total += sample.weights[row] * error / sample.num_classes
        return total

    def log_loss(self) -> float:
        """Minus the logarithms of the true classes' probabilities, unweighted."""
        total: float = 0.0
        softmax(self.table, self.work)
        for row in range(self.sample.size):
            for label in range(self.sample.num_classes):
                if label == class_of(self.sample, row):
                    if not self.work[label, row] > 0:
                        return math.inf
                    total -= log(self.work[label, row])
        return total


def class_of(sample: Sample, i: Index) -> float:
    return sample.values[sample.rows[i], sample.class_index]


@cython.cfunc
@cython.exceptval(check=False)
def _misclassified(sample: Sample, table: Matrix, margin: float) -> float:
    """−1 if some row's best class leads by less than the margin."""
    total: float = 0.0
    for row in range(sample.size):
        best: Index = 0
        top: float = table[0, row]
        close: Index = 0
        for label in range(1, sample.num_classes):
            best = label if table[label, row] > top else best
            top = table[label, row] if table[label, row] > top else top
        for label in range(sample.num_classes):
            close += top - table[label, row] < margin
        if close > 1:
            return -1
        total += sample.weights[row] * (best != class_of(sample, row))
    return total


def put_line(sample: Sample, column: Index, intercept: float, slope: float, out: Matrix, label: Index) -> cython.void:
    if slope == 0:
        for i in range(sample.size):
            out[label, i] = intercept
    else:
        for i in range(sample.size):
            out[label, i] = intercept + slope * sample.values[sample.rows[i], column]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_model(scores: Scores, columns: ReadLongs, lines: ReadMatrix) -> cython.void:
    count: Index = scores.table.shape[0]
    for term in range(columns.shape[0]):
        for label in range(count):
            put_line(scores.sample, columns[term], lines[term, label], lines[term, count + label], scores.work, label)
        add_centred(scores.work, scores.table)


def add_centred(work: Matrix, table: Matrix) -> cython.void:
    count: Index = table.shape[0]
    for row in range(table.shape[1]):
        work[count, row] = 0.0
    for label in range(count):
        for row in range(table.shape[1]):
            work[count, row] += work[label, row]
    if count == 2:  # the same, with no slow division
        for label in range(count):
            for row in range(table.shape[1]):
                table[label, row] += (work[label, row] - work[count, row] * 0.5) * 0.5
        return
    for row in range(table.shape[1]):
        work[count, row] /= count
    for label in range(count):
        for row in range(table.shape[1]):
            table[label, row] += (work[label, row] - work[count, row]) * (count - 1) / count


def softmax(table: Matrix, out: Matrix) -> cython.void:
    top: Index = table.shape[0]  # the two spare lines
    total: Index = top + 1
    for row in range(table.shape[1]):
        out[top, row], out[total, row] = table[0, row], 0.0
    for label in range(1, top):
        for row in range(table.shape[1]):
            out[top, row] = table[label, row] if table[label, row] > out[top, row] else out[top, row]
    for label in range(top):
        for row in range(table.shape[1]):
            out[label, row] = _java_exp(table[label, row] - out[top, row])
            out[total, row] += out[label, row]
    for label in range(top):
        for row in range(table.shape[1]):
            out[label, row] /= out[total, row]
