"""Weka's linear regression: standardise, solve, then drop collinear and weak columns. Every sum keeps Weka's order."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, ReadDoubles, ReadMatrix
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.linear.cholesky import NormalEquations
from cython.cimports.libc.math import fabs, sqrt

# The ways to select columns, by Weka's numbers.
NO_SELECTION = cython.declare(Index, 1)
GREEDY = cython.declare(Index, 2)

MOST_STRENGTH = cython.declare(cython.double, 1.5)
BLOCK_ROWS = cython.declare(Index, 32)
INFINITY = cython.declare(cython.double, np.inf)


def regress(
    values: ReadMatrix,
    weights: ReadDoubles,
    columns: list[int],
    offset: float,
    ridge: float,
    selection: Index,
    eliminate_collinear: cython.bint,
) -> tuple[Any, ...]:
    """Fit the last of these columns, less `offset`, to the others: (intercept, columns, coefficients)."""
    num_rows: Index = values.shape[0]
    width: Index = len(columns)
    made: Regression = Regression(num_rows, num_rows * width, width - 1)
    made.ridge, made.selection, made.eliminate_collinear = ridge, selection, eliminate_collinear
    row: Index
    j: Index
    for j in range(width):
        made.columns[j] = columns[j]
    with cython.nogil:
        for row in range(num_rows):
            made.weights[row] = weights[row]
            for j in range(width):
                made.cells[row * width + j] = values[row, made.columns[j]]
            made.cells[row * width + width - 1] -= offset
        made.fit(num_rows, width - 1)
    return made.model(offset)


class Regression:
    """Working space for one thread. Fill `cells` with rows, the class last, and `columns` with their attributes.

    Weights must be positive and add up to more than 1. The options start as LinearRegression's defaults.
    """

    def __init__(self, most_rows: Index, most_cells: Index, most_columns: Index) -> None:
        self.ridge, self.selection, self.eliminate_collinear = 1e-8, 0, True
        self.cells = np.empty(most_cells)
        self.weights = np.ones(most_rows)
        self.block = np.empty(BLOCK_ROWS * (most_columns + 1))
        self.columns = np.empty(most_columns + 1, np.int32)
        self.means = np.empty(most_columns + 1)
        self.running = np.empty(most_columns + 1)
        self.deviations = np.empty(most_columns + 1)
        self.coefficients = np.empty(most_columns)
        self.drop_columns = np.empty(most_columns, np.int32)
        self.drop_figures = np.empty(most_columns)
        self.pace = Pace()
        self.equations = NormalEquations(most_columns, self.pace)

    def fit(self, num_rows: Index, num_columns: Index) -> cython.int:
        self.num_rows, self.width, self.num_drops = num_rows, num_columns + 1, 0
        self._measure()
        self._form_equations()
        self._solve()
        if self.eliminate_collinear:
            self._drop_collinear()
        self.num_collinear = self.num_drops
        self.squared_error = self._error()
        if self.selection != NO_SELECTION:
            self._select()
        return 0

    def model(self, offset: float) -> tuple[Any, ...]:
        columns = tuple([self.columns[self.equations.active[i]] for i in range(self.equations.count)])
        coefficients = tuple([self.coefficients[i] for i in range(self.equations.count)])
        return self.intercept + offset, columns, coefficients

    def drops(self) -> list[Any]:
        """(attribute, reason, figure) for each column that the last fit left out, in order."""
        j: Index
        dropped = [(self.columns[j], "constant", 0.0) for j in range(self.width - 1) if self.deviations[j] == 0]
        for j in range(self.num_drops):
            reason = "collinear" if j < self.num_collinear else "weak"
            dropped.append((self.columns[self.drop_columns[j]], reason, self.drop_figures[j]))
        return dropped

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

    def _note_drop(self, column: Index, figure: float) -> cython.void:
        self.drop_columns[self.num_drops], self.drop_figures[self.num_drops] = column, figure
        self.num_drops += 1

    def _drop_collinear(self) -> cython.int:
        """Only columns that cancel each other can be very strong. Drop the strongest, as long as there is one."""
        i: Index
        while True:
            strongest: Index = -1
            greatest: float = MOST_STRENGTH
            for i in range(self.equations.count):
                if self._strength(i) > greatest:
                    strongest, greatest = i, self._strength(i)
            if strongest < 0:
                return 0
            self._note_drop(self.equations.active[strongest], greatest)
            self.equations.remove(strongest)
            self._solve()

    def _select(self) -> cython.int:
        """Drop columns as long as that lowers Akaike's criterion."""
        full_error: float = self.squared_error
        freedom: Index = self.num_rows - self.equations.count - 1
        best: float = self.num_rows + self.equations.count + 1
        while self.equations.count:
            place: Index = self._least_missed(full_error, freedom) if self.selection == GREEDY else self._weakest()
            column: Index = self.equations.active[place]
            self.equations.remove(place)
            self._solve()
            error: float = self._error()
            score: float = self._score(error, full_error, freedom)
            if not score < best:
                self.equations.insert(place, column)
                return self._solve()
            best, self.squared_error = score, error
            self._note_drop(column, score)
        return 0

    def _weakest(self) -> Index:
        weakest: Index = 0
        least: float = self._strength(0)
        i: Index
        for i in range(1, self.equations.count):
            if self._strength(i) < least:
                weakest, least = i, self._strength(i)
        return weakest

    def _least_missed(self, full_error: float, freedom: Index) -> Index:
        """The column without which the score is lowest."""
        chosen: Index = 0
        lowest: float = INFINITY
        i: Index
        for i in range(self.equations.count):
            column: Index = self.equations.active[i]
            self.equations.remove(i)
            self._solve()
            score: float = self._score(self._error(), full_error, freedom)
            if score < lowest:
                chosen, lowest = i, score
            self.equations.insert(i, column)
        return chosen

    def _score(self, error: float, full_error: float, freedom: Index) -> float:
        return _quotient(error, full_error) * freedom + 2 * (self.equations.count + 1)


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
