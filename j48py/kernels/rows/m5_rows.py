"""The rows at a node of an M5 tree, and what the node asks of them: its best cut, its two parts, its regression."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, LongMatrix, Matrix
from cython.cimports.j48py.kernels.linear.regression import Regression
from cython.cimports.j48py.kernels.rows.m5_divide import Divider
from cython.cimports.j48py.kernels.rows.m5_table import Block, M5Table
from cython.cimports.j48py.kernels.scan.m5_scan import Scanner
from cython.cimports.libc.math import fabs, sqrt

if TYPE_CHECKING:
    from numpy.typing import NDArray

# A division of more cells than this gets working space of its own, and releases the GIL. Smaller ones share theirs.
LARGE = cython.declare(Index, 16384)
_new_tuple = tuple.__new__


def root_rows(table: M5Table) -> M5Rows:
    """All the rows of a table whose columns are sorted."""
    return _new_rows(Workshop(table), 0, table.num_rows)


@cython.final
@cython.cclass
class Workshop:
    """A table, and the working space that its small nodes share."""

    table: M5Table
    divider: Divider

    def __init__(self, table: M5Table) -> None:
        self.table, self.divider = table, Divider(table, min(table.num_rows, LARGE))


@cython.final
@cython.no_gc
@cython.cclass
class M5Rows:
    """`size` rows, whose class had this `deviation` as they arrived."""

    workshop: Workshop
    start: Index
    size = cython.declare(Index, visibility="readonly")
    variance: float
    kept: Block  # once the rows are divided, where their numbers are
    divided: cython.bint
    # A question and its answer, if that was worked out ahead together with other nodes'.
    question: object
    answer: object

    def __init__(self) -> None:
        raise TypeError("M5Rows come from a RuleNode's build_tree, and from divide.")

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle or a copy of a tree has None for its rows."""
        return type(None), ()

    @property
    def deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def indices(self) -> NDArray[np.int32]:
        """The rows' numbers in the training data, in the node's order."""
        result = np.empty(self.size, np.int32)
        rows: Ints = result
        i: Index
        for i in range(self.size):
            rows[i] = self._row(i)
        return result

    def forget_lists(self) -> None:
        """Free what only growing needs, for the whole tree."""
        self.workshop.table.forget_lists()

    def best_cut(self, margin: float) -> tuple[int, float, float, int] | None:
        """(attribute, threshold, gain, rows on the left). A later attribute wins only by more than the margin."""
        if self.question != margin:
            find_cuts([self], margin)
        return self._take_answer()

    def cuts(self) -> list[tuple[int, float, float, int]]:
        """The best cut of each attribute that has one."""
        scanner: Scanner = Scanner(self._growing_table(), self.size)
        scanner.scan(self.start, self.size, self.variance, 0.0, True)
        columns: Index = scanner.table.num_columns
        return [
            _cut(scanner.table, column, scanner.found, column) for column in range(columns) if scanner.found[column, 2]
        ]

    def divide(self, attribute: Index, threshold: float) -> tuple[M5Rows, M5Rows]:
        """The rows up to the threshold, and those above. These rows can then no longer be cut."""
        table: M5Table = self._growing_table()
        self._check_attribute(attribute)
        large: cython.bint = self.size * table.num_columns > LARGE
        divider: Divider = Divider(table, self.size) if large else self.workshop.divider
        start: Index = self.start
        left: Index = divider.assign(start, self.size, attribute, threshold)
        if left == 0 or left == self.size:
            raise ValueError(f"The threshold {threshold} leaves no row on one side.")
        self.kept = table.room_for(self.size)
        self.start, self.divided = self.kept.used, True
        self.kept.used += self.size
        if large:
            with cython.nogil:
                divider.move(start, self.size, left, self.kept, self.start)
        else:
            divider.move(start, self.size, left, self.kept, self.start)
        return _new_rows(self.workshop, start, left), _new_rows(self.workshop, start + left, self.size - left)

    def mean(self, kind: Any) -> tuple[Any, float]:
        """The mean of the class as a LinearModel, which is the `kind` to make, and its summed squared error."""
        total: float = 0.0
        i: Index
        for i in range(self.size):
            total += self._class(i)
        mean: float = total / self.size
        error: float = 0.0
        for i in range(self.size):
            error += (mean - self._class(i)) * (mean - self._class(i))
        return _new_tuple(kind, (mean + self.workshop.table.offset, (), (), ())), error

    def regress(self, attributes: tuple[int, ...], kind: Any) -> tuple[Any, float]:
        """A default LinearRegression on these attributes, as that kind of LinearModel, and its error."""
        if self.question is not attributes:
            find_regressions([self], [attributes])
        fields, error = self._take_answer()
        return _new_tuple(kind, fields), error

    def drops(self, attributes: tuple[int, ...]) -> list[tuple[int, str, float]]:
        """The attributes that `regress` leaves out, in order, each with the reason and the deciding figure."""
        return find_regressions([self], [attributes]).drops()

    @cython.cfunc
    def _take_answer(self) -> Any:
        answer, self.question, self.answer = self.answer, None, None
        return answer

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _row(self, i: Index) -> Index:
        row: Index
        if self.divided:
            row = self.kept.rows[self.start + i]
        else:
            row = self.workshop.table.row_at[self.start + self.workshop.table.order[self.start + i]]
        return row

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _class(self, i: Index) -> float:
        value: float = self.workshop.table.values[self._row(i), self.workshop.table.class_index]
        return value - self.workshop.table.offset

    @cython.cfunc
    def _growing_table(self) -> M5Table:
        if self.divided or not self.workshop.table.has_lists:
            raise ValueError("These rows can no longer be cut: they were divided, or the tree has stopped growing.")
        return self.workshop.table

    @cython.cfunc
    def _check_attribute(self, attribute: Index) -> Index:
        if not 0 <= attribute <= self.workshop.table.num_columns or attribute == self.workshop.table.class_index:
            raise ValueError(f"There is no attribute number {attribute}, or it is the class.")
        return attribute


