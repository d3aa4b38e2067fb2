"""A table of weighted rows, and one row of it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from j48py.core.errors import DataError
from j48py.data import folds
from j48py.data.header import Attribute, Header
from j48py.kernels.base.random import Random

if TYPE_CHECKING:
    import pandas as pd

Floats: TypeAlias = NDArray[np.float64]


class Instance:
    """One row: its `values` in the header's order, and its `weight`."""

    __slots__ = ("_checked", "header", "values", "weight")

    def __init__(self, header: Header, values: Floats, weight: float = 1.0) -> None:
        self.header, self.values, self.weight = header, values, weight
        self._checked: tuple[Header | None, Floats | None] = (None, None)

    @property
    def is_checked(self) -> bool:
        """Whether this is still the read-only row that a table handed out."""
        return self._checked[0] is self.header and self._checked[1] is self.values

    def value(self, attribute: str | int) -> float:
        return float(self.values[self.header.index_of(attribute)])

    def is_missing(self, attribute: str | int) -> bool:
        return math.isnan(self.value(attribute))

    @property
    def class_value(self) -> float:
        return self.value(self.header.class_attribute.name)

    def __str__(self) -> str:
        from j48py.data.cells import cell_text

        return ",".join(map(cell_text, self.header.attributes, self.values.tolist()))

    def __repr__(self) -> str:
        return f"<Instance {self}>"


