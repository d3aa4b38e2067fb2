"""The scores of a Bayesian network. Rounding decides between networks that tie on paper, so sums keep Weka's order."""

from __future__ import annotations

import cython
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    IntMatrix,
    ReadDoubles,
    ReadIntMatrix,
    ReadLongs,
    ReadMatrix,
)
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

    labels: ReadIntMatrix  # nodes by rows
    given: ReadLongs  # each row's combination of the parents' labels
    counts: IntMatrix  # zeros, with room for the combinations with any parent tried, by the node's labels
    of_half: ReadDoubles  # ln Γ(i / 2)

    def __init__(self, labels: ReadIntMatrix, given: ReadLongs, counts: IntMatrix, of_half: ReadDoubles) -> None:
        self.labels, self.given, self.counts, self.of_half = labels, given, counts, of_half

    def score(self, node: Index, num_given: Index, parent: Index, parent_size: Index) -> float:
        size: Index = self.counts.shape[1]
        score: float = 0.0
        with cython.nogil:
            for i in range(self.labels.shape[1]):
                self.counts[self.given[i] * parent_size + self.labels[parent, i], self.labels[node, i]] += 1
            for i in range(num_given * parent_size):
                rows: Index = 0
                for label in range(size):
                    score += self.of_half[2 * self.counts[i, label] + 1]
                    rows, self.counts[i, label] = rows + self.counts[i, label], 0
                score = score - self.of_half[2 * rows + size] - size * self.of_half[1] + self.of_half[size]
        return score


def add_log_scores(scores: Doubles, table: ReadMatrix, size: Index, alpha: float, ln_rows: float) -> None:
    """Add a node's part of the scores Bayes, BDeu, MDL, ENTROPY and AIC. Its table is as LabelTables lays it out."""
    blocks: Index = table.shape[0] // (size + 1)
    combinations: float = blocks * table.shape[1]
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
