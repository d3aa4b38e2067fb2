"""Platt's sequential minimal optimisation, in Modification 1 of Keerthi and others (2001).

A step makes two rows' errors equal, so rounding picks the next partner: the order of every sum here is Weka's.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Long,
    Matrix,
    ReadDoubles,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.rivals.gram import Gram, Members
from cython.cimports.libc.math import fabs

if TYPE_CHECKING:
    from numpy.typing import NDArray

INFINITY = cython.declare(cython.double, np.inf)


def machine_outputs(
    features: ReadMatrix, starts: ReadLongs, terms: ReadLongs, coefficients: ReadDoubles, biases: ReadDoubles
) -> NDArray[np.float64]:
    """Rows by machines. A machine's terms name the features that its coefficients belong to."""
    result = np.empty((features.shape[0], biases.shape[0]))
    out: Matrix = result
    i: Index
    with cython.nogil:
        for row in range(0, features.shape[0], 4):  # four at a time, so that no addition waits for the one before
            q: Index = min(row + 1, features.shape[0] - 1)
            r: Index = min(row + 2, features.shape[0] - 1)
            s: Index = min(row + 3, features.shape[0] - 1)
            for machine in range(biases.shape[0]):
                a: float = 0.0
                b: float = 0.0
                c: float = 0.0
                d: float = 0.0
                for i in range(starts[machine], starts[machine + 1]):
                    a, b = a + coefficients[i] * features[row, terms[i]], b + coefficients[i] * features[q, terms[i]]
                    c, d = c + coefficients[i] * features[r, terms[i]], d + coefficients[i] * features[s, terms[i]]
                out[row, machine], out[q, machine] = a - biases[machine], b - biases[machine]
                out[r, machine], out[s, machine] = c - biases[machine], d - biases[machine]
    return result