@cython.cfunc
def _new_rows(workshop: Workshop, start: Index, size: Index) -> M5Rows:
    rows: M5Rows = M5Rows.__new__(M5Rows)
    rows.workshop, rows.start, rows.size, rows.divided = workshop, start, size, False
    rows.question = None
    total: float = 0.0
    squares: float = 0.0
    i: Index
    for i in range(start, start + size):
        total += workshop.table.class_at[i]
        squares += workshop.table.class_at[i] * workshop.table.class_at[i]
    rows.variance = fabs((squares - total * total / size) / size)
    return rows


def find_cuts(batch: list[M5Rows], margin: float) -> None:
    """Work out `best_cut` for many nodes of one tree at once. Other threads can then run for long at a stretch."""
    count: Index = len(batch)
    places: LongMatrix = np.empty((count, 3), np.int64)  # start, size, and then the leading column
    found: Matrix = np.empty((count, 3))
    most_rows: Index = 0
    rows: M5Rows
    i: Index
    j: Index
    for i in range(count):
        rows = batch[i]
        table: M5Table = rows._growing_table()
        places[i, 0], places[i, 1], found[i, 0] = rows.start, rows.size, rows.variance
        most_rows = max(most_rows, rows.size)
    if not count:
        return
    scanner: Scanner = Scanner(table, most_rows)
    with cython.nogil:
        for i in range(count):
            scanner.scan(places[i, 0], places[i, 1], found[i, 0], margin, False)
            places[i, 2] = scanner.leader
            for j in range(3 if scanner.leader >= 0 else 0):
                found[i, j] = scanner.found[scanner.leader, j]
    for i in range(count):
        rows = batch[i]
        rows.question, rows.answer = margin, None if places[i, 2] < 0 else _cut(table, places[i, 2], found, i)


@cython.ccall
def find_regressions(batch: list[M5Rows], offered: list[tuple[int, ...]]) -> Regression:
    """The same for `regress`, given each node's attributes. Gives the last node's regression."""
    count: Index = len(batch)
    starts: LongMatrix = np.zeros((count + 1, 3), np.int64)  # of each node's rows and columns; the columns it keeps
    most_rows: Index = 1
    most_columns: Index = 0
    most_cells: Index = 1
    rows: M5Rows
    i: Index
    j: Index
    k: Index
    for i in range(count):
        rows = batch[i]
        width: Index = len(offered[i])
        starts[i + 1, 0], starts[i + 1, 1] = starts[i, 0] + rows.size, starts[i, 1] + width
        most_rows, most_columns = max(most_rows, rows.size), max(most_columns, width)
        most_cells = max(most_cells, rows.size * (width + 1))
    regression: Regression = Regression(most_rows, most_cells, most_columns)
    if not count:
        return regression
    table: M5Table = rows.workshop.table
    numbers: Ints = np.empty(starts[count, 0], np.int32)
    columns: Ints = np.empty(starts[count, 1], np.int32)
    coefficients: Doubles = np.empty(starts[count, 1])
    figures: Matrix = np.empty((count, 2))
    for i in range(count):
        rows = batch[i]
        for j in range(rows.size):
            numbers[starts[i, 0] + j] = rows._row(j)
        for j in range(len(offered[i])):
            columns[starts[i, 1] + j] = rows._check_attribute(offered[i][j])

    with cython.nogil:
        for i in range(count):
            size: Index = starts[i + 1, 0] - starts[i, 0]
            width = starts[i + 1, 1] - starts[i, 1]
            for j in range(width):
                regression.columns[j] = columns[starts[i, 1] + j]
            for k in range(size):
                row: Index = numbers[starts[i, 0] + k]
                for j in range(width):
                    regression.cells[k * (width + 1) + j] = table.values[row, regression.columns[j]]
                regression.cells[k * (width + 1) + width] = table.values[row, table.class_index] - table.offset
            regression.fit(size, width)
            starts[i, 2] = regression.equations.count
            figures[i, 0], figures[i, 1] = regression.intercept + table.offset, regression.squared_error
            for j in range(regression.equations.count):
                columns[starts[i, 1] + j] = regression.columns[regression.equations.active[j]]
                coefficients[starts[i, 1] + j] = regression.coefficients[j]

    for i in range(count):
        kept: list[int] = []
        weights: list[float] = []
        for j in range(starts[i, 1], starts[i, 1] + starts[i, 2]):
            kept.append(int(columns[j]))
            weights.append(float(coefficients[j]))
        rows = batch[i]
        rows.question = offered[i]
        rows.answer = (float(figures[i, 0]), tuple(kept), tuple(weights), ()), float(figures[i, 1])
    return regression


@cython.cfunc
def _cut(table: M5Table, column: Index, found: Matrix, at: Index) -> tuple[Any, ...]:
    attribute: Index = table.attributes[column]
    return attribute, found[at, 1], found[at, 0], cython.cast(Index, found[at, 2])
