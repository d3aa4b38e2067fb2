"""LogitBoost's loops. Columns often tie, and the last bit picks the winner, so every sum runs in row order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Longs, Matrix, ReadDoubles, ReadLongs, ReadMatrix
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.lmt.scores import Sample, Scores, add_centred, class_of, put_line, softmax
from cython.cimports.j48py.kernels.lmt.screen import Screen
from cython.cimports.libc.math import fabs

if TYPE_CHECKING:
    from numpy.typing import NDArray

WORTH_RELEASING_GIL = cython.declare(Index, 50_000)  # steps
WORTH_SCREENING = cython.declare(Index, 30)  # columns, and rows


@cython.final
@cython.cclass
class Run:
    """Iterations on some rows, which add to a model."""

    scores = cython.declare(Scores, visibility="readonly")
    most_response: float
    lines: Matrix  # the model: for every column, the classes' intercepts and then their slopes
    width: Index  # so many `columns` could have a slope
    columns: Longs
    x: Matrix  # rows by those columns
    # By rows: each class's responses, and then their weights; and last the true classes.
    responses: Matrix
    order: Longs  # the rows that take part in a fit
    factors: Matrix  # for each of those: its scaled weight, and that times its response's deviation
    sums: Matrix  # for each of `columns`: its mean, its variance, and its covariance with the responses
    screen: Screen
    is_screened: cython.bint
    last: Matrix  # each class's last line: its column, intercept and slope

    def __init__(
        self, sample: Sample, columns: ReadLongs, lines: ReadMatrix, most_response: float, may_screen: cython.bint
    ) -> None:
        self.scores, self.most_response = Scores(sample, columns, lines), most_response
        count: Index = sample.num_classes
        self.lines = np.zeros((sample.values.shape[1], 2 * count))
        for i in range(columns.shape[0]):
            for j in range(2 * count):
                self.lines[columns[i], j] = lines[i, j]
        self.columns, self.width = np.empty(sample.values.shape[1], np.int64), 0
        for j in range(sample.values.shape[1]):
            if j != sample.class_index and _may_vary(sample, j):
                self.columns[self.width] = j
                self.width += 1
        self.x, self.sums = np.empty((sample.size, self.width)), np.empty((3, self.width))
        self.responses, self.factors = np.empty((2 * count + 1, sample.size)), np.empty((2, sample.size))
        self.order, self.last = np.empty(sample.size, np.int64), np.zeros((count, 3))
        for i in range(sample.size):
            self.responses[2 * count, i] = class_of(sample, i)
            for j in range(self.width):
                self.x[i, j] = sample.values[sample.rows[i], self.columns[j]]
        self.is_screened = may_screen and self.width >= WORTH_SCREENING and sample.size >= WORTH_SCREENING
        if self.is_screened:
            self.screen = Screen(self.x)

    def model(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The columns that have a line, and those lines."""
        lines = np.asarray(self.lines)
        columns = np.nonzero(lines.any(axis=1))[0].astype(np.int64)
        return columns, lines.take(columns, axis=0)

    def add_last_lines(self, scores: Scores) -> None:
        """Bring the scores of other rows up to date, after an iteration."""
        if scores.table.shape[0] != self.last.shape[0] or scores.sample.values.shape[1] != self.lines.shape[0]:
            raise ValueError("the scores are of other columns or classes")
        _add_lines(scores, self)

    def iterate(self, count: Index) -> int:
        """So many iterations on all rows, unless one is void. Tells how many were completed."""
        steps: Index = self.last.shape[0] * (self.x.shape[0] + 10) * (self.width + 10)
        done: Index = 0
        if count < WORTH_RELEASING_GIL // steps:
            while done < count and _iterate(self):
                done += 1
            return done
        pace: Pace = Pace()
        with cython.nogil:
            while done < count and _iterate(self):
                pace.spend(steps)
                done += 1
        return done

    def iterate_on(self, choose_rows: Any) -> bool:
        """One iteration, in which each class's line is fitted to `choose_rows(its weights)`. False if it is void."""
        _respond(self)
        for label in range(self.last.shape[0]):
            weights = np.array(self.responses[self.last.shape[0] + label])
            rows = np.arange(len(weights))[choose_rows(weights.copy())]
            np.asarray(self.order)[: len(rows)] = rows
            if not _fit_line(self, label, len(rows), False):
                return False
        _accept_lines(self)
        return True


