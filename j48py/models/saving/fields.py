"""The fields of many objects as columns, and back."""

import struct
from collections.abc import Collection, Iterable
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from j48py.data.instances import Floats
from j48py.kernels.base.watched import Watched
from j48py.kernels.text.columns import column_of as column_of
from j48py.kernels.text.columns import fill


def numbers_of(owners: Iterable[Any], name: str) -> Floats:
    return floats(column_of(owners, name))


def floats(numbers: Collection[float]) -> Floats:
    """`struct` does this three times as fast as `np.array`."""
    return np.frombuffer(struct.pack(f"{len(numbers)}d", *numbers))


def whole_numbers(numbers: Collection[int]) -> NDArray[np.int64]:
    return np.frombuffer(struct.pack(f"{len(numbers)}q", *numbers), np.int64)


def joined(lists: Iterable[Iterable[float]]) -> Floats:
    return floats(reduce(iadd, lists, []))


def unless_zeros(numbers: Collection[int]) -> Collection[int]:
    """A column for `Columns.or_zeros`."""
    return whole_numbers(numbers) if any(numbers) else ()


def listed(rows: Floats) -> list[Any]:
    """`tolist`; but in long rows, which are mostly zeros, those are all one object."""
    if rows.shape[1] < 8:
        return list(rows.tolist())
    cells, places = np.empty(rows.size, object), np.flatnonzero(rows != 0)
    cells.fill(0.0)
    cells[places] = rows.take(places)
    return list(cells.reshape(rows.shape).tolist())


def spread(values: list[Any], mask: NDArray[np.bool_]) -> list[Any]:
    """At the places that the mask has, with None at the others."""
    if len(values) in (0, len(mask)):
        return values or [None] * len(mask)
    take = iter(values).__next__
    return [take() if has_one else None for has_one in mask.tolist()]


def made(kinds: list[Any], columns: dict[str, Any]) -> list[Any]:
    """An object of each class, with its value from each column."""
    return fill(list(map(Watched.__new__, kinds)), columns)
