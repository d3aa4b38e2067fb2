"""A quick argsort. A double's upper bits, with its position below them, sort as integers, which NumPy does best."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long, Longs

if TYPE_CHECKING:
    from numpy.typing import NDArray

LARGEST_KEY = cython.declare(Long, 0x7FFFFFFFFFFFFFFF)


def argsort(values: NDArray[np.float64]) -> NDArray[np.int64]:
    """The positions of contiguous values in rising order, with NaN last. Equal values come in no set order."""
    order = np.empty(len(values), np.int64)
    numbers: Doubles = values
    positions: Longs = order
    spare: Doubles = np.empty(len(values))
    pack(numbers, values.view(np.int64), positions)
    order.sort()
    with cython.nogil:
        settled: cython.bint = settle(numbers, positions, spare)
    return order if settled else values.argsort().astype(np.int64, copy=False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def row_mask(count: Index) -> Long:
    """The low bits that hold a position."""
    mask: Long = 1
    while mask < count:
        mask = 2 * mask + 1
    return mask


def pack(values: Doubles, bits: Longs, order: Longs) -> cython.void:
    """Fill `order` with the integers to sort. `bits` is the memory of `values`."""
    mask: Long = row_mask(values.shape[0])
    for i in range(values.shape[0]):
        key: Long = bits[i] ^ (bits[i] >> 63 & LARGEST_KEY)
        order[i] = (key if values[i] == values[i] else LARGEST_KEY) & ~mask | i


def settle(values: Doubles, order: Longs, in_order: Doubles) -> cython.bint:
    """Turn the sorted integers into positions, and list their values. Gives up if the bits left out matter often."""
    mask: Long = row_mask(values.shape[0])
    patience: Index = 4 * values.shape[0]
    for i in range(values.shape[0]):
        position: Long = order[i] & mask
        value: float = values[position]
        at: Index = i
        while at > 0 and in_order[at - 1] > value:
            in_order[at], order[at] = in_order[at - 1], order[at - 1]
            at -= 1
        in_order[at], order[at] = value, position
        patience -= i - at
        if patience < 0:
            return False
    return True
