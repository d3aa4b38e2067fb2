"""The cells of a CSV or C4.5 file: a column is numeric until it shows some other text."""

import math
from collections.abc import Callable, Sequence

import attrs
import numpy as np

from j48py.core.errors import DataError
from j48py.core.spelling import spell
from j48py.data import limits
from j48py.data.cells import excerpt, not_a_number, parse_number, unknown_class
from j48py.data.columns import number_of
from j48py.data.csv_layout import plain_text, quote_fault
from j48py.data.csv_options import CsvOptions
from j48py.data.header import Attribute
from j48py.data.instances import Floats
from j48py.data.text_file import TextFile, joined
from j48py.kernels.io.csv_rows import COMMA, NUMBER, POINT, BadRow, CsvScanner


@attrs.define
class CsvColumn:
    """`declared` fixes the type; `refusal` makes the error for a label that it lacks, if that is not allowed."""

    name: str
    is_numeric: bool = True
    declared: Attribute | None = None
    refusal: Callable[[Attribute, str], DataError] | None = None
    is_ignored: bool = False
    labels: dict[str, int] = attrs.Factory(dict)

    @classmethod
    def like(cls, attribute: Attribute, is_class: bool) -> "CsvColumn":
        column = cls(attribute.name, attribute.type == "numeric", attribute)
        column.refusal = unknown_class if is_class and attribute.is_nominal else None
        return column

    @property
    def attribute(self) -> Attribute:
        if self.declared and self.declared.is_numeric:
            return self.declared
        return Attribute(self.name) if self.is_numeric else Attribute(self.name, "nominal", tuple(self.labels))


class CsvRows:
    """One pass over the rows. If a column proves nominal after some of it was read as numbers, `is_stale` is set."""

    def __init__(self, file: TextFile, columns: Sequence[CsvColumn], delimiter: str, options: CsvOptions) -> None:
        self.file, self.columns, self.delimiter, self.options = file, columns, delimiter, options
        self.is_stale = False
        self._numeric = np.array([each.is_numeric for each in columns], np.uint8)
        self._seen = np.zeros(len(columns), np.uint8)

    def read(self, position: int, clean: Callable[[bytes], bytes] = bytes) -> Floats:
        """The rows from `position` on. `clean` may change each stretch of text, but not its number of lines."""
        file, width = self.file, len(self.columns)
        scanner = CsvScanner(self._numeric, self._seen, self._convert, ord(self.delimiter), self.options.quote_code)
        scanner.position, file.text = position, clean(file.text)
        blocks, total = [], 0
        while True:
            block = np.empty((file.room(scanner.position, total, width), width))
            rows = self._scan(scanner, block)
            blocks.append(block[:rows] if 2 * rows > len(block) else block[:rows].copy())
            total += rows
            unread = len(file.text) - scanner.position
            if unread and rows == len(block):
                continue
            if unread > limits.MAX_LINE or not file.advance(keep_from=scanner.position):
                break
            scanner.position, file.text = 0, clean(file.text)
        if unread:
            raise self._row_error(scanner, f"a quote is never closed: {quote_fault(self.options.quote)}")
        for column, seen in zip(self.columns, self._seen.tolist(), strict=True):
            if column.is_numeric and seen & POINT and seen & COMMA and not column.declared:
                column.is_numeric, self.is_stale = False, True
        return self._without_markers(joined(blocks))

    def _scan(self, scanner: CsvScanner, block: Floats) -> int:
        try:
            return scanner.scan(self.file.text, block)
        except DataError as error:
            raise self.file.error(error.message, scanner.position) from None
        except BadRow as fault:
            advice = quote_fault(self.options.quote) if fault.args[0] == "quote" else self._wrong_count(scanner)
            raise self._row_error(scanner, advice) from None

    def _row_error(self, scanner: CsvScanner, advice: str) -> DataError:
        return self.file.error(f"in {excerpt(self.file.line_text(scanner.position))}, {advice}", scanner.position)

    def _wrong_count(self, scanner: CsvScanner) -> str:
        count, width, line = scanner.count, len(self.columns), self.file.line(scanner.position)
        found = f"there are too {'few' if count < width else 'many'} cells: {count} for {width} columns."
        if not self.options.quote:
            return f"{found} Give each row one cell for each column."
        if count > width and self.options.quote == '"' and self.file.line_text(scanner.position).count("'") > 1:
            return (
                f"{found} If its cells are in single quotes, as Weka saves them, read with {spell('quote', chr(39))}."
            )
        advice = "Put a cell that holds the separator in quotes." if count > width else "Write ? for a missing cell."
        skipping = f" If the lines above are a title, read with {spell('skip_rows', line - 1)}." * (line <= 20)
        return f"{found} {advice}{skipping}"

    def _without_markers(self, values: Floats) -> Floats:
        """A number among the `missing` markers, such as −999, was read like any other."""
        numbers = [number for text in self.options.missing if (number := self.number(text)) is not None]
        for index, column in enumerate(self.columns if numbers else ()):
            if column.is_numeric:
                values[np.isin(values[:, index], numbers), index] = np.nan
        return values

    def number(self, text: str) -> float | None:
        return parse_number(text.replace(",", ".") if self.delimiter == ";" else text)

    def _convert(self, index: int, raw: bytes) -> float:
        column = self.columns[index]
        text = None if column.is_ignored else plain_text(self.file.decode(raw), self.options.quote)
        if text is None or text in self.options.missing:
            return math.nan
        declared = column.declared
        if column.is_numeric:
            if (number := self.number(text)) is not None:
                self._seen[index] |= NUMBER | POINT * ("." in text) | COMMA * ("," in text)
                return number
            if declared:
                raise not_a_number(column.name, text)
            self.is_stale |= bool(self._seen[index])
            column.is_numeric = self._numeric[index] = False
        elif declared and declared.type == "date":
            return number_of(declared, text)
        elif declared and column.refusal and text not in declared.codes:
            raise column.refusal(declared, text)
        return column.labels.setdefault(text, len(column.labels))
