"""Scans the lines of an ARFF file."""

from __future__ import annotations

from collections.abc import Callable

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Bytes, Doubles, Index, Int, LongMatrix, Matrix
from cython.cimports.j48py.kernels.io.cells import CellReader

# A token's fields: its text, and how many commas come before it.
START = cython.declare(Index, 0)
END = cython.declare(Index, 1)
COMMAS = cython.declare(Index, 2)


class BadRow(Exception):
    """Its argument names the fault: quote, count, braces, index or weight."""


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _ends_word(byte: Int) -> cython.bint:
    return byte == 44 or byte <= 32 or byte == 37 or byte == 123 or byte == 125  # , % { }


@cython.final
@cython.cclass
class ArffScanner(CellReader):
    """`convert` also gets a weight, as the column after the last, and an omitted cell, as empty text."""

    tokens: LongMatrix
    omitted: Doubles
    commas: Index

    def __init__(self, numeric: Bytes, omitted: Doubles, convert: Callable[[int, bytes], float]) -> None:
        """`omitted` is the value of each cell that a sparse row leaves out; −1 if `convert` must be asked."""
        CellReader.__init__(self, numeric, convert)
        self.omitted, self.tokens = omitted, np.empty((2 * self.width + 6, 3), np.int64)

    def declare(self, column: Index, labels: tuple[str, ...]) -> None:
        """Learn the usual spellings of a column's labels, which saves asking `convert`."""
        for code in range(len(labels)):
            label: str = labels[code]
            if "\\" not in label and "'" not in label and '"' not in label:
                self.remember(f"'{label}'".encode(), column, code)
                if label != "?" and label != "":
                    self.remember(label.encode(), column, code)
                if len(label) == 1 and label.isalnum() and label.isascii():
                    self.recall(label.encode(), column, 0, 1)  # which lists it among the letters

    def scan(self, text: bytes, values: Matrix, weights: Doubles, sparse: Bytes) -> int:
        """Read rows from `position` on, until the text ends or the arrays are full; returns how many."""
        row: Index = 0
        is_plain: cython.bint = False
        while self.position < len(text) and row < values.shape[0]:
            end: Index = self._read_plain(text, values, row) if is_plain else 0
            if end > 0:
                weights[row], sparse[row] = 1, False
                self.position = end + 1
                row += 1
                continue
            end = self._split(text)
            if self.count > 0:
                is_plain = self.count == self.width
                if self.count >= self.tokens.shape[0]:
                    raise BadRow("count")
                weights[row] = self._take_weight(text)
                sparse[row] = self._is(text, 0, 123)
                if sparse[row]:
                    self._fill_sparse(text, values, row)
                else:
                    self._fill_dense(text, values, row)
                row += 1
            self.position = end + 1
        return row

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _read_plain(self, text: bytes, values: Matrix, row: Index) -> Index:
        """The usual row, of numbers and texts that were met before, in one go. Returns its end; 0 for any other."""
        at: Index = self.position
        width: Index = self.width
        for column in range(width):
            at += text[at] == 44
            byte: Int = text[at]
            while byte <= 32 and byte != 10:
                at += 1
                byte = text[at]
            start: Index = at
            letter: Index = column * 256 + byte
            if byte == 10:
                return 0
            if 48 <= byte <= 57 and text[at + 1] == 44 and self.numeric[column]:
                values[row, column] = byte - 48
                at += 1
            elif 39 < byte <= 57 and self.numeric[column]:
                at = self.scan_number(text, at, 46)
                if at == start or not _ends_word(text[at]):
                    return 0
                values[row, column] = self.number
            elif _ends_word(text[at + 1]) and letter < self.letters.shape[0] and self.letters[letter] != 0:
                values[row, column] = self.letters[letter] - 1
                at += 1
            elif byte == 39 and letter < self.letters.shape[0] and self._is_quoted_letter(text, at, column):
                values[row, column] = self.letters[column * 256 + text[at + 1]] - 1
                at += 3
            else:
                at = _token_end(text, at)
                if _ends_word(byte) or not self.recall(text, column, start, at):
                    return 0
                values[row, column] = self.number
        while text[at] <= 32 and text[at] != 10:
            at += 1
        return at if text[at] == 10 else 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _is_quoted_letter(self, text: bytes, at: Index, column: Index) -> cython.bint:
        return self.letters[column * 256 + text[at + 1]] > 0 and text[at + 1] != 92 and text[at + 2] == 39

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _split(self, text: bytes) -> Index:
        """Find the line's tokens, and its end."""
        at: Index = self.position
        count: Index = 0
        commas: Index = 0
        byte: Int = text[at]
        while byte != 10:
            if byte == 44 or byte <= 32:
                commas += byte == 44
                at += 1
            elif byte == 37:
                at = _line_end(text, at)
            else:
                start: Index = at
                at = _token_end(text, at)
                if count < self.tokens.shape[0]:
                    self.tokens[count, START], self.tokens[count, END], self.tokens[count, COMMAS] = start, at, commas
                count += 1
            byte = text[at]
        self.count, self.commas = count, commas
        return at

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _is(self, text: bytes, token: Index, brace: Int) -> cython.bint:
        return text[self.tokens[token, START]] == brace

    @cython.cfunc
    def _value(self, text: bytes, token: Index, column: Index) -> float:
        start: Index = self.tokens[token, START]
        end: Index = self.tokens[token, END]
        if text[start] == 123 or text[start] == 125:
            raise BadRow("braces")
        if column == self.width or self.numeric[column]:
            quoted: Index = text[start] == 39 or text[start] == 34
            if start + quoted < self.scan_number(text, start + quoted, 46) == end - quoted:
                return self.number
        return self.look_up(text, column, start, end)

    @cython.cfunc
    @cython.inline
    def _take_weight(self, text: bytes) -> float:
        if self.count < 4 or not (self._is(text, self.count - 1, 125) and self._is(text, self.count - 3, 123)):
            return 1
        self.count -= 3
        self.commas = self.tokens[self.count, COMMAS]
        self.commas -= self.commas == self.width  # the comma before the weight, if there is one
        weight: float = self._value(text, self.count + 1, self.width)
        if not 0 <= weight <= 1.7976931348623157e308:
            raise BadRow("weight")
        return weight

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _fill_dense(self, text: bytes, values: Matrix, row: Index) -> Int:
        if self.count == self.width:
            for i in range(self.width):
                values[row, i] = self._value(text, i, i)
            return 0
        # Too few tokens will do if the commas mark one cell for each attribute: the empty ones are missing.
        if self.commas != self.width - 1 or self.tokens[self.count - 1, COMMAS] >= self.width:
            raise BadRow("count")
        for i in range(1, self.count):
            if self.tokens[i, COMMAS] == self.tokens[i - 1, COMMAS]:
                raise BadRow("count")
        missing: float = float("nan")
        for i in range(self.width):
            values[row, i] = missing
        for i in range(self.count):
            values[row, self.tokens[i, COMMAS]] = self._value(text, i, self.tokens[i, COMMAS])
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _fill_sparse(self, text: bytes, values: Matrix, row: Index) -> Int:
        if self.count % 2 or not self._is(text, self.count - 1, 125):
            raise BadRow("braces")
        for column in range(self.width):
            values[row, column] = self.omitted[column]
        column = -1
        for i in range(1, self.count - 1, 2):
            index: float = self._value(text, i, self.width)
            if not column < index < self.width or index != cython.cast(Index, index):
                raise BadRow("index")
            column = cython.cast(Index, index)
            values[row, column] = self._value(text, i + 1, column)
        for column in range(self.width):
            if self.omitted[column] < 0 and values[row, column] < 0:
                values[row, column] = self.look_up(text, column, 0, 0)
        return 0


