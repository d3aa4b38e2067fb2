"""The scores of a Bayesian network. Rounding decides between networks that tie on paper, so sums keep Weka's order."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, ReadIntMatrix, ReadMatrix
from cython.cimports.libc.math import log


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def ln_gamma(x: float) -> float:
    """For x > 0, by the approximations of the Cephes library, which Weka uses."""
    if x >= 13:
        t: float = 1 / (x * x)
        if x >= 1000:
            series: float = (7.936507936507937e-4 * t - 2.777777777777778e-3) * t + 0.08333333333333333
        else:
            series = (8.116141674705085e-4 * t - 5.950619042843014e-4) * t + 7.936503404577169e-4
            series = (series * t - 2.777777777300997e-3) * t + 0.08333333333333319
        return ((x - 0.5) * log(x) - x + 0.9189385332046728) + series / x
    z: float = 1.0
    while x >= 3:
        x -= 1
        z *= x
    while x < 2:
        z /= x
        x += 1
    t = x - 2
    above: float = (-1378.2515256912086 * t - 38801.631513463784) * t - 331612.9927388712
    above = ((above * t - 1162370.974927623) * t - 1721737.0082083966) * t - 853555.6642457654
    below: float = ((t - 351.81570143652345) * t - 17064.210665188115) * t - 220528.59055385445
    below = ((below * t - 1139334.4436798252) * t - 2532523.0717758294) * t - 2018891.4143353277
    return log(z) + t * above / below


@cython.final
@cython.cclass
class BayesScorer:
    """Scores a node under some parents and one more. It counts rows, whatever they weigh."""

    labels: ReadIntMatrix
    label_counts: Ints
    node: Index
    num_combinations: Index
    combinations: Ints
    counts: Ints
    halves: Doubles  # ln Γ(i / 2), or NaN until it is needed

    def __init__(self, labels: ReadIntMatrix, label_counts: list[int]) -> None:
        """`labels` is nodes by rows."""
        self.labels = labels
        self.label_counts = np.array(label_counts, np.int32)
        self.combinations = np.empty(labels.shape[1], np.int32)
        self.counts = np.zeros(0, np.int32)
        self.halves = np.full(2 * labels.shape[1] + max(label_counts) + 1, np.nan)

    def choose(self, node: Index, parents: list[int]) -> None:
        self.node, self.num_combinations = node, 1
        self.combinations[:] = 0
        parent: Index
        row: Index
        for parent in parents:
            size: Index = self.label_counts[parent]
            self.num_combinations *= size
            for row in range(self.labels.shape[1]):
                self.combinations[row] = self.combinations[row] * size + self.labels[parent, row]

    def score_with(self, parent: Index) -> float:
        cells: Index = self.num_combinations * self.label_counts[parent] * self.label_counts[self.node]
        if cells > self.counts.shape[0]:
            self.counts = np.zeros(cells, np.int32)
        if cells + self.labels.shape[1] < 10000:
            return self._score(parent)
        with cython.nogil:
            score: float = self._score(parent)
        return score

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _score(self, parent: Index) -> float:
        """Leaves `counts` at 0 again."""
        size: Index = self.label_counts[self.node]
        ways: Index = self.label_counts[parent]
        i: Index
        cell: Index
        for i in range(self.labels.shape[1]):
            self.counts[(self.combinations[i] * ways + self.labels[parent, i]) * size + self.labels[self.node, i]] += 1
        score: float = 0.0
        for i in range(self.num_combinations * ways):
            rows: Index = 0
            for cell in range(i * size, (i + 1) * size):
                score += self._of_half(2 * self.counts[cell] + 1)
                rows += self.counts[cell]
                self.counts[cell] = 0
            score -= self._of_half(2 * rows + size)
            score -= size * self._of_half(1)
            score += self._of_half(size)
        return score

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _of_half(self, twice: Index) -> float:
        if self.halves[twice] != self.halves[twice]:
            self.halves[twice] = ln_gamma(0.5 * twice)
        result: float = self.halves[twice]
        return result


def add_log_scores(scores: Doubles, table: ReadMatrix, size: Index, alpha: float, ln_rows: float) -> None:
    """Add a node's part of the scores Bayes, BDeu, MDL, ENTROPY and AIC. Its table is as LabelTables lays it out."""
    blocks: Index = table.shape[0] // (size + 1)
    combinations: float = blocks * table.shape[1]
    target: Index
    block: Index
    line: Index
    for target in range(table.shape[1]):
        for block in range(blocks):
            first: Index = block * (size + 1)
            total: float = table[first + size, target]
            gammas: float = 0.0
            entropy: float = 0.0
            for line in range(first, first + size):
                gammas += ln_gamma(table[line, target])
                entropy += table[line, target] * log(table[line, target] / total)
            gammas -= ln_gamma(total)
            scores[0] += gammas - size * ln_gamma(alpha) + ln_gamma(size * alpha)
            scores[1] += gammas - size * ln_gamma(1 / (size * combinations)) + ln_gamma(1 / combinations)
            for line in range(2, 5):
                scores[line] += entropy
    scores[2] -= 0.5 * combinations * (size - 1) * ln_rows
    scores[4] -= combinations * (size - 1)
