"""An array in a model file. A short one is a list. A long one is text, since JSON's numbers are slow to write and read.

The text is `type:bytes`, in base64. If most are 0 it is `type:bytes:length:bits`: the others, and their places.
"""

import math
from binascii import a2b_base64, b2a_base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from j48py.core.state import State

LONGEST_LIST = 24
MOST_NUMBERS = 2**29  # that a text with its zeros left out may stand for: they take 4 GiB
TYPES = {"u1": 2**8, "u2": 2**16, "u4": 2**32, "f8": math.inf}  # little-endian, each with what it stays below


def saved_array(numbers: ArrayLike) -> str | list[Any]:
    """Every number is kept to the last bit."""
    array = np.ravel(numbers)
    if len(array) <= LONGEST_LIST:
        return (array.astype(np.uint8) if array.dtype == bool else array).tolist()
    is_kept = (array.view(np.int64) if array.dtype == np.float64 else array) != 0  # −0.0 too
    if 2 * np.count_nonzero(is_kept) > len(array) or len(array) > MOST_NUMBERS:
        return _narrowest(array)
    return f"{_narrowest(array.take(is_kept.nonzero()[0]))}:{len(array)}:{_base64(np.packbits(is_kept))}"


def _narrowest(array: NDArray[Any]) -> str:
    greatest = array.max(initial=0) if _are_counts(array) else math.inf
    name = next((name for name, limit in TYPES.items() if greatest < limit), "f8")
    return f"{name}:{_base64(np.ascontiguousarray(array, f'<{name}'))}"


def _are_counts(array: NDArray[Any]) -> bool:
    if array.dtype.kind != "f":
        return bool(array.min(initial=0) >= 0)
    starts_whole = all(map(float.is_integer, array[:4].tolist()))
    return starts_whole and bool((np.floor(array) == array).all()) and not np.signbit(array).any()


def _base64(array: NDArray[Any]) -> str:
    return b2a_base64(array.data, newline=False).decode()


def read_numbers(
    state: State, count: int | None, *, finite: bool = True, least: float = -math.inf
) -> NDArray[np.float64]:
    """As `State.numbers`, for what `saved_array` gave."""
    if type(state.content) is not str:
        return np.array(state.numbers(count, finite=finite, least=least), np.float64)
    return _decoded(state, count, np.float64, finite, least)


def read_indices(state: State, count: int | None, limit: int = 2**31) -> NDArray[np.int64]:
    """As `State.indices`, for what `saved_array` gave."""
    if type(state.content) is not str:
        return np.array(state.indices(limit, count), np.int64)
    if not state.content.startswith("u") or (array := _decoded(state, count, np.int64)).max(initial=-1) >= limit:
        state.refuse(f"whole numbers below {limit}")
    return array


def _decoded(
    state: State, count: int | None, kind: type, finite: bool = False, least: float = -math.inf
) -> NDArray[Any]:
    name, *parts = state.text().split(":", 3)
    try:
        if name not in TYPES or len(parts) not in (1, 3):
            raise ValueError(name)
        array = numbers = np.frombuffer(a2b_base64(parts[0]), f"<{name}")
        if parts[1:]:
            length, bits = int(parts[1]), np.frombuffer(a2b_base64(parts[2]), np.uint8)
            if not 0 <= length <= MOST_NUMBERS or len(bits) != (length + 7) // 8:
                raise ValueError(length)
            array = np.zeros(length, kind)
            array[np.unpackbits(bits, count=length).view(bool).nonzero()[0]] = numbers
    except ValueError:
        state.refuse("an array's type and its bytes in base64")
    if count not in (None, len(array)):
        state.refuse(f"an array of {count}")
    if (name == "f8" and finite and not np.isfinite(numbers).all()) or (
        (least > 0 or (name == "f8" and least > -math.inf)) and (array < least).any()
    ):
        state.refuse("numbers" if least == -math.inf else f"numbers of at least {least:g}")
    return array if parts[1:] else array.astype(kind)
