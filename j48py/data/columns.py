"""A column of Python or NumPy values as floats: under a new attribute, or under a given one."""

import datetime
import math
import numbers
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.data.cells import excerpt, label_list, not_a_number, number_text, parse_number, unknown_class
from j48py.data.csv.shown import shown_number
from j48py.data.dates import MILLISECOND, milliseconds, parse_date
from j48py.data.header import Attribute, Header
from j48py.data.labels import exact_number, label_type_of, plain
from j48py.data.validity import Floats

CELLS_IN_CACHE = 1 << 16
OFFSET_STEP = 900_000  # clocks are put forward or back only on a quarter of an hour


class Coded(NamedTuple):
    """A column as its distinct values, and each cell's index among them: −1 if it is missing."""

    distinct: Sequence[Any]
    codes: NDArray[np.integer[Any]]

    @classmethod
    def of(cls, cells: list[Any], declared: Iterable[Any] = ()) -> "Coded":
        """The distinct values are those declared, and then the others in order of first appearance."""
        try:
            index = dict.fromkeys([*declared, *cells], -1)
        except TypeError as error:
            raise DataError(f"A cell must be a number, a label or a date ({error}).") from None
        distinct = [cell for cell in index if not is_missing(cell)]
        index.update(zip(distinct, range(len(distinct)), strict=True))
        return cls(distinct, np.fromiter(map(index.__getitem__, cells), np.intp, len(cells)))

    def translate(self, values: Iterable[Any]) -> Floats:
        """The cells, given what each distinct value stands for."""
        return np.array([*values, math.nan], np.float64).take(self.codes)


# Numbers, NumPy's dates, or anything else.
Column = NDArray[Any] | Coded


def coded(column: Column) -> Coded:
    """The distinct values come in order of first appearance."""
    if isinstance(column, Coded):
        return column
    if column.dtype.kind == "O":
        return Coded.of(column.tolist())
    distinct, first, inverse = np.unique(column, return_index=True, return_inverse=True)
    order = first.argsort()
    return Coded(list(distinct[order]), order.argsort()[inverse])


def labels_of(attribute: Attribute, cells: Floats) -> Coded:
    return Coded(attribute.values, np.fmax(cells, -1).astype(np.intp))


def is_missing(cell: Any) -> bool:
    """None, NaN, and the markers of NumPy, pandas and SciPy's ARFF reader."""
    if isinstance(cell, bytes):
        return cell == b"?"
    same = cell == cell
    return cell is None or same is False or same is np.False_ or type(cell).__name__ == "NAType"


def label_text(cell: Any) -> str:
    """3.0 is the label 3, since a missing value turns a column of integers into floats."""
    if isinstance(cell, float | np.floating):
        return number_text(float(str(cell)))
    if isinstance(cell, np.timedelta64):
        cell = cell.astype("m8[us]").item()
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def nominal_column(name: str, column: Column) -> tuple[Attribute, Floats]:
    column, codes = coded(column), dict[str, int]()
    if set(map(type, column.distinct)) == {str} and len(set(column.distinct)) == len(column.distinct):
        return Attribute(name, "nominal", column.distinct), column.translate(range(len(column.distinct)))
    cells = column.translate(
        math.nan if is_missing(each) else codes.setdefault(label_text(each), len(codes)) for each in column.distinct
    )
    known = [each for each in column.distinct if not is_missing(each)]
    is_duration = bool(known) and isinstance(known[0], datetime.timedelta | np.timedelta64)
    return Attribute(name, "nominal", tuple(codes), label_type=label_type_of(known), is_duration=is_duration), cells