def skip_empty_lines(text: bytes, at: Index) -> int:
    """Where the next token starts; the text's length if there is none."""
    while at < len(text) and (text[at] == 44 or text[at] <= 32 or text[at] == 37):
        at = _line_end(text, at) if text[at] == 37 else at + 1
    return at


def split_line(text: bytes, at: Index, tokens: list[str]) -> int:
    """Add the line's tokens, with their quotes, to the list; returns its end."""
    while text[at] != 10 and text[at] != 37:
        start: Index = at
        byte: Int = text[at]
        at = _token_end(text, at)
        if byte != 44 and byte > 32:
            tokens.append(text[start:at].decode("utf-8"))
    return _line_end(text, at)


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def _line_end(text: bytes, at: Index) -> Index:
    while text[at] != 10:
        at += 1
    return at


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def _token_end(text: bytes, start: Index) -> Index:
    """Of a word or a quoted text. Any other byte stands alone."""
    at: Index = start + 1
    if _ends_word(text[start]):
        return at
    if text[start] != 39 and text[start] != 34:  # ' "
        while not _ends_word(text[at]):
            at += 1
        return at
    while text[at] != text[start]:
        if text[at] == 10:
            raise BadRow("quote")
        at += 2 if text[at] == 92 and at + 2 < len(text) else 1  # a backslash takes the next character along
    return at + 1
