"""The regressions at many nodes of an M5 tree, in one call during which other threads can run."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, LongMatrix, Matrix
from cython.cimports.j48py.kernels.linear.regression import Regression
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table


def regress_nodes(
    batch: list[Rows], offered: list[tuple[int, ...]], ridge: float, most_strength: float, penalty: float
) -> list[tuple[float, tuple[int, ...], tuple[float, ...], float]]:
    """For each node's rows and attributes: the intercept, the attributes kept, their coefficients, and the error."""
    count: Index = len(batch)
    if not count:
        return []
    starts: LongMatrix = np.zeros((count + 1, 3), np.int64)  # of each node's rows and columns; the columns it keeps
    most_rows: Index = 1
    most_columns: Index = 0
    most_cells: Index = 1
    rows: Rows
    i: Index
    j: Index
    k: Index
    for i in range(count):
        rows = batch[i]
        width: Index = len(offered[i])
        starts[i + 1, 0], starts[i + 1, 1] = starts[i, 0] + rows.size, starts[i, 1] + width
        most_rows, most_columns = max(most_rows, rows.size), max(most_columns, width)
        most_cells = max(most_cells, rows.size * (width + 1))
    regression: Regression = Regression(most_rows, most_cells, most_columns, ridge)
    table: Table = rows.table
    numbers: Ints = np.empty(starts[count, 0], np.int32)
    columns: Ints = np.empty(starts[count, 1], np.int32)
    coefficients: Doubles = np.empty(starts[count, 1])
    figures: Matrix = np.empty((count, 2))
    for i in range(count):
        rows = batch[i]
        if rows.table is not table or not rows.size:
            raise ValueError("every node needs some rows of the one table")
        for j in range(rows.size):
            numbers[starts[i, 0] + j] = rows.store.rows[rows.start + j]
        for j in range(len(offered[i])):
            columns[starts[i, 1] + j] = table.numeric[table.numeric_slot(offered[i][j])]

    with cython.nogil:
        for i in range(count):
            size: Index = starts[i + 1, 0] - starts[i, 0]
            first: Index = starts[i, 1]
            width = starts[i + 1, 1] - first
            for k in range(size):
                row: Index = numbers[starts[i, 0] + k]
                for j in range(width):
                    regression.cells[k * (width + 1) + j] = table.values[row, columns[first + j]]
                regression.cells[k * (width + 1) + width] = table.targets[row]
            regression.start(size, width)
            figures[i, 1] = regression.eliminate(most_strength, penalty)
            starts[i, 2], figures[i, 0] = regression.equations.count, regression.intercept
            for j in range(regression.equations.count):
                columns[first + j] = columns[first + regression.equations.active[j]]
                coefficients[first + j] = regression.coefficients[j]

    found: list[Any] = []
    for i in range(count):
        first, width = starts[i, 1], starts[i, 2]
        kept = tuple([int(columns[first + j]) for j in range(width)])
        weights = tuple([float(coefficients[first + j]) for j in range(width)])
        found.append((float(figures[i, 0]), kept, weights, float(figures[i, 1])))
    return found
