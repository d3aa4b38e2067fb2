"""Tables as the text of ARFF and CSV files."""

import functools
import itertools
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.numbers import fixed
from j48py.data import limits
from j48py.data.cells import date_text, number_text, parse_number
from j48py.data.dates import format_date, parse_date
from j48py.data.escapes import as_token, escaped, octal
from j48py.data.header import DEFAULT_DATE_FORMAT, Attribute
from j48py.data.table_base import TableBase
from j48py.data.validity import Floats

CELLS_AT_ONCE = 1 << 16
_FORMULA = re.compile(r"\s*[=@+-]")
# What would be trimmed, unquoted, taken as missing, composed with an accent, or lost with the line ends.
_MISREAD = re.compile(r"\A[ \t\n\xa0\ufeff]|[ \t\n\xa0\ufeff]\Z|[\r\0]|\A(?:\?\Z|')", re.DOTALL)


def csv_cell(text: str, delimiter: str = ",", *, is_wrapped: bool = False) -> str:
    """Text as a CSV cell that no spreadsheet runs as a formula, and that `read` gives back."""
    if is_wrapped or _is_formula(text) or _MISREAD.search(text) or not unicodedata.is_normalized("NFC", text):
        inner = re.sub(r"\A[ ?\xa0]|[ \xa0]\Z", lambda found: octal(found[0]), escaped(text))
        text = f"'{inner}'"
    # All the separators, since a spreadsheet may split at any of them.
    return '"' + text.replace('"', '""') + '"' if delimiter in text or re.search(r'[",;|\t\n]', text) else text


def csv_line(cells: Iterable[str], delimiter: str = ",") -> str:
    return delimiter.join(csv_cell(cell, delimiter) for cell in cells) + "\n"


def _is_formula(text: str) -> bool:
    if not _FORMULA.match(text) or text in ("+", "-"):
        return False
    number = parse_number(text)
    return number is None or not math.isfinite(number)


def csv_text(data: TableBase, delimiter: str) -> Iterator[str]:
    """Text that the reader would take for something else, or ask about, is put in single quotes."""
    from j48py.data.csv.types import are_read_as_labels, look_like_data

    # With no pattern to go by, only ISO 8601 tells the day from the month.
    attributes = [
        attrs.evolve(each, date_format=DEFAULT_DATE_FORMAT) if each.type == "date" else each
        for each in _exact_attributes(data)
    ]
    names = [each.name for each in attributes]
    first = csv_cell(names[0], delimiter, is_wrapped=names[0].startswith("#") or look_like_data(names, attributes))
    yield delimiter.join([first, *(csv_cell(name, delimiter) for name in names[1:])]) + "\n"
    labels = []
    for attribute, column in zip(attributes, data.values.T, strict=True):
        is_plain = attribute.is_numeric or are_read_as_labels(attribute, column)
        wrapped = [not is_plain and parse_number(text) is None for text in attribute.values]
        pairs = zip(attribute.values, wrapped, strict=True)
        labels.append([csv_cell(text, delimiter, is_wrapped=wrap) if text else "?" for text, wrap in pairs])
    cells = _CellSpeller(attributes, labels, lambda text: csv_cell(text, delimiter))
    for block in _blocks(data):
        yield _lines(map(delimiter.join, cells.rows(data.values[block])))


def weka_csv_rows(data: TableBase, delimiter: str, missing: str, decimals: int | None) -> Iterator[str]:
    """As Weka's CSVSaver writes them: text is quoted as in ARFF."""
    attributes, quote = _exact_attributes(data), functools.partial(weka_csv_cell, delimiter=delimiter)
    cells = _CellSpeller(attributes, [list(map(quote, each.values)) for each in attributes], quote, decimals, missing)
    for block in _blocks(data):
        yield _lines(map(delimiter.join, cells.rows(data.values[block])))


def weka_csv_cell(text: str, delimiter: str) -> str:
    return f"'{escaped(text)}'" if delimiter in text or _is_formula(text) else as_token(text)


