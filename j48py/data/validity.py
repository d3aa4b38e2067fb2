"""Kernels trust a table's shape, labels and weights. These are the checks on the way in."""

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.data.header import Header
from j48py.kernels.base.valid_cells import first_wrong_weight

Floats: TypeAlias = NDArray[np.float64]


def valid_values(header: Header, values: Any) -> Floats:
    """Rows of floats in C order, copied only if need be. A wrong shape or a wrong index of a label is refused."""
    table: Floats = values
    if header.limits.admit(table):
        return table
    table = _floats(values)
    if table.ndim != 2 or table.shape[1] != len(header.attributes):
        raise DataError(f"The values must be rows of {len(header.attributes)} cells, not of shape {table.shape}.")
    if fault := header.limits.first_fault(table):
        attribute = header.attributes[fault[1]]
        raise DataError(
            f"Row {fault[0] + 1}: {table[fault]:g} is not the index of one of the {attribute.num_values} "
            f"labels of {attribute.name!r}."
        )
    return table


def valid_weights(weights: Any, num_rows: int) -> Floats:
    column = _floats(weights)
    if column.shape != (num_rows,):
        raise DataError(f"There must be one weight for each of the {num_rows} rows, not of shape {column.shape}.")
    if (row := first_wrong_weight(column)) >= 0:
        raise DataError(f"Row {row + 1} has the weight {column[row]:g}. A weight must be finite and not negative.")
    return column


def refuse_weights(weights: Floats, user: str, instead: str, source: str | None) -> None:
    """For a scheme or an evaluator that counts every row as one."""
    if (is_weighted := weights != 1).any():
        row = int(is_weighted.argmax())
        fault = f"{user} cannot use weights, and row {row + 1} weighs {weights[row]:g}."
        raise DataError(f"{fault} Remove the weights, or use {instead}.", source)


def checking_values(header_name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """A guard for methods whose one argument is values under the header that their object has by this name."""

    def guard(method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def checked(self: object, values: Any) -> Any:
            header = getattr(self, header_name)
            return method(self, values if header.limits.admit(values) else valid_values(header, values))

        return checked

    return guard


def _floats(cells: Any) -> Floats:
    try:
        return np.asarray(cells, np.float64, "C")
    except (TypeError, ValueError, OverflowError) as error:
        raise DataError(f"Values and weights must be numbers, with a label given as its index: {error}") from None