def new_column(name: str, column: Column) -> tuple[Attribute, NDArray[Any]]:
    """Numbers are numeric and dates are dates; all else is nominal."""
    if not isinstance(column, Coded) and column.dtype.kind in "fiumM":
        kind = column.dtype.kind
        attribute = Attribute(name, "date" if kind == "M" else "numeric", is_duration=kind == "m")
        return attribute, as_numbers(attribute, column)
    column = coded(column)
    if all(isinstance(each, numbers.Number) and not isinstance(each, bool) for each in column.distinct):
        attribute = Attribute(name, is_duration=any(isinstance(each, np.timedelta64) for each in column.distinct))
    elif all(isinstance(each, datetime.timedelta) for each in column.distinct):
        attribute = Attribute(name, is_duration=True)
    elif all(isinstance(each, datetime.date) for each in column.distinct):
        attribute = Attribute(name, "date")
    else:
        return nominal_column(name, column)
    return attribute, as_numbers(attribute, column)


def as_numbers(attribute: Attribute, column: Column) -> NDArray[Any]:
    """The cells of a numeric or date attribute. A length of time is milliseconds, as a date is."""
    if not isinstance(column, Coded):
        if column.dtype.kind in "fiub":
            return column
        if column.dtype.kind == "m" or (column.dtype.kind == "M" and attribute.type == "date"):
            whole, rest = np.divmod(column.astype(f"{column.dtype.kind}8[us]").astype(np.int64), 1000)
            cells = np.where(np.isnat(column), np.nan, whole + rest / 1000)
            return cells if column.dtype.kind == "m" else from_wall_clock(cells, attribute.time_zone)
    column = coded(column)
    return column.translate(number_of(attribute, each) for each in column.distinct)


