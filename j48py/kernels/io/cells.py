"""The value of a cell in a data file: decimal numbers are worked out here, and all else is asked of Python once.

The scanners' text always ends with a line feed, which stops every loop over it.
"""

from __future__ import annotations

from collections.abc import Callable

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Bytes, Doubles, Index, Int, Long, LongMatrix, Unsigned

MAX_EXPONENT = cython.declare(Long, 120)
MAX_REMEMBERED = cython.declare(Index, 1 << 19)
SHORT = cython.declare(Index, 7)  # so many bytes are their own key
LONG = cython.declare(Index, 128)  # of a longer text, only the end is hashed
FULL = cython.declare(Unsigned, 1000000000000000000)  # 19 digits, after which no more fit
EXACT = cython.declare(Unsigned, 9007199254740992)  # smaller whole numbers are floats
EXACT_DIGITS = cython.declare(Index, 15)
LOW_HALF = cython.declare(Unsigned, 0xFFFFFFFF)
MOST_LETTER_COLUMNS = cython.declare(Index, 1024)
MIXER = cython.declare(Unsigned, 0x1E3779B97F4A7C15)
KEY_MASK = cython.declare(Long, 0xFFFFFFFFFFFF)


def _powers_of_ten() -> list[list[float]]:
    """Each as the nearest float, and what that lacks."""
    heads, tails = [], []
    for exponent in range(-MAX_EXPONENT, MAX_EXPONENT + 1):
        above, below = int("1" + "0" * exponent), int("1" + "0" * -exponent)
        top, bottom = (above / below).as_integer_ratio()
        heads.append(above / below)
        tails.append((above * bottom - top * below) / (below * bottom))
    return [heads, tails]


HEADS, TAILS = np.array(_powers_of_ten())


class CellReader:
    """What the scanners share. `convert(column, text)` gives the value of a cell that is no plain number.

    `position` is where the row in hand starts, and `count` how many cells it was found to have.
    """

    def __init__(self, numeric: Bytes, convert: Callable[[int, bytes], float]) -> None:
        self.numeric, self.convert, self.width = numeric, convert, numeric.shape[0]
        self.heads, self.tails = HEADS, TAILS
        self.keys, self.remembered = np.zeros((1024, 3), np.int64), np.zeros(1024)
        self.texts: list[bytes] = []
        self.letters = np.zeros(min(self.width, MOST_LETTER_COLUMNS) * 256)  # a label's index + 1, by column and byte
        self.mask, self.size, self.position, self.count = 1023, 0, 0, 0

    def scan_number(self, text: bytes, start: Index, point: Int) -> Index:
        """Read the longest decimal number at `start` into `number`; returns its end, or `start` if there is none.

        Its decimal `mark` is a full stop or `point`, or 0 if it has none.
        """
        first: Index = start + (text[start] == 45) + (text[start] == 43)  # - +
        at: Index = first
        digits: Unsigned = 0  # which may overflow, but are then read again
        while 48 <= text[at] <= 57:
            digits = digits * 10 + (text[at] - 48)
            at += 1
        decimals: Index = 0
        self.mark = 0
        if text[at] == 46 or text[at] == point:
            self.mark = text[at]
            first += 1
            at += 1
            while 48 <= text[at] <= 57:
                digits = digits * 10 + (text[at] - 48)
                decimals += 1
                at += 1
        if at == first:
            return start
        if at - first > EXACT_DIGITS or text[at] | 32 == 101:  # e E
            return self.finish_number(text, start, at, digits, -decimals)
        # Two exact floats, so their quotient is the nearest.
        self.number = cython.cast(Long, digits) / self.heads[MAX_EXPONENT + decimals] * (1 - 2 * (text[start] == 45))
        return at

    def finish_number(self, text: bytes, start: Index, end: Index, digits: Unsigned, exponent: Long) -> Index:
        """The same for one whose digits, up to `end`, are many or may be followed by an exponent."""
        is_cut: cython.bint = False
        at: Index = start + (text[start] == 45) + (text[start] == 43)
        if end - at - (self.mark > 0) > 19:  # they may have overflowed, so only the leading ones are taken
            digits = 0
            while at < end:
                if text[at] >= 48 and digits < FULL:
                    digits = digits * 10 + (text[at] - 48)
                elif text[at] >= 48:
                    exponent, is_cut = exponent + 1, True
                at += 1
        if text[end] | 32 == 101:
            sign: Long = 1 - 2 * (text[end + 1] == 45)
            stated: Long = 0
            at = end + 1 + (text[end + 1] == 45) + (text[end + 1] == 43)
            while 48 <= text[at] <= 57:
                stated = min(stated * 10 + (text[at] - 48), 1000000000)
                at += 1
                end = at
            exponent += sign * stated
        if digits < EXACT and -22 <= exponent <= 0:
            size = cython.cast(Long, digits) / self.heads[MAX_EXPONENT - exponent]
        else:
            size = self.scale(digits, exponent, is_cut)
        if size < 0:
            self.number = float(text[start:end].replace(b",", b"."))
        else:
            self.number = size * (1 - 2 * (text[start] == 45))
        return end

    def scale(self, digits: Unsigned, exponent: Long, is_cut: cython.bint) -> float:
        """The float nearest to digits × 10^exponent, by Dekker's double-length product; −1 if that cannot tell."""
        if not -MAX_EXPONENT <= exponent <= MAX_EXPONENT:
            return -1
        upper: float = cython.cast(Long, digits >> 32) * 4294967296.0
        lower: float = cython.cast(Long, digits & LOW_HALF)
        head: float = upper + lower
        tail: float = lower - (head - upper)
        power: float = self.heads[MAX_EXPONENT + exponent]
        product: float = head * power
        a: float = _upper_half(head)
        b: float = _upper_half(power)
        rest: float = ((a * b - product) + a * (power - b) + (head - a) * b) + (head - a) * (power - b)
        rest += head * self.tails[MAX_EXPONENT + exponent] + tail * power
        doubt: float = product * 1e-29
        highest: float = product + (rest + doubt + (power if is_cut else 0.0))
        return highest if highest == product + (rest - doubt) else -1

    def recall(self, text: bytes, column: Index, start: Index, end: Index) -> cython.bint:
        """Whether this text was met before in this column. If so, its value is in `number`."""
        is_letter: cython.bint = end == start + 1 and column * 256 < self.letters.shape[0]
        letter: Index = column * 256 + text[start] if is_letter else -1
        if letter >= 0 and self.letters[letter] != 0:
            self.number = self.letters[letter] - 1
            return True
        slot: Index = self.find(_key(text, start, end), column)
        self.number = self.remembered[slot]
        if self.keys[slot, 0] < 0:
            return _is_at(self.texts[self.keys[slot, 2]], text, start, end)
        is_label: cython.bint = 0 <= self.number < 1e9 and not self.numeric[min(column, self.width - 1)]
        if letter >= 0 and self.keys[slot, 0] > 0 and (is_label or self.number != self.number):
            self.letters[letter] = self.number + 1
        return self.keys[slot, 0] > 0

    def look_up(self, text: bytes, column: Index, start: Index, end: Index) -> float:
        """What `convert` makes of this text in this column; it is asked only once."""
        if self.recall(text, column, start, end):
            return self.number
        cell: bytes = text[start:end]
        value: float = self.convert(column, cell)
        self.remember(cell, column, value)
        return value

    def remember(self, cell: bytes, column: Index, value: float) -> int:
        """Of two texts with the same key, only the first is kept, so that no chain grows long."""
        key: Long = _key(cell, 0, len(cell))
        slot: Index = self.find(key, column)
        if self.size < MAX_REMEMBERED and self.keys[slot, 0] == 0:
            self.keys[slot, 0], self.keys[slot, 1], self.keys[slot, 2] = key, column, len(self.texts)
            self.remembered[slot] = value
            self.size += 1
            if key < 0:
                self.texts.append(cell)
            if 2 * self.size > self.mask + 1:
                self.grow()
        return 0

    def find(self, key: Long, column: Index) -> Index:
        """The slot that holds this key, or the free one that would."""
        slot: Index = _home(key, column) & self.mask
        while self.keys[slot, 0] != 0 and (self.keys[slot, 0] != key or self.keys[slot, 1] != column):
            slot = (slot + 1) & self.mask
        return slot

    def grow(self) -> int:
        keys: LongMatrix = self.keys
        values: Doubles = self.remembered
        self.mask = 4 * keys.shape[0] - 1
        self.keys, self.remembered = np.zeros((self.mask + 1, 3), np.int64), np.zeros(self.mask + 1)
        for old in range(keys.shape[0]):
            if keys[old, 0] != 0:
                slot: Index = self.find(int(keys[old, 0]), int(keys[old, 1]))
                self.keys[slot, 0], self.keys[slot, 1], self.keys[slot, 2] = keys[old, 0], keys[old, 1], keys[old, 2]
                self.remembered[slot] = values[old]
        return 0


