"""LogitBoost's loops. Columns often tie, and the last bit picks the winner, so every sum runs in row order."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Longs,
    Matrix,
    ReadDoubles,
    ReadInts,
    ReadLongs,
    ReadMatrix,
)
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.lmt.screen import Screen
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


WORTH_RELEASING_GIL = cython.declare(Index, 50_000)  # steps
WORTH_SCREENING = cython.declare(Index, 30)  # columns, and rows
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
class Sample:
    """Some `rows` of a numeric table, with their weights."""

    values: ReadMatrix
    class_index: Index
    num_classes: Index
    size: Index
    rows: ReadInts
    weights: ReadDoubles

    def __init__(self, values: ReadMatrix, class_index: Index, num_classes: Index, weights: ReadDoubles) -> None:
        """All of them."""
        if num_classes < 1 or not 0 <= class_index < values.shape[1] or weights.shape[0] != values.shape[0]:
            raise ValueError("the rows need a nominal class, and a weight each")
        self.values, self.class_index, self.num_classes, self.weights = values, class_index, num_classes, weights
        self.size, self.rows = values.shape[0], np.arange(values.shape[0], dtype=np.int32)

    def __len__(self) -> int:
        return int(self.size)

    def others(self, rows: ReadInts, weights: ReadDoubles) -> Sample:
        """Those with these numbers in the table."""
        i: Index
        for i in range(rows.shape[0]):
            if not 0 <= rows[i] < self.values.shape[0] or rows.shape[0] != weights.shape[0]:
                raise ValueError("the rows must be in the table, and have a weight each")
        other: Sample = Sample.__new__(Sample)
        other.values, other.class_index, other.num_classes = self.values, self.class_index, self.num_classes
        other.size, other.rows, other.weights = rows.shape[0], rows, weights
        return other

    def take(self, positions: Any) -> Sample:
        return self.others(np.asarray(self.rows)[positions], np.asarray(self.weights)[positions])

    @property
    def sum_of_weights(self) -> float:
        total: float = 0.0
        i: Index
        for i in range(self.size):
            total += self.weights[i]
        return total

    @property
    def class_values(self) -> NDArray[np.float64]:
        return np.asarray(self.values)[np.asarray(self.rows), self.class_index]


@cython.final
@cython.cclass
class Scores:
    """What a model gives some rows for each class. The model is an intercept and a slope for some columns, by class."""

    sample: Sample
    table: Matrix  # classes by rows
    work: Matrix  # the same, with two spare lines

    def __init__(self, sample: Sample, columns: ReadLongs, lines: ReadMatrix) -> None:
        count: Index = sample.num_classes
        term: Index
        if lines.shape[0] != columns.shape[0] or lines.shape[1] != 2 * count:
            raise ValueError("a model needs an intercept and a slope for each of its columns and classes")
        for term in range(columns.shape[0]):
            if not 0 <= columns[term] < sample.values.shape[1]:
                raise ValueError("the model reads a column that these rows lack")
        self.sample, self.table, self.work = sample, np.zeros((count, sample.size)), np.empty((count + 2, sample.size))
        if columns.shape[0] * count * sample.size < WORTH_RELEASING_GIL:
            _add_model(self, columns, lines)
        else:
            with cython.nogil:
                _add_model(self, columns, lines)

    def probabilities(self) -> NDArray[np.float64]:
        """Rows by classes."""
        _softmax(self.table, self.work)
        return np.asarray(self.work)[: self.table.shape[0]].T.copy()

    def follow(self, run: Run) -> None:
        """Add the lines of a run's last iteration."""
        other: Sample = run.scores.sample
        if other.num_classes != self.sample.num_classes or other.values.shape[1] != self.sample.values.shape[1]:
            raise ValueError("the run is on other columns or classes")
        _add_lines(self, run)

    def clear_errors(self) -> float:
        """The weight misclassified; or −1 if rounding could decide some row's class."""
        return _misclassified(self.sample, self.table, 1e-9)

    def errors(self) -> float:
        """The weight misclassified. A row is given the first of its most probable classes."""
        errors: float = _misclassified(self.sample, self.table, 1e-9)
        if errors >= 0:
            return errors
        _softmax(self.table, self.work)
        return _misclassified(self.sample, self.work, 0)

    def absolute_errors(self) -> float:
        """The weighted sum of the probabilities' mean absolute errors."""
        sample: Sample = self.sample
        total: float = 0.0
        row: Index
        label: Index
        _softmax(self.table, self.work)
        for row in range(sample.size):
            error: float = 0.0
            for label in range(sample.num_classes):
                error += fabs(self.work[label, row] - (1.0 if label == _class_of(sample, row) else 0.0))
            total += sample.weights[row] * error / sample.num_classes
        return total

    def log_loss(self) -> float:
        """Minus the logarithms of the true classes' probabilities, unweighted."""
        total: float = 0.0
        row: Index
        label: Index
        _softmax(self.table, self.work)
        for row in range(self.sample.size):
            for label in range(self.sample.num_classes):
                if label == _class_of(self.sample, row):
                    if not self.work[label, row] > 0:
                        return math.inf
                    total -= log(self.work[label, row])
        return total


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
        i: Index
        j: Index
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
            self.responses[2 * count, i] = _class_of(sample, i)
            for j in range(self.width):
                self.x[i, j] = sample.values[sample.rows[i], self.columns[j]]
        self.is_screened = may_screen and self.width >= WORTH_SCREENING and sample.size >= WORTH_SCREENING
        if self.is_screened:
            self.screen = Screen(self.x)

    def model(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The columns that have a line, and those lines."""
        count: Index = 0
        column: Index
        j: Index
        for column in range(self.lines.shape[0]):
            count += _has_line(self.lines, column)
        columns, lines = np.empty(count, np.int64), np.empty((count, self.lines.shape[1]))
        columns_out: Longs = columns
        lines_out: Matrix = lines
        count = 0
        for column in range(self.lines.shape[0]):
            if _has_line(self.lines, column):
                columns_out[count] = column
                for j in range(self.lines.shape[1]):
                    lines_out[count, j] = self.lines[column, j]
                count += 1
        return columns, lines

    def iterate(self, count: Index) -> int:
        """So many iterations on all rows, unless one is void. Tells how many were completed."""
        steps: Index = self.last.shape[0] * (self.x.shape[0] + 10) * (self.width + 10)
        done: Index = 0
        if count < WORTH_RELEASING_GIL // steps:
            while done < count and _iterate(self):
                done += 1
            return int(done)
        pace: Pace = Pace()
        with cython.nogil:
            while done < count and _iterate(self):
                pace.spend(steps)
                done += 1
        return int(done)

    def iterate_on(self, choose_rows: Any) -> bool:
        """One iteration, in which each class's line is fitted to `choose_rows(its weights)`. False if it is void."""
        label: Index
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
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _class_of(sample: Sample, i: Index) -> float:
    return sample.values[sample.rows[i], sample.class_index]


@cython.cfunc
@cython.exceptval(check=False)
def _may_vary(sample: Sample, column: Index) -> cython.bint:
    """Any other constant than 0 or 1 may get a variance by rounding, as in Weka."""
    i: Index
    for i in range(sample.size):
        value: float = sample.values[sample.rows[i], column]
        if value != sample.values[sample.rows[0], column] or (value != 0 and value != 1):
            return True
    return False


@cython.cfunc
@cython.exceptval(check=False)
def _has_line(lines: Matrix, column: Index) -> cython.bint:
    j: Index
    for j in range(lines.shape[1]):  # noqa: SIM110
        if lines[column, j] != 0:
            return True
    return False


@cython.cfunc
@cython.exceptval(check=False)
def _misclassified(sample: Sample, table: Matrix, margin: float) -> float:
    """−1 if some row's best class leads by less than the margin."""
    total: float = 0.0
    row: Index
    label: Index
    for row in range(sample.size):
        best: Index = 0
        top: float = table[0, row]
        close: Index = 0
        for label in range(1, sample.num_classes):
            best = label if table[label, row] > top else best
            top = table[label, row] if table[label, row] > top else top
        for label in range(sample.num_classes):
            close += top - table[label, row] < margin
        if close > 1:
            return -1
        total += sample.weights[row] * (best != _class_of(sample, row))
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _line(sample: Sample, column: Index, intercept: float, slope: float, out: Matrix, label: Index) -> cython.void:
    i: Index
    if slope == 0:
        for i in range(sample.size):
            out[label, i] = intercept
    else:
        for i in range(sample.size):
            out[label, i] = intercept + slope * sample.values[sample.rows[i], column]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_model(scores: Scores, columns: ReadLongs, lines: ReadMatrix) -> cython.void:
    count: Index = scores.table.shape[0]
    term: Index
    label: Index
    for term in range(columns.shape[0]):
        for label in range(count):
            _line(scores.sample, columns[term], lines[term, label], lines[term, count + label], scores.work, label)
        _add_centred(scores.work, scores.table)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _iterate(run: Run) -> cython.bint:
    i: Index
    label: Index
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
def _add_centred(work: Matrix, table: Matrix) -> cython.void:
    count: Index = table.shape[0]
    row: Index
    label: Index
    for row in range(table.shape[1]):
        work[count, row] = 0.0
    for label in range(count):
        for row in range(table.shape[1]):
            work[count, row] += work[label, row]
    if count == 2:  # the same, with no slow division
        for label in range(count):
            for row in range(table.shape[1]):
                table[label, row] += (work[label, row] - work[count, row] * 0.5) * 0.5
        return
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
    for label in range(run.last.shape[0]):
        column: Index = cython.cast(Index, run.last[label, 0])
        _line(scores.sample, column, run.last[label, 1], run.last[label, 2], scores.work, label)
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
    _working_responses(run.scores.work, run.scores.sample.weights, run.most_response, run.responses)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _working_responses(probabilities: Matrix, weights: ReadDoubles, most: float, out: Matrix) -> cython.void:
    """Without a branch, in short loops that the compiler turns into vectors."""
    count: Index = out.shape[0] // 2
    row: Index
    label: Index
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
    i: Index
    for i in range(size):
        total += run.responses[weights, run.order[i]]
    if not total > 1e-300:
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
    i: Index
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
    label: Index
    for label in range(run.last.shape[0]):
        column: Index = cython.cast(Index, run.last[label, 0])
        run.lines[column, label] += run.last[label, 1]
        run.lines[column, run.last.shape[0] + label] += run.last[label, 2]
    _add_lines(run.scores, run)