def from_wall_clock(cells: Floats, zone: str) -> Floats:
    """Dates that name no zone were read as UTC. The moments at which a clock in this zone showed them."""
    if zone == "UTC":
        return cells
    starts, places = np.unique(cells // OFFSET_STEP * OFFSET_STEP, return_inverse=True)
    return cells + np.array([_shift(start, zone) for start in starts.tolist()], np.float64)[places]


def _shift(clock: float, zone: str) -> float:
    try:
        moment = datetime.datetime(1970, 1, 1) + clock * MILLISECOND
    except (ValueError, OverflowError):  # missing, or outside the calendar
        return 0.0
    return milliseconds(moment, zone) - clock


def number_of(attribute: Attribute, cell: Any) -> float:
    if isinstance(cell, str):
        if (text := cell.strip()) in ("", "?"):
            return math.nan
        if attribute.type == "date":
            value = parse_date(text, attribute.date_format, attribute.time_zone)
            return (
                Attribute(attribute.name, "date", time_zone=attribute.time_zone).parse_date(text)
                if value is None
                else value
            )
        value = (
            _shown_as_in_training(attribute, text) if attribute.unit or attribute.decimal_mark else parse_number(text)
        )
        if value is not None:
            return value
    elif is_missing(cell):
        return math.nan
    elif isinstance(cell, datetime.timedelta):
        return cell / MILLISECOND
    elif isinstance(cell, np.timedelta64) or (isinstance(cell, np.datetime64) and attribute.type == "date"):
        return float(as_numbers(attribute, np.array([cell]))[0])
    elif isinstance(cell, datetime.date):
        if attribute.type == "date":
            return milliseconds(datetime.datetime.fromisoformat(str(cell)), attribute.time_zone)
    elif not isinstance(cell, complex | np.datetime64):
        try:
            return float(cell)
        except (TypeError, ValueError, OverflowError):
            pass
    raise not_a_number(attribute.name, str(cell))


def _shown_as_in_training(attribute: Attribute, text: str) -> float | None:
    """Text may have the training file's unit and decimal mark, as where pandas or `csv` has read a file like it."""
    bare, shown, mark = parse_number(text), shown_number(text), attribute.decimal_mark or "."
    if not shown or mark not in shown.values or shown.unit.casefold() not in ("", attribute.unit.casefold()):
        return bare
    value, readings = shown.values[mark], set(shown.values.values())
    is_settled = attribute.decimal_mark or "," not in text or shown.unit in ("$", "£")
    if bare not in (None, value) or (len(readings) > 1 and not is_settled):
        choice = " or ".join(f"{each:g}" for each in sorted(readings))
        raise DataError(f"{excerpt(text)} in {excerpt(attribute.name)} could be {choice}. Give a number, not text.")
    return value


def code_of(attribute: Attribute, cell: Any) -> float | None:
    """The index of the label that a cell means; NaN if it is missing, None if there is no such label."""
    if isinstance(cell, str):
        text = cell
    elif is_missing(cell):
        return math.nan
    else:
        text = label_text(cell)
    if (code := attribute.codes.get(text)) is not None:
        return code
    bare = plain(text)
    if attribute.is_nominal:
        code = attribute.plain_codes.get(bare)
        # pandas reads 007 as 7, and a CSV file may have 1.50 for a label that was given as 1.5.
        if code is None and (isinstance(cell, numbers.Number | np.bool_) or attribute.label_type != "text"):
            code = attribute.number_codes.get(int(cell) if isinstance(cell, bool | np.bool_) else exact_number(text))
    return math.nan if code is None and bare in ("", "?") else code


def given_cell(attribute: Attribute, value: Any) -> float:
    """A cell as Java code gives it: text is a label, a string or a date, and a number is the index of a label."""
    if attribute.is_numeric:
        return number_of(attribute, value)
    if attribute.is_string and isinstance(value, str):
        return attribute.add_string_value(value)
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and not is_missing(value):
        index, count = float(value), len(attribute.pool.strings if attribute.is_string else attribute.values)
        is_given_type = attribute.label_type == "integer" and isinstance(value, numbers.Integral)
        if is_given_type and code_of(attribute, value) not in (None, index):
            raise DataError(
                f"{value} is a label of {excerpt(attribute.name)}, but not that label's index. Give '{value}' for the "
                f"label, or {index} for the index."
            )
        if not (0 <= index < count and index.is_integer()):
            raise DataError(f"{index:g} is not the index of one of the {count} labels of {excerpt(attribute.name)}.")
        return index
    code = code_of(attribute, value)
    if code is None and not (attribute.is_withheld or str(value) == "NaN"):
        raise DataError(
            f"{excerpt(label_text(value))} is not a label of {excerpt(attribute.name)} {label_list(attribute)}. "
            "Declare it with the attribute, or give None for a missing value."
        )
    return math.nan if code is None else code


def as_codes(attribute: Attribute, column: Column, unseen: dict[str, int] | None) -> Floats:
    """The cells of a nominal attribute. An unknown label is missing and counted in `unseen`; with None, an error."""
    column = coded(column)
    codes = [code_of(attribute, each) for each in column.distinct]
    if None not in codes:
        return column.translate(codes)
    counts = np.bincount(column.codes.astype(np.intp) + 1, minlength=len(codes) + 1)[1:].tolist()
    for cell, code, count in zip(column.distinct, codes, counts, strict=True):
        if code is None and count:
            if unseen is None:
                raise unknown_class(attribute, label_text(cell))
            unseen[label_text(cell)] = unseen.get(label_text(cell), 0) + count
    return column.translate(math.nan if code is None else code for code in codes)


def side_by_side(columns: Sequence[NDArray[Any]], num_rows: int) -> Floats:
    """A table from its columns, filled a block of rows at a time so that the block stays in the cache."""
    table = np.empty((num_rows, len(columns)))
    step = CELLS_IN_CACHE // max(len(columns), 1) + 512
    for first in range(0, num_rows, step):
        block = table[first : first + step]
        for index, column in enumerate(columns):
            block[:, index] = column[first : first + step]
    return table


def table_of(columns: Sequence[tuple[Attribute, NDArray[Any]]], num_rows: int) -> tuple[Header, Floats]:
    """The last is the class."""
    return Header(attribute for attribute, _ in columns), side_by_side([cells for _, cells in columns], num_rows)
