"""LogitBoost's loops. Columns often tie, and the last bit picks the winner, so every sum runs in row order."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Longs, Matrix, ReadDoubles, ReadLongs, ReadMatrix
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.libc.math import exp, fabs, log

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _step(place: int) -> tuple[float, float]:
    """2^(place/64) rounded down to a double, and the fraction of it that is lost by that."""
    exact = 1 << (place + 64 * 120)
    for _ in range(6):
        exact = math.isqrt(exact)
    rounded = exact >> 68 << 68
    return math.ldexp(rounded, -120), (exact - rounded) / rounded


STEPS = cython.declare(Matrix, np.array([_step(place) for place in range(64)]))
HALVINGS = cython.declare(Doubles, np.ldexp(1.0, -np.arange(1023)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _java_exp(x: float) -> float:
    """For x ≤ 0, to the last bit as Java computes it on x86-64.

    The method and its constants are Intel's, published under the BSD licence in Android's libm.
    """
    if not -700 < x <= 0:
        return exp(x)
    nearest: float = (x * 92.33248261689366 + 6755399441055744.0) - 6755399441055744.0
    whole: Index = cython.cast(Index, nearest)
    r: float = (x - nearest * 0.010830424696223417) - nearest * 2.572804622327669e-14
    square: float = r * r
    cube: float = r * square
    high: float = (r + STEPS[whole & 63, 1]) + (cube * square) * (0.008333368243348653 + 0.001388874731341548 * r)
    series: float = (cube * (0.16666666666523347 + 0.04166666666952449 * r) + high) + square * 0.4999999999999999
    return (series * STEPS[whole & 63, 0] + STEPS[whole & 63, 0]) * HALVINGS[-(whole >> 6)]


@cython.final
@cython.cclass
class Scores:
    """What a model gives some rows for each class. The model is an intercept and a slope for each column and class."""

    values: ReadMatrix
    table: Matrix  # classes by rows
    work: Matrix  # the same, with two spare lines

    def __init__(self, values: ReadMatrix, columns: ReadLongs, intercepts: ReadMatrix, slopes: ReadMatrix) -> None:
        count: Index = slopes.shape[1]
        term: Index
        label: Index
        if not columns.shape[0] == intercepts.shape[0] == slopes.shape[0] or not 0 < count == intercepts.shape[1]:
            raise ValueError("a model needs an intercept and a slope for each of its columns and classes")
        for term in range(columns.shape[0]):
            if not 0 <= columns[term] < values.shape[1]:
                raise ValueError("the model reads a column that these rows lack")
        self.values, self.table = values, np.zeros((count, values.shape[0]))
        self.work = np.empty((count + 2, values.shape[0]))
        with cython.nogil:
            for term in range(columns.shape[0]):
                for label in range(count):
                    _line(values, columns[term], intercepts[term, label], slopes[term, label], self.work, label)
                _add_centred(self.work, self.table)

    def probabilities(self) -> NDArray[np.float64]:
        """Rows by classes."""
        with cython.nogil:
            _softmax(self.table, self.work)
        return np.asarray(self.work)[: self.table.shape[0]].T.copy()

    def follow(self, run: Run) -> None:
        """Add the lines of a run's last iteration."""
        if run is None or run.scores.table.shape[0] != self.table.shape[0] or run.width != self.values.shape[1]:
            raise ValueError("the run is on other columns or classes")
        _add_lines(self, run)

    def errors(self, classes: ReadDoubles, weights: ReadDoubles, on_probabilities: cython.bint) -> float:
        """The weight misclassified, or the weighted sum of the probabilities' mean absolute errors."""
        table: Matrix = self.table
        total: float = 0.0
        row: Index
        label: Index
        if not classes.shape[0] == weights.shape[0] == table.shape[1]:
            raise ValueError("every row needs a class and a weight")
        if on_probabilities:
            _softmax(table, self.work)
        for row in range(table.shape[1]):
            if on_probabilities:
                error: float = 0.0
                for label in range(table.shape[0]):
                    error += fabs(self.work[label, row] - (1.0 if label == classes[row] else 0.0))
                total += weights[row] * error / table.shape[0]
            else:
                best: Index = 0
                for label in range(1, table.shape[0]):
                    best = label if table[label, row] > table[best, row] else best
                total += weights[row] if best != classes[row] else 0.0
        return total


