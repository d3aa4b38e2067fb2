"""Rounds ordinary numbers for printing, in whole-number arithmetic."""

from __future__ import annotations

import cython
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.libc.math import copysign

POINTS = cython.declare(list, ["." + "0" * zeros for zeros in range(11)])


def short_fixed(x: float, decimals: Index) -> str:
    """`core.numbers.fixed`, or "" for a number that takes more care."""
    scale: float = 1.0
    for _ in range(min(decimals, 11)):
        scale *= 10.0
    size: float = abs(x)
    scaled: float = size * scale
    if not (0 <= decimals <= 11 and scaled < 1e14) or 0.49 < scaled < 0.51:
        return ""
    digits: Long = cython.cast(Long, scaled)
    beyond: float = scaled - digits - 0.5
    if beyond == 0:  # the product's rounding error decides, and each half of the number's bits multiplies exactly
        high: float = size * 134217729.0
        high -= high - size
        beyond = (high * scale - scaled) + (size - high) * scale
    text = pointed(digits + (beyond >= 0), decimals)
    return "-" + text if copysign(1.0, x) < 0 else text


def pointed(digits: Long, decimals: Index) -> str:
    """With a point before the last so many, and no trailing zeros."""
    while decimals and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    unit: Long = 1
    zeros: Index = 0
    for _ in range(decimals):
        zeros = zeros + 1 if digits // unit % 10 == 0 else 0
        unit *= 10
    return f"{digits // unit}{POINTS[zeros]}{digits % unit}" if decimals else f"{digits}"
