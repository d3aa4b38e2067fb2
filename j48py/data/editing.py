"""The methods that change a table in place, as Java's Instances has them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.data import folds
from j48py.data.columns import given_cell
from j48py.data.header import Attribute, Header, Which
from j48py.data.instance import Instance
from j48py.data.table_base import TableBase
from j48py.data.validity import Floats, valid_values, valid_weights
from j48py.kernels.base.random import Random


class EditableTable(TableBase):
    """No change reaches a copy, a built model or an array that was handed out. j48py never changes a user's table."""

    __slots__ = ()

    # Rows.

    def add(self, first: Instance | int, instance: Instance | None = None, /) -> None:
        """Add a copy of a row: `add(instance)` at the end, or `add(index, instance)`."""
        position: Any = len(self) if instance is None else first
        header, cells, row = self._as_own(first if instance is None else instance)
        if position not in range(len(self) + 1):
            raise IndexError(f"A row can be added at 0 to {len(self)}, not at {position!r}.")
        self._header = header
        self._rows_to_change().insert(int(position), cells, row.weight, row.is_sparse)

    def add_all(self, rows: Iterable[Instance]) -> None:
        """Add a copy of each row at the end."""
        for row in list(rows) if rows is self else rows:
            self.add(row)

    def set(self, index: int, instance: Instance) -> Instance:
        """Put a copy of a row in the place of another, and give that one."""
        self._rows.slot(index)
        position = index % len(self)
        self.add(position, instance)
        return self.remove(position + 1)

    def delete(self, index: int | None = None) -> None:
        """One row, or with no index all of them."""
        if index is None:
            self._keep(np.arange(0))
        else:
            self._rows_to_change().delete(index)

    def remove(self, index: int) -> Instance:
        """Delete a row, and give it."""
        row = self.instance(index)
        self.delete(index)
        return row

    def delete_with_missing(self, attribute: Which) -> None:
        """The rows in which this attribute is missing."""
        self._keep(np.flatnonzero(~np.isnan(self.values[:, self.header.index_of(attribute)])))

    def delete_with_missing_class(self) -> None:
        """The rows without a class."""
        self.delete_with_missing(self.class_attribute)

    def swap(self, first: int, second: int) -> None:
        """Exchange two rows."""
        self._rows_to_change().swap(first, second)

    def sort(self, attribute: Which) -> None:
        """Rising, with missing values last. Equal numbers end up in Weka's order; equal labels keep theirs."""
        from j48py.kernels.base.sort import sorted_order

        index = self.header.index_of(attribute)
        if self.attributes[index].is_nominal:
            self.stable_sort(index)
        else:
            order = sorted_order(self.values[:, index])
            self._keep(order[np.isnan(self.values[order, index]).argsort(kind="stable")])  # even after an infinity

    def stable_sort(self, attribute: Which) -> None:
        """Rising, with missing values last. Equal rows keep their order."""
        self._keep(self.values[:, self.header.index_of(attribute)].argsort(kind="stable"))

    def randomize(self, random: Random) -> None:
        """Shuffle the rows as Weka does."""
        self._keep(folds.shuffled(len(self), random))

    def stratify(self, num_folds: int) -> None:
        """Order the rows so that each consecutive fold has its share of every class."""
        self._keep(folds.stratified(self, np.arange(len(self)), num_folds))

    def compactify(self) -> None:
        """Give back the room that was kept for more rows."""
        self._keep(np.arange(len(self)))

    # Attributes.

    def set_relation_name(self, name: str) -> None:
        """Rename the data set."""
        self._header = attrs.evolve(self.header, relation_name=str(name))

    def set_class_index(self, index: Which | None) -> None:
        """Choose the class, or with None leave the table without one. As everywhere in Python, −1 is the last."""
        self._header = attrs.evolve(self.header, class_index=-1) if index is None else self.header.with_class(index)

    def set_class(self, attribute: Which) -> None:
        """Choose the class."""
        self.set_class_index(attribute)

    def insert_attribute_at(self, attribute: Attribute, position: int) -> None:
        """Add a column, missing in every row."""
        if position not in range(self.num_attributes + 1):
            raise DataError(f"An attribute can be inserted at 0 to {self.num_attributes}, not at {position!r}.")
        attributes = [*self.attributes[:position], attribute, *self.attributes[position:]]
        header = Header(attributes, self.class_index + (self.class_index >= position), self.relation_name)
        self._set_columns(header, np.insert(self.values, position, np.nan, axis=1))

    def replace_attribute_at(self, attribute: Attribute, position: int) -> None:
        """Put a column that is missing in every row in the place of another."""
        index, values = self.header.index_of(position), self.values.copy()
        values[:, index] = np.nan
        self._set_columns(self.header.replacing(index, attribute), values)

    def delete_attribute_at(self, position: Which) -> None:
        """Remove a column other than the class."""
        self._delete_attributes([self.header.index_of(position)])

    def delete_attribute_type(self, type: str) -> None:
        """Remove every column of this type: "numeric", "nominal", "string" or "date"."""
        wanted = Attribute("the type", type).type  # type: ignore[arg-type]
        self._delete_attributes([index for index, each in enumerate(self.attributes) if each.type == wanted])

    def delete_string_attributes(self) -> None:
        """Remove every column of free text."""
        self.delete_attribute_type("string")

    def rename_attribute(self, attribute: Which, name: str) -> None:
        """Give a column another name."""
        index = self.header.index_of(attribute)
        self._header = self.header.replacing(index, attrs.evolve(self.attributes[index], name=name))

    def rename_attribute_value(self, attribute: Which, label: str | int, name: str) -> None:
        """Rename a label, given as its text or its index."""
        index = self.header.index_of(attribute)
        old = self.attributes[index]
        text = label if isinstance(label, str) else old.value(label)
        if text not in old.codes:
            raise DataError(f"{old.name!r} has no label {text!r} to rename.")
        values = [name if each == text else each for each in old.values]
        self._header = self.header.replacing(index, attrs.evolve(old, values=values))

    def _delete_attributes(self, indices: list[int]) -> None:
        if self.class_index in indices:
            raise DataError(
                f"{self.class_attribute.name!r} is the class, so it cannot be deleted. Choose another first, or call "
                "set_class_index(None)."
            )
        kept = np.delete(np.arange(self.num_attributes), indices).tolist()
        class_index = self.class_index - sum(index < self.class_index for index in indices)
        header = Header([self.attributes[index] for index in kept], class_index, self.relation_name)
        self._set_columns(header, self.values.take(kept, axis=1))

    def _set_columns(self, header: Header, values: Floats) -> None:
        self._header = header
        self._rows_to_change().replace_cells(values)

    def _keep(self, positions: NDArray[Any]) -> None:
        rows = self._rows_to_change()
        rows.settle()
        rows.keep(positions)

    def _as_own(self, row: object) -> tuple[Header, Floats, Instance]:
        """The header that this table needs for a row, the row's cells under it, and the row."""
        if not isinstance(row, Instance):
            raise DataError(f"A table takes an Instance, such as DenseInstance(1.0, values), not {type(row).__name__}.")
        if row.num_attributes != self.num_attributes:
            raise DataError(f"The row has {row.num_attributes} cells, and the table {self.num_attributes} attributes.")
        if not row.has_header:
            row = row.copy()
            row.set_dataset(self)
        header, cells = self.header, row.to_double_array()
        if row.header is not header:
            _translate(row, cells, header)
        for index in header.string_indices:
            header = header.with_string(index, cells[index])
        valid_weights([row.weight], 1)
        return header, valid_values(header, cells[None])[0], row


def _translate(row: Instance, cells: Floats, header: Header) -> None:
    """Java would keep the index of a label, though here it may stand for another. The label itself is kept."""
    if row.header.signature[1:] == header.signature[1:] and not header.strings:
        return
    for index, (theirs, ours) in enumerate(zip(row.header.attributes, header.attributes, strict=True)):
        if theirs.name != ours.name and theirs.name in header.indices:
            raise DataError(f"The row has {theirs.name!r} where the table has {ours.name!r}. Give them one order.")
        if math.isnan(cells[index]):
            continue
        if theirs.is_numeric != ours.is_numeric:
            raise DataError(f"{theirs.name!r} is {theirs.type} in the row, but {ours.type} in the table.")
        if not ours.is_numeric:
            cells[index] = given_cell(ours, row.string_value(index))
