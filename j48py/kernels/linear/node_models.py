"""The linear models of an M5 tree's many nodes: their attributes, their regressions, and their blending."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, LongMatrix, Matrix
from cython.cimports.j48py.kernels.base.fields import ATT_INDEX, ROWS, SONS, SPLIT, Field
from cython.cimports.j48py.kernels.linear.regression import Regression
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table

ATTRIBUTES = cython.declare(Field, Field("attributes"))
MODEL = cython.declare(Field, Field("model"))
LAST = 1 << 30  # comes after every attribute
_new: Any = tuple.__new__  # several times quicker than a NamedTuple's own constructor


def list_tested(nodes: list[Any]) -> None:
    """Sons first, give each the `attributes` that are tested at it or below, in rising order."""
    for node in nodes:
        tested: tuple[int, ...] = ()
        for son in (sons := SONS.of(node)):
            tested = _union(tested, ATTRIBUTES.of(son))
        is_tested = sons and (own := ATT_INDEX.of(SPLIT.of(node))) >= 0 and own not in tested
        ATTRIBUTES.put(node, _union(tested, (own,)) if is_tested else tested)


@cython.cfunc
def _union(some: tuple[int, ...], others: tuple[int, ...]) -> tuple[int, ...]:
    """One of the two itself, if it has all."""
    if len(some) < len(others):
        some, others = others, some
    for each in others:
        if each not in some:
            return tuple(sorted({*some, *others}))
    return some


def regress_nodes(model_class: Any, ridge: float, most_strength: float, penalty: float, nodes: list[Any]) -> None:
    """Give each the `model` of its `rows` on what is kept of its `attributes`, and that model's `squared_error`.

    The rows' numbers are listed first, so that other threads can run during all the regressions.
    """
    batch, context = [ROWS.of(node) for node in nodes], nodes[0].context
    offered = [()] * len(nodes) if context.regression_tree else [ATTRIBUTES.of(node) for node in nodes]
    # For each node: where its rows start in `numbers`, where its attributes do in `columns`, and how many it keeps.
    starts: LongMatrix = np.zeros((len(nodes) + 1, 3), np.int64)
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
    figures: Matrix = np.empty((len(nodes), 2))  # the intercept and the squared error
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

    offset: float = context.offset
    for i, node in enumerate(nodes):
        first, end = starts[i, 1], starts[i, 1] + starts[i, 2]
        kept = offered[i] if end == starts[i + 1, 1] else tuple([columns[j] for j in range(first, end)])
        weights = tuple([float(coefficients[j]) for j in range(first, end)]) if kept else ()
        MODEL.put(node, _new(model_class, (float(figures[i, 0] + offset), kept, weights, ())))
        node.squared_error = float(figures[i, 1])  # by its name, so that `Watched` hears of the edit


def averaged(first: Any, weight: float, second: Any, other_weight: float) -> Any:
    """The weighted mean of two linear models without fills, whose attributes are in rising order, term by term."""
    total: float = weight + other_weight
    ours: tuple[Any, ...] = (*first.attributes, LAST)
    theirs: tuple[Any, ...] = (*second.attributes, LAST)
    our_terms, their_terms = tuple(first.coefficients), tuple(second.coefficients)
    attributes: list[Any] = []
    coefficients: list[float] = []
    i: Index = 0
    j: Index = 0
    if len(ours) != len(our_terms) + 1 or len(theirs) != len(their_terms) + 1:
        raise ValueError("a linear model needs one coefficient for each attribute")
    while i < len(our_terms) or j < len(their_terms):
        our_next: Index = ours[i]
        their_next: Index = theirs[j]
        our: float = our_terms[i] if our_next <= their_next else 0.0
        their: float = their_terms[j] if their_next <= our_next else 0.0
        attributes.append(min(our_next, their_next))
        coefficients.append(our * weight / total + other_weight * their / total)
        i, j = i + (our_next <= their_next), j + (their_next <= our_next)
    our, their = first.intercept, second.intercept
    intercept: float = our * weight / total + other_weight * their / total
    return _new(type(first), (intercept, tuple(attributes), tuple(coefficients), ()))
