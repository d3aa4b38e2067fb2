"""Logistic's likelihood with its gradient, and the direction that BFGS takes from them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Matrix, ReadDoubles, ReadInts, ReadMatrix
from cython.cimports.libc.math import exp, fabs, log

if TYPE_CHECKING:
    from numpy.typing import NDArray


@cython.final
@cython.cclass
class Likelihood:
    """Of rows that start with a 1. The parameters are a line for each class but the last, which scores 0."""

    rows: ReadMatrix
    columns: ReadMatrix
    classes: ReadInts
    weights: ReadDoubles
    ridge: float
    parameters: Matrix
    residuals: Matrix  # classes by rows

    def __init__(
        self, rows: NDArray[np.float64], classes: ReadInts, weights: ReadDoubles, num_classes: Index, ridge: float
    ) -> None:
        self.rows, self.columns = rows, np.ascontiguousarray(rows.T)
        self.classes, self.weights, self.ridge = classes, weights, ridge
        self.parameters = np.zeros((num_classes - 1, rows.shape[1]))
        self.residuals = np.zeros((num_classes - 1, len(rows)))

    def loss(self, flat: ReadDoubles) -> float:
        """Minus the log-likelihood, plus the ridge's penalty."""
        scores: Matrix = self.residuals
        count: Index = scores.shape[0]
        width: Index = self.parameters.shape[1]
        total: float = 0.0
        pending: float = 1.0  # rows of weight 1 share one logarithm
        with cython.nogil:
            for label in range(count):
                for i in range(width):
                    self.parameters[label, i] = flat[label * width + i]
                    total += self.ridge * flat[label * width + i] * flat[label * width + i] if i else 0.0
            _multiply(self.parameters, self.columns, scores)
            for i in range(scores.shape[1]):
                top: float = 0.0
                for label in range(count):
                    top = scores[label, i] if scores[label, i] > top else top
                own: float = scores[self.classes[i], i] if self.classes[i] < count else 0.0
                odds: float = exp(-top) if top else 1.0
                for label in range(count):
                    scores[label, i] = exp(scores[label, i] - top) if scores[label, i] != top else 1.0
                    odds += scores[label, i]
                if self.weights[i] == 1 and pending < 1e200:
                    total, pending = total + (top - own), pending * odds
                else:
                    total, pending = total + self.weights[i] * (top - own + log(odds)) + log(pending), 1.0
                share: float = self.weights[i] / odds
                for label in range(count):
                    scores[label, i] *= share
                if self.classes[i] < count:
                    scores[self.classes[i], i] -= self.weights[i]
        return total + log(pending)

    def gradient(self) -> NDArray[np.float64]:
        """Of the last loss."""
        result = np.empty((self.parameters.shape[0], self.parameters.shape[1]))
        slopes: Matrix = result
        with cython.nogil:
            _multiply(self.residuals, self.rows, slopes)
            for label in range(slopes.shape[0]):
                for i in range(1, slopes.shape[1]):
                    slopes[label, i] += 2 * self.ridge * self.parameters[label, i]
        return result.ravel()


def bfgs_direction(
    gradient: NDArray[np.float64], moves: ReadMatrix, changes: ReadMatrix, curvatures: ReadDoubles, count: Index
) -> NDArray[np.float64]:
    """−H·gradient, where H is the identity after `count` updates. The two-loop recursion never writes H out."""
    result = -gradient.reshape(1, len(gradient))
    direction: Matrix = result
    shares: Doubles = np.empty(count)
    with cython.nogil:
        for step in range(count - 1, -1, -1):
            share: float = _dot(moves, step, direction) / curvatures[step]
            shares[step] = share
            for i in range(direction.shape[1]):
                direction[0, i] -= share * changes[step, i]
        for step in range(count):
            share = shares[step] - _dot(changes, step, direction) / curvatures[step]
            for i in range(direction.shape[1]):
                direction[0, i] += share * moves[step, i]
    return result[0]


def dot(left: ReadDoubles, right: ReadDoubles) -> float:
    total: float = 0.0
    for i in range(left.shape[0]):
        total += left[i] * right[i]
    return total


def largest_product(left: ReadDoubles, right: ReadDoubles, power: Index) -> float:
    """Of |left| and max(|right|, 1) to the power of 1 or −1."""
    largest: float = 0.0
    for i in range(left.shape[0]):
        size: float = max(fabs(right[i]), 1.0)
        largest = max(largest, fabs(left[i]) * size if power > 0 else fabs(left[i]) / size)
    return largest


def product(left: ReadMatrix, right: ReadMatrix) -> NDArray[np.float64]:
    """Unlike BLAS, it adds in one order on every machine, and starts no threads."""
    if left.shape[1] != right.shape[0]:
        raise ValueError(f"{left.shape[1]} columns need as many coefficients, not {right.shape[0]}")
    result = np.empty((left.shape[0], right.shape[1]))
    out: Matrix = result
    with cython.nogil:
        _multiply(left, right, out)
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _multiply(left: ReadMatrix, right: ReadMatrix, out: Matrix) -> cython.void:
    """Four lines of `right` at a time, which saves three of four passes over `out`."""
    for line in range(out.shape[0]):
        for i in range(out.shape[1]):
            out[line, i] = 0.0
    at: Index = 0
    while at + 4 <= right.shape[0]:
        for line in range(out.shape[0]):
            a: float = left[line, at]
            b: float = left[line, at + 1]
            c: float = left[line, at + 2]
            d: float = left[line, at + 3]
            for i in range(out.shape[1]):
                out[line, i] += (a * right[at, i] + b * right[at + 1, i]) + (
                    c * right[at + 2, i] + d * right[at + 3, i]
                )
        at += 4
    while at < right.shape[0]:
        for line in range(out.shape[0]):
            a = left[line, at]
            for i in range(out.shape[1]):
                out[line, i] += a * right[at, i]
        at += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _dot(table: ReadMatrix, line: Index, vector: Matrix) -> float:
    """In four sums, so that no addition waits for the one before."""
    a: float = 0.0
    b: float = 0.0
    c: float = 0.0
    d: float = 0.0
    i: Index = 0
    while i + 4 <= table.shape[1]:
        a, b = a + table[line, i] * vector[0, i], b + table[line, i + 1] * vector[0, i + 1]
        c, d = c + table[line, i + 2] * vector[0, i + 2], d + table[line, i + 3] * vector[0, i + 3]
        i += 4
    while i < table.shape[1]:
        a += table[line, i] * vector[0, i]
        i += 1
    return (a + b) + (c + d)
