"""Many like records in a model file. Nothing in it is trusted."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from j48py.core.saved_arrays import read_indices, read_numbers, saved_array
from j48py.core.state import State
from j48py.data.instances import Floats

Whole = NDArray[np.int64]
Mask = NDArray[np.bool_]


def saved_columns(**columns: Any) -> dict[str, Any]:
    """Those that are empty are left out."""
    return {name: each if isinstance(each, dict) else saved_array(each) for name, each in columns.items() if len(each)}


def pieces(items: Sequence[Any], sizes: Whole) -> Iterator[Any]:
    """Cut one long list into a list for each record."""
    ends = sizes.cumsum().tolist()
    return map(items.__getitem__, map(slice, [0, *ends], ends))


class Columns:
    """So many records, saved as an array for each member. Where members are lists, the array holds them in a row."""

    def __init__(self, state: State, count: int) -> None:
        self.state, self.count = state, count

    def refuse(self, name: str, wanted: str) -> NoReturn:
        self.state[name].refuse(wanted)

    def numbers(self, name: str, count: int | None = None, *, finite: bool = True, least: float = -math.inf) -> Floats:
        """One for each record, or so many in all."""
        return read_numbers(self._column(name), self.count if count is None else count, finite=finite, least=least)

    def indices(self, name: str, limit: int = 2**31, count: int | None = None) -> Whole:
        return read_indices(self._column(name), self.count if count is None else count, limit)

    def or_zeros(self, name: str, limit: int = 2**31) -> Whole:
        """A whole number for each record. The column is left out if all are 0."""
        return self.indices(name, limit) if name in self.state else np.zeros(self.count, np.int64)

    def has(self, name: str) -> Mask:
        """Which records have this member."""
        return self.or_zeros(f"has_{name}", 2).astype(bool)

    def sizes(self, name: str) -> Whole:
        """The length of each record's list."""
        return self.or_zeros(f"{name}_sizes")

    def part(self, name: str, count: int) -> Self:
        """The members that are records themselves, or lists of records: so many in all."""
        return type(self)(self.state[name] if name in self.state else State({}, name, self.state), count)

    def _column(self, name: str) -> State:
        return self.state[name] if name in self.state else State([], name, self.state)


class Records(Columns):
    """The same from a list with an object for each record, as in version 1. Weka's files are read into that too."""

    def __init__(self, state: State, records: list[State]) -> None:
        self.state, self.records, self.count = state, records, len(records)

    def refuse(self, name: str, wanted: str) -> NoReturn:
        State(None, f"*/{name}", self.state).refuse(wanted)

    def numbers(self, name: str, count: int | None = None, *, finite: bool = True, least: float = -math.inf) -> Floats:
        return np.array([each.number(finite=finite, least=least) for each in self._members(name, count)], np.float64)

    def indices(self, name: str, limit: int = 2**31, count: int | None = None) -> Whole:
        return np.array([each.index(limit) for each in self._members(name, count)], np.int64)

    def or_zeros(self, name: str, limit: int = 2**31) -> Whole:
        members = (record[name] for record in self.records)
        return np.array([each.content is True or (each.index(limit) if each.content else 0) for each in members], int)

    def has(self, name: str) -> Mask:
        return np.array([name in record for record in self.records], bool)

    def sizes(self, name: str) -> Whole:
        return np.array([len(record[name].items()) if name in record else 0 for record in self.records], np.int64)

    def part(self, name: str, count: int) -> Self:
        return type(self)(self.state, self._members(name, count))

    def where(self, mask: Mask) -> Self:
        return type(self)(self.state, [record for record, is_taken in zip(self.records, mask, strict=True) if is_taken])

    def _members(self, name: str, count: int | None) -> list[State]:
        members = [record[name] for record in self.records if count is None or name in record]
        if count is not None:
            members = [item for each in members for item in (each.items() if type(each.content) is list else [each])]
        return members if count in (None, len(members)) else self.refuse(name, f"{count} in all")
