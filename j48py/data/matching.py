"""Turns what users pass for data into Instances, and matches new rows to a training header."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError, warn
from j48py.data.arrays import as_array
from j48py.data.cells import excerpt
from j48py.data.columns import (
    Column,
    as_codes,
    as_numbers,
    code_of,
    coded,
    label_text,
    labels_of,
    number_of,
    side_by_side,
)
from j48py.data.frames import column_of, from_pandas
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instance, Instances, check_values

Unseen = Counter[tuple[str, str]]


def is_pandas(data: object, kind: str) -> bool:
    return isinstance(data, getattr(sys.modules.get("pandas"), kind, ()))


def as_instances(data: Any, class_attribute: str | int | None = None) -> Instances:
    """Training data: Instances or a DataFrame."""
    if isinstance(data, Instances):
        return data if class_attribute is None else data.with_class(class_attribute)
    if is_pandas(data, "DataFrame"):
        return from_pandas(data, -1 if class_attribute is None else class_attribute)
    raise DataError(
        f"Expected Instances or a DataFrame, not {type(data).__name__}. Read a file with j48py.read(path), or wrap "
        "arrays with Instances.from_numpy(x, y)."
    )


def match(rows: object, header: Header, *, keep_strings: bool = False) -> Instances:
    """New rows under this header: Instances, an Instance, a DataFrame, an array, a dict or a list of dicts.

    A string that the header lacks is missing; with `keep_strings` it is added to a copy of the header instead.
    """
    return _match(rows, header, with_class=True, keep_strings=keep_strings)


def match_values(rows: object, header: Header) -> Floats:
    """The values of `match`, for predicting: the class column may hold anything."""
    if isinstance(rows, Instances | Instance) and _agree(rows.header, header):
        if isinstance(rows, Instances):
            return rows.values
        if rows.is_checked:
            return rows.values[None]
    elif isinstance(rows, dict):
        return _named_row(rows, header)
    return _match(rows, header, with_class=False, keep_strings=False).values


def _agree(given: Header, header: Header) -> bool:
    return given is header or (given.signature == header.signature and given.strings == header.strings)


def _match(rows: Any, header: Header, *, with_class: bool, keep_strings: bool) -> Instances:
    if isinstance(rows, Instance):
        rows = Instances(rows.header, [rows.values], [rows.weight])
    if isinstance(rows, Instances):
        if _agree(rows.header, header):
            return rows
        try:
            names, source = rows.header.indices, rows.source
            data = _gather(header, names, len(rows), lambda each: _column(rows, each), with_class, keep_strings, source)
        except DataError as error:
            raise DataError(error.message, rows.source) from None
        return Instances.trusted(data.header, data.values, rows.weights, rows.source, rows.sparse)
    if is_pandas(rows, "DataFrame"):
        series = {str(name): column for name, column in rows.items()}
        if len(series) < len(rows.columns):
            raise DataError("Some columns of the DataFrame have the same name. Make each one different.")
        return _gather(header, series, len(rows), lambda each: column_of(series[each.name]), with_class, keep_strings)
    if isinstance(rows, Mapping) or is_pandas(rows, "Series"):
        rows = [rows]
    if isinstance(rows, list | tuple) and rows and all(isinstance(r, Mapping) or is_pandas(r, "Series") for r in rows):
        records = [{str(name): cell for name, cell in row.items()} for row in rows]
        return _gather(
            header,
            set().union(*records),
            len(records),
            lambda each: np.fromiter((record.get(each.name) for record in records), object),
            with_class,
            keep_strings,
        )
    return _from_array(rows, header, with_class, keep_strings)


def _column(data: Instances, wanted: Attribute) -> Column:
    index = data.header.indices[wanted.name]
    given, cells = data.attributes[index], data.values[:, index]
    if given.type != wanted.type and (given.is_numeric or wanted.is_numeric) and not np.isnan(cells).all():
        raise DataError(
            f"{excerpt(given.name)} is {given.type} here, but {wanted.type} in the training data. Declare it the same "
            "way in both; a CSV file takes the training types when it is read with like=."
        )
    return cells if given.is_numeric else labels_of(given if not wanted.is_numeric else Attribute(given.name), cells)


def _gather(
    header: Header,
    names: Collection[str],
    num_rows: int,
    column_for: Callable[[Attribute], Column],
    with_class: bool,
    keep_strings: bool,
    source: str | None = None,
) -> Instances:
    """Fetch each attribute's column by name, and put its cells in the header's terms."""
    _refuse_absent(header, names)
    attributes, unseen = list(header.attributes), Unseen()
    columns: list[NDArray[Any]] = []
    for index, attribute in enumerate(header.attributes):
        is_class = index == header.class_index
        if is_class and not (with_class and attribute.name in names):
            columns.append(np.full(num_rows, np.nan))
        elif attribute.is_numeric:
            columns.append(as_numbers(attribute, column_for(attribute)))
        elif attribute.is_nominal:
            columns.append(as_codes(attribute, column_for(attribute), None if is_class else unseen))
        else:
            column = coded(column_for(attribute))
            if keep_strings:
                strings = dict.fromkeys([*attribute.values, *map(label_text, column.distinct)])
                attributes[index] = attrs.evolve(attribute, values=tuple(strings))
            columns.append(as_codes(attributes[index], column, Unseen()))
    _report(unseen, source)
    if keep_strings and header.strings:
        header = attrs.evolve(header, attributes=attributes)
    return Instances.trusted(header, side_by_side(columns, num_rows))


def _named_row(row: dict[Any, Any], header: Header) -> Floats:
    """One row, without the cost of making columns. Anything unusual takes the long way."""
    values = [math.nan] * len(header.attributes)
    for index in header.predictors:
        attribute = header.attributes[index]
        cell = row.get(attribute.name, row)
        if cell is row:
            value = None
        elif attribute.type == "numeric" or attribute.type == "date":
            value = cell if type(cell) is float else number_of(attribute, cell)
        else:
            value = code_of(attribute, cell)
        if value is None:
            return _match(row, header, with_class=False, keep_strings=False).values
        values[index] = value
    return np.array([values], np.float64)


def _from_array(rows: object, header: Header, with_class: bool, keep_strings: bool) -> Instances:
    """Columns by position. In an array of numbers a label is its index, as in `Instances.values`."""
    array, width = as_array(rows), len(header.attributes)
    if array.ndim == 1:
        array = array[None] if len(array) else array.reshape(0, width)
    if array.ndim != 2 or array.shape[1] not in (width, len(header.predictors)):
        raise DataError(
            f"Expected Instances, a DataFrame, a dict, or rows of {len(header.predictors)} cells ({width} with the "
            f"class), not this {type(rows).__name__} of shape {array.shape}."
        )
    indices = range(width) if array.shape[1] == width else header.predictors
    if array.dtype.kind not in "fiu":
        columns = {header.attributes[index].name: column for index, column in zip(indices, array.T, strict=True)}
        return _gather(header, columns, len(array), lambda each: columns[each.name], with_class, keep_strings)
    values, target = np.empty((len(array), width)), header.class_index
    if array.shape[1] == width:
        values[:] = array
    else:
        values[:, :target], values[:, target + 1 :] = array[:, :target], array[:, target:]
    if target >= 0 and not (with_class and array.shape[1] == width):
        values[:, target] = np.nan
    check_values(header, values, skip=-1 if with_class else target)
    return Instances.trusted(header, values)


def _refuse_absent(header: Header, names: Collection[str]) -> None:
    absent = [name for index in header.predictors if (name := header.attributes[index].name) not in names]
    if absent:
        more = f" and {len(absent) - 5} more" if len(absent) > 5 else ""
        raise DataError(
            f"there is no column for the training data's {', '.join(map(excerpt, absent[:5]))}{more}. "
            "Columns are matched by name: add or rename them. Their values may be missing."
        )


def _report(unseen: Unseen, source: str | None) -> None:
    if unseen:
        found = [
            f"{excerpt(label)} of {excerpt(name)} ({count} row{'s' * (count > 1)})"
            for (name, label), count in unseen.most_common(10)
        ]
        more = f" and {len(unseen) - 10} more" if len(unseen) > 10 else ""
        where = f"{source}: " if source else ""
        warn(f"{where}labels that the training data lacks are taken as missing: {', '.join(found)}{more}.")