@cython.final
@cython.cclass
class Run:
    """Iterations on some rows, which add to a model's `intercepts` and `slopes`: all columns by classes."""

    scores: Scores
    width: Index
    classes: Doubles
    weights: ReadDoubles
    most_response: float
    intercepts: Matrix
    slopes: Matrix
    columns: Longs  # those that could have a slope
    x: Matrix  # rows by those columns
    responses: Matrix  # classes by rows, as are their weights
    response_weights: Matrix
    every_row: Longs
    factors: Matrix  # for each row that takes part: its scaled weight, and that times its response's deviation
    sums: Matrix  # for each of `columns`: its mean, its variance, and its covariance with the responses
    chosen: Longs  # each class's last column,
    lines: Matrix  # with its intercept and slope

    def __init__(
        self,
        scores: Scores,
        class_index: Index,
        weights: ReadDoubles,
        intercepts: Matrix,
        slopes: Matrix,
        most_response: float,
    ) -> None:
        values = np.asarray(scores.values)
        count: Index = scores.table.shape[0]
        size: Index = len(values)
        self.scores, self.width, self.weights, self.most_response = scores, values.shape[1], weights, most_response
        self.intercepts, self.slopes, self.classes = intercepts, slopes, values[:, class_index].copy()
        if weights.shape[0] != size or not np.shape(intercepts) == np.shape(slopes) == (self.width, count):
            raise ValueError("the weights or the model do not fit these rows")
        # A column of zeros or of ones has no variance, however it is rounded.
        varies = values.any(axis=0) & (values != 1).any(axis=0)
        varies[class_index] = False
        columns = varies.nonzero()[0].astype(np.int64)
        self.columns, self.x = columns, values.take(columns, axis=1)
        self.responses, self.response_weights = np.zeros((2, count, size))
        self.every_row, self.factors = np.arange(size, dtype=np.int64), np.empty((2, size))
        self.sums = np.empty((3, len(columns)))
        self.chosen, self.lines = np.zeros(count, np.int64), np.zeros((count, 2))

    def iterate(self, count: Index) -> int:
        """So many iterations on all rows, unless one is void. Tells how many were completed."""
        pace: Pace = Pace()
        done: Index = 0
        label: Index
        with cython.nogil:
            while done < count:
                _respond(self)
                label = 0
                while label < self.chosen.shape[0] and _fit_line(self, label, self.every_row):
                    label += 1
                if label < self.chosen.shape[0]:
                    break
                _accept_lines(self)
                pace.spend(label * (self.x.shape[0] + 10) * (self.x.shape[1] + 10))
                done += 1
        return int(done)

    def iterate_on(self, choose_rows: Any) -> bool:
        """One iteration, in which each class's line is fitted to `choose_rows(its weights)`. False if it is void."""
        label: Index
        _respond(self)
        for label in range(self.chosen.shape[0]):
            rows = np.asarray(self.every_row)[choose_rows(np.array(self.response_weights[label]))]
            if len(rows) > self.every_row.shape[0] or not _fit_line(self, label, rows):
                return False
        _accept_lines(self)
        return True

    def log_loss(self) -> float:
        """Minus the logarithms of the true classes' probabilities, unweighted."""
        probabilities: Matrix = self.scores.work
        total: float = 0.0
        row: Index
        label: Index
        _softmax(self.scores.table, probabilities)
        for row in range(self.classes.shape[0]):
            for label in range(self.chosen.shape[0]):
                if label == self.classes[row]:
                    if not probabilities[label, row] > 0:
                        return math.inf
                    total -= log(probabilities[label, row])
        return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _line(values: ReadMatrix, column: Index, intercept: float, slope: float, out: Matrix, label: Index) -> cython.void:
    row: Index
    for row in range(values.shape[0]):
        out[label, row] = intercept + slope * values[row, column]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_centred(work: Matrix, table: Matrix) -> cython.void:
    count: Index = table.shape[0]
    row: Index
    label: Index
    for row in range(table.shape[1]):
        work[count, row] = 0.0
    for label in range(count):
        for row in range(table.shape[1]):
            work[count, row] += work[label, row]
    for row in range(table.shape[1]):
        work[count, row] /= count
    for label in range(count):
        for row in range(table.shape[1]):
            table[label, row] += (work[label, row] - work[count, row]) * (count - 1) / count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_lines(scores: Scores, run: Run) -> cython.void:
    label: Index
    for label in range(run.chosen.shape[0]):
        _line(scores.values, run.chosen[label], run.lines[label, 0], run.lines[label, 1], scores.work, label)
    _add_centred(scores.work, scores.table)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _softmax(table: Matrix, out: Matrix) -> cython.void:
    top: Index = table.shape[0]  # the two spare lines
    total: Index = top + 1
    row: Index
    label: Index
    for row in range(table.shape[1]):
        out[top, row], out[total, row] = table[0, row], 0.0
    for label in range(1, top):
        for row in range(table.shape[1]):
            out[top, row] = table[label, row] if table[label, row] > out[top, row] else out[top, row]
    for label in range(top):
        for row in range(table.shape[1]):
            out[label, row] = _java_exp(table[label, row] - out[top, row])
            out[total, row] += out[label, row]
    for label in range(top):
        for row in range(table.shape[1]):
            out[label, row] /= out[total, row]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _respond(run: Run) -> cython.void:
    _softmax(run.scores.table, run.scores.work)
    _working_responses(
        run.scores.work, run.classes, run.weights, run.most_response, run.responses, run.response_weights
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _working_responses(
    probabilities: Matrix, classes: Doubles, weights: ReadDoubles, most: float, responses: Matrix, out: Matrix
) -> cython.void:
    row: Index
    label: Index
    for label in range(responses.shape[0]):
        for row in range(responses.shape[1]):
            p: float = probabilities[label, row]
            y: float = 1.0 if classes[row] == label else 0.0
            share: float = p - (1.0 - y)  # the probability of what is true, negative outside the class
            size: float = 1 / (fabs(share) + 1e-300)
            responses[label, row] = (2 * y - 1) * (size if size < most else most)
            out[label, row] = weights[row] * ((y - p) / responses[label, row])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fit_line(run: Run, label: Index, rows: Longs) -> cython.bint:
    """The weighted least-squares line on the best single column; False if there is none."""
    size: Index = rows.shape[0]
    total: float = 0.0
    i: Index
    for i in range(size):
        total += run.response_weights[label, rows[i]]
    if not total > 1e-300:
        return False
    scale: float = size / total
    mean: float = 0.0
    total = 0.0
    for i in range(size):
        weight: float = run.response_weights[label, rows[i]] * scale
        run.factors[0, i] = weight
        total += weight
        mean += weight * run.responses[label, rows[i]]
    mean /= total
    spread: float = 0.0
    for i in range(size):
        deviation: float = run.responses[label, rows[i]] - mean
        run.factors[1, i] = run.factors[0, i] * deviation
        spread += run.factors[1, i] * deviation
    _column_sums(run.x, rows, run.factors, total, run.sums)

    found: cython.bint = False
    least: float = 1.7976931348623157e308
    for i in range(run.columns.shape[0]):
        if run.sums[1, i] != 0:
            slope: float = run.sums[2, i] / run.sums[1, i]
            left: float = spread - slope * run.sums[2, i]
            if left < least:
                found, least, run.chosen[label] = True, left, run.columns[i]
                run.lines[label, 0], run.lines[label, 1] = mean - slope * run.sums[0, i], slope
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _column_sums(x: Matrix, rows: Longs, factors: Matrix, total: float, sums: Matrix) -> cython.void:
    """Several columns at once in the processor's vectors, and three rows for each visit to a sum."""
    width: Index = x.shape[1]
    threes: Index = rows.shape[0] // 3
    i: Index
    j: Index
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
    for i in range(3 * threes, rows.shape[0]):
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
    for i in range(3 * threes, rows.shape[0]):
        for j in range(width):
            da = x[rows[i], j] - sums[0, j]
            sums[1, j] += factors[0, i] * da * da
            sums[2, j] += factors[1, i] * da


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _accept_lines(run: Run) -> cython.void:
    label: Index
    for label in range(run.chosen.shape[0]):
        run.intercepts[run.chosen[label], label] += run.lines[label, 0]
        run.slopes[run.chosen[label], label] += run.lines[label, 1]
    _add_lines(run.scores, run)
