"""Leave-one-out likelihoods of points in a plane, under every pair of five bandwidths at once.

Distances are in units of the narrowest bandwidth. Only neighbours near enough to show in a sum are visited.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Bytes, Doubles, Index, Matrix, ReadDoubles, ReadLongs
from cython.cimports.libc.math import log, sqrt

WIDTHS = np.array([1.0, 1.25, 1.5, 1.75, 2.0])
STEPS = cython.declare(cython.double, 256.0)  # of the table, per unit
REACH = cython.declare(cython.double, 26.0)  # of the table; two kernels' product would underflow further out
KERNELS = cython.declare(Matrix, np.exp(-0.5 * (np.arange(26 * 256 + 2)[:, None] / 256 / WIDTHS) ** 2))


@cython.final
@cython.cclass
class Points:
    """Distinct points, each standing for `counts` rows. Column c is those from `starts[c]`, with one x and rising y."""

    column_x: ReadDoubles
    starts: ReadLongs
    y: ReadDoubles
    counts: ReadDoubles
    sums: Matrix
    along: Doubles

    def __init__(self, column_x: ReadDoubles, starts: ReadLongs, y: ReadDoubles, counts: ReadDoubles) -> None:
        self.column_x, self.starts, self.y, self.counts = column_x, starts, y, counts
        self.sums, self.along = np.empty((5, 5)), np.empty(5)

    def add_log_likelihoods(self, first: Index, end: Index, total: Matrix, is_lonely: Bytes) -> None:
        """Add ln(Σ of the other rows' unnormalised kernels) for each row of some columns, by x and y width.

        A point so far from all others that its sums would underflow is only marked.
        """
        point: Index
        a: Index
        b: Index
        with cython.nogil:
            for column in range(first, end):
                for point in range(self.starts[column], self.starts[column + 1]):
                    # Beyond this radius a kernel is below e^−16 of the nearest neighbour's, under any widths.
                    radius: float = sqrt(4 * self._nearest_squared(column, point) + 128)
                    is_lonely[point] = radius >= REACH
                    if radius < REACH:
                        self._sum_nearby(column, point, radius)
                        for a in range(5):
                            for b in range(5):
                                total[a, b] += self.counts[point] * log(self.sums[a, b])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _first_from(self, column: Index, y: float) -> Index:
        low: Index = self.starts[column]
        high: Index = self.starts[column + 1]
        while low < high:
            middle: Index = (low + high) >> 1
            if self.y[middle] < y:
                low = middle + 1
            else:
                high = middle
        return low

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _nearest_squared(self, column: Index, point: Index) -> float:
        nearest: float = 0.0 if self.counts[point] > 1 else 1e300
        direction: Index
        i: Index
        for direction in range(2):
            other: Index = column - direction
            while 0 <= other < self.column_x.shape[0]:
                dx: float = self.column_x[other] - self.column_x[column]
                if dx * dx >= nearest:
                    break
                at: Index = self._first_from(other, self.y[point])
                for i in range(max(at - 1, self.starts[other]), min(at + 2, self.starts[other + 1])):
                    if i != point:
                        nearest = min(nearest, dx * dx + (self.y[i] - self.y[point]) * (self.y[i] - self.y[point]))
                other += 1 - 2 * direction
        return nearest

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum_nearby(self, column: Index, point: Index, radius: float) -> cython.void:
        a: Index
        b: Index
        self.sums[:, :] = 0
        other: Index = column
        while other > 0 and self.column_x[column] - self.column_x[other - 1] < radius:
            other -= 1
        while other < self.column_x.shape[0] and self.column_x[other] - self.column_x[column] < radius:
            dx: float = abs(self.column_x[other] - self.column_x[column])
            height: float = sqrt(radius * radius - dx * dx)
            i: Index = self._first_from(other, self.y[point] - height)
            if i < self.starts[other + 1] and self.y[i] < self.y[point] + height:
                self.along[:] = 0
                while i < self.starts[other + 1] and self.y[i] < self.y[point] + height:
                    count: float = self.counts[i] - (1.0 if i == point else 0.0)
                    for b in range(5):
                        self.along[b] += count * _kernel(abs(self.y[i] - self.y[point]), b)
                    i += 1
                for a in range(5):
                    across: float = _kernel(dx, a)
                    for b in range(5):
                        self.sums[a, b] += across * self.along[b]
            other += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _kernel(distance: float, width: Index) -> float:
    step: Index = cython.cast(Index, distance * STEPS)
    return KERNELS[step, width] + (distance * STEPS - step) * (KERNELS[step + 1, width] - KERNELS[step, width])
