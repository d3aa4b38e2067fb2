"""The values of a support vector machine's kernel function, worked out when asked for and cached."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Matrix,
    ReadDoubles,
    ReadMatrix,
)
from cython.cimports.libc.math import exp, fabs

if TYPE_CHECKING:
    from numpy.typing import NDArray

INFINITY = cython.declare(cython.double, np.inf)
# Up to so many rows, one bit for each pair tells whether its kernel value was ever asked for.
MOST_COUNTED = cython.declare(Index, 8192)


class Formula:
    """exp(−gamma·|x − z|²), or if gamma is negative (x·z + offset)^exponent."""

    def __init__(self, gamma: float, offset: float, exponent: float) -> None:
        self.gamma, self.offset, self.exponent = gamma, offset, exponent

    def of(self, xz: float, xx: float, zz: float) -> float:
        if self.gamma >= 0:
            return exp(-self.gamma * ((xx - 2 * xz) + zz))
        xz += self.offset
        return xz if self.exponent == 1 else xz * xz if self.exponent == 2 else xz**self.exponent

    def table(self, rows: ReadMatrix, columns: ReadMatrix, squares: ReadDoubles) -> NDArray[np.float64]:
        """Between each row and each vector. The vectors come as columns, with their squared lengths."""
        result = np.zeros((rows.shape[0], columns.shape[1]))
        out: Matrix = result
        with cython.nogil:
            for row in range(rows.shape[0]):
                square: float = 0.0
                for column in range(columns.shape[0]):
                    value: float = rows[row, column]
                    square += value * value
                    for i in range(columns.shape[1] if value else 0):
                        out[row, i] += value * columns[column, i]
                for i in range(columns.shape[1]):
                    out[row, i] = self.of(out[row, i], square, squares[i])
        return result


class Members:
    """Some of the rows, the newest last."""

    def __init__(self, capacity: Index) -> None:
        self.rows, self.count = np.empty(capacity, np.int32), 0

    def update(self, row: Index, was_member: cython.bint, is_member: cython.bint) -> cython.void:
        if is_member and not was_member:
            self.rows[self.count] = row
            self.count += 1
        elif was_member and not is_member:
            self.count -= 1
            at: Index = self.count
            while self.rows[at] != row:
                at -= 1
            for i in range(at, self.count):
                self.rows[i] = self.rows[i + 1]


class Gram:
    """The kernel's values between rows, worked out when asked for and cached in `capacity` places, a power of two."""

    def __init__(self, formula: Formula, rows: ReadMatrix, capacity: Index) -> None:
        count: Index = rows.shape[0]
        self.formula, self.rows, self.stride = formula, rows, count | 1
        self.starts, self.squares = np.zeros(count + 1, np.int64), np.empty(count)
        self.columns = np.empty(int(np.count_nonzero(rows)) + 1, np.int32)
        self.cells = np.empty(self.columns.shape[0])
        size: Index = 1
        while size < count or (size < capacity and size < count * self.stride):
            size *= 2
        self.cache = np.zeros((size, 2))
        self.seen = np.zeros(count * count // 8 + 1 if count <= MOST_COUNTED else 0, np.uint8)
        self.misses, self.is_finite = np.empty(count, np.int32), True
        self.evaluations = 0 if count <= MOST_COUNTED else -1
        at: Index = 0
        for row in range(count):
            for column in range(rows.shape[1]):
                self.columns[at], self.cells[at] = column, rows[row, column]
                at += rows[row, column] != 0
            self.starts[row + 1] = at
            self.squares[row] = self._dot(row, row)

    def value(self, i: Index, j: Index) -> float:
        place: Index = (i * self.stride + j) & (self.cache.shape[0] - 1)
        return self.cache[place, 1] if self.cache[place, 0] == i + 1 else self._keep(i, j, self._dot(i, j))

    def values(self, i: Index, others: Members, out: Doubles) -> cython.void:
        """With each of the others. Those not cached are worked out four at a time, so that their sums overlap."""
        missed: Index = 0
        cell: Index
        for at in range(others.count):
            place: Index = (i * self.stride + others.rows[at]) & (self.cache.shape[0] - 1)
            out[at], self.misses[missed] = self.cache[place, 1], at
            missed += self.cache[place, 0] != i + 1
        for at in range(0, missed, 4):
            p: Index = self.misses[at]
            q: Index = self.misses[min(at + 1, missed - 1)]
            r: Index = self.misses[min(at + 2, missed - 1)]
            s: Index = self.misses[min(at + 3, missed - 1)]
            a: float = 0.0
            b: float = 0.0
            c: float = 0.0
            d: float = 0.0
            for cell in range(self.starts[i], self.starts[i + 1]):
                a += self.cells[cell] * self.rows[others.rows[p], self.columns[cell]]
                b += self.cells[cell] * self.rows[others.rows[q], self.columns[cell]]
                c += self.cells[cell] * self.rows[others.rows[r], self.columns[cell]]
                d += self.cells[cell] * self.rows[others.rows[s], self.columns[cell]]
            out[p], out[q], out[r], out[s] = a, b, c, d
        for at in range(missed):
            out[self.misses[at]] = self._keep(i, others.rows[self.misses[at]], out[self.misses[at]])

    def _keep(self, i: Index, j: Index, product: float) -> float:
        """Cache a pair's value, the way round that it was first asked for: the last bit depends on that."""
        place: Index = (i * self.stride + j) & (self.cache.shape[0] - 1)
        self.cache[place, 0] = i + 1
        forward: Index = i * self.rows.shape[0] + j
        backward: Index = j * self.rows.shape[0] + i
        if self.evaluations < 0:
            i, j = max(i, j), min(i, j)
        elif not self.seen[forward >> 3] >> (forward & 7) & 1:
            if self.seen[backward >> 3] >> (backward & 7) & 1:
                i, j = j, i
            else:
                self.seen[forward >> 3] |= 1 << (forward & 7)
                self.evaluations += 1
        self.cache[place, 1] = self.formula.of(product, self.squares[i], self.squares[j])
        self.is_finite &= fabs(self.cache[place, 1]) < INFINITY
        return self.cache[place, 1]

    def _dot(self, i: Index, j: Index) -> float:
        total: float = 0.0
        at: Index
        for at in range(self.starts[i], self.starts[i + 1]):
            total += self.cells[at] * self.rows[j, self.columns[at]]
        return total
