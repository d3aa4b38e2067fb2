"""A text that is built in pieces, with ordinary numbers rounded in whole-number arithmetic."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.libc.math import copysign

if cython.compiled:
    from cython.cimports.libc.string import memcpy


class Letters:
    """In UTF-8. There is always room for a number."""

    def __init__(self) -> None:
        self.chars, self.used = np.empty(256, np.uint8), 0

    def add(self, piece: bytes) -> int:
        if self.used + len(piece) + 32 > self.chars.shape[0]:
            self.chars = np.concatenate([self.chars, np.empty(3 * self.used + len(piece), np.uint8)])
        if cython.compiled:
            memcpy(cython.address(self.chars[self.used]), cython.cast(cython.p_char, piece), len(piece))
        else:
            self.chars[self.used : self.used + len(piece)] = list(piece)
        self.used += len(piece)
        return 0

    def text(self) -> str:
        if cython.compiled:
            chars = cython.cast(cython.p_char, cython.address(self.chars[0]))
        else:
            chars = self.chars.tobytes()
        return chars[: self.used].decode("utf-8", "surrogatepass")

    def add_fixed(self, x: float, decimals: Index) -> bool:
        """As `core.numbers.fixed`; or nothing, if the number takes more care."""
        scale: float = 1.0
        for _ in range(min(decimals, 11)):
            scale *= 10.0
        size: float = abs(x)
        scaled: float = size * scale
        if not (0 <= decimals <= 11 and scaled < 1e14) or 0.49 < scaled < 0.51:
            return False
        digits: Long = cython.cast(Long, scaled)
        beyond: float = scaled - digits - 0.5
        if beyond == 0:  # the product's rounding error decides, and each half of the number's bits multiplies exactly
            high: float = size * 134217729.0  # 2²⁷ + 1, which splits the bits in two
            high -= high - size
            beyond = (high * scale - scaled) + (size - high) * scale
        self.chars[self.used] = ord("-")
        self.used += copysign(1.0, x) < 0
        self.add_digits(digits + (beyond >= 0), decimals)
        return True

    def add_digits(self, digits: Long, decimals: Index) -> int:
        """With a point before the last so many, and no trailing zeros. Something else must be added before more."""
        while decimals > 0 and digits % 10 == 0:
            digits, decimals = digits // 10, decimals - 1
        count: Index = 1
        rest: Long = digits
        while rest := rest // 10:
            count += 1
        count = max(count, decimals + 1) + (decimals > 0)
        for place in range(count):
            is_point: cython.bint = decimals > 0 and place == decimals
            self.chars[self.used + count - 1 - place] = ord(".") if is_point else ord("0") + digits % 10
            digits = digits if is_point else digits // 10
        self.used += count
        return 0


SPARE = cython.declare(Letters, Letters())  # compiled, no other thread can come between its uses


def short_fixed(x: float, decimals: Index) -> str:
    """`add_fixed` as a text of its own."""
    letters: Letters = SPARE if cython.compiled else Letters()
    letters.used = 0
    letters.add_fixed(x, decimals)
    return letters.text()