@cython.cfunc
@cython.inline
@cython.exceptval(0, check=False)
def _key(text: bytes, start: Index, end: Index) -> Long:
    """Positive for a short text, which it spells out; negative for a hash of a longer one."""
    key: Long = 1
    if end - start <= SHORT:
        for i in range(start, end):
            key = key << 8 | text[i]
        return key
    key = end - start
    for i in range(max(start, end - LONG), end):
        key = (key * 8191 + text[i]) & KEY_MASK
    return -key - 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _upper_half(x: float) -> float:
    spread: float = x * 134217729.0
    return spread - (spread - x)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _home(key: Long, column: Index) -> Index:
    mixed: Unsigned = (cython.cast(Unsigned, key) + cython.cast(Unsigned, column) * 0x2545F491) * MIXER
    mixed = (mixed ^ (mixed >> 32 & LOW_HALF)) * MIXER
    return mixed >> 36 & 0xFFFFFFF


@cython.cfunc
@cython.inline
def _is_at(known: bytes, text: bytes, start: Index, end: Index) -> cython.bint:
    if len(known) != end - start:
        return False
    difference: Int = 0
    for i in range(end - start):
        difference |= known[i] ^ text[start + i]
    return difference == 0


def count_lines(text: bytes, start: Index, end: Index) -> int:
    total: Index = 0
    while start < end:
        count: cython.uchar = 0  # a counter as narrow as the bytes lets the compiler take many at once
        for i in range(start, min(start + 224, end)):
            count += text[i] == 10
        total += count
        start += 224
    return total


def has_lone_return(text: bytes) -> bool:
    """Whether some CR has no LF after it."""
    found: cython.uchar = len(text) > 0 and text[len(text) - 1] == 13
    for i in range(len(text) - 1):
        found |= (text[i] == 13) & (text[i + 1] != 10)
    return found != 0
