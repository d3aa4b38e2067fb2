"""Scans the rows of a CSV file."""

from __future__ import annotations

from collections.abc import Callable

import cython
from cython.cimports.j48py.kernels.base.arrays import Bytes, Index, Int, Matrix
from cython.cimports.j48py.kernels.io.cells import CellReader

# The bits of `seen`: a column has had a number; one with a decimal point; one with a decimal comma.
NUMBER, POINT, COMMA = 1, 2, 4


class BadRow(Exception):
    """Its argument names the fault: count, or quote for text after a closing one."""


@cython.final
@cython.cclass
class CsvScanner(CellReader):
    """`convert` gets a cell with its quotes, and may clear its column in `numeric`. A `quote` of −1 means none."""

    delimiter: Int
    quote: Int
    point: Int
    seen: Bytes

    def __init__(
        self, numeric: Bytes, seen: Bytes, convert: Callable[[int, bytes], float], delimiter: int, quote: int
    ) -> None:
        CellReader.__init__(self, numeric, convert)
        self.delimiter, self.quote, self.point = delimiter, quote, ord("," if delimiter == ord(";") else ".")
        self.seen = seen

    def split(self, text: bytes) -> list[bytes]:
        """The cells of the row at `position`, which moves on to the next. None at all if a quote is left open."""
        cells = []
        at: Index = self.position
        while True:
            start: Index = self._skip_blanks(text, at)
            at = self._cell_end(text, start)
            if at == len(text):
                return []
            cells.append(text[start:at])
            at += 1
            if text[at - 1] == 10:
                self.position = at
                return cells

    def scan(self, text: bytes, values: Matrix) -> int:
        """Read rows from `position` on, until the array is full or no whole row is left; returns how many."""
        row: Index = 0
        while self.position < len(text) and row < values.shape[0]:
            at: Index = self._skip_blanks(text, self.position)
            if text[at] != 10:
                column: Index = 0
                while True:
                    start: Index = at
                    is_read: cython.bint = False
                    if column < self.width and self.numeric[column]:
                        at = self._after_number(text, start)
                        is_read = at > start
                    if is_read:
                        values[row, column] = self.number
                        self.seen[column] |= 1 + 2 * (self.mark == 46) + 4 * (self.mark == 44)
                    else:
                        at = self._cell_end(text, start)
                        if at == len(text):
                            return row
                        if column < self.width:
                            values[row, column] = self.look_up(text, column, start, at)
                    column += 1
                    if text[at] == 10:
                        break
                    at = self._skip_blanks(text, at + 1)
                self.count = column
                if column != self.width:
                    raise BadRow("count")
                row += 1
            self.position = at + 1
        return row

    @cython.cfunc
    @cython.inline
    def _skip_blanks(self, text: bytes, at: Index) -> Index:
        while (text[at] == 32 or text[at] == 9) and text[at] != self.delimiter:
            at += 1
        return at

    @cython.cfunc
    @cython.inline
    def _after_number(self, text: bytes, start: Index) -> Index:
        """The end of the cell if it is a number, quoted or not; otherwise its start."""
        quoted: Index = text[start] == self.quote
        at: Index = self.scan_number(text, start + quoted, self.point)
        if at == start + quoted or (quoted and text[at] != self.quote):
            return start
        at = self._skip_blanks(text, at + quoted)
        return at if text[at] == self.delimiter or text[at] == 10 else start

    @cython.cfunc
    @cython.inline
    def _cell_end(self, text: bytes, at: Index) -> Index:
        """The separator or line end after the cell; the text's length if its quote is not closed."""
        if text[at] != self.quote:
            while text[at] != self.delimiter and text[at] != 10:
                at += 1
            return at
        at += 1
        while at < len(text):
            if text[at] != self.quote:
                at += 2 if text[at] == 92 and self.quote == 39 else 1  # within ' a backslash escapes, as in ARFF
            elif text[at + 1] == self.quote:
                at += 2
            else:
                at = self._skip_blanks(text, at + 1)
                if text[at] != self.delimiter and text[at] != 10:
                    raise BadRow("quote")
                return at
        return len(text)
