"""Quick checks of the lists in a model file. A list that fails is gone through again, to say what is wrong."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index


@cython.ccall
def are_floats(values: list[Any], least: float) -> cython.bint:
    """Finite ones, of at least this much."""
    for value in values:
        if type(value) is not float:
            return False
        number: float = value
        if not least <= number <= 1.7976931348623157e308 or number < -1.7976931348623157e308:
            return False
    return True


def are_rows_of_floats(rows: list[Any], columns: Index, least: float) -> bool:
    for row in rows:  # noqa: SIM110
        if type(row) is not list or len(row) != columns or not are_floats(row, least):
            return False
    return True


def are_indices(values: list[Any], limit: Index) -> bool:
    for value in values:  # noqa: SIM110
        if type(value) is not int or not 0 <= value < limit:
            return False
    return True
