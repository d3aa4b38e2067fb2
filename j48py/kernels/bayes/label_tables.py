"""Tables of weight by label and class, for NaiveBayes and BayesNet."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, IntMatrix, Ints, Matrix, ReadDoubles, ReadMatrix

from j48py.kernels.base.sort import sums_are_exact

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The columns of `nodes`. A missing value counts as the label FILL, or not at all if that is −1.
ATTRIBUTE = cython.declare(Index, 0)
LABELS = cython.declare(Index, 1)
FILL = cython.declare(Index, 2)
FIRST_LINE = cython.declare(Index, 3)
FIRST_PARENT = cython.declare(Index, 4)


@cython.final
@cython.cclass
class LabelTables:
    """The layout of one matrix with a column for each class, which holds the tables of some attributes, the *nodes*.

    For each combination of its parents' labels, a node has a line for each of its own labels, and then their total.
    """

    nodes: IntMatrix
    parents: Ints
    count: Index
    given: tuple[Any, ...]

    def __init__(
        self,
        attributes: list[int],
        label_counts: list[int],
        fills: list[int] | None = None,
        parents: list[list[int]] | None = None,
    ) -> None:
        """`parents` are places in `attributes`, and need `fills`. The class is a parent of all without being named."""
        self.given = (attributes, label_counts, fills, parents)
        self.count = len(attributes)
        self.nodes = np.zeros((self.count + 1, 5), np.int32)
        self.parents = np.array([parent for each in parents or () for parent in each], np.int32)
        node: Index
        i: Index
        for node in range(self.count):
            self.nodes[node, ATTRIBUTE], self.nodes[node, LABELS] = attributes[node], label_counts[node]
            self.nodes[node, FILL] = fills[node] if fills else -1
            self.nodes[node + 1, FIRST_PARENT] = self.nodes[node, FIRST_PARENT] + (len(parents[node]) if parents else 0)
        for node in range(self.count):
            lines: Index = self.nodes[node, LABELS] + 1
            for i in range(self.nodes[node, FIRST_PARENT], self.nodes[node + 1, FIRST_PARENT]):
                lines *= self.nodes[self.parents[i], LABELS]
            self.nodes[node + 1, FIRST_LINE] = self.nodes[node, FIRST_LINE] + lines

    def __reduce__(self) -> tuple[Any, ...]:
        return LabelTables, self.given

    def first_lines(self) -> list[int]:
        """Of each node, and then the number of lines."""
        return [int(self.nodes[node, FIRST_LINE]) for node in range(self.count + 1)]

    def counts(
        self, values: ReadMatrix, class_index: Index, weights: ReadDoubles, num_classes: Index, start: float
    ) -> NDArray[np.float64]:
        """The weights of rows that all have a class, with each cell counted from `start`."""
        result = np.empty((self.nodes[self.count, FIRST_LINE], num_classes))
        out: Matrix = result
        node: Index
        row: Index
        target: Index
        has_parents: cython.bint = self.parents.shape[0] > 0
        any_order: cython.bint = start in (0.5, 1.0) and sums_are_exact(weights)  # the totals can then be added last
        with cython.nogil:
            for node in range(self.count):
                size: Index = self.nodes[node, LABELS]
                for row in range(self.nodes[node + 1, FIRST_LINE] - self.nodes[node, FIRST_LINE]):
                    first: float = start * size if row % (size + 1) == size else start
                    for target in range(num_classes):
                        out[self.nodes[node, FIRST_LINE] + row, target] = first
            for row in range(values.shape[0]):
                target = cython.cast(Index, values[row, class_index])
                weight: float = weights[row]
                for node in range(self.count):
                    label: Index = self._label(values, row, node)
                    if label >= 0:
                        line: Index = (
                            self._first_line(values, row, node) if has_parents else self.nodes[node, FIRST_LINE]
                        )
                        out[line + label, target] += weight
                        if not any_order:
                            out[line + self.nodes[node, LABELS], target] += weight
            for node in range(self.count if any_order else 0):
                size = self.nodes[node, LABELS]
                for row in range(self.nodes[node + 1, FIRST_LINE] - self.nodes[node, FIRST_LINE]):
                    line = self.nodes[node, FIRST_LINE] + row
                    for target in range(num_classes if row % (size + 1) < size else 0):
                        out[line - row % (size + 1) + size, target] += out[line, target] - start
        return result

    def shares(self, counts: ReadMatrix) -> NDArray[np.float64]:
        """Each count over its total."""
        result = np.ones((counts.shape[0], counts.shape[1]))
        out: Matrix = result
        line: Index = 0
        node: Index
        label: Index
        target: Index
        for node in range(self.count):
            size: Index = self.nodes[node, LABELS]
            while line < self.nodes[node + 1, FIRST_LINE]:
                for label in range(size):
                    for target in range(out.shape[1]):
                        out[line + label, target] = counts[line + label, target] / counts[line + size, target]
                line += size + 1
        return result

    def sum_logs(self, values: ReadMatrix, logs: ReadMatrix, prior: ReadDoubles, place: Index) -> NDArray[np.float64]:
        """Rows by classes: the sum of each node's line, with the prior added before the node at `place`."""
        result = np.zeros((values.shape[0], logs.shape[1]))
        out: Matrix = result
        row: Index
        node: Index
        target: Index
        with cython.nogil:
            for row in range(values.shape[0]):
                for node in range(self.count + 1):
                    if node == place:
                        for target in range(out.shape[1]):
                            out[row, target] += prior[target]
                    if node < self.count:
                        line: Index = self._first_line(values, row, node) + self._label(values, row, node)
                        for target in range(out.shape[1]):
                            out[row, target] += logs[line, target]
        return result

    def heaviest_labels(self, values: ReadMatrix, weights: ReadDoubles) -> list[int]:
        """Of each node; the first wins a tie."""
        sums: Doubles = np.zeros(self.nodes[self.count, FIRST_LINE])
        row: Index
        node: Index
        label: Index
        with cython.nogil:
            for row in range(values.shape[0]):
                for node in range(self.count):
                    label = self._label(values, row, node)
                    if label >= 0:
                        sums[self.nodes[node, FIRST_LINE] + label] += weights[row]
        heaviest: list[int] = []
        for node in range(self.count):
            first: Index = self.nodes[node, FIRST_LINE]
            best: Index = 0
            for label in range(1, self.nodes[node, LABELS]):
                if sums[first + label] > sums[first + best]:
                    best = label
            heaviest.append(best)
        return heaviest

    def labels(self, values: ReadMatrix, class_index: Index) -> NDArray[np.int32]:
        """Nodes by rows, and then the class."""
        result = np.empty((self.count + 1, values.shape[0]), np.int32)
        out: IntMatrix = result
        row: Index
        node: Index
        with cython.nogil:
            for row in range(values.shape[0]):
                for node in range(self.count):
                    out[node, row] = self._label(values, row, node)
                out[self.count, row] = cython.cast(Index, values[row, class_index])
        return result

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _label(self, values: ReadMatrix, row: Index, node: Index) -> Index:
        value: float = values[row, self.nodes[node, ATTRIBUTE]]
        return cython.cast(Index, value) if value == value else self.nodes[node, FILL]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _first_line(self, values: ReadMatrix, row: Index, node: Index) -> Index:
        """Of the row's combination of parents, the last parent varying fastest."""
        combination: Index = 0
        i: Index
        for i in range(self.nodes[node, FIRST_PARENT], self.nodes[node + 1, FIRST_PARENT]):
            combination = combination * self.nodes[self.parents[i], LABELS] + self._label(values, row, self.parents[i])
        line: Index = self.nodes[node, FIRST_LINE] + combination * (self.nodes[node, LABELS] + 1)
        return line
