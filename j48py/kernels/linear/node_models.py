"""The regressions at many nodes of an M5 tree, in one call during which other threads can run."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, LongMatrix, Matrix
from cython.cimports.j48py.kernels.linear.regression import Regression
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table

_new: Any = tuple.__new__  # several times quicker than a NamedTuple's own constructor


def tested_at_or_below(node: Any) -> tuple[int, ...]:
    """In rising order, given its sons' `attributes`. If one of them has all these, they share the tuple."""
    tested: tuple = ()  # type: ignore[type-arg]
    for son in node.sons:
        tested = _union(tested, son.attributes)
    return tested if (own := node.split.att_index) < 0 else _union(tested, (own,))


@cython.cfunc
def _union(some: tuple, others: tuple) -> tuple:  # type: ignore[type-arg]
    if len(some) < len(others):
        some, others = others, some
    added = [each for each in others if each not in some]
    return tuple(sorted([*some, *added])) if added else some


def in_batches(nodes: list[Any], most_cells: Index, node_cells: Index) -> list[list[Any]]:
    """In their order, in stretches of about so many cells. Each node counts for some beyond its own."""
    batches: list[list[Any]] = []
    filled: Index = most_cells
    for node in nodes:
        if filled >= most_cells:
            batches.append(batch := [])
            filled = 0
        batch.append(node)
        filled += cython.cast(Index, node.num_instances) * len(node.attributes) + node_cells
    return batches


def regress_nodes(nodes: list[Any], model_class: Any, ridge: float, most_strength: float, penalty: float) -> None:
    """Give each the `model` of its `rows` on what is kept of its `attributes`, and that model's `squared_error`."""
    batch, offered = [node.rows for node in nodes], [node.attributes for node in nodes]
    count: Index = len(batch)
    if not count:
        return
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

    offset: float = nodes[0].context.offset
    for i in range(count):
        first, width = starts[i, 1], starts[i, 2]
        kept = tuple([int(columns[first + j]) for j in range(width)])
        weights = tuple([float(coefficients[first + j]) for j in range(width)])
        nodes[i].model = _new(model_class, (float(figures[i, 0] + offset), kept, weights, ()))
        nodes[i].squared_error = float(figures[i, 1])
