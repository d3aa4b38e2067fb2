"""Tables as the text of ARFF and CSV files."""

import math
import re
from collections.abc import Callable, Iterable, Iterator

import attrs
import numpy as np

from j48py.core.errors import DataError
from j48py.data.cells import number_text, parse_number
from j48py.data.dates import format_date, parse_date
from j48py.data.escapes import as_token, escaped, octal
from j48py.data.header import DEFAULT_DATE_FORMAT, Attribute
from j48py.data.instances import Floats, Instances

CELLS_AT_ONCE = 1 << 16
_FORMULA = re.compile(r"\s*[=@+-]")
# What would be trimmed, unquoted, taken as missing, or lost with the line ends.
_MISREAD = re.compile(r"\A[ \t\n\xa0\ufeff]|[ \t\n\xa0]\Z|[\r\0]|\A(?:\?|'.*')\Z", re.DOTALL)


def csv_cell(text: str, delimiter: str = ",") -> str:
    """Text as a CSV cell that no spreadsheet runs as a formula, and that `read` gives back."""
    is_formula = _FORMULA.match(text) and text not in ("+", "-") and not _is_finite_number(text)
    if is_formula or _MISREAD.search(text):
        inner = re.sub(r"\A[ ?\xa0]|[ \xa0]\Z", lambda found: octal(found[0]), escaped(text))
        text = f"'{inner}'"
    # All three separators, since a spreadsheet may split at any of them.
    return '"' + text.replace('"', '""') + '"' if delimiter in text or re.search(r'[",;\t\n]', text) else text


def csv_line(cells: Iterable[str], delimiter: str = ",") -> str:
    return delimiter.join(csv_cell(cell, delimiter) for cell in cells) + "\n"


def _is_finite_number(text: str) -> bool:
    number = parse_number(text)
    return number is not None and math.isfinite(number)


def csv_text(data: Instances, delimiter: str) -> Iterator[str]:
    attributes = _exact_attributes(data)
    yield csv_line((each.name for each in attributes), delimiter)
    for _, rows in _rows(data, attributes, lambda text: csv_cell(text, delimiter) or "?"):
        yield "".join(delimiter.join(row) + "\n" for row in rows)


def arff_text(data: Instances) -> Iterator[str]:
    attributes = _exact_attributes(data)
    yield f"@relation {as_token(data.relation_name)}\n\n"
    yield from map(_declaration, attributes)
    yield "\n@data\n"
    is_string = np.array([each.type == "string" for each in attributes])
    for first, rows in _rows(data, attributes, as_token):
        lines = []
        for number, row in enumerate(rows, first):
            if data.sparse is not None and data.sparse[number]:
                values = data.values[number]
                stated = np.flatnonzero((values != 0) | np.signbit(values) | is_string).tolist()
                line = "{" + ",".join(f"{column} {row[column]}" for column in stated) + "}"
            else:
                line = ",".join(row)
            weight = data.weights[number]
            lines.append(f"{line}\n" if weight == 1 else f"{line},{{{number_text(weight)}}}\n")
        yield "".join(lines)


def _declaration(attribute: Attribute) -> str:
    kind: str = attribute.type
    if attribute.is_nominal:
        kind = "{" + ",".join(map(as_token, attribute.values)) + "}"
    elif kind == "date":
        kind = f"date {as_token(attribute.date_format)}"
    weight = "" if attribute.weight == 1 else f" {{{number_text(attribute.weight)}}}"
    return f"@attribute {as_token(attribute.name)} {kind}{weight}\n"


def _exact_attributes(data: Instances) -> list[Attribute]:
    """A date pattern that would lose part of a value gives way to the default one."""
    attributes = list(data.attributes)
    for column, attribute in enumerate(attributes):
        if attribute.type == "date":
            cells, pattern = data.values[:, column], attribute.date_format
            dates = np.unique(cells[~np.isnan(cells)]).tolist()
            if any(parse_date(format_date(date)) is None for date in dates[:1] + dates[-1:]):
                raise DataError(f"{attribute.name!r} has a date outside the years 1 to 9999. Make it numeric.")
            if pattern != DEFAULT_DATE_FORMAT and any(parse_date(format_date(x, pattern), pattern) != x for x in dates):
                attributes[column] = attrs.evolve(attribute, date_format=DEFAULT_DATE_FORMAT)
    return attributes


def _rows(
    data: Instances, attributes: list[Attribute], quote: Callable[[str], str]
) -> Iterator[tuple[int, Iterable[tuple[str, ...]]]]:
    """Blocks of rows as text, each with the number of its first."""
    labels = [np.array([*map(quote, each.values), "?"], object) for each in attributes]

    def texts(attribute: Attribute, quoted: Floats, cells: Floats) -> Iterable[str]:
        if attribute.type == "numeric":
            return map(number_text, cells.tolist())
        if attribute.type == "date":
            return ["?" if math.isnan(x) else quote(format_date(x, attribute.date_format)) for x in cells.tolist()]
        return list(quoted[np.fmax(cells, -1).astype(np.intp)])

    step = CELLS_AT_ONCE // len(attributes) + 16
    for first in range(0, len(data), step):
        yield first, zip(*map(texts, attributes, labels, data.values[first : first + step].T), strict=True)
