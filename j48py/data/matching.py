"""Turns what users pass for data into Instances, and matches new rows to a training header."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.data.arrays import as_array, refuse_ambiguous_numbers
from j48py.data.cells import excerpt
from j48py.data.columns import (
    Coded,
    Column,
    as_codes,
    as_numbers,
    code_of,
    coded,
    from_wall_clock,
    labels_of,
    new_column,
    nominal_column,
    number_of,
    side_by_side,
)
from j48py.data.dates import format_date
from j48py.data.frames import columns_of, is_frame
from j48py.data.frames import is_pandas as is_pandas
from j48py.data.header import Attribute, Header
from j48py.data.instances import Floats, Instance, Instances
from j48py.data.mismatches import refuse_other_spelling, refuse_other_unit, report_unseen

NewColumn: TypeAlias = tuple[Attribute, NDArray[Any]]


class Model(Protocol):
    @property
    def header(self) -> Header: ...

    def uses(self, index: int) -> bool: ...


# Of a model, only the attributes that it uses are needed.
Like: TypeAlias = Header | Model


def as_instances(data: Any, class_attribute: str | int | None = None) -> Instances:
    """Training data, from Instances or a data frame. No later change to those reaches it."""
    if hasattr(class_attribute, "__len__") and not isinstance(class_attribute, str | Attribute):
        raise DataError("The class is given by its name or number. For x and y, use Instances.from_numpy(x, y).")
    if isinstance(data, Instances):
        return data.copy() if class_attribute is None else data.with_class(class_attribute)
    if is_frame(data):
        return Instances.from_pandas(data, -1 if class_attribute is None else class_attribute)
    raise DataError(
        f"Expected Instances or a data frame, not {type(data).__name__}. Read a file with j48py.read(path), or wrap "
        "arrays with Instances.from_numpy(x, y)."
    )


def match(rows: object, like: Like, *, keep_strings: bool = False, with_class: bool = True) -> Instances:
    """New rows under a header, or a model's: Instances, an Instance, a data frame, an array, a dict or a list of dicts.

    A string that the header lacks is missing. With `keep_strings`, the rows keep their own strings instead, and
    whatever they have in the attributes that the model does not use. Without `with_class`, that may hold anything.
    """
    return _Matcher(like, with_class, keep_strings).table(rows)


def match_values(rows: object, like: Like) -> Floats:
    """The values of `match`, for predicting: the class column may hold anything."""
    header = like if isinstance(like, Header) else like.header
    if isinstance(rows, Instance):
        values = rows.values[None]
        if _agree(rows.header, header) and header.limits.admit(values):
            return values
    elif isinstance(rows, Instances):
        if _agree(rows.header, header):
            return rows.values
    elif isinstance(rows, dict) and not is_frame(rows) and (cells := _named_row(rows, header, like)):
        return np.array([cells], np.float64)
    return _Matcher(like, False, False).table(rows).values


def _agree(given: Header, header: Header) -> bool:
    return given is header or (_agree_but_for_strings(given, header) and given.strings == header.strings)


def _agree_but_for_strings(given: Header, header: Header) -> bool:
    return given.signature == header.signature and given.units == header.units


def _is_used(like: Like, index: int) -> bool:
    if isinstance(like, Header):
        return not like.attributes[index].is_withheld
    return index == like.header.class_index or like.uses(index)


def _named_row(row: dict[Any, Any], header: Header, like: Like) -> list[float] | None:
    """One row, without the cost of making columns. None for anything unusual, which takes the long way."""
    values = [math.nan] * len(header.attributes)
    for index in header.predictors:
        attribute = header.attributes[index]
        cell = row.get(attribute.name, row)
        try:
            if cell is row:
                value = None
            elif attribute.type == "numeric" or attribute.type == "date":
                value = cell if type(cell) is float else number_of(attribute, cell)
            else:
                value = code_of(attribute, cell)
        except DataError:
            value = None
        if value is not None:
            values[index] = value
        elif _is_used(like, index):
            return None
    return values


def _named_cells(row: Any) -> Iterable[tuple[Any, Any]]:
    if hasattr(row, "_fields"):
        return zip(row._fields, row, strict=True)
    return [(name, row[name]) for name in row.keys()] if hasattr(row, "keys") else ()  # noqa: SIM118


class _Matcher:
    """Which attributes a model uses is asked only where a column does not fit, since that may take a walk of a tree."""

    def __init__(self, like: Like, with_class: bool, keep_strings: bool) -> None:
        self.like, self.with_class, self.keep_strings = like, with_class, keep_strings
        self.header = like if isinstance(like, Header) else like.header
        self.unseen: dict[str, dict[str, int]] = {}

    def table(self, rows: Any) -> Instances:
        if isinstance(rows, list | tuple) and rows and all(isinstance(each, Instance) for each in rows):
            given, rows = rows, Instances(rows[0].header, [])
            rows.add_all(given)
        if isinstance(rows, Instance):
            rows = Instances(rows.full_header, rows.values[None], [rows.weight])
        if isinstance(rows, Instances):
            return self._from_table(rows)
        if is_frame(rows):
            named, num_rows = columns_of(rows)
            return self._gather(
                named,
                num_rows,
                lambda name, wanted: named[name]().for_attribute(wanted),
                lambda name: named[name]().as_new(name),
            )
        if self._is_record(rows):
            rows = [rows]
        if isinstance(rows, list | tuple) and rows and all(map(self._is_record, rows)):
            records = [{str(name): cell for name, cell in _named_cells(row)} for row in rows]
            names = dict.fromkeys(name for record in records for name in record)
            return self._from_cells(names, len(rows), lambda name: np.fromiter((r.get(name) for r in records), object))
        return self._from_array(rows)

    def _is_record(self, row: Any) -> bool:
        """A named tuple, such as a database's row, goes by position only if none of its names is an attribute's."""
        if isinstance(row, Mapping) or is_pandas(row, "Series"):
            return True
        return any(self.header.find(name) is not None for name, _ in _named_cells(row))

    def _from_table(self, rows: Instances) -> Instances:
        if _agree(rows.header, self.header) or (self.keep_strings and _agree_but_for_strings(rows.header, self.header)):
            return rows

        def own(name: str) -> NewColumn:
            index = rows.header.indices[name]
            return rows.attributes[index], rows.values[:, index]

        def column(name: str, wanted: Attribute) -> Column:
            found = _column(*own(name), wanted)
            if rows.source and wanted.type == "numeric":
                refuse_other_unit(*own(name), wanted, rows.source)
            if isinstance(found, Coded) and rows.source and "?" in wanted.plain_codes and "?" not in wanted.codes:
                # Weka and pandas take a ? after a blank for a label, where our readers have made it missing.
                return Coded([*found.distinct, "?"], found.codes % (len(found.distinct) + 1))
            return found

        try:
            data = self._gather(rows.header.indices, len(rows), column, own, rows.source)
        except DataError as error:
            raise DataError(error.message, rows.source) from None
        return Instances.trusted(data.header, data.values, rows.weights, rows.source, rows.sparse)

    def _from_cells(self, names: Iterable[str], num_rows: int, column: Callable[[str], Column]) -> Instances:
        return self._gather(names, num_rows, lambda name, _: column(name), lambda name: new_column(name, column(name)))

    def _from_array(self, rows: object) -> Instances:
        """Columns by position. In an array of numbers a label is its index, as in `Instances.values`."""
        header, array, width = self.header, as_array(rows), len(self.header.attributes)
        if isinstance(rows, list | tuple) and array.dtype.kind in "fi" and header.labelled_indices:
            objects = np.array(rows, object)  # True is a label, though NumPy makes it 1 beside numbers
            array = objects if {bool, np.bool_} & set(map(type, objects.flat)) else array
        if array.ndim == 1:
            array = array[None] if len(array) else array.reshape(0, width)
        if array.ndim != 2 or array.shape[1] not in (width, len(header.predictors)):
            raise DataError(
                f"Expected Instances, a data frame, a dict, or rows of {len(header.predictors)} cells ({width} with "
                f"the class), not this {type(rows).__name__} of shape {array.shape}."
            )
        indices = range(width) if array.shape[1] == width else header.predictors
        if array.dtype.kind not in "fiu":
            columns = {header.attributes[index].name: column for index, column in zip(indices, array.T, strict=True)}
            return self._from_cells(columns, len(array), columns.__getitem__)
        values, target = np.empty((len(array), width)), header.class_index
        if array.shape[1] == width:
            values[:] = array
        else:
            values[:, :target], values[:, target + 1 :] = array[:, :target], array[:, target:]
        if target >= 0 and not (self.with_class and array.shape[1] == width):
            values[:, target] = np.nan
        are_indices = header.limits.admit(values)
        for index in header.labelled_indices:
            attribute = header.attributes[index]
            if (attribute.number_codes or not are_indices) and not _is_used(self.like, index):
                values[:, index] = np.nan
            elif attribute.number_codes:
                refuse_ambiguous_numbers(attribute, values[:, index])
        return Instances.trusted(header, values)

    def _gather(
        self,
        names: Iterable[str],
        num_rows: int,
        column_for: Callable[[str, Attribute], Column],
        own: Callable[[str], NewColumn],
        source: str | None = None,
    ) -> Instances:
        """Fetch each attribute's column by name, and put its cells in the header's terms."""
        header, name_of, missing = self.header, self._names_by_index(names), np.full(num_rows, np.nan)
        attributes, columns = list(header.attributes), list[NDArray[Any]]()
        for index, attribute in enumerate(header.attributes):
            name = name_of.get(index)
            if name is None or (index == header.class_index and not self.with_class):
                cells = missing
            elif attribute.is_string and self.keep_strings:
                strings, cells = nominal_column(name, column_for(name, attribute))
                attributes[index] = attrs.evolve(attribute, values=strings.values)
            elif (fitted := self._fitted(index, name, column_for)) is not None:
                cells = fitted
            elif self.keep_strings:
                theirs, cells = own(name)
                attributes[index] = attrs.evolve(theirs, name=attribute.name)
            else:
                cells = missing
            columns.append(cells)
        if self.unseen:
            report_unseen(self.unseen, source)
        if self.keep_strings and any(map(operator.is_not, header.attributes, attributes)):
            header = attrs.evolve(header, attributes=attributes)
        return Instances._of_valid(
            header, side_by_side(columns, num_rows), None, None, None
        )  # each label was looked up

    def _fitted(self, index: int, name: str, column_for: Callable[[str, Attribute], Column]) -> NDArray[Any] | None:
        """None for a column that the model does not use, and that does not fit its attribute."""
        attribute = self.header.attributes[index]
        unseen: dict[str, int] = {}
        if attribute.is_withheld:
            return None
        try:
            column = column_for(name, attribute)
            if attribute.is_numeric:
                return as_numbers(attribute, column)
            cells = as_codes(attribute, column, None if index == self.header.class_index else unseen)
        except DataError:
            if _is_used(self.like, index):
                raise
            return None
        if unseen and attribute.is_nominal:
            if not _is_used(self.like, index):
                return None
            if np.isnan(cells).all():
                refuse_other_spelling(attribute, Counter(unseen))
            self.unseen[attribute.name] = unseen
        return cells

    def _names_by_index(self, names: Iterable[str]) -> dict[int, str]:
        """The column for each attribute: the one of exactly its name, or else the only one that is meant for it."""
        header, given = self.header, list(names)
        name_of = {header.indices[name]: name for name in given if name in header.indices}
        if len(name_of) == len(header.attributes):
            return name_of
        if len(name_of) < len(given):
            meant = [(header.find(name), name) for name in given if name not in header.indices]
            counts = Counter(index for index, _ in meant)
            name_of = {index: name for index, name in meant if index is not None and counts[index] == 1} | name_of
        lacking = [index for index in header.predictors if index not in name_of and _is_used(self.like, index)]
        if absent := [excerpt(header.attributes[index].name) for index in lacking]:
            more = f" and {len(absent) - 5} more" if len(absent) > 5 else ""
            raise DataError(
                f"there is no column for the training data's {', '.join(absent[:5])}{more}. "
                "Columns are matched by name: add or rename them. Their values may be missing."
            )
        return name_of


def _column(given: Attribute, cells: Floats, wanted: Attribute) -> Column:
    """The cells of another table's attribute, as what they stand for."""
    if given.type == "numeric" and wanted.is_nominal:
        if given.is_duration and wanted.is_duration:
            return (cells * 1000).round().astype("m8[us]")
        if wanted.number_codes or wanted.plain_codes.keys() & {"0", "1"}:
            return cells
    if given.is_date and wanted.is_nominal:
        dates = coded(cells)
        return Coded([None if math.isnan(each) else format_date(each) for each in dates.distinct], dates.codes)
    if given.type != wanted.type and (given.is_numeric or wanted.is_numeric) and not np.isnan(cells).all():
        raise DataError(
            f"{excerpt(given.name)} is {given.type} here, but {wanted.type} in the training data. Give it the same "
            "type in both."
        )
    if given.is_date and not given.states_zone:
        return from_wall_clock(cells, wanted.time_zone)
    return cells if given.is_numeric else labels_of(given if not wanted.is_numeric else Attribute(given.name), cells)
