"""Weka's least squares on standardised columns, of which any can be left out. Every sum keeps Weka's order."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, ReadDoubles, ReadMatrix
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.linear.cholesky import NormalEquations
from cython.cimports.libc.math import fabs, sqrt

BLOCK_ROWS = cython.declare(Index, 32)
INFINITY = cython.declare(cython.double, np.inf)


def regress(values: ReadMatrix, weights: ReadDoubles, columns: list[int], offset: float, ridge: float) -> Regression:
    """Fit the last of these columns, less `offset`, to all the others that vary."""
    num_rows: Index = values.shape[0]
    width: Index = len(columns)
    made: Regression = Regression(num_rows, num_rows * width, width - 1, ridge)
    places = np.array(columns, np.int64)
    cells = np.asarray(made.cells).reshape(num_rows, width)
    np.take(values, places, axis=1, out=cells)
    cells[:, width - 1] -= offset
    np.asarray(made.weights)[:] = weights
    with cython.nogil:
        made.start(num_rows, width - 1)
    return made


class Regression:
    """Working space for one thread. Fill `cells` with rows, the class last. Weights must add up to more than 1.

    The columns that take part are *active*, and go by their *place* among those.
    """

    def __init__(self, most_rows: Index, most_cells: Index, most_columns: Index, ridge: float) -> None:
        self.cells, self.weights, self.ridge = np.empty(most_cells), np.ones(most_rows), ridge
        self.block = np.empty(BLOCK_ROWS * (most_columns + 1))
        self.means, self.running, self.deviations, self.coefficients = np.empty((4, most_columns + 1))
        self.pace = Pace()
        self.equations = NormalEquations(most_columns, self.pace)

    def start(self, num_rows: Index, num_columns: Index) -> cython.int:
        self.num_rows, self.width = num_rows, num_columns + 1
        self._measure()
        self._form_equations()
        return self._solve()

    def active(self) -> list[int]:
        return [int(self.equations.active[i]) for i in range(self.equations.count)]

    def solution(self) -> tuple[float, tuple[float, ...]]:
        return float(self.intercept), tuple([float(self.coefficients[i]) for i in range(self.equations.count)])

    def strengths(self) -> list[float]:
        return [float(self._strength(i)) for i in range(self.equations.count)]

    def squared_error(self) -> float:
        return float(self._error())

    def drop(self, place: Index) -> None:
        with cython.nogil:
            self.leave_out(place)

    def restore(self, place: Index, column: Index) -> None:
        with cython.nogil:
            self.put_back(place, column)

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
        row: Index
        j: Index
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
        j: Index
        self.equations.clear(width - 1, self.ridge)
        for j in range(width - 1):
            self.running[j] = self.deviations[j] if self.deviations[j] > 0 else 1.0
            if self.deviations[j] > 0:
                self.equations.insert(self.equations.count, j)
        filled: Index = 0
        row: Index
        for row in range(self.num_rows):
            root: float = sqrt(self.weights[row])
            for j in range(width - 1):
                self.block[filled * width + j] = (self.cells[row * width + j] - self.means[j]) / self.running[j] * root
            self.block[filled * width + width - 1] = self.cells[row * width + width - 1] * root
            filled += 1
            if filled == BLOCK_ROWS or row == self.num_rows - 1:
                for j in range(filled * width, (filled + 3) // 4 * 4 * width):
                    self.block[j] = 0.0
                self.equations.add_rows(self.block, filled)
                self.pace.spend(filled * width * width // 4)
                filled = 0
        return 0

    def _solve(self) -> cython.int:
        """The coefficients and the intercept, for the active columns."""
        self.equations.solve()
        self.intercept = self.means[self.width - 1]
        i: Index
        for i in range(self.equations.count):
            self.coefficients[i] = self.equations.solution[i] / self.deviations[self.equations.active[i]]
            self.intercept -= self.coefficients[i] * self.means[self.equations.active[i]]
        return 0

    def _error(self) -> float:
        """The weighted sum of squared errors. Four rows go at once, since each one's sum must wait on itself."""
        width: Index = self.width
        last: Index = self.num_rows - 1
        total: float = 0.0
        row: Index
        i: Index
        for row in range(0, self.num_rows, 4):
            a: Index = row * width
            b: Index = min(row + 1, last) * width
            c: Index = min(row + 2, last) * width
            d: Index = min(row + 3, last) * width
            for_a: float = 0.0
            for_b: float = 0.0
            for_c: float = 0.0
            for_d: float = 0.0
            for i in range(self.equations.count):
                column: Index = self.equations.active[i]
                for_a += self.coefficients[i] * self.cells[a + column]
                for_b += self.coefficients[i] * self.cells[b + column]
                for_c += self.coefficients[i] * self.cells[c + column]
                for_d += self.coefficients[i] * self.cells[d + column]
            total += self.weights[row] * _square(for_a + self.intercept - self.cells[a + width - 1])
            if row + 1 <= last:
                total += self.weights[row + 1] * _square(for_b + self.intercept - self.cells[b + width - 1])
            if row + 2 <= last:
                total += self.weights[row + 2] * _square(for_c + self.intercept - self.cells[c + width - 1])
            if row + 3 <= last:
                total += self.weights[row + 3] * _square(for_d + self.intercept - self.cells[d + width - 1])
        self.pace.spend(self.num_rows * width)
        return total

    def _strength(self, place: Index) -> float:
        """The size of a coefficient, in deviations of the class for one of its column."""
        effect: float = fabs(self.coefficients[place] * self.deviations[self.equations.active[place]])
        return _quotient(effect, self.deviations[self.width - 1])

    def eliminate(self, most_strength: float, penalty: float) -> float:
        """The twin of Eliminator's defaults, for the many small regressions of a tree. Gives the error that is left."""
        while self.equations.count and self._strength(self._extreme(1.0)) > most_strength:
            self.leave_out(self._extreme(1.0))
        full_error: float = self._error()
        kept_error: float = full_error
        freedom: Index = self.num_rows - self.equations.count - 1
        best: float = freedom + penalty * (self.equations.count + 1)
        while self.equations.count:
            place: Index = self._extreme(-1.0)
            column: Index = self.equations.active[place]
            self.leave_out(place)
            error: float = self._error()
            score: float = _quotient(error, full_error) * freedom + penalty * (self.equations.count + 1)
            if not score < best:
                self.put_back(place, column)
                break
            best, kept_error = score, error
        return kept_error

    def _extreme(self, sign: float) -> Index:
        """The place of the first strongest column; with the sign −1, of the first weakest."""
        found: Index = 0
        most: float = -INFINITY if sign > 0 else -self._strength(0)
        i: Index
        for i in range(self.equations.count):
            if sign * self._strength(i) > most:
                found, most = i, sign * self._strength(i)
        return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _square(x: float) -> float:
    return x * x


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _quotient(a: float, b: float) -> float:
    """As in C and Java, where dividing by 0 gives infinity or NaN."""
    return a / b if b != 0 else cython.cast(cython.double, a) * INFINITY
