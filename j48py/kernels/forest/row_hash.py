"""Java's hash of a row's text, which seeds a tree. A forest needs many, so most cells are never printed."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long, ReadInts, ReadMatrix
from cython.cimports.libc.math import copysign, floor

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

MILLION = cython.declare(Long, 1_000_000)  # a number is printed with six decimals at most


@cython.final
@cython.cclass
class RowHasher:
    values: ReadMatrix
    is_number: ReadInts
    cell_text: object
    texts: list[dict[float, str]]  # of the other cells met so far

    def __init__(self, values: ReadMatrix, is_number: Sequence[bool], cell_text: Callable[[int, float], str]) -> None:
        self.values, self.is_number, self.cell_text = values, np.array(is_number, np.int32), cell_text
        self.texts = [{} for _ in is_number]

    def of(self, row: Index) -> int:
        """For the dense form of the row."""
        code: Long = 0
        for column in range(self.values.shape[1]):
            code = _append(code, 44) if column else 0  # a comma
            value: float = self.values[row, column]
            millionths: float = floor(abs(value) * MILLION + 0.5) if abs(value) < 1e6 else -1.0
            if value != value:
                code = _append(code, 63)  # a question mark
            elif self.is_number[column] and abs(abs(value) * MILLION - millionths) < 0.49:  # so far from a tie
                code = _append(code, 45) if copysign(1.0, value) < 0 else code  # a minus
                code = _append_number(code, cython.cast(Long, millionths))
            else:
                code = self._append_text(code, column, value)
        return (code ^ 0x80000000) - 0x80000000

    @cython.cfunc
    def _append_text(self, code: Long, column: Index, value: float) -> Long:
        known: dict[float, str] = self.texts[column]
        if value not in known:
            known[value] = self.cell_text(int(column), float(value))  # type: ignore[operator]
        text: str = known[value]
        for i in range(len(text)):
            point: Long = ord(text[i])
            if point > 0xFFFF:  # Java's text has two units for it
                code, point = _append(code, 0xD7C0 + (point >> 10)), 0xDC00 + (point & 0x3FF)
            code = _append(code, point)
        return code


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _append(code: Long, unit: Long) -> Long:
    return (31 * code + unit) & 0xFFFFFFFF


@cython.cfunc
@cython.exceptval(check=False)
def _append_number(code: Long, millionths: Long) -> Long:
    """Its digits, without trailing zeros after the point."""
    place: Long = MILLION
    while place * 10 <= millionths:
        place *= 10
    while place >= MILLION or millionths:
        code = _append(code, 46) if place * 10 == MILLION else code  # the point
        code = _append(code, 48 + millionths // place)
        millionths, place = millionths % place, place // 10
    return code