@cython.cfunc
@cython.exceptval(check=False)
def _may_vary(sample: Sample, column: Index) -> cython.bint:
    """Any other constant than 0 or 1 may get a variance by rounding, as in Weka."""
    for i in range(sample.size):
        value: float = sample.values[sample.rows[i], column]
        if value != sample.values[sample.rows[0], column] or (value != 0 and value != 1):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _iterate(run: Run) -> cython.bint:
    for i in range(run.order.shape[0]):
        run.order[i] = i
    _respond(run)
    for label in range(run.last.shape[0]):
        if not _fit_line(run, label, run.order.shape[0], run.is_screened):
            return False
    _accept_lines(run)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_lines(scores: Scores, run: Run) -> cython.void:
    for label in range(run.last.shape[0]):
        column: Index = cython.cast(Index, run.last[label, 0])
        put_line(scores.sample, column, run.last[label, 1], run.last[label, 2], scores.work, label)
    add_centred(scores.work, scores.table)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _respond(run: Run) -> cython.void:
    softmax(run.scores.table, run.scores.work)
    _working_responses(run.scores.work, run.scores.sample.weights, run.most_response, run.responses)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _working_responses(probabilities: Matrix, weights: ReadDoubles, most: float, out: Matrix) -> cython.void:
    """Without a branch, in short loops that the compiler turns into vectors."""
    count: Index = out.shape[0] // 2
    for label in range(count):
        own: float = label
        for row in range(out.shape[1]):
            out[count + label, row] = 1.0 if out[2 * count, row] == own else 0.0
        for row in range(out.shape[1]):
            y: float = out[count + label, row]
            p: float = probabilities[label, row]
            size: float = 1 / (fabs(p - (1 - y)) + 1e-300)
            out[label, row] = size if size < most else most
        for row in range(out.shape[1]):
            y = out[count + label, row]
            response: float = (2 * y - 1) * out[label, row]
            out[label, row] = response
            out[count + label, row] = weights[row] * ((y - probabilities[label, row]) / response)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fit_line(run: Run, label: Index, size: Index, screened: cython.bint) -> cython.bint:
    """The weighted least-squares line on the best single column, for the first rows of `order`. False if none."""
    weights: Index = run.last.shape[0] + label
    total: float = 0.0
    for i in range(size):
        total += run.responses[weights, run.order[i]]
    if not total > 0:
        return False
    scale: float = size / total
    mean: float = 0.0
    total = 0.0
    for i in range(size):
        weight: float = run.responses[weights, run.order[i]] * scale
        run.factors[0, i] = weight
        total += weight
        mean += weight * run.responses[label, run.order[i]]
    mean /= total
    spread: float = 0.0
    for i in range(size):
        deviation: float = run.responses[label, run.order[i]] - mean
        run.factors[1, i] = run.factors[0, i] * deviation
        spread += run.factors[1, i] * deviation
    listed: Index = run.screen.shortlist(run.factors, total, spread) if screened else run.width
    if 3 * listed >= run.width:
        _column_sums(run.x, run.order, size, run.factors, total, run.sums)
    else:
        for i in range(run.width):
            run.sums[1, i] = 0.0
        for i in range((listed + 1) // 2):
            other: Index = run.screen.listed[min(2 * i + 1, listed - 1)]
            _two_columns_sums(run.x, run.screen.listed[2 * i], other, run.factors, total, run.sums)

    found: cython.bint = False
    least: float = 1.7976931348623157e308
    for i in range(run.width):
        if run.sums[1, i] != 0:
            slope: float = run.sums[2, i] / run.sums[1, i]
            left: float = spread - slope * run.sums[2, i]
            if left < least:
                found, least, run.last[label, 0] = True, left, run.columns[i]
                run.last[label, 1], run.last[label, 2] = mean - slope * run.sums[0, i], slope
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _column_sums(x: Matrix, rows: Longs, size: Index, factors: Matrix, total: float, sums: Matrix) -> cython.void:
    """Several columns at once in the processor's vectors, and three rows for each visit to a sum."""
    width: Index = x.shape[1]
    threes: Index = size // 3
    a: Index
    b: Index
    c: Index
    for j in range(width):
        sums[0, j] = sums[1, j] = sums[2, j] = 0.0
    for i in range(threes):
        a, b, c = rows[3 * i], rows[3 * i + 1], rows[3 * i + 2]
        ua: float = factors[0, 3 * i]
        ub: float = factors[0, 3 * i + 1]
        uc: float = factors[0, 3 * i + 2]
        for j in range(width):
            sums[0, j] = sums[0, j] + ua * x[a, j] + ub * x[b, j] + uc * x[c, j]
    for i in range(3 * threes, size):
        for j in range(width):
            sums[0, j] += factors[0, i] * x[rows[i], j]
    for j in range(width):
        sums[0, j] /= total
    for i in range(threes):
        a, b, c = rows[3 * i], rows[3 * i + 1], rows[3 * i + 2]
        ua, ub, uc = factors[0, 3 * i], factors[0, 3 * i + 1], factors[0, 3 * i + 2]
        za: float = factors[1, 3 * i]
        zb: float = factors[1, 3 * i + 1]
        zc: float = factors[1, 3 * i + 2]
        for j in range(width):
            da: float = x[a, j] - sums[0, j]
            db: float = x[b, j] - sums[0, j]
            dc: float = x[c, j] - sums[0, j]
            sums[1, j] = sums[1, j] + ua * da * da + ub * db * db + uc * dc * dc
            sums[2, j] = sums[2, j] + za * da + zb * db + zc * dc
    for i in range(3 * threes, size):
        for j in range(width):
            da = x[rows[i], j] - sums[0, j]
            sums[1, j] += factors[0, i] * da * da
            sums[2, j] += factors[1, i] * da


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _two_columns_sums(x: Matrix, a: Index, b: Index, factors: Matrix, total: float, sums: Matrix) -> cython.void:
    """The same over all rows. Each addition waits for the last, so two columns take no longer than one."""
    mean_a: float = 0.0
    mean_b: float = 0.0
    for i in range(x.shape[0]):
        mean_a, mean_b = mean_a + factors[0, i] * x[i, a], mean_b + factors[0, i] * x[i, b]
    mean_a, mean_b = mean_a / total, mean_b / total
    squares_a: float = 0.0
    squares_b: float = 0.0
    products_a: float = 0.0
    products_b: float = 0.0
    for i in range(x.shape[0]):
        da: float = x[i, a] - mean_a
        db: float = x[i, b] - mean_b
        squares_a, squares_b = squares_a + factors[0, i] * da * da, squares_b + factors[0, i] * db * db
        products_a, products_b = products_a + factors[1, i] * da, products_b + factors[1, i] * db
    sums[0, a], sums[1, a], sums[2, a] = mean_a, squares_a, products_a
    sums[0, b], sums[1, b], sums[2, b] = mean_b, squares_b, products_b


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _accept_lines(run: Run) -> cython.void:
    for label in range(run.last.shape[0]):
        column: Index = cython.cast(Index, run.last[label, 0])
        run.lines[column, label] += run.last[label, 1]
        run.lines[column, run.last.shape[0] + label] += run.last[label, 2]
    _add_lines(run.scores, run)
