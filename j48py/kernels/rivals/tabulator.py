"""DecisionTable's cells: the groups of rows that agree on some attributes, and how well they predict."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Index,
    Ints,
    Matrix,
    ReadDoubles,
    ReadIntMatrix,
    ReadInts,
    ReadLongs,
)
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.libc.math import fabs

if TYPE_CHECKING:
    from numpy.typing import NDArray


@cython.final
@cython.cclass
class Tabulator:
    """`codes` are attributes by rows. A cell holds class counts; or Σ weight·class and Σ weight, for numbers."""

    codes: ReadIntMatrix
    by_code: ReadIntMatrix
    classes: ReadDoubles
    weights: ReadDoubles
    is_nominal: cython.bint
    held: Matrix  # a line for each cell that there can be, and a last one for the fallback
    latest: Ints  # for each cell that is being divided: the code that it last met, and the part that this began
    parts: Ints

    def __init__(
        self,
        codes: NDArray[np.int32],
        classes: ReadDoubles,
        weights: ReadDoubles,
        fallback: ReadDoubles,
        is_nominal: bool,
    ) -> None:
        self.codes, self.by_code = codes, codes.argsort(axis=1, kind="stable").astype(np.int32)
        self.classes, self.weights, self.is_nominal = classes, weights, is_nominal
        self.held = np.vstack([np.zeros((classes.shape[0], fallback.shape[0])), fallback])
        self.latest, self.parts = np.empty((2, classes.shape[0]), np.int32)

    def divide(self, cells: ReadInts, attribute: Index) -> NDArray[np.int32]:
        """Each row's cell, once the given ones are divided by one more attribute."""
        if not 0 <= attribute < self.codes.shape[0]:
            raise IndexError(attribute)
        result = np.empty(cells.shape[0], np.int32)
        divided: Ints = result
        count: Index = 0
        with cython.nogil:
            for i in range(cells.shape[0]):
                self.latest[i] = -1
            for i in range(cells.shape[0]):
                row: Index = self.by_code[attribute, i]
                if self.latest[cells[row]] != self.codes[attribute, row]:
                    self.latest[cells[row]], self.parts[cells[row]] = self.codes[attribute, row], count
                    count += 1
                divided[row] = self.parts[cells[row]]
        return result

    def fill(self, cells: ReadInts, order: ReadLongs) -> None:
        """Counts start at 1, but at 0 for the class of the cell's first row."""
        with cython.nogil:
            for i in range(cells.shape[0]):
                self.latest[i] = -1
            for i in range(order.shape[0]):
                cell: Index = cells[order[i]]
                if self.latest[cell] < 0:
                    self.latest[cell] = 0
                    for label in range(self.held.shape[1]):
                        self.held[cell, label] = self.is_nominal and label != self.classes[order[i]]
                self._add(cell, order[i], 1.0)

    def contents(self) -> NDArray[np.float64]:
        """Of the cells last filled; the lines beyond them mean nothing."""
        return np.asarray(self.held)

    def score(
        self, cells: ReadInts, order: ReadLongs, num_folds: Index, with_errors: cython.bint
    ) -> tuple[float, float, float]:
        """Predict each fold without its rows. Gives the weight that is right, the absolute and the squared error."""
        right: float = 0.0
        absolute: float = 0.0
        squared: float = 0.0
        size: Index = order.shape[0] // num_folds
        longer: Index = order.shape[0] % num_folds
        end: Index = 0
        with cython.nogil:
            for fold in range(num_folds):
                start: Index = end
                end += size + (fold < longer)
                for i in range(start, end):
                    self._leave_out(cells[order[i]], order[i], -1.0)
                for i in range(start, end):
                    row: Index = order[i]
                    cell: Index = self._or_fallback(cells[row])
                    if self.is_nominal:
                        right += self.weights[row] * (self._most_probable(cell) == self.classes[row])
                    if with_errors:
                        absolute += self.weights[row] * self._error(cell, self.classes[row], False)
                        squared += self.weights[row] * self._error(cell, self.classes[row], True)
                for i in range(start, end):
                    self._leave_out(cells[order[i]], order[i], 1.0)
        return right, absolute, squared

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _or_fallback(self, cell: Index) -> Index:
        """The fallback stands in for a cell that has no row left."""
        top: float = self._top(cell) - 1 if self.is_nominal else fabs(self.held[cell, 1])
        return cell if top > EPSILON else self.held.shape[0] - 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _most_probable(self, cell: Index) -> Index:
        """Counts that differ in their last bit can have equal shares, and then the first wins."""
        top: float = self._top(cell)
        for label in range(self.held.shape[1]):
            count: float = self.held[cell, label]
            if count == top or (count > top * (1 - EPSILON) and count / self._total(cell) == top / self._total(cell)):
                return label
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _error(self, cell: Index, actual: float, squares: cython.bint) -> float:
        """Of the mean; or the mean error of the classes' shares."""
        error: float
        if not self.is_nominal:
            error = self.held[cell, 0] / self.held[cell, 1] - actual
            return error * error if squares else fabs(error)
        total: float = self._total(cell)
        errors: float = 0.0
        label: Index
        for label in range(self.held.shape[1]):
            error = self.held[cell, label] / total - (label == actual)
            errors += error * error if squares else fabs(error)
        return errors / self.held.shape[1]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _top(self, cell: Index) -> float:
        top: float = 0.0
        for label in range(self.held.shape[1]):
            top = max(top, self.held[cell, label])
        return top

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _total(self, cell: Index) -> float:
        total: float = 0.0
        for label in range(self.held.shape[1]):
            total += self.held[cell, label]
        return total

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add(self, cell: Index, row: Index, sign: float) -> cython.void:
        if self.is_nominal:
            self.held[cell, cython.cast(Index, self.classes[row])] += sign * self.weights[row]
        else:
            self.held[cell, 0] += sign * (self.classes[row] * self.weights[row])
            self.held[cell, 1] += sign * self.weights[row]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _leave_out(self, cell: Index, row: Index, sign: float) -> cython.void:
        """Take a row from its cell and from a nominal fallback; or with a positive sign, put it back."""
        self._add(cell, row, sign)
        if self.is_nominal:
            self._add(self.held.shape[0] - 1, row, sign)