def arff_text(data: TableBase, decimals: int | None = None, after_header: str = "") -> Iterator[str]:
    """With every digit, unless `decimals` is given."""
    attributes = _exact_attributes(data)
    yield f"@relation {as_token(data.relation_name)}\n\n"
    yield _lines(map(str, attributes))
    yield f"\n@data\n{after_header}"
    cells = _CellSpeller(attributes, [list(map(as_token, each.values)) for each in attributes], as_token, decimals)
    for block in _blocks(data):
        values, lines = data.values[block], np.empty(len(data.weights[block]), object)
        is_sparse = np.zeros(len(values), bool) if data.sparse is None else data.sparse[block]
        lines[is_sparse] = cells.sparse_rows(values[is_sparse])
        lines[~is_sparse] = list(map(",".join, cells.rows(values[~is_sparse])))
        for row in np.flatnonzero(data.weights[block] != 1).tolist():
            lines[row] += f",{{{cells.number(data.weights[block][row])}}}"
        yield _lines(lines.tolist())


def _exact_attributes(data: TableBase) -> list[Attribute]:
    """A date pattern that would lose part of a value gives way to the default one."""
    attributes = list(data.attributes)
    if not 0 < len(attributes) <= limits.MAX_ATTRIBUTES:
        raise DataError(f"a data file has from 1 to {limits.MAX_ATTRIBUTES:,} attributes, not {len(attributes):,}.")
    for column, attribute in enumerate(attributes):
        if attribute.type == "date":
            cells, pattern = data.values[:, column], attribute.date_format
            dates = np.unique(cells[~np.isnan(cells)]).tolist()
            if any(parse_date(format_date(date)) is None for date in dates[:1] + dates[-1:]):
                raise DataError(f"{attribute.name!r} has a date outside the years 1 to 9999. Make it numeric.")
            if pattern != DEFAULT_DATE_FORMAT and any(parse_date(format_date(x, pattern), pattern) != x for x in dates):
                attributes[column] = attrs.evolve(attribute, date_format=DEFAULT_DATE_FORMAT)
    return attributes


def _blocks(data: TableBase) -> Iterator[slice]:
    step = CELLS_AT_ONCE // data.num_attributes + 16
    return (slice(first, first + step) for first in range(0, len(data), step))


def _lines(texts: Iterable[str]) -> str:
    lines = [*texts, ""]
    if any(len(line.encode(errors="replace")) >= limits.MAX_LINE for line in lines if len(line) > limits.MAX_LINE // 4):
        raise DataError(f"a line would pass the limit of {limits.MAX_LINE:,} bytes. Shorten its texts.")
    return "\n".join(lines)


class _CellSpeller:
    """Spells the cells of some rows. Each different number among them is spelt once."""

    def __init__(
        self,
        attributes: Sequence[Attribute],
        labels: Sequence[Sequence[str]],
        quote: Callable[[str], str],
        decimals: int | None = None,
        missing: str = "?",
    ) -> None:
        self.attributes, self.quote, self.missing = attributes, quote, missing
        self.number = number_text if decimals is None else functools.partial(fixed, decimals=decimals)
        self.types = np.array([each.type for each in attributes])
        self.labels = np.array([text for each in labels for text in each], object)
        self.first_labels = np.cumsum([0, *map(len, labels)])

    def rows(self, values: Floats) -> list[list[str]]:
        columns = np.tile(np.arange(values.shape[1]), len(values))
        rows: list[list[str]] = self._texts(values.ravel(), columns).reshape(values.shape).tolist()
        return rows

    def sparse_rows(self, values: Floats) -> list[str]:
        rows, columns = np.nonzero((values != 0) | np.signbit(values) | (self.types == "string"))
        pairs = list(map("{} {}".format, columns.tolist(), self._texts(values[rows, columns], columns).tolist()))
        ends = np.searchsorted(rows, np.arange(len(values) + 1)).tolist()
        return ["{" + ",".join(pairs[start:end]) + "}" for start, end in itertools.pairwise(ends)]

    def _texts(self, cells: Floats, columns: NDArray[np.intp]) -> NDArray[Any]:
        texts, is_known = np.full(len(cells), self.missing, object), ~np.isnan(cells)
        is_number, is_date = (is_known & (self.types == kind)[columns] for kind in ("numeric", "date"))
        is_label = is_known & ~is_number & ~is_date
        distinct, places = np.unique(cells[is_number].view(np.int64), return_inverse=True)  # as bits, to keep −0
        texts[is_number] = np.array(list(map(self.number, distinct.view(np.float64).tolist())), object)[places]
        texts[is_label] = self.labels[self.first_labels[columns[is_label]] + cells[is_label].astype(np.intp)]
        for place in np.flatnonzero(is_date).tolist():
            texts[place] = self.quote(date_text(self.attributes[columns[place]], cells[place]))
        return texts
