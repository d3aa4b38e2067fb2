"""Reading what a model saved. Nothing in a file is trusted: each part is asked for by type, range and shape."""

import math
from itertools import chain
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import ModelFileError

# JSON has no such numbers, so they are stored as text.
NOT_FINITE = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}


class State:
    """One part of a saved model, which knows its place in the file."""

    __slots__ = ("_key", "_parent", "content")

    def __init__(self, content: Any, key: str | int = "", parent: "State | None" = None) -> None:
        self.content, self._key, self._parent = content, key, parent

    def refuse(self, wanted: str) -> NoReturn:
        keys, part = [], self
        while part._parent:
            keys.append(str(part._key))
            part = part._parent
        raise ModelFileError(f"the model is damaged: /{'/'.join(reversed(keys))} should be {wanted}. Save it again.")

    def __getitem__(self, key: str) -> "State":
        """A member. One that is left out reads as null."""
        if type(self.content) is not dict:
            self.refuse("an object")
        return State(self.content.get(key), key, self)

    def __contains__(self, key: str) -> bool:
        """Whether a member is there, and not null."""
        return self.content.get(key) is not None if type(self.content) is dict else self.refuse("an object")

    @property
    def is_null(self) -> bool:
        return self.content is None

    def items(self, count: int | None = None, *, least: int = 0) -> list["State"]:
        return [State(item, index, self) for index, item in enumerate(self._list(count, least))]

    def text(self, *choices: str) -> str:
        if type(self.content) is not str or (choices and self.content not in choices):
            self.refuse(" or ".join(map(repr, choices)) or "text")
        return self.content

    def flag(self) -> bool:
        if type(self.content) is not bool:
            self.refuse("true or false")
        return self.content

    def index(self, limit: int = 2**31, least: int = 0) -> int:
        """A whole number from `least` up to, but without, `limit`."""
        if type(self.content) is not int or not least <= self.content < limit:
            self.refuse(f"a whole number from {least} to {limit - 1}")
        return self.content

    def number(self, *, finite: bool = True, least: float = -math.inf) -> float:
        value = self.content
        if type(value) is str:
            value = NOT_FINITE.get(value)
        elif type(value) is int and abs(value) < 1e308:
            value = float(value)
        if type(value) is not float or value < least or (finite and not math.isfinite(value)):
            self.refuse("a number" if least == -math.inf else f"a number of at least {least:g}")
        return value

    def numbers(self, count: int | None = None, *, finite: bool = True, least: float = -math.inf) -> list[float]:
        values = self._list(count)
        if _are_floats(values, least):
            return values
        return [item.number(finite=finite, least=least) for item in self.items()]

    def table(
        self, rows: int | None, columns: int, *, finite: bool = True, least: float = -math.inf
    ) -> list[list[float]]:
        table = self._list(rows)
        is_even = all(type(row) is list and len(row) == columns for row in table)
        if is_even and _are_floats(list(chain.from_iterable(table)), least):
            return table
        return [row.numbers(columns, finite=finite, least=least) for row in self.items()]

    def indices(self, limit: int, count: int | None = None) -> list[int]:
        values = self._list(count)
        if set(map(type, values)) == {int} and min(values) >= 0 and max(values) < limit:
            return values
        return [item.index(limit) for item in self.items()]

    def matrix(
        self, rows: int | None, columns: int, *, finite: bool = True, least: float = -math.inf
    ) -> NDArray[np.float64]:
        table = self.table(rows, columns, finite=finite, least=least)
        return np.array(table, np.float64).reshape(len(table), columns)

    def _list(self, count: int | None, least: int = 0) -> list[Any]:
        if type(self.content) is not list or count not in (None, len(self.content)) or len(self.content) < least:
            self.refuse(f"a list of at least {least}" if count is None else f"a list of {count}")
        return self.content


def _are_floats(values: list[Any], least: float) -> bool:
    """A quick look. A list that fails it is gone through item by item, to say what is wrong."""
    return set(map(type, values)) == {float} and math.isfinite(sum(values)) and min(values) >= least