class Instances:
    """Rows by attributes, as read-only floats: a label is its index, and NaN is missing.

    `source` is the file that errors name. `sparse` marks the rows to be written in ARFF's sparse form, if any.
    """

    header: Header
    values: Floats
    weights: Floats
    source: str | None
    sparse: NDArray[np.bool_] | None

    def __init__(
        self, header: Header | Iterable[Attribute], values: ArrayLike, weights: ArrayLike | None = None
    ) -> None:
        """Copy and check the arrays. Given bare attributes, the last is the class."""
        header = header if isinstance(header, Header) else Header(header)
        try:
            table = np.array(values, np.float64, order="C")
            checked = None if weights is None else np.array(weights, np.float64)
        except (TypeError, ValueError) as error:
            raise DataError(f"Values and weights must be numbers, with a label given as its index: {error}") from None
        if table.shape == (0,):
            table = table.reshape(0, len(header.attributes))
        check_values(header, table)
        if checked is not None:
            _check_weights(checked, len(table))
        self._hold(header, table, checked)

    @classmethod
    def trusted(
        cls,
        header: Header,
        values: Floats,
        weights: Floats | None = None,
        source: str | None = None,
        sparse: NDArray[np.bool_] | None = None,
    ) -> Instances:
        """Take over arrays that are known to be valid, with no copy and no check."""
        data = cls.__new__(cls)
        data._hold(header, np.ascontiguousarray(values), weights, source, sparse)
        return data

    def _hold(
        self,
        header: Header,
        values: Floats,
        weights: Floats | None,
        source: str | None = None,
        sparse: NDArray[np.bool_] | None = None,
    ) -> None:
        self.header, self.values, self.source, self.sparse = header, values, source, sparse
        self.weights = np.ones(len(values)) if weights is None else np.ascontiguousarray(weights)
        self.values.flags.writeable = self.weights.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return self.trusted, (self.header, self.values, self.weights, self.source, self.sparse)

    @staticmethod
    def from_numpy(
        x: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None, names: Sequence[str] | None = None
    ) -> Instances:
        """Columns `x` and the class `y`. A float y is numeric; strings, integers and booleans are nominal."""
        from j48py.data.arrays import from_numpy

        return from_numpy(x, y, weights=weights, names=names)

    @staticmethod
    def from_pandas(
        frame: pd.DataFrame, class_attribute: str | int = -1, *, weights: ArrayLike | None = None
    ) -> Instances:
        from j48py.data.frames import from_pandas

        return from_pandas(frame, class_attribute, weights=weights)

    def to_pandas(self) -> pd.DataFrame:
        from j48py.data.frames import to_pandas

        return to_pandas(self)

    @property
    def relation_name(self) -> str:
        return self.header.relation_name

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return self.header.attributes

    def attribute(self, which: str | int) -> Attribute:
        return self.attributes[self.header.index_of(which)]

    @property
    def class_index(self) -> int:
        return self.header.class_index

    @property
    def class_attribute(self) -> Attribute:
        return self.header.class_attribute

    @property
    def class_values(self) -> Floats:
        return self.values[:, self.header.indices[self.class_attribute.name]]

    @property
    def has_class_values(self) -> bool:
        """Whether any row has one."""
        classes = self.class_values
        return len(classes) > 0 and (not math.isnan(classes[0]) or not np.isnan(classes).all())

    @property
    def num_instances(self) -> int:
        return len(self.values)

    @property
    def num_attributes(self) -> int:
        return len(self.attributes)

    @property
    def num_classes(self) -> int:
        return self.header.num_classes

    @property
    def sum_of_weights(self) -> float:
        """Added one at a time, as Weka does."""
        return float(self.weights.cumsum()[-1]) if len(self) else 0.0

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Instance]:
        return map(self.instance, range(len(self)))

    def instance(self, index: int) -> Instance:
        row = Instance(self.header, self.values[index], float(self.weights[index]))
        row._checked = (row.header, row.values)
        return row

    @overload
    def __getitem__(self, rows: int) -> Instance: ...
    @overload
    def __getitem__(self, rows: slice | Sequence[int] | NDArray[Any]) -> Instances: ...
    def __getitem__(self, rows: Any) -> Instance | Instances:
        """One row by its number, or a table by a slice, a list of numbers or a mask."""
        return self.instance(int(rows)) if isinstance(rows, int | np.integer) else self.take(np.arange(len(self))[rows])

    def take(self, rows: NDArray[np.integer[Any]], weights: Floats | None = None) -> Instances:
        """These rows in this order, with their own weights unless trusted ones are given."""
        weights = self.weights.take(rows) if weights is None else weights
        sparse = None if self.sparse is None else self.sparse.take(rows)
        return self.trusted(self.header, self.values.take(rows, axis=0), weights, self.source, sparse)

    def with_weights(self, weights: ArrayLike) -> Instances:
        checked = np.array(weights, np.float64)
        _check_weights(checked, len(self))
        return self.trusted(self.header, self.values, checked, self.source, self.sparse)

    def with_class(self, attribute: str | int) -> Instances:
        return self.trusted(self.header.with_class(attribute), self.values, self.weights, self.source, self.sparse)

    def without_missing_class(self) -> Instances:
        missing = np.isnan(self.class_values)
        return self.take(np.flatnonzero(~missing)) if missing.any() else self

    # Weka's own idiom. These three change the object, as they do there; nothing in j48py calls them on a user's data.

    def set_class_index(self, index: int) -> None:
        self.header = self.header.with_class(index)

    def randomize(self, random: Random) -> None:
        vars(self).update(vars(self.take(folds.shuffled(len(self), random))))

    def stratify(self, num_folds: int) -> None:
        vars(self).update(vars(self.take(folds.stratified(self, np.arange(len(self)), num_folds))))

    def get_random_number_generator(self, seed: int) -> Random:
        """A generator that depends on the data: seeded by `seed` plus Java's hash of the text of one row."""
        from j48py.data.row_text import java_hash, row_text

        if not len(self):
            return Random(seed)
        row = Random(seed).next_int(len(self))
        is_sparse = self.sparse is not None and bool(self.sparse[row])
        return Random(java_hash(row_text(self.header, self.values[row].tolist(), is_sparse)) + seed)

    def train_cv(self, num_folds: int, fold: int, random: Random | None = None) -> Instances:
        return self.take(folds.cut_fold(np.arange(len(self)), num_folds, fold, random).train)

    def test_cv(self, num_folds: int, fold: int) -> Instances:
        return self.take(folds.cut_fold(np.arange(len(self)), num_folds, fold).test)

    def __repr__(self) -> str:
        return f"<Instances {self.relation_name!r}: {len(self)} rows, {self.num_attributes} attributes>"


def check_values(header: Header, values: Floats, skip: int = -1) -> None:
    """Refuse a wrong shape, and a label's index that is out of range in any column but `skip`."""
    if values.ndim != 2 or values.shape[1] != len(header.attributes):
        raise DataError(f"The values must be rows of {len(header.attributes)} cells, not of shape {values.shape}.")
    for index, attribute in enumerate(header.attributes):
        if not attribute.is_numeric and index != skip:
            cells = values[:, index]
            wrong = (cells < 0) | (cells >= attribute.num_values) | (np.floor(cells) < cells)
            if wrong.any():
                row = int(wrong.argmax())
                raise DataError(
                    f"Row {row + 1}: {cells[row]:g} is not the index of one of the {attribute.num_values} "
                    f"labels of {attribute.name!r}."
                )


def _check_weights(weights: Floats, num_rows: int) -> None:
    if weights.shape != (num_rows,):
        raise DataError(f"There must be one weight for each of the {num_rows} rows, not of shape {weights.shape}.")
    wrong = ~np.isfinite(weights) | (weights < 0)
    if wrong.any():
        row = int(wrong.argmax())
        raise DataError(f"Row {row + 1} has the weight {weights[row]:g}. A weight must be finite and not negative.")
