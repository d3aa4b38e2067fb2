"""NaiveBayes' prediction: the product of the prior and a likelihood for each known value."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Matrix,
    ReadDoubles,
    ReadIntMatrix,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.bayes.densities import cell_of
from cython.cimports.j48py.kernels.bayes.normal import normal_below
from cython.cimports.libc.math import exp, fabs

LEAST = cython.declare(cython.double, 1e-75)
# Elsewhere a mass is worked out as Weka does, to the last bit, which settles the exact ties of a balanced design.
NARROW_CELL = cython.declare(cython.double, 0.05)  # in deviations, as is the next
FAR_ABOVE = cython.declare(cython.double, 4.5)


@cython.final
@cython.cclass
class Likelihoods:
    """Never changed once made, so any number of threads may predict with it."""

    given: tuple[Any, ...]
    plan: ReadIntMatrix  # for each attribute: its index, whether it is numeric, and its first line or its slot
    shares: ReadMatrix
    precisions: ReadDoubles
    deviations: ReadMatrix  # slots by classes, as are the weights
    weights: ReadMatrix
    # A normal estimator has one centre, its mean. With kernels, each estimator has the stretch from its start.
    centres: ReadDoubles
    masses: ReadDoubles
    starts: ReadLongs
    weka_tails: cython.bint

    def __init__(self, *given: Any) -> None:
        """The fields, in their order."""
        self.given = given
        self.plan, self.shares, self.precisions, self.deviations, self.weights = given[:5]
        self.centres, self.masses, self.starts, self.weka_tails = given[5:]

    def __reduce__(self) -> tuple[Any, ...]:
        return Likelihoods, self.given

    def predict(self, values: ReadMatrix, out: Matrix) -> None:
        """`out` comes with the prior in each row."""
        # Values are rounded to cells, which recur, so an attribute's likelihoods are kept by cell.
        size: Index = 1
        while size < values.shape[0] and self.precisions.shape[0]:
            size *= 2
        cells: Doubles = np.empty(size)
        kept: Matrix = np.empty((size, out.shape[1]))
        shares: ReadMatrix = self.shares
        with cython.nogil:
            for step in range(self.plan.shape[0]):
                attribute: Index = self.plan[step, 0]
                if self.plan[step, 1]:
                    self._times_densities(values, attribute, self.plan[step, 2], cells, kept, out)
                    continue
                for row in range(out.shape[0]):
                    if values[row, attribute] == values[row, attribute]:
                        _multiply(out, row, shares, self.plan[step, 2] + cython.cast(Index, values[row, attribute]))
            for row in range(out.shape[0]):
                total: float = 0.0
                for target in range(out.shape[1]):
                    total += out[row, target]
                for target in range(out.shape[1] if total > 0 else 0):
                    out[row, target] /= total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _times_densities(
        self, values: ReadMatrix, attribute: Index, slot: Index, cells: Doubles, kept: Matrix, out: Matrix
    ) -> cython.void:
        precision: float = self.precisions[slot]
        readable: ReadMatrix = kept
        cells[:] = 0.5  # no cell
        for row in range(out.shape[0]):
            cell: float = cell_of(values[row, attribute], precision)
            if cell == cell:
                place: Index = cython.cast(Index, cell) & (cells.shape[0] - 1) if fabs(cell) < 1e9 else 0
                if cells[place] != cell:
                    cells[place] = cell
                    for target in range(out.shape[1]):
                        kept[place, target] = self._density(slot, target, cell * precision)
                _multiply(out, row, readable, place)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _density(self, slot: Index, target: Index, x: float) -> float:
        index: Index = slot * self.deviations.shape[1] + target
        precision: float = self.precisions[slot]
        deviation: float = self.deviations[slot, target]
        width: float = max(precision, 1e-100)  # the same for all classes; a smaller one could overflow the product
        if not self.starts.shape[0]:
            return self._mass(x - self.centres[index], precision, deviation, self.weka_tails) / width
        first: Index = self.starts[index]
        end: Index = self.starts[index + 1]
        if first == end:
            return self._mass(x, precision, deviation, self.weka_tails)

        above: Index = first
        high: Index = end
        while above < high:
            middle: Index = (above + high) >> 1
            if self.centres[middle] < x:
                above = middle + 1
            else:
                high = middle
        # Walk up from x, then down, each time until the kernels left could add no more than 1 %.
        weight: float = self.weights[slot, target]
        total: float = 0.0
        visited: float = 0.0
        way: Index
        for way in range(1, -2, -2):
            kernel: Index = above if way > 0 else above - 1
            while first <= kernel < end:
                as_weka: cython.bint = self.weka_tails or total > 1e-5 * weight  # beside which its rounding is harmless
                mass: float = self._mass(self.centres[kernel] - x, precision, deviation, as_weka)
                total += mass * self.masses[kernel]
                visited += self.masses[kernel]
                if mass * (weight - visited) < total * 0.01:
                    break
                kernel += way
        return total / (weight * width)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _mass(self, distance: float, precision: float, deviation: float, as_weka: cython.bint) -> float:
        """The normal distribution's mass in a cell. Far above the mean Weka's rounds to 0, but not far below it."""
        h: float = precision / deviation
        is_narrow: cython.bint = h < NARROW_CELL
        if not as_weka and (is_narrow or distance - precision / 2 > FAR_ABOVE * deviation):
            distance = -fabs(distance)
        z: float = distance / deviation
        if z + h / 2 < -40:
            return 0.0
        if is_narrow and z < 3 and h * (1 + fabs(z)) < 0.25:  # by Taylor's series: one exponential, and no cancelling
            u: float = z * z * h * h
            v: float = h * h
            series: float = (u - v) * (1 / 24.0) + (u * (u - 6 * v) + 3 * v * v) * (1 / 1920.0)
            series += (u * (u * (u - 15 * v) + 45 * v * v) - 15 * v * v * v) * (1 / 322560.0)
            return 0.3989422804014327 * h * exp(-0.5 * z * z) * (1 + series)
        upper: float = normal_below((distance + precision / 2) / deviation)
        return upper - normal_below((distance - precision / 2) / deviation)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _multiply(out: Matrix, row: Index, factors: ReadMatrix, line: Index) -> cython.void:
    """Multiply a row's classes by a line of likelihoods, and keep the greatest product in range."""
    greatest: float = 0.0
    for target in range(out.shape[1]):
        product: float = out[row, target] * (factors[line, target] if factors[line, target] > LEAST else LEAST)
        out[row, target] = product
        greatest = max(greatest, product)
    if greatest < LEAST or greatest > 1e200:
        for target in range(out.shape[1]):
            out[row, target] *= 1e75 if greatest < LEAST else 1e-100
