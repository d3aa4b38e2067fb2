"""A fully connected network of sigmoid units, trained row by row."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Longs, Matrix, ReadDoubles, ReadMatrix
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.libc.math import exp

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import NDArray


@cython.final
@cython.cclass
class Network:
    """`sizes` run from the inputs to the outputs. The weights go unit by unit, each with its threshold first.

    With a numeric class the one output is linear, and stands for output · spread + centre.
    """

    sizes: Longs
    weights: Doubles
    changes: Doubles  # each weight's last
    signals: Doubles  # of all layers, each after a 1 for the next one's thresholds
    deltas: Doubles  # in the same places
    is_linear: cython.bint
    centre: float
    spread: float
    pace: Pace

    def __init__(
        self, sizes: Sequence[int], weights: Doubles, is_linear: cython.bint, centre: float, spread: float
    ) -> None:
        self.sizes, self.weights, self.changes = np.array(sizes, np.int64), weights, np.zeros(weights.shape[0])
        self.signals, self.deltas = np.ones((2, sum(sizes) + len(sizes)))
        self.is_linear, self.centre, self.spread, self.pace = is_linear, centre, spread, Pace()

    def outputs(self, rows: ReadMatrix) -> NDArray[np.float64]:
        result = np.empty((rows.shape[0], self.sizes[self.sizes.shape[0] - 1]))
        out: Matrix = result
        with cython.nogil:
            for row in range(rows.shape[0]):
                self._forward(rows, row)
                for unit in range(out.shape[1]):
                    out[row, unit] = self.signals[self.signals.shape[0] - out.shape[1] + unit]
                self.pace.spend(self.weights.shape[0])
        return result

    def run(
        self, rows: ReadMatrix, classes: ReadDoubles, weights: ReadDoubles, rate: float, decay: float, momentum: float
    ) -> float:
        """One epoch, which only measures if the rate is 0. Gives the weighted sum of squared errors."""
        total: float = 0.0
        with cython.nogil:
            for row in range(rows.shape[0]):
                self._forward(rows, row)
                total += weights[row] * self._output_errors(classes[row])
                if rate:
                    self._backward(rate * weights[row] / decay, momentum)
                self.pace.spend(self.weights.shape[0] + 50)
        return total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _forward(self, rows: ReadMatrix, row: Index) -> cython.void:
        for i in range(rows.shape[1]):
            self.signals[1 + i] = rows[row, i]
        inputs: Index = 0
        at: Index = 0
        for layer in range(1, self.sizes.shape[0]):
            size: Index = self.sizes[layer]
            count: Index = self.sizes[layer - 1] + 1
            units: Index = inputs + count + 1
            # Four units at a time, whose sums stay in registers and do not wait for each other.
            unit = 0
            while unit < size:
                second: Index = min(unit + 1, size - 1)
                third: Index = min(unit + 2, size - 1)
                fourth: Index = min(unit + 3, size - 1)
                a: float = 0.0
                b: float = 0.0
                c: float = 0.0
                d: float = 0.0
                for i in range(count):
                    signal: float = self.signals[inputs + i]
                    a += signal * self.weights[at + unit * count + i]
                    b += signal * self.weights[at + second * count + i]
                    c += signal * self.weights[at + third * count + i]
                    d += signal * self.weights[at + fourth * count + i]
                self.signals[units + unit], self.signals[units + second] = a, b
                self.signals[units + third], self.signals[units + fourth] = c, d
                unit += 4
            if not (self.is_linear and layer == self.sizes.shape[0] - 1):
                for unit in range(units, units + size):
                    a = self.signals[unit]
                    self.signals[unit] = 0.0 if a < -45 else 1.0 if a > 45 else 1 / (1 + exp(-a))
            inputs, at = units - 1, at + count * size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _output_errors(self, target: float) -> float:
        """Set the outputs' deltas, and give their squared error."""
        first: Index = self.signals.shape[0] - self.sizes[self.sizes.shape[0] - 1]
        error: float
        if self.is_linear:
            error = (target - (self.signals[first] * self.spread + self.centre)) / self.spread if self.spread else 0.0
            self.deltas[first] = error
            return error * error
        total: float = 0.0
        unit: Index
        for unit in range(first, self.signals.shape[0]):
            output: float = self.signals[unit]
            error = (unit - first == target) - output
            self.deltas[unit] = error * (output * (1 - output))
            total += error * error
        return total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _backward(self, rate: float, momentum: float) -> cython.void:
        """From the outputs down, each layer hands its deltas on before its weights change."""
        end: Index = self.signals.shape[0]
        at: Index = self.weights.shape[0]
        for layer in range(self.sizes.shape[0] - 1, 0, -1):
            size: Index = self.sizes[layer]
            count: Index = self.sizes[layer - 1] + 1
            units: Index = end - size
            inputs: Index = units - 1 - count
            at -= count * size
            for i in range(1, count if layer > 1 else 0):
                error: float = 0.0
                for unit in range(size):
                    error += self.deltas[units + unit] * self.weights[at + unit * count + i]
                self.deltas[inputs + i] = error * (self.signals[inputs + i] * (1 - self.signals[inputs + i]))
            for unit in range(size):
                push: float = rate * self.deltas[units + unit]
                line: Index = at + unit * count
                for i in range(count):
                    change: float = push * self.signals[inputs + i] + momentum * self.changes[line + i]
                    self.changes[line + i] = change
                    self.weights[line + i] += change
            end = units - 1
