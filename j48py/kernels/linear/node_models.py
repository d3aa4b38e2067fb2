"""The linear models of an M5 tree's many nodes: their attributes, their regressions, and their blending."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, LongMatrix, Matrix
from cython.cimports.j48py.kernels.linear.regression import Regression
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table

_new: Any = tuple.__new__  # several times quicker than a NamedTuple's own constructor


def list_tested(nodes: list[Any]) -> None:
    """Sons first, give each the `attributes` that are tested at it or below, in rising order."""
    for node in nodes:
        tested: tuple = (own,) if (sons := node.sons) and (own := node.split.att_index) >= 0 else ()  # type: ignore[type-arg]
        for son in sons:
            below: tuple = son.attributes  # type: ignore[type-arg]
            if len(below) >= len(tested):
                tested, below = below, tested
            if added := [each for each in below if each not in tested]:
                tested = tuple(sorted([*tested, *added]))
        node.attributes = tested


def regress_nodes(model_class: Any, ridge: float, most_strength: float, penalty: float, nodes: list[Any]) -> None:
    """Give each the `model` of its `rows` on what is kept of its `attributes`, and that model's `squared_error`.

    The rows' numbers are listed first, so that other threads can run during all the regressions.
    """
    batch, offered = [node.rows for node in nodes], [node.attributes for node in nodes]
    starts: LongMatrix = np.zeros((len(nodes) + 1, 3), np.int64)  # of each node's rows and columns; how many it keeps
    table: Table = batch[0].table
    most_columns: Index = 0
    most_rows: Index = 0
    rows: Rows
    i: Index
    j: Index
    for i, rows in enumerate(batch):
        if rows is None or rows.table is not table or not rows.size:
            raise ValueError("every node needs some rows of the one table")
        starts[i + 1, 0], starts[i + 1, 1] = starts[i, 0] + rows.size, starts[i, 1] + len(offered[i])
        most_rows, most_columns = max(most_rows, rows.size), max(most_columns, len(offered[i]))
    numbers: Ints = np.empty(starts[len(nodes), 0], np.int32)
    columns: Ints = np.empty(starts[len(nodes), 1], np.int32)
    for i, rows in enumerate(batch):
        for j in range(rows.size):
            numbers[starts[i, 0] + j] = rows.store.rows[rows.start + j]
        for j in range(starts[i + 1, 1] - starts[i, 1]):
            columns[starts[i, 1] + j] = table.numeric[table.numeric_slot(offered[i][j])]

    regression: Regression = Regression(np.ones(most_rows), most_rows * (most_columns + 1), most_columns, ridge)
    coefficients: Doubles = np.empty(columns.shape[0])
    figures: Matrix = np.empty((len(nodes), 2))
    with cython.nogil:
        for i in range(figures.shape[0]):
            first: Index = starts[i, 1]
            end: Index = starts[i + 1, 1]
            regression.fit(table.values, table.targets, numbers[starts[i, 0] : starts[i + 1, 0]], columns[first:end])
            figures[i, 1] = regression.eliminate(most_strength, penalty)
            starts[i, 2], figures[i, 0] = regression.equations.count, regression.intercept
            for j in range(regression.equations.count):
                columns[first + j] = columns[first + regression.equations.active[j]]
                coefficients[first + j] = regression.coefficients[j]

    offset: float = nodes[0].context.offset
    for i, node in enumerate(nodes):
        first, end = starts[i, 1], starts[i, 1] + starts[i, 2]
        kept = offered[i] if end == starts[i + 1, 1] else tuple([int(columns[j]) for j in range(first, end)])
        weights = tuple([float(coefficients[j]) for j in range(first, end)]) if kept else ()
        node.model = _new(model_class, (float(figures[i, 0] + offset), kept, weights, ()))
        node.squared_error = float(figures[i, 1])


def averaged(first: Any, weight: float, second: Any, other_weight: float) -> Any:
    """The weighted mean of two linear models without fills, whose attributes are in rising order, term by term."""
    total: float = weight + other_weight
    ours, theirs = first[1], second[1]
    attributes: list[Any] = []
    coefficients: list[float] = []
    i: Index = 0
    j: Index = 0
    while i < len(ours) or j < len(theirs):
        from_ours: cython.bint = j == len(theirs) or (i < len(ours) and ours[i] <= theirs[j])
        from_theirs: cython.bint = not from_ours or (j < len(theirs) and ours[i] == theirs[j])
        our: float = first[2][i] if from_ours else 0.0
        their: float = second[2][j] if from_theirs else 0.0
        attributes.append(ours[i] if from_ours else theirs[j])
        coefficients.append(our * weight / total + other_weight * their / total)
        i, j = i + from_ours, j + from_theirs
    our, their = first[0], second[0]
    intercept: float = our * weight / total + other_weight * their / total
    return _new(type(first), (intercept, tuple(attributes), tuple(coefficients), ()))
