"""The cells of a CSV or C4.5 file: a column is read as plain numbers until it shows some other text."""

import math
import re
from collections.abc import Callable, Sequence

import attrs
import numpy as np

from j48py.core.errors import DataError
from j48py.core.spelling import spell
from j48py.data import limits
from j48py.data.cells import excerpt, parse_number
from j48py.data.columns import code_of
from j48py.data.csv.layout import Layout, is_wrapped, plain_text, quote_fault
from j48py.data.csv.options import CsvOptions
from j48py.data.header import Attribute
from j48py.data.text_file import TextFile
from j48py.data.validity import Floats
from j48py.kernels.io.csv_rows import NUMBER, BadCsvRow, CsvScanner

_BARE = re.compile(rb"[0-9A-Za-z][ -~]*+(?<! )").fullmatch  # nothing to trim or unquote


@attrs.define
class CsvColumn:
    """`is_numeric` holds while the cells are plain numbers. Other texts get `labels`, first met at `offsets`.

    `expected` is the attribute that the cells must fit; `refusal` makes the error for a text that it lacks.
    `is_nominal` is set if the user called the cells labels, and `is_code` for a class of whole numbers taken as such.
    """

    name: str
    is_numeric: bool = True
    expected: Attribute | None = None
    refusal: Callable[[Attribute, str], DataError] | None = None
    is_ignored: bool = False
    is_nominal: bool = False
    is_code: bool = False
    may_hold_dates: bool = True
    has_quoted_text: bool = False
    labels: dict[str, int] = attrs.Factory(dict)
    offsets: list[int] = attrs.Factory(list)
    own_mark: str | None = None  # the decimal mark that its plain numbers show

    @property
    def training_mark(self) -> str:
        """The decimal mark that the training file had here, if the attribute kept it."""
        return self.expected.decimal_mark if self.expected else ""

    def expected_label(self, cell: str, text: str) -> str | None:
        """A Weka model keeps the blanks around its labels, even around ?."""
        assert self.expected
        code = code_of(self.expected, cell if cell in self.expected.codes and cell.strip() == text else text)
        return self.expected.value(code) if code is not None and code >= 0 else None


class CellError(DataError):
    """About the first cell that has this label. Its line is looked for only if the error reaches the user."""

    def __init__(self, message: str, column: CsvColumn, label: str) -> None:
        super().__init__(message)
        self.offset = column.offsets[column.labels[label]]


class CsvRows:
    """One pass over the rows. If a column shows text after some of it was read as numbers, `is_stale` is set.

    `seen` has the scanner's bits for each column.
    """

    def __init__(self, file: TextFile, columns: Sequence[CsvColumn], layout: Layout, options: CsvOptions) -> None:
        self.file, self.columns, self.layout, self.options = file, columns, layout, options
        self.is_stale = False
        self._numeric = np.array([each.is_numeric for each in columns], np.uint8)
        self.seen = np.zeros(len(columns), np.uint8)
        self._scanner = CsvScanner(self._numeric, self.seen, self._convert, ord(layout.delimiter), options.quote_code)

    def read(self, position: int, clean: Callable[[bytes], bytes] = bytes) -> Floats:
        """The rows from `position` on. `clean` may change each stretch of text, but not its number of lines."""
        file, width, scanner = self.file, len(self.columns), self._scanner
        scanner.position, file.text = position, clean(file.text)
        values, total = np.empty((0, width)), 0
        while True:
            values = file.with_room(values, total, scanner.position)
            total += self._scan(values[total:])
            unread = len(file.text) - scanner.position
            if unread and total == len(values):
                continue
            if unread > limits.MAX_LINE or not file.advance(keep_from=scanner.position):
                break
            scanner.position, file.text = 0, file.text[:unread] + clean(file.text[unread:])
        if unread:
            raise self._row_error(f"a quote is never closed: {quote_fault(self.options.quote)}")
        values.resize((total - scanner.bare_rows, width), refcheck=False)  # spreadsheets pad a table with bare rows
        del self._scanner  # which refers back to this object
        return self._without_markers(values)

    def _scan(self, block: Floats) -> int:
        try:
            return self._scanner.scan(self.file.text, block)
        except DataError as error:
            raise self.file.error(error.message, self._scanner.position) from None
        except BadCsvRow as fault:
            advice = quote_fault(self.options.quote) if fault.args[0] == "quote" else self._wrong_count()
            raise self._row_error(advice) from None

    def _row_error(self, advice: str) -> DataError:
        position = self._scanner.position
        return self.file.error(f"in {excerpt(self.file.line_text(position))}, {advice}", position)

    def _wrong_count(self) -> str:
        count, width, line = self._scanner.count, len(self.columns), self.file.line(self._scanner.position)
        found = f"there are too {'few' if count < width else 'many'} cells: {count} for {width} columns."
        if line == self.layout.other_header:
            return f"{found} If the lines above are a title, read with {spell('skip_rows', line - 1)}."
        if not self.options.quote:
            return f"{found} Give each row one cell for each column."
        if count > width:
            return f"{found} Put a cell that holds the separator in quotes."
        return f"{found} Write ? for a missing cell, or remove the line if it is no row of data."

    def _without_markers(self, values: Floats) -> Floats:
        """A number among the `missing` markers, such as −999, was read like any other."""
        markers = [parse_number(text.replace(",", ".")) for text in self.options.missing]
        numbers = [number for number in markers if number is not None]
        for index, column in enumerate(self.columns if numbers else ()):
            if column.is_numeric:
                values[np.isin(values[:, index], numbers), index] = np.nan
        return values

    def _convert(self, index: int, raw: bytes) -> float:
        column = self.columns[index]
        if column.is_ignored:
            return math.nan
        if not (column.is_numeric or column.expected or self.options.missing) and _BARE(raw):
            return self._code(column, raw.decode())
        cell = self.file.decode(raw)
        text = plain_text(cell, self.options.quote)
        if text is None and cell != "?" and cell.strip() == "?" and column.expected and cell in column.expected.codes:
            text = "?"
        if text is None or text in self.options.missing:
            return math.nan
        if column.is_numeric:
            number = parse_number(text)
            if number is not None and (column.refusal or not ("." in text and self.layout.delimiter == ";")):
                self.seen[index] |= NUMBER
                return number
            if column.refusal and column.expected:
                raise column.refusal(column.expected, text)
            self.is_stale |= bool(self.seen[index])
            column.is_numeric = self._numeric[index] = False
        elif column.expected and column.expected.is_nominal:
            label = column.expected_label(cell, text)
            if label is None and column.refusal:
                raise column.refusal(column.expected, text)
            text = text if label is None else label
        if "'" in cell and is_wrapped(cell) and parse_number(text) is None:
            column.has_quoted_text = True
        return self._code(column, text)

    def _code(self, column: CsvColumn, text: str) -> int:
        code = column.labels.setdefault(text, len(column.labels))
        if code == len(column.offsets):
            column.offsets.append(self.file.offset + self._scanner.position)
        return code
