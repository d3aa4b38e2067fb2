"""The rows at a node of an M5 tree, and what the node asks of them: its best cut, its two parts, its regression."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.arrays import Index, Ints
from cython.cimports.j48py.kernels.m5_divide import Divider
from cython.cimports.j48py.kernels.m5_scan import Scanner
from cython.cimports.j48py.kernels.m5_table import Block, M5Table
from cython.cimports.j48py.kernels.regression import Regression
from cython.cimports.libc.math import fabs, sqrt

if TYPE_CHECKING:
    from numpy.typing import NDArray

# A job of more cells than this gets working space of its own, and releases the GIL. Smaller ones share theirs.
LARGE = cython.declare(Index, 16384)
SHARED_COLUMNS = cython.declare(Index, 64)


def root_rows(table: M5Table) -> M5Rows:
    """All the rows of a table whose columns are sorted."""
    return _new_rows(Workshop(table), 0, table.num_rows)


@cython.final
@cython.cclass
class Workshop:
    """A table, and the working space that its small nodes share."""

    table: M5Table
    scanner: Scanner
    divider: Divider
    regression: Regression

    def __init__(self, table: M5Table) -> None:
        most_rows: Index = min(table.num_rows, LARGE)
        self.table, self.scanner, self.divider = table, Scanner(table, most_rows), Divider(table, most_rows)
        most_columns: Index = min(table.num_columns, SHARED_COLUMNS)
        self.regression = Regression(most_rows, min(most_rows * (most_columns + 1), LARGE), most_columns)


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
        scanner: Scanner = self._scan(margin, False)
        return None if scanner.leader < 0 else _cut(scanner, scanner.leader)

    def cuts(self) -> list[tuple[int, float, float, int]]:
        """The best cut of each attribute that has one."""
        scanner: Scanner = self._scan(0.0, True)
        return [_cut(scanner, column) for column in range(scanner.table.num_columns) if scanner.found[column, 2]]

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

    def mean(self) -> tuple[tuple[Any, ...], float]:
        """The mean of the class as the fields of a LinearModel, and its summed squared error."""
        total: float = 0.0
        i: Index
        for i in range(self.size):
            total += self._class(i)
        mean: float = total / self.size
        error: float = 0.0
        for i in range(self.size):
            error += (mean - self._class(i)) * (mean - self._class(i))
        return (mean + self.workshop.table.offset, (), (), ()), error

    def regress(self, attributes: tuple[int, ...]) -> tuple[tuple[Any, ...], float]:
        """A default LinearRegression on these attributes, as the fields of a LinearModel, and its error."""
        regression: Regression = self._regress(attributes)
        return (*regression.model(self.workshop.table.offset), ()), regression.squared_error

    def drops(self, attributes: tuple[int, ...]) -> list[tuple[int, str, float]]:
        """The attributes that `regress` leaves out, in order, each with the reason and the deciding figure."""
        return self._regress(attributes).drops()

    @cython.cfunc
    def _scan(self, margin: float, every: cython.bint) -> Scanner:
        table: M5Table = self._growing_table()
        scanner: Scanner = self.workshop.scanner
        if self.size * max(table.num_columns, 1) > LARGE:
            scanner = Scanner(table, self.size)
            with cython.nogil:
                scanner.scan(self.start, self.size, self.variance, margin, every)
        else:
            scanner.scan(self.start, self.size, self.variance, margin, every)
        return scanner

    @cython.cfunc
    def _regress(self, attributes: tuple[int, ...]) -> Regression:
        count: Index = len(attributes)
        regression: Regression = self.workshop.regression
        large: cython.bint = self.size * (count + 1) > LARGE or count > regression.coefficients.shape[0]
        if large:
            regression = Regression(self.size, self.size * (count + 1), count)
        j: Index
        for j in range(count):
            self._check_attribute(attributes[j])
            regression.columns[j] = attributes[j]
        if large:
            with cython.nogil:
                self._fit(regression, count)
        else:
            self._fit(regression, count)
        return regression

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _fit(self, regression: Regression, count: Index) -> cython.int:
        i: Index
        j: Index
        for i in range(self.size):
            row: Index = self._row(i)
            for j in range(count):
                regression.cells[i * (count + 1) + j] = self.workshop.table.values[row, regression.columns[j]]
            regression.cells[i * (count + 1) + count] = self._class(i)
        return regression.fit(self.size, count)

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
    def _check_attribute(self, attribute: Index) -> cython.int:
        if not 0 <= attribute <= self.workshop.table.num_columns or attribute == self.workshop.table.class_index:
            raise ValueError(f"There is no attribute number {attribute}, or it is the class.")
        return 0


@cython.cfunc
def _new_rows(workshop: Workshop, start: Index, size: Index) -> M5Rows:
    rows: M5Rows = M5Rows.__new__(M5Rows)
    rows.workshop, rows.start, rows.size, rows.divided = workshop, start, size, False
    total: float = 0.0
    squares: float = 0.0
    i: Index
    for i in range(start, start + size):
        total += workshop.table.class_at[i]
        squares += workshop.table.class_at[i] * workshop.table.class_at[i]
    rows.variance = fabs((squares - total * total / size) / size)
    return rows


@cython.cfunc
def _cut(scanner: Scanner, column: Index) -> tuple[Any, ...]:
    attribute: Index = scanner.table.attributes[column]
    return attribute, scanner.found[column, 1], scanner.found[column, 0], cython.cast(Index, scanner.found[column, 2])
