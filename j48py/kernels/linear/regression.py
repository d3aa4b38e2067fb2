"""Weka's least squares on standardised columns, of which any can be left out. Every sum keeps Weka's order."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, ReadDoubles, ReadInts, ReadMatrix
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.linear.cholesky import NormalEquations
from cython.cimports.libc.math import fabs, sqrt

BLOCK_ROWS = cython.declare(Index, 32)
INFINITY = cython.declare(cython.double, np.inf)


class Regression:
    """Working space for one thread. `cells` has the rows, the class last. Their `weights` must add up to more than 1.

    The columns that take part are *active*, and go by their *place* among those.
    """

    def __init__(self, weights: ReadDoubles, most_cells: Index, most_columns: Index, ridge: float) -> None:
        self.cells, self.weights, self.ridge, self.pace = np.empty(most_cells), weights, ridge, Pace()
        self.block = np.empty(BLOCK_ROWS * (most_columns + 1))
        self.means, self.running, self.deviations, self.coefficients = np.empty((4, most_columns + 1))
        self.equations = NormalEquations(most_columns, self.pace)

    def fit(self, values: ReadMatrix, targets: ReadDoubles, rows: ReadInts, columns: ReadInts) -> cython.int:
        """The targets of these rows, to all of these columns that vary."""
        self.num_rows, self.width = rows.shape[0], columns.shape[0] + 1
        for i in range(self.num_rows):
            for j in range(self.width - 1):
                self.cells[i * self.width + j] = values[rows[i], columns[j]]
            self.cells[(i + 1) * self.width - 1] = targets[rows[i]]
        self._measure()
        self._form_equations()
        return self._solve()

    def fit_table(self, values: ReadMatrix, targets: ReadDoubles, columns: ReadInts) -> None:
        rows: ReadInts = np.arange(values.shape[0], dtype=np.int32)
        with cython.nogil:
            self.fit(values, targets, rows, columns)

    def active(self) -> list[int]:
        return [self.equations.active[i] for i in range(self.equations.count)]

    def solution(self) -> tuple[float, tuple[float, ...]]:
        return float(self.intercept), tuple([float(self.coefficients[i]) for i in range(self.equations.count)])

    def leave_out(self, place: Index) -> cython.int:
        self.equations.remove(place)
        return self._solve()

    def put_back(self, place: Index, column: Index) -> cython.int:
        self.equations.insert(place, column)
        return self._solve()

    def _measure(self) -> cython.void:
        """The means, and by Welford's update the deviations."""
        width: Index = self.width
        total: float = self.weights[0]
        for j in range(width):
            self.means[j], self.running[j], self.deviations[j] = total * self.cells[j], self.cells[j], 0.0
        for row in range(1, self.num_rows):
            weight: float = self.weights[row]
            total += weight
            for j in range(width):
                value: float = self.cells[row * width + j]
                step: float = weight * (value - self.running[j])
                mean: float = self.running[j] + step / total
                self.running[j] = mean
                self.deviations[j] += step * (value - mean)
                self.means[j] += weight * value
        for j in range(width):
            self.means[j] /= total
            self.deviations[j] = sqrt(self.deviations[j] / (total - 1)) if self.deviations[j] > 0 else 0.0

    def _form_equations(self) -> cython.int:
        width: Index = self.width
        self.equations.clear(width - 1, self.ridge)
        for j in range(width - 1):
            self.running[j] = self.deviations[j] if self.deviations[j] > 0 else 1.0
            if self.deviations[j] > 0:
                self.equations.insert(self.equations.count, j)
        filled: Index = 0
        for row in range(self.num_rows if self.equations.count else 0):
            root: float = sqrt(self.weights[row])
            for j in range(width - 1):
                self.block[filled * width + j] = (self.cells[row * width + j] - self.means[j]) / self.running[j] * root
            self.block[filled * width + width - 1] = self.cells[row * width + width - 1] * root
            filled += 1
            if filled == BLOCK_ROWS or row == self.num_rows - 1:
                self.equations.add_rows(self.block, filled)
                filled = 0
        return 0

    def _solve(self) -> cython.int:
        """The coefficients and the intercept, for the active columns."""
        self.equations.solve()
        self.intercept = self.means[self.width - 1]
        for i in range(self.equations.count):
            self.coefficients[i] = self.equations.solution[i] / self.deviations[self.equations.active[i]]
            self.intercept -= self.coefficients[i] * self.means[self.equations.active[i]]
        return 0

    def squared_error(self) -> float:
        """Weighted. Two rows go at once, since each one's sum must wait on itself."""
        total: float = 0.0
        for row in range(self.num_rows // 2 + self.num_rows % 2):
            first: Index = 2 * row * self.width
            second: Index = min(2 * row + 1, self.num_rows - 1) * self.width
            miss: float = 0.0
            next_miss: float = 0.0
            for i in range(self.equations.count):
                miss += self.coefficients[i] * self.cells[first + self.equations.active[i]]
                next_miss += self.coefficients[i] * self.cells[second + self.equations.active[i]]
            miss = miss + self.intercept - self.cells[first + self.width - 1]
            next_miss = next_miss + self.intercept - self.cells[second + self.width - 1]
            total += self.weights[2 * row] * (miss * miss)
            total += self.weights[2 * row + 1] * (next_miss * next_miss) if second > first else 0.0
        self.pace.spend(self.num_rows * self.width)
        return total

    def strength(self, place: Index) -> float:
        """The size of a coefficient, in deviations of the class for one of its column."""
        effect: float = fabs(self.coefficients[place] * self.deviations[self.equations.active[place]])
        return _quotient(effect, self.deviations[self.width - 1])

    def eliminate(self, most_strength: float, penalty: float) -> float:
        """The twin of Eliminator's defaults, for the many small regressions of a tree. Gives the error that is left."""
        while self.equations.count and self.strength(self._extreme(1.0)) > most_strength:
            self.leave_out(self._extreme(1.0))
        full_error: float = self.squared_error()
        kept_error: float = full_error
        freedom: Index = self.num_rows - self.equations.count - 1
        best: float = freedom + penalty * (self.equations.count + 1)
        while self.equations.count:
            place: Index = self._extreme(-1.0)
            column: Index = self.equations.active[place]
            self.leave_out(place)
            error: float = self.squared_error()
            score: float = _quotient(error, full_error) * freedom + penalty * (self.equations.count + 1)
            if not score < best:
                self.put_back(place, column)
                break
            best, kept_error = score, error
        return kept_error

    def _extreme(self, sign: float) -> Index:
        """The place of the first strongest column; with the sign −1, of the first weakest."""
        found: Index = 0
        most: float = -INFINITY if sign > 0 else -self.strength(0)
        for i in range(self.equations.count):
            signed: float = sign * self.strength(i)
            found, most = (i if signed > most else found), (signed if signed > most else most)
        return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _quotient(a: float, b: float) -> float:
    """As in C and Java, where dividing by 0 gives infinity or NaN."""
    return a / b if b != 0 else cython.cast(cython.double, a) * INFINITY
