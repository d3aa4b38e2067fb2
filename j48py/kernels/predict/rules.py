"""Prediction by a list of rules, each of which takes the part of a row that it covers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Longs, Matrix, ReadInts, ReadMatrix
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.rows import Rows

if TYPE_CHECKING:
    from numpy.typing import NDArray


# The columns of a table of tests. One is passed if (LOW <= value <= HIGH) == INSIDE, and by SHARE if it is missing.
ATTRIBUTE = cython.declare(Index, 0)
LOW = cython.declare(Index, 1)
HIGH = cython.declare(Index, 2)
INSIDE = cython.declare(Index, 3)
SHARE = cython.declare(Index, 4)


def remaining(tests: ReadMatrix, rows: Rows) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The positions of the rows that one rule does not cover in full, and the weights that it leaves them."""
    _check(tests, rows.table.num_attributes)
    position_array, weight_array = np.empty(rows.size, np.int64), np.empty(rows.size)
    positions: Longs = position_array
    weights: Doubles = weight_array
    count: Index = 0
    for i in range(rows.size):
        row: Index = rows.table.source_row[rows.store.rows[rows.start + i]]
        left: float = 1 - _cover(tests, 0, tests.shape[0], rows.table.values, row)
        positions[count], weights[count] = i, rows.store.weights[rows.start + i] * left
        count += left > EPSILON
    return position_array[:count], weight_array[:count]


def predict_by_rules(
    tests: ReadMatrix, rule_start: ReadInts, outputs: ReadMatrix, values: ReadMatrix
) -> NDArray[np.float64]:
    _check(tests, values.shape[1])
    result = np.zeros((values.shape[0], outputs.shape[1]))
    out: Matrix = result
    with cython.nogil:
        for row in range(values.shape[0]):
            left: float = 1.0
            for rule in range(outputs.shape[0]):
                covered: float = _cover(tests, rule_start[rule], rule_start[rule + 1], values, row)
                if covered > EPSILON:
                    for label in range(outputs.shape[1]):
                        out[row, label] += left * (covered * outputs[rule, label])
                    left *= 1 - covered
                    if left <= EPSILON:
                        break
    return result


@cython.cfunc
def _check(tests: ReadMatrix, width: Index) -> cython.int:
    for i in range(tests.shape[0]):
        if not 0 <= tests[i, ATTRIBUTE] < width:
            raise IndexError("a rule tests an attribute that there is not")
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cover(tests: ReadMatrix, first: Index, end: Index, values: ReadMatrix, row: Index) -> float:
    covered: float = 1.0
    for i in range(first, end):
        value: float = values[row, cython.cast(Index, tests[i, ATTRIBUTE])]
        if value != value:
            covered *= tests[i, SHARE]
        elif ((tests[i, LOW] <= value) & (value <= tests[i, HIGH])) != (tests[i, INSIDE] != 0):
            return 0.0
    return covered
