"""Scans the rows of a CSV file."""

from __future__ import annotations

from collections.abc import Callable

import cython
from cython.cimports.j48py.kernels.base.arrays import Bytes, Index, Int, Matrix
from cython.cimports.j48py.kernels.io.cells import CellReader

# The bits of `seen`: a column has had a number; one with a decimal point; one with a decimal comma; and one whose
# point or comma could as well separate thousands.
NUMBER, POINT, COMMA, DOUBTFUL_POINT, DOUBTFUL_COMMA = 1, 2, 4, 8, 16


class BadCsvRow(Exception):
    """Its argument names the fault: count, or quote for text after a closing one."""


@cython.final
@cython.cclass
class CsvScanner(CellReader):
    """`convert` gets a cell with its quotes, and may clear its column in `numeric`. A `quote` of −1 means none.

    `bare_rows` is how many of the last rows had nothing but separators.
    """

    delimiter: Int
    quote: Int
    point: Int
    seen: Bytes
    bare_rows = cython.declare(Index, visibility="readonly")

    def __init__(
        self, numeric: Bytes, seen: Bytes, convert: Callable[[int, bytes], float], delimiter: int, quote: int
    ) -> None:
        CellReader.__init__(self, numeric, convert)
        self.delimiter, self.quote, self.point = delimiter, quote, ord("," if delimiter == ord(";") else ".")
        self.seen, self.bare_rows = seen, 0

    def split(self, text: bytes) -> list[bytes]:
        """The cells of the row at `position`, which moves on to the next. None at all if a quote is left open."""
        cells = []
        at: Index = self.position
        while True:
            start: Index = self._skip_blanks(text, at)
            at = self._wrapped_end(text, start)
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
        missing: float = float("nan")
        while self.position < len(text) and row < values.shape[0]:
            at: Index = self._skip_blanks(text, self.position)
            if text[at] != 10:
                column: Index = 0
                padded: Index = self.position
                wrapped_count: Index = 0
                while True:
                    start: Index = at
                    if column < self.width and self.numeric[column] and text[start] != self.delimiter:
                        at = self._after_number(text, start, column)
                    if at > start:
                        values[row, column] = self.number
                    elif text[start] == self.delimiter and column < self.width:
                        values[row, column] = missing
                    else:
                        at = self._cell_end(text, start)
                        if at == len(text):
                            return row
                        # Weka's single quotes may hold a separator, but only if that makes the row fit: 'tis,1,dogs'
                        end: Index = self._wrapped_end(text, start) if text[start] == 39 else at
                        if end > at:
                            wrapped_count = wrapped_count or self._count_wrapped(text)
                            at = end if wrapped_count == self.width else at
                        letter: Index = column * 256 + text[padded]
                        if at == padded + 1 and letter < self.letters.shape[0] and self.letters[letter] != 0:
                            values[row, column] = self.letters[letter] - 1
                        elif column < self.width:
                            values[row, column] = self.look_up(text, column, padded, at)
                    column += 1
                    if text[at] == 10:
                        break
                    padded = at + 1
                    at = self._skip_blanks(text, padded)
                self.bare_rows = self.bare_rows + 1 if at - self.position == column - 1 else 0
                self.count = column
                if column != self.width:
                    raise BadCsvRow("count")
                row += 1
            self.position = at + 1
        return row

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _skip_blanks(self, text: bytes, at: Index) -> Index:
        while (text[at] == 32 or text[at] == 9) and text[at] != self.delimiter:
            at += 1
        return at

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _after_number(self, text: bytes, start: Index, column: Index) -> Index:
        """The end of the cell if it is a number, quoted or not; otherwise its start."""
        quoted: Index = text[start] == self.quote
        at: Index = self.scan_number(text, start + quoted, self.point)
        if at == start + quoted or (quoted and text[at] != self.quote):
            return start
        end: Index = at + quoted
        if text[end] != self.delimiter:
            end = self._skip_blanks(text, end)
            if text[end] != self.delimiter and text[end] != 10:
                return start
        bit: Int = 2 * (self.mark == 46) + 4 * (self.mark == 44)
        if self.seen[column] & (bit + 1) != bit + 1:
            first: Index = start + quoted + (text[start + quoted] == 45 or text[start + quoted] == 43)
            is_doubtful: cython.bint = 5 <= at - first <= 7 and text[at - 4] == self.mark and text[first] != 48
            is_doubtful = is_doubtful and text[at - 2] <= 57 and text[at - 2] >= 48  # so there is no exponent
            self.seen[column] |= 1 + (4 * bit if is_doubtful else bit)
        return end

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def _wrapped_end(self, text: bytes, start: Index) -> Index:
        """As `_cell_end`, but a cell may also be in single quotes, within one line."""
        if text[start] == 39 and self.quote == 34:
            at: Index = start + 1
            while text[at] != 10:
                if text[at] == 39 and text[at + 1] != 39:
                    at = self._skip_blanks(text, at + 1)
                    if text[at] == self.delimiter or text[at] == 10:
                        return at
                    break
                at += 2 if (text[at] == 92 or text[at] == 39) and text[at + 1] != 10 else 1
        return self._cell_end(text, start)

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def _count_wrapped(self, text: bytes) -> Index:
        """How many cells the row in hand has, if single quotes count."""
        count: Index = 1
        at: Index = self._wrapped_end(text, self._skip_blanks(text, self.position))
        while at < len(text) and text[at] != 10:
            count += 1
            at = self._wrapped_end(text, self._skip_blanks(text, at + 1))
        return count

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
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
                    raise BadCsvRow("quote")
                return at
        return len(text)
