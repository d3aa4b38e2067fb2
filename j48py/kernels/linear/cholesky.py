"""The normal equations of a regression, and their solution by Cholesky's method for any subset of the columns.

Products are summed in the order of the LAPACK that Weka uses: among collinear columns, rounding picks the one to drop.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.libc.math import sqrt

BAND = cython.declare(Index, 64)  # the columns that LAPACK factors as one block
# Above so many columns one is rotated out of the factor, which takes k² steps where factoring afresh takes k³.
MOST_REFACTORED = cython.declare(Index, 256)


class NormalEquations:
    """G·solution = g, where G = XᵀX and g = Xᵀy. With the ridge on its diagonal, G is factored as UᵀU.

    `gram` holds G's upper triangle, with g as a last column; `upper` holds U, for the `count` `active` columns.
    Both are flat, with rows of `width`. The first `factored` rows of U are up to date.
    """

    def __init__(self, most_columns: Index, pace: Pace) -> None:
        self.gram = np.empty(most_columns * (most_columns + 1))
        self.upper = np.empty(most_columns * (most_columns + 1))
        self.sums = np.empty(most_columns)
        self.solution = np.empty(most_columns)
        self.active = np.empty(most_columns, np.int32)
        self.pace = pace

    def clear(self, num_columns: Index, ridge: float) -> cython.void:
        """Start with no rows, and with no column active."""
        self.width, self.ridge, self.count, self.factored = num_columns + 1, ridge, 0, 0
        for i in range(num_columns * self.width):
            self.gram[i] = 0.0

    def add_rows(self, block: Doubles, num_rows: Index) -> cython.int:
        """Add rows of `width` cells, the class last. They go four at a time, so the block is padded with 0."""
        width: Index = self.width
        for j in range(num_rows * width, (num_rows + 3) // 4 * 4 * width):
            block[j] = 0.0
        for i in range(width - 1):
            a: Index = 0
            while a < num_rows * width:
                b: Index = a + width
                c: Index = b + width
                d: Index = c + width
                in_a: float = block[a + i]
                in_b: float = block[b + i]
                in_c: float = block[c + i]
                in_d: float = block[d + i]
                for j in range(i, width):
                    self.gram[i * width + j] = (
                        self.gram[i * width + j]
                        + in_a * block[a + j]
                        + in_b * block[b + j]
                        + in_c * block[c + j]
                        + in_d * block[d + j]
                    )
                a = d + width
        return self.pace.spend(num_rows * width * width // 4)

    def remove(self, place: Index) -> cython.void:
        """Leave out the active column at this place. The rows of U above it only lose an entry."""
        if self.count > MOST_REFACTORED + 1 and self.factored == self.count:
            self._rotate_out(place)
            self.factored -= 1
        else:
            # With several bands, a column that moves into another band has its products summed otherwise.
            self.factored = min(self.factored, place) if self.count <= BAND else 0
        self.count -= 1
        for j in range(place, self.count):
            self.active[j] = self.active[j + 1]
        for i in range(min(self.factored, place)):
            for j in range(i * self.width + place, i * self.width + self.count):
                self.upper[j] = self.upper[j + 1]

    def insert(self, place: Index, column: Index) -> cython.void:
        for j in range(self.count, place, -1):
            self.active[j] = self.active[j - 1]
        self.active[place] = column
        self.count += 1
        self.factored = 0

    def solve(self) -> cython.int:
        """Set `solution`, for the active columns. A ridge that is too small to make G regular is raised."""
        width: Index = self.width
        while self.factored < self.count:
            self.pace.spend(self.factored * (self.count - self.factored))
            if self._factor_row(self.factored):
                self.factored += 1
            else:
                diagonal: float = self.gram[self.active[self.factored] * (width + 1)]
                self.ridge, self.factored = max(10 * self.ridge, 1e-12 * diagonal, 1e-300), 0
        for i in range(self.count):
            self.solution[i] = self.gram[self.active[i] * width + width - 1]
        for i in range(self.count):
            value = self.solution[i] / self.upper[i * width + i]
            self.solution[i] = value
            for j in range(i + 1, self.count):
                self.solution[j] -= self.upper[i * width + j] * value
        for i in range(self.count - 1, -1, -1):
            value = self.solution[i]
            for j in range(self.count - 1, i, -1):
                value -= self.upper[i * width + j] * self.solution[j]
            self.solution[i] = value / self.upper[i * width + i]
        return self.pace.spend(2 * self.count * self.count)

    def _factor_row(self, j: Index) -> cython.bint:
        """Work out row j of U from those above it, unless its pivot is lost in rounding."""
        row: Index = j * self.width
        band: Index = j - j % BAND
        beyond: Index = min(band + BAND, self.count)
        for c in range(j, self.count):
            self.upper[row + c] = self.gram[self.active[j] * self.width + self.active[c]]
        self.upper[row + j] += self.ridge
        noise: float = 1e-15 * self.upper[row + j]
        if band:
            self._sum_products(j, 0, band, self.count)
        self._sum_products(j, band, j, beyond)
        if self.upper[row + j] <= noise:
            return False
        pivot: float = sqrt(self.upper[row + j])
        inverse: float = 1 / pivot
        self.upper[row + j] = pivot
        for c in range(j + 1, beyond):
            self.upper[row + c] *= inverse
        if beyond < self.count:
            for i in range(band, j):
                factor: float = self.upper[i * self.width + j]
                for c in range(beyond, self.count):
                    self.upper[row + c] -= factor * self.upper[i * self.width + c]
            for c in range(beyond, self.count):
                self.upper[row + c] /= pivot
        return True

    def _sum_products(self, j: Index, first: Index, end: Index, beyond: Index) -> cython.void:
        """From U[j, c], for c from j up to `beyond`, subtract Σ U[i, j]·U[i, c] over the rows `first` up to `end`."""
        width: Index = self.width
        for c in range(j, beyond):
            self.sums[c] = 0.0
        for i in range(first, end):
            factor: float = self.upper[i * width + j]
            for c in range(j, beyond):
                self.sums[c] += factor * self.upper[i * width + c]
        for c in range(j, beyond):
            self.upper[j * width + c] -= self.sums[c]

    def _rotate_out(self, place: Index) -> cython.void:
        """Fold row `place` of U into the rows below by Givens's rotations, moving them up and to the left."""
        width: Index = self.width
        for c in range(place + 1, self.count):
            self.sums[c] = self.upper[place * width + c]
        for j in range(place + 1, self.count):
            pivot: float = self.upper[j * width + j]
            length: float = sqrt(pivot * pivot + self.sums[j] * self.sums[j])
            cosine: float = pivot / length
            sine: float = self.sums[j] / length
            for c in range(j, self.count):
                entry: float = self.upper[j * width + c]
                self.upper[(j - 1) * width + c - 1] = cosine * entry + sine * self.sums[c]
                self.sums[c] = cosine * self.sums[c] - sine * entry
