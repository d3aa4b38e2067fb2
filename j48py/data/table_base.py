"""A table of weighted rows, as far as it is only read."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from j48py.core.display import Displayed
from j48py.core.errors import DataError
from j48py.data.header import Attribute, Header, Which
from j48py.data.instance import Instance
from j48py.data.row_store import Draw, Pool, RowStore
from j48py.data.validity import Floats, valid_values, valid_weights

Flags = NDArray[np.bool_]


class _Arrays(NamedTuple):
    values: Floats
    weights: Floats
    sparse: Flags | None


class TableBase(Displayed):
    """The arrays that a table hands out never change, whatever becomes of the table."""

    __slots__ = ("__weakref__", "_arrays", "_header", "_rows", "source")

    _arrays: _Arrays | None  # None after a change, until they are next asked for
    _header: Header
    _rows: RowStore
    source: str | None

    @classmethod
    def trusted(
        cls,
        header: Header,
        values: Floats,
        weights: Floats | None = None,
        source: str | None = None,
        sparse: Flags | None = None,
    ) -> Self:
        """Take over arrays that nobody will change again. They are checked, but not copied."""
        table = valid_values(header, values)
        table.flags.writeable = False
        checked = None if weights is None else valid_weights(weights, len(table))
        if checked is not None:
            checked.flags.writeable = False
        return cls._of_valid(header, table, checked, source, _valid_marks(sparse, len(table)))

    @classmethod
    def _of_valid(
        cls, header: Header, values: Floats | Draw, weights: Floats | None, source: str | None, sparse: Flags | None
    ) -> Self:
        data = cls.__new__(cls)
        data._hold(header, values, weights, source, sparse)
        return data

    def _hold(
        self, header: Header, values: Floats | Draw, weights: Floats | None, source: str | None, sparse: Flags | None
    ) -> None:
        self._header, self.source, self._arrays = header, source, None
        if weights is None:
            weights = np.ones(len(values.numbers if isinstance(values, Draw) else values))
        self._rows = RowStore(values, weights, sparse)

    def _share(self) -> _Arrays:
        rows = self._rows
        rows.settle()
        rows.is_shared, count = True, rows.num_slots
        values = self._header.limits.seal(rows.cells if count == len(rows.cells) else rows.cells[:count])
        sparse = None if rows.sparse is None else _read_only(rows.sparse, count)
        arrays = self._arrays = _Arrays(values, _read_only(rows.weights, count), sparse)
        return arrays

    def _rows_to_change(self) -> RowStore:
        self._arrays = None
        return self._rows

    def _admit_string(self, index: int, cell: float) -> None:
        self._header = self._header.with_string(index, cell)

    def copy(self) -> Self:
        """A table that no change to this one reaches. The rows are copied only when either changes."""
        if draw := self._rows.draw:
            return self._of_valid(self._header, draw, self.weights, self.source, self._rows.sparse)
        arrays = self._arrays or self._share()
        twin = self._of_valid(self._header, arrays.values, arrays.weights, self.source, arrays.sparse)
        twin._arrays = arrays
        return twin

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return self.trusted, (self.header, self.values, self.weights, self.source, self.sparse)

    @property
    def header(self) -> Header:
        """The attributes, and which one is the class."""
        return self._header

    @property
    def values(self) -> Floats:
        """Rows by attributes, as read-only floats: a label is its index, and NaN is missing."""
        return (self._arrays or self._share()).values

    @property
    def weights(self) -> Floats:
        """One for each row, read-only."""
        return self._rows.weights if self._rows.draw else (self._arrays or self._share()).weights

    @property
    def sparse(self) -> Flags | None:
        """Marks the rows to be written in ARFF's sparse form, if any."""
        return (self._arrays or self._share()).sparse

    @sparse.setter
    def sparse(self, marks: ArrayLike | None) -> None:
        self._rows.keep(np.array(self._rows.order or range(len(self)), np.intp))
        self._rows_to_change().sparse = _valid_marks(marks, len(self))

    @property
    def relation_name(self) -> str:
        """The name of the data set."""
        return self._header.relation_name

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """The columns, the class included."""
        return self._header.attributes

    def attribute(self, which: Which) -> Attribute:
        """By name or by number."""
        index = self._header.index_of(which)
        return self._header.attributes[index].placed_at(index)

    @property
    def class_index(self) -> int:
        """−1 if there is no class."""
        return self._header.class_index

    @property
    def class_attribute(self) -> Attribute:
        """The attribute to be predicted."""
        return self._header.placed_class

    @property
    def class_values(self) -> Floats:
        """The column of the class."""
        draw, index = self._rows.draw, self.class_attribute.index
        return draw.column(index) if draw else self.values[:, index]

    @property
    def has_class_values(self) -> bool:
        """Whether any row has one."""
        classes = self.class_values
        return len(classes) > 0 and (not math.isnan(classes[0]) or not np.isnan(classes).all())

    @property
    def num_instances(self) -> int:
        """The same as `len(data)`."""
        return len(self._rows)

    @property
    def num_attributes(self) -> int:
        """The class included."""
        return len(self._header.attributes)

    @property
    def num_classes(self) -> int:
        """1 for a numeric class."""
        return self._header.num_classes

    @property
    def sum_of_weights(self) -> float:
        """Added one at a time, as Weka does."""
        return float(self.weights.cumsum()[-1]) if len(self) else 0.0

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Instance]:
        rows = self._rows
        count = len(rows)
        for index in range(count):
            yield self.instance(index)
            if len(rows) != count:
                raise DataError("Rows were added or deleted during a loop over them. Loop over list(data).")

    def instance(self, index: int) -> Instance:
        """The row itself: a change to it is a change to this table."""
        rows = self._rows
        slot = rows.slot(index)
        row = rows.handles.get(slot)
        if row is None:
            row = rows.handles[slot] = Instance(None, rows.cells[slot], float(rows.weights[slot]))
            row._table, row._slot, row.is_sparse = self, slot, rows.sparse is not None and bool(rows.sparse[slot])
        return row

    @overload
    def __getitem__(self, rows: int) -> Instance: ...
    @overload
    def __getitem__(self, rows: slice | Sequence[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, rows: Any) -> Instance | Self:
        """One row by its number, or a new table by a slice, a list of numbers or a mask."""
        if isinstance(rows, int | np.integer):
            return self.instance(int(rows))
        return self.take(np.arange(*rows.indices(len(self))) if isinstance(rows, slice) else np.arange(len(self))[rows])

    def take(self, rows: NDArray[np.integer[Any]], weights: Floats | None = None) -> Self:
        """These rows in this order, with their own weights unless others are given."""
        arrays, numbers = self._arrays or self._share(), np.asarray(rows)
        if numbers.ndim != 1 or (numbers.dtype.kind not in "iu" and len(numbers)):
            raise DataError("take needs a list of row numbers. For a mask or a slice, write data[rows].")
        numbers = numbers.astype(np.intp, copy=False)
        weights = arrays.weights.take(numbers) if weights is None else valid_weights(weights, len(numbers)).copy()
        sparse = None if arrays.sparse is None else arrays.sparse.take(numbers)
        return self._of_valid(self._header, arrays.values.take(numbers, axis=0), weights, self.source, sparse)

    def _pool(self) -> Pool:
        """For `_drawn`, so that the folds or bags of this table need to be sorted only once."""
        return Pool(self.copy(), is_shared=True)

    def _drawn(self, rows: NDArray[np.integer[Any]], pool: Pool | None = None, weights: Floats | None = None) -> Self:
        """`take` of valid rows and weights, but the cells are not copied until `values` is asked for."""
        draw = self._rows.draw
        marks = self._rows.sparse if draw else self.sparse
        if draw and (draw.pool.is_shared or not pool):
            draw = Draw(draw.pool, draw.numbers.take(rows))
        else:
            draw = Draw(pool or Pool(self.copy(), is_shared=False), rows.astype(np.int32))
        weights = _read_only(self.weights.take(rows) if weights is None else weights, len(rows))
        return self._of_valid(self._header, draw, weights, self.source, None if marks is None else marks.take(rows))

    def with_weights(self, weights: ArrayLike) -> Self:
        """The same rows with these weights."""
        checked = valid_weights(weights, len(self)).copy()
        return self._of_valid(self._header, self.values, checked, self.source, self.sparse)

    def with_class(self, attribute: Which) -> Self:
        """The same rows with this attribute as the class."""
        return self._of_valid(self._header.with_class(attribute), self.values, self.weights, self.source, self.sparse)

    def without_missing_class(self) -> Self:
        """The rows that have a class."""
        missing = np.isnan(self.class_values)
        return self._drawn(np.flatnonzero(~missing)) if missing.any() else self.copy()

    def __repr__(self) -> str:
        return f"<Instances {self.relation_name!r}: {len(self)} rows, {self.num_attributes} attributes>"


def _read_only(column: NDArray[Any], count: int) -> NDArray[Any]:
    """Its first cells, in a form that cannot be made writeable."""
    if count == len(column) and isinstance(column.base, memoryview) and column.base.readonly:
        return column
    return np.asarray(column[:count].data.toreadonly())


def _valid_marks(marks: ArrayLike | None, num_rows: int) -> Flags | None:
    if marks is not None and np.shape(marks) != (num_rows,):
        raise DataError(f"There must be one mark of sparseness for each of the {num_rows} rows.")
    return None if marks is None else np.array(marks, bool)
