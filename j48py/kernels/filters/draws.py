"""Weka's ways of drawing some of `count` rows. Each gives their numbers, in the order in which they come out."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Bytes, Index, Longs
from cython.cimports.j48py.kernels.base.random import Random

if TYPE_CHECKING:
    from numpy.typing import NDArray


def with_replacement(count: Index, wanted: Index, random: Random) -> NDArray[np.int64]:
    """`count` is at least 1 if any are wanted."""
    result = np.empty(wanted, np.int64)
    rows: Longs = result
    with cython.nogil:
        for i in range(wanted):
            rows[i] = random.below(count)
    return result


def picked_last(count: Index, wanted: Index, random: Random) -> NDArray[np.int64]:
    """All the rows, after the first exchanges of a shuffle, which leave the `wanted` ones at the end."""
    result = np.arange(count, dtype=np.int64)
    rows: Longs = result
    with cython.nogil:
        for last in range(count - 1, count - wanted - 1, -1):
            other: Index = random.below(last + 1)
            rows[last], rows[other] = rows[other], rows[last]
    return result


def skipping_repeats(count: Index, wanted: Index, random: Random) -> NDArray[np.int64]:
    """At most `count` are wanted."""
    result = np.empty(wanted, np.int64)
    rows: Longs = result
    seen: Bytes = np.zeros(count, np.uint8)
    found: Index = 0
    with cython.nogil:
        while found < wanted:
            row: Index = random.below(count)
            rows[found] = row
            found += 1 - seen[row]
            seen[row] = 1
    return result
