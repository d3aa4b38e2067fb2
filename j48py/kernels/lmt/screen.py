"""Rules out the columns whose line cannot be the best, by one quick pass in single precision.

Each gain gets a lower and an upper bound that allow for all rounding, so the exact sums still pick the winner.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Matrix
from cython.cimports.libc.math import fabs, sqrt

if not cython.compiled:  # screen.pxd has these for C
    Single: TypeAlias = Any
    Singles: TypeAlias = Any


class Screen:
    def __init__(self, x: Matrix) -> None:
        """The columns are centred and scaled into ±1. One that this would blur is left at 0, and so always listed."""
        size: Index = x.shape[0]
        width: Index = x.shape[1]
        padded: Index = (size + 3) // 4 * 4
        self.x, self.factors = np.zeros((padded, (width + 3) // 4 * 4), np.float32), np.zeros((2, padded), np.float32)
        self.sums = np.empty((3, self.x.shape[1]), np.float32)
        self.most, self.listed = np.empty(width), np.empty(width, np.int64)
        frame: Matrix = np.zeros((2, width))  # each column's mean, and its reach from that
        for i in range(size):
            for j in range(width):
                frame[0, j] += x[i, j]
        for j in range(width):
            frame[0, j] /= size
        for i in range(size):
            for j in range(width):
                distance: float = fabs(x[i, j] - frame[0, j])
                frame[1, j] = distance if distance > frame[1, j] else frame[1, j]
        for j in range(width):
            frame[1, j] = 1 / frame[1, j] if frame[1, j] > 1e-100 + 1e-5 * fabs(frame[0, j]) else 0.0
        for i in range(size):
            for j in range(width):
                scaled: float = (x[i, j] - frame[0, j]) * frame[1, j]
                self.x[i, j] = scaled if fabs(scaled) > 1e-9 else 0.0

    def shortlist(self, factors: Matrix, total: float, spread: float) -> Index:
        """Put the columns that may win in `listed`, in order, and count them.

        The factors are each row's weight, which add up to `total`, and that times its response's deviation.
        """
        for j in range(2):
            for i in range(factors.shape[1]):  # subnormal numbers would be slow
                self.factors[j, i] = factors[j, i] if fabs(factors[j, i]) > 1e-19 else 0.0
        _rough_sums(self.x, self.factors, self.sums)
        rounding: float = 1e-7 * (self.x.shape[0] // 4 + 10)
        assured: float = 0.0
        for j in range(self.most.shape[0]):
            first: float = self.sums[0, j]
            variance: float = self.sums[1, j] - first * first / total
            squares: float = self.sums[1, j] + 1e-5 * total
            covariance: float = fabs(self.sums[2, j])
            doubt: float = rounding * (sqrt(spread * squares) + 1e-7 * total)
            self.most[j] = 1.7976931348623157e308
            if variance > 4 * rounding * squares:
                self.most[j] = (covariance + doubt) * (covariance + doubt) / (variance - 3 * rounding * squares)
                least: float = (covariance - doubt) * fabs(covariance - doubt) / (variance + 3 * rounding * squares)
                assured = least if least > assured else assured
        count: Index = 0
        for j in range(self.most.shape[0]):
            if not self.most[j] < assured:
                self.listed[count] = j
                count += 1
        return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rough_sums(x: Singles, factors: Singles, sums: Singles) -> cython.void:
    """Of each column's weighted values, their squares, and their products with the responses; four rows at a time."""
    for j in range(x.shape[1]):
        sums[0, j] = sums[1, j] = sums[2, j] = 0
    for four in range(x.shape[0] // 4):
        i: Index = 4 * four
        a: Single = factors[0, i]
        b: Single = factors[0, i + 1]
        c: Single = factors[0, i + 2]
        d: Single = factors[0, i + 3]
        for j in range(x.shape[1]):
            p: Single = x[i, j]
            q: Single = x[i + 1, j]
            r: Single = x[i + 2, j]
            s: Single = x[i + 3, j]
            sums[0, j] += (a * p + b * q) + (c * r + d * s)
            sums[1, j] += (a * p * p + b * q * q) + (c * r * r + d * s * s)
        a, b, c, d = factors[1, i], factors[1, i + 1], factors[1, i + 2], factors[1, i + 3]
        for j in range(x.shape[1]):
            sums[2, j] += (a * x[i, j] + b * x[i + 1, j]) + (c * x[i + 2, j] + d * x[i + 3, j])
