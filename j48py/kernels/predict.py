"""Prediction by any tree, laid out as a flat table in which the sons of a node are neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.arrays import Doubles, Index, IntMatrix, Ints, Matrix, ReadMatrix

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The columns of `nodes`. An inner node tests an ATTRIBUTE: against its bound, or by the stretch of `branch_of_label`
# that starts at LABELS. A leaf has no SONS, and FIRST is then its row of `outputs`.
ATTRIBUTE = cython.declare(Index, 0)
LABELS = cython.declare(Index, 1)
FIRST = cython.declare(Index, 2)
SONS = cython.declare(Index, 3)


@cython.final
@cython.cclass
class FlatTree:
    """Never changed once made, so any number of threads may predict with it."""

    nodes: IntMatrix
    bounds: Doubles
    shares: Doubles  # of its parent's missing values that go to each node
    branch_of_label: Ints
    outputs: Matrix
    depth: Index
    # A leaf with a linear model adds the terms from term_start[leaf] to term_start[leaf + 1].
    term_start: Ints
    term_attribute: Ints
    term_coefficient: Doubles
    term_fill: Doubles

    def __init__(
        self, nodes: IntMatrix, bounds: Doubles, shares: Doubles, branch_of_label: Ints, outputs: Matrix, depth: Index
    ) -> None:
        self.nodes, self.bounds, self.shares, self.branch_of_label = nodes, bounds, shares, branch_of_label
        self.outputs, self.depth = outputs, depth
        self.term_start = np.empty(0, np.int32)

    def set_terms(self, start: Ints, attribute: Ints, coefficient: Doubles, fill: Doubles) -> None:
        self.term_start, self.term_attribute, self.term_coefficient, self.term_fill = (
            start,
            attribute,
            coefficient,
            fill,
        )

    def predict(self, values: ReadMatrix) -> NDArray[np.float64]:
        result = np.zeros((values.shape[0], self.outputs.shape[1]))
        out: Matrix = result
        row: Index = 0
        with cython.nogil:
            while row < values.shape[0]:
                node: Index = self._descend(values, row, 0)
                if self.nodes[node, SONS]:
                    break
                self._add_leaf(values, row, node, 1.0, out, row)
                row += 1
        if row < values.shape[0]:
            self._predict_with_missing(values, row, out)
        return result

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _descend(self, values: ReadMatrix, row: Index, node: Index) -> Index:
        """Down to a leaf, or to a node whose tested value is missing."""
        while self.nodes[node, SONS]:
            value: float = values[row, self.nodes[node, ATTRIBUTE]]
            if value != value:
                break
            if self.nodes[node, LABELS] < 0:
                node = self.nodes[node, FIRST] + (value > self.bounds[node])
            else:
                node = (
                    self.nodes[node, FIRST] + self.branch_of_label[self.nodes[node, LABELS] + cython.cast(Index, value)]
                )
        return node

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_leaf(
        self, values: ReadMatrix, row: Index, node: Index, weight: float, sums: Matrix, at: Index
    ) -> cython.void:
        leaf: Index = self.nodes[node, FIRST]
        i: Index
        if self.term_start.shape[0]:
            terms: float = 0.0
            for i in range(self.term_start[leaf], self.term_start[leaf + 1]):
                value: float = values[row, self.term_attribute[i]]
                terms += self.term_coefficient[i] * (value if value == value else self.term_fill[i])
            sums[at, 0] += weight * (terms + self.outputs[leaf, 0])
        else:
            for i in range(self.outputs.shape[1]):
                sums[at, i] += weight * self.outputs[leaf, i]

    @cython.cfunc
    def _predict_with_missing(self, values: ReadMatrix, first_row: Index, out: Matrix) -> cython.int:
        """Each node with a missing value has its own sum, as in Weka: the last bit decides ties in a ROC curve."""
        sums: Matrix = np.zeros((self.depth + 1, out.shape[1]))
        weights: Doubles = np.ones(self.depth + 1)
        waiting: IntMatrix = np.zeros((self.depth + 1, 2), np.int32)  # the next son, and the end of the sons
        row: Index
        i: Index
        with cython.nogil:
            for row in range(first_row, values.shape[0]):
                node: Index = self._descend(values, row, 0)
                if not self.nodes[node, SONS]:
                    self._add_leaf(values, row, node, 1.0, out, row)
                    continue
                level: Index = 0
                waiting[0, 0], waiting[0, 1] = self.nodes[node, FIRST], self.nodes[node, FIRST] + self.nodes[node, SONS]
                while level >= 0:
                    son: Index = waiting[level, 0]
                    waiting[level, 0] += 1
                    if son == waiting[level, 1]:
                        for i in range(out.shape[1]):
                            if level:
                                sums[level - 1, i] += sums[level, i]
                            else:
                                out[row, i] = sums[0, i]
                            sums[level, i] = 0
                        level -= 1
                    elif self.shares[son] > 0:
                        weight: float = self.shares[son] * weights[level]
                        node = self._descend(values, row, son)
                        if self.nodes[node, SONS]:
                            level += 1
                            weights[level], waiting[level, 0] = weight, self.nodes[node, FIRST]
                            waiting[level, 1] = self.nodes[node, FIRST] + self.nodes[node, SONS]
                        else:
                            self._add_leaf(values, row, node, weight, sums, level)
        return 0


def first_best(distributions: ReadMatrix, margin: float) -> NDArray[np.float64]:
    """Each row's most probable class, a later one winning only by more than the margin; NaN if all are 0."""
    result = np.empty(distributions.shape[0])
    out: Doubles = result
    nothing: float = np.nan
    row: Index
    label: Index
    with cython.nogil:
        for row in range(distributions.shape[0]):
            best: Index = 0
            greatest: float = -1.0
            total: float = 0.0
            for label in range(distributions.shape[1]):
                total += distributions[row, label]
                if distributions[row, label] - greatest > margin:
                    best, greatest = label, distributions[row, label]
            out[row] = best if total > 0 else nothing
    return result
