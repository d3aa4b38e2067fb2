"""One row, by itself or in a table."""

from __future__ import annotations

import math
import numbers
import operator
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from j48py.core.errors import DataError
from j48py.core.numbers import fixed
from j48py.data.cells import cell_text, date_text, row_text
from j48py.data.columns import given_cell
from j48py.data.header import Attribute, Header, Which
from j48py.data.row_store import RowStore
from j48py.data.validity import Floats, valid_weights

if TYPE_CHECKING:
    from j48py.data.table_base import TableBase


class Instance:
    """One row: its `values` in the header's order, and its `weight`.

    As in Java, setting a cell of a row that a table handed out changes that table, and no other. An attribute is
    given by itself, by name or by number.
    """

    __slots__ = ("__weakref__", "_cells", "_frozen", "_header", "_named", "_slot", "_table", "_weight", "is_sparse")

    _cells: Floats
    _frozen: Floats | None  # the read-only copy that was last handed out
    _named: dict[str, Any] | None  # cells that were set by name before the row had a header
    _table: TableBase | None
    _slot: int | None  # None unless the row is in that table

    def __init__(self, header: Header | None, values: Any, weight: float = 1.0) -> None:
        try:
            self._cells = np.array(values, np.float64)
        except (TypeError, ValueError, OverflowError) as error:
            raise DataError(f"The values must be numbers; give a label with set_value ({error}).") from None
        if self._cells.ndim != 1:
            raise DataError(f"A row is one list of numbers, not an array of shape {self._cells.shape}.")
        self._header, self._weight, self.is_sparse = header, weight, False
        self._frozen = self._named = self._table = self._slot = None

    @property
    def has_header(self) -> bool:
        """Whether the row knows its attributes."""
        return self._table is not None or self._header is not None

    @property
    def header(self) -> Header:
        """That of its table."""
        if self._table is not None:
            return self._table._header
        if self._header is None:
            raise DataError("This row does not know its attributes. Call its set_dataset(data) first.")
        return self._header

    @property
    def dataset(self) -> TableBase | None:
        """The table that the row is in, or that `set_dataset` gave it."""
        return self._table

    def set_dataset(self, data: TableBase) -> None:
        """Take the attributes of this table, without joining it."""
        if not isinstance(getattr(data, "_rows", None), RowStore):
            raise DataError(f"set_dataset takes Instances, not {type(data).__name__}.")
        if data is self._table:
            return
        if len(self._cells) != data.num_attributes:
            raise DataError(f"The row has {len(self._cells)} cells, and the table {data.num_attributes} attributes.")
        named = {data.header.index_of(name): cell for name, cell in (self._named or {}).items()}
        cells = {index: given_cell(data.attributes[index], cell) for index, cell in named.items()}
        self._cells[list(cells)] = list(cells.values())
        if self._table is not None and self._slot is not None:
            del self._table._rows.handles[self._slot]
        self._table, self._slot, self._named, self._frozen = data, None, None, None

    @property
    def values(self) -> Floats:
        """Read-only floats: a label is its index, and NaN is missing."""
        if self._frozen is None:
            self._frozen = np.frombuffer(self._cells.tobytes())
        return self._frozen

    def to_double_array(self) -> Floats:
        """A copy of the values that can be changed."""
        return self._cells.copy()

    @property
    def weight(self) -> float:
        """How many rows it counts as."""
        return self._weight

    @weight.setter
    def weight(self, weight: float) -> None:
        self.set_weight(weight)

    def set_weight(self, weight: float) -> None:
        """Finite, and not negative."""
        self._weight = float(valid_weights([weight], 1)[0])
        if self._table is not None and self._slot is not None:
            self._table._rows_to_change().writeable().weights[self._slot] = self._weight

    @property
    def num_attributes(self) -> int:
        """The class included."""
        return len(self._cells)

    @property
    def num_classes(self) -> int:
        """1 for a numeric class."""
        return self.header.num_classes

    @property
    def class_index(self) -> int:
        """−1 if there is no class."""
        return self.header.class_index

    @property
    def class_attribute(self) -> Attribute:
        """The attribute to be predicted."""
        return self.attribute(self.header.class_attribute)

    def attribute(self, which: Which) -> Attribute:
        """One of the header's."""
        index = self.header.index_of(which)
        return self.header.attributes[index].placed_at(index)

    def value(self, attribute: Which) -> float:
        """A number, or the index of a label."""
        return float(self._cells[self._index_of(attribute)])

    def string_value(self, attribute: Which) -> str:
        """A label, a string or a date, as text; `?` if it is missing."""
        found, value = self.header.attributes[self._index_of(attribute)], self.value(attribute)
        if found.type == "numeric":
            raise DataError(f"{found.name!r} is numeric, so its cells are no text. Use value.")
        if math.isnan(value):
            return "?"
        if found.is_date:
            return date_text(found, value)
        return found.pool.strings[int(value)] if found.is_string and value >= found.num_values else found.value(value)

    def is_missing(self, attribute: Which) -> bool:
        """Whether the cell is unknown."""
        return math.isnan(self.value(attribute))

    @property
    def has_missing_value(self) -> bool:
        """Apart from the class."""
        return bool(np.isnan(self._cells.take(self.header.predictors)).any())

    @property
    def class_value(self) -> float:
        """A number, or the index of a label."""
        return self.value(self.header.class_attribute)

    @property
    def class_is_missing(self) -> bool:
        """Whether the class is unknown."""
        return math.isnan(self.class_value)

    def set_value(self, attribute: Which, value: Any) -> None:
        """Text is a label, a string or a date. A number is itself, or the index of a label. None is missing."""
        if not self.has_header and isinstance(attribute, Attribute | str):
            self._named = {} if self._named is None else self._named
            self._named[attribute if isinstance(attribute, str) else attribute.name] = value
            return
        index = self._index_of(attribute)
        is_bare_number = not self.has_header and isinstance(value, numbers.Real | None)
        cell = given_cell(Attribute("") if is_bare_number else self.header.attributes[index], value)
        if self._table is not None and self._slot is not None:
            self._table._admit_string(index, cell)
            self._table._rows_to_change().writeable().cells[self._slot, index] = cell
        self._cells[index], self._frozen = cell, None

    def set_missing(self, attribute: Which) -> None:
        """Make the cell unknown."""
        self.set_value(attribute, math.nan)

    def set_class_value(self, value: Any) -> None:
        """`set_value` for the class."""
        self.set_value(self.header.class_attribute, value)

    def set_class_missing(self) -> None:
        """Make the class unknown."""
        self.set_class_value(math.nan)

    def copy(self, values: Any = None) -> Self:
        """A row with the same attributes, weight and values, unless others are given. It is in no table."""
        twin = object.__new__(type(self))
        Instance.__init__(twin, self._header, self._cells if values is None else values, self._weight)
        twin._table, twin._named, twin.is_sparse = self._table, self._named and dict(self._named), self.is_sparse
        return twin

    __copy__ = copy

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """Without the rest of its table."""
        header, own = self.full_header if self.has_header else None, ("_cells", "_named", "_weight", "is_sparse")
        held = {name: getattr(self, name) for name in own}
        return None, held | dict.fromkeys(["_frozen", "_slot", "_table"]) | {"_header": header}

    @property
    def full_header(self) -> Header:
        """The header, with the strings that only this row has so far."""
        header = self.header
        if header.strings and self._slot is None and len(self._cells) == len(header.attributes):
            for index in header.string_indices:
                header = header.with_string(index, self._cells[index])
        return header

    @property
    def num_values(self) -> int:
        """How many cells Java would store: all, but in a sparse row only those that are not 0."""
        return len(self._stored())

    def index(self, position: int) -> int:
        """The attribute of one of those cells."""
        return int(self._stored()[position])

    def value_sparse(self, position: int) -> float:
        """The value of one of those cells."""
        return self.value(self.index(position))

    def is_missing_sparse(self, position: int) -> bool:
        """Whether one of those cells is unknown."""
        return self.is_missing(self.index(position))

    def attribute_sparse(self, position: int) -> Attribute:
        """The same as `attribute(index(position))`."""
        return self.attribute(self.index(position))

    def _stored(self) -> Any:
        return np.flatnonzero(self._cells) if self.is_sparse else range(len(self._cells))

    def to_string(self, attribute: Which | None = None, decimals: int = 6) -> str:
        """One cell as in ARFF; with no attribute, the same as `str(row)`."""
        if attribute is None:
            return str(self)
        found = self.full_header.attributes[self._index_of(attribute)] if self.has_header else Attribute("")
        return cell_text(found, self.value(attribute), decimals)

    def to_string_no_weight(self) -> str:
        """The cells as a line of ARFF, with six decimals at most."""
        numbered = Header(Attribute(str(index)) for index in range(0 if self.has_header else len(self._cells)))
        return row_text(self.full_header if self.has_header else numbered, self._cells.tolist(), self.is_sparse)

    def __str__(self) -> str:
        return self.to_string_no_weight() + ("" if self._weight == 1 else f",{{{fixed(self._weight, 6)}}}")

    def __repr__(self) -> str:
        is_valid = not self.has_header or self.full_header.limits.admit(self._cells[None])
        return f"<Instance {self if is_valid else self._cells.tolist()}>"

    def _index_of(self, attribute: Which) -> int:
        if self.has_header or isinstance(attribute, Attribute | str):
            return self.header.index_of(attribute)
        return operator.index(attribute)


class DenseInstance(Instance):
    """Java's ways to make a row: `DenseInstance(num_attributes)`, all missing; `(weight, values)`; or `(instance)`."""

    __slots__ = ()

    def __init__(self, first: Any, values: Any = None, /) -> None:
        if values is not None:
            super().__init__(None, values, float(valid_weights([first], 1)[0]))
        elif isinstance(first, Instance):
            super().__init__(first._header, first._cells, first.weight)
            self._table, self._named = first._table, first._named and dict(first._named)
        elif isinstance(first, numbers.Integral) and int(first) >= 0:
            super().__init__(None, np.full(int(first), np.nan))
        else:
            raise DataError(f"{type(self).__name__} takes a number of attributes, a weight and values, or an Instance.")


class SparseInstance(DenseInstance):
    """A row that is written in ARFF's sparse form. Also `SparseInstance(weight, values, indices, num_attributes)`."""

    __slots__ = ()

    def __init__(self, first: Any, values: Any = None, indices: Any = None, num_attributes: int = 0, /) -> None:
        if indices is not None:
            given, values = values, np.zeros(num_attributes)
            values[list(indices)] = given
        super().__init__(first, values)
        self.is_sparse = True