@cython.final
@cython.cclass
class Solver:
    """For rows of both signs. A row is raisable if sign·α can grow, lowerable if it can shrink, and free if both.

    The floor is the least error of a raisable row among those offered, and the ceiling the greatest of a lowerable one.
    """

    gram: Gram
    signs: ReadDoubles
    limits: ReadDoubles
    tolerance: float
    epsilon: float
    is_linear: cython.bint
    alphas: Doubles
    errors: Doubles
    plane: Doubles  # a linear machine's weights
    with_i: Doubles  # the kernel's values between one row and some members
    with_j: Doubles
    free: Members
    support: Members
    floor: float
    ceiling: float
    floor_row: Index
    ceiling_row: Index
    uses: Long

    def __init__(
        self, gram: Gram, signs: ReadDoubles, limits: ReadDoubles, tolerance: float, epsilon: float, is_linear: bool
    ) -> None:
        count: Index = signs.shape[0]
        self.gram, self.signs, self.limits, self.is_linear = gram, signs, limits, is_linear
        self.tolerance, self.epsilon, self.uses = tolerance, epsilon, 0
        self.alphas, self.errors, self.plane = np.zeros(count), np.negative(signs), np.zeros(gram.rows.shape[1])
        self.with_i, self.with_j = np.empty((2, count))
        self.free, self.support = Members(count), Members(count)
        self.floor, self.ceiling = -1.0, 1.0
        for row in range(count):
            if signs[row] > 0:
                self.floor_row = row
            else:
                self.ceiling_row = row

    def terms(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """A linear machine's columns and weights; or the support vectors, newest first, and each one's sign·α."""
        if self.is_linear:
            plane = np.asarray(self.plane)
            return plane.nonzero()[0], plane[plane != 0]
        rows = np.array(self.support.rows[: self.support.count], np.int64)[::-1]
        return rows, np.multiply(self.signs, self.alphas)[rows]

    def solve(self) -> tuple[float, int, int]:
        """Gives the bias, which is infinite if the kernel has failed, and the kernel's evaluations and uses."""
        pace: Pace = Pace()
        visits_all: cython.bint = True
        with cython.nogil:
            while True:
                stepped: cython.bint = False
                for row in range(self.signs.shape[0]):
                    if visits_all or self._is_free(row):
                        before: Long = self.uses
                        stepped |= self._visit(row)
                        pace.spend((self.uses - before + 1) * (self.plane.shape[0] + 10))
                        if not visits_all and self.floor > self.ceiling - 2 * self.tolerance:
                            stepped = False
                            break
                if (visits_all and not stepped) or not self.gram.is_finite:
                    break
                visits_all = not stepped
        bias: float = (self.floor + self.ceiling) / 2 if self.gram.is_finite else INFINITY
        return bias, self.gram.evaluations, self.uses

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _visit(self, j: Index) -> cython.bint:
        if not self._is_free(j):
            self.errors[j] = self._sum(j) - self.signs[j]
            self._offer(j)
        upward: float = self.ceiling - self.errors[j] if self._can_move(j, self.signs[j]) else -INFINITY
        downward: float = self.errors[j] - self.floor if self._can_move(j, -self.signs[j]) else -INFINITY
        if not (upward > 2 * self.tolerance or downward > 2 * self.tolerance):
            return False
        return self._step(self.ceiling_row if upward > downward else self.floor_row, j)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _step(self, i: Index, j: Index) -> cython.bint:
        old_i: float = self.alphas[i]
        old_j: float = self.alphas[j]
        alike: cython.bint = self.signs[i] == self.signs[j]
        low: float = max(0.0, (old_i + old_j) - self.limits[i] if alike else old_j - old_i)
        high: float = min(self.limits[j], old_i + old_j if alike else (self.limits[i] + old_j) - old_i)
        if i == j or low >= high:
            return False
        k_ii: float = self.gram.value(i, i)
        k_ij: float = self.gram.value(i, j)
        k_jj: float = self.gram.value(j, j)
        self.uses += 3
        eta: float = (2 * k_ij - k_ii) - k_jj
        pull: float = self.signs[j] * (self.errors[i] - self.errors[j])
        new_j: float = high if pull > 0 else low
        if eta < 0:
            new_j = min(max(old_j - pull / eta, low), high)
        else:  # Weka works out both sums here, and the printed counts show it
            self._sum(i)
            self._sum(j)
            if fabs(pull) * (high - low) <= self.epsilon:
                return False
        if not fabs(new_j - old_j) >= self.epsilon * (new_j + old_j + self.epsilon):
            return False
        new_i: float = min(max(old_i + self.signs[i] * self.signs[j] * (old_j - new_j), 0.0), self.limits[i])
        delta_i: float = self._move(i, new_i)
        delta_j: float = self._move(j, new_j)
        self.errors[i] += delta_i * k_ii + delta_j * k_ij
        self.errors[j] += delta_i * k_ij + delta_j * k_jj
        self.gram.values(i, self.free, self.with_i)
        self.gram.values(j, self.free, self.with_j)
        self.uses += 2 * (self.free.count - self._is_free(i) - self._is_free(j))
        floor: float = INFINITY
        ceiling: float = -INFINITY
        for at in range(self.free.count - 1, -1, -1):
            row: Index = self.free.rows[at]
            if row != i and row != j:
                self.errors[row] += delta_i * self.with_i[at] + delta_j * self.with_j[at]
            if self.errors[row] < floor:
                floor, self.floor_row = self.errors[row], row
            if self.errors[row] > ceiling:
                ceiling, self.ceiling_row = self.errors[row], row
        self.floor, self.ceiling = floor, ceiling
        self._offer(i)
        self._offer(j)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _move(self, row: Index, alpha: float) -> float:
        """Give a row its new α. Returns the change of sign·α."""
        old: float = self.alphas[row]
        delta: float = self.signs[row] * (alpha - old)
        self.alphas[row] = alpha
        self.free.update(row, 0 < old < self.limits[row], self._is_free(row))
        at: Index
        if self.is_linear:
            for at in range(self.gram.starts[row], self.gram.starts[row + 1]):
                self.plane[self.gram.columns[at]] += delta * self.gram.cells[at]
        else:
            self.support.update(row, old > 0, alpha > 0)
        return delta

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum(self, row: Index) -> float:
        """The machine's output, without its bias."""
        total: float = 0.0
        at: Index
        if self.is_linear:
            for at in range(self.gram.starts[row], self.gram.starts[row + 1]):
                total += self.plane[self.gram.columns[at]] * self.gram.cells[at]
            return total
        self.gram.values(row, self.support, self.with_i)
        for at in range(self.support.count - 1, -1, -1):
            other: Index = self.support.rows[at]
            total += self.signs[other] * self.alphas[other] * self.with_i[at]
        self.uses += self.support.count
        return total

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _offer(self, row: Index) -> cython.void:
        if self.errors[row] < self.floor and self._can_move(row, self.signs[row]):
            self.floor, self.floor_row = self.errors[row], row
        if self.errors[row] > self.ceiling and self._can_move(row, -self.signs[row]):
            self.ceiling, self.ceiling_row = self.errors[row], row

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _can_move(self, row: Index, direction: float) -> cython.bint:
        return self.alphas[row] < self.limits[row] if direction > 0 else self.alphas[row] > 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_free(self, row: Index) -> cython.bint:
        return 0 < self.alphas[row] < self.limits[row]
