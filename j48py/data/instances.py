"""A table of weighted rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

import attrs
import numpy as np
from numpy.typing import ArrayLike

from j48py.core.errors import DataError
from j48py.data import folds
from j48py.data.arrays import from_numpy, given_values
from j48py.data.cells import java_hash
from j48py.data.editing import EditableTable
from j48py.data.frames import from_frame, to_pandas
from j48py.data.header import Attribute, Header
from j48py.data.instance import Instance as Instance
from j48py.data.resampler import Resampler
from j48py.data.summary import SummarisedTable
from j48py.data.validity import Floats as Floats
from j48py.data.validity import valid_values, valid_weights
from j48py.data.writers import arff_text
from j48py.kernels.base.random import Random

if TYPE_CHECKING:
    import pandas as pd


class Instances(EditableTable, SummarisedTable):
    """Rows by attributes. `source` is the file that errors name.

    `Instances(header, values, weights=None)` copies and checks its arguments. Among the values a label is its index
    or its text. Given bare attributes for the header, the last is the class.

    As in Java, `Instances(name, attributes, capacity)` is empty and has no class yet, `Instances(data)` is a copy,
    `Instances(data, capacity)` has only the header, and `Instances(data, first, count)` a range of rows.
    """

    __slots__ = ()

    @overload
    def __init__(self, header: Header | Iterable[Attribute], values: ArrayLike, weights: ArrayLike | None = None): ...
    @overload
    def __init__(self, name: str, attributes: Iterable[Attribute], capacity: int = 0, /): ...
    @overload
    def __init__(self, data: Instances, first: int = ..., count: int = ..., /): ...
    def __init__(self, header: Any, values: Any = None, weights: Any = None) -> None:
        if hasattr(header, "read"):
            from j48py.data.files import read  # the readers make Instances, so they come later

            header = read(header)
        if isinstance(header, Instances):
            part = _part(header, values, weights)
            self._hold(part.header, part.values, part.weights, part.source, part.sparse)
            return
        if isinstance(header, str):
            if not isinstance(values, Iterable):
                raise DataError(f"Instances takes a name and attributes. To read a file, use j48py.read({header!r}).")
            header, values, weights = Header(values, -1, header), [], None
        header = header if isinstance(header, Header) else Header(header)
        header, table = _own_values(header, values)
        self._hold(header, table, None if weights is None else valid_weights(weights, len(table)).copy(), None, None)

    @staticmethod
    def from_numpy(
        x: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None, names: Sequence[str] | None = None
    ) -> Instances:
        """Columns `x` and the class `y`. A float y is numeric; strings, integers and booleans are nominal."""
        data = Instances.trusted(*from_numpy(x, y, names))
        return data if weights is None else data.with_weights(weights)

    @staticmethod
    def from_pandas(frame: object, class_attribute: str | int = -1, *, weights: ArrayLike | None = None) -> Instances:
        """From a data frame of pandas, polars, Arrow or another library. Its class is the last column unless named."""
        header, values = from_frame(frame)
        data = Instances.trusted(header if class_attribute == -1 else header.with_class(class_attribute), values)
        return data if weights is None else data.with_weights(weights)

    def to_pandas(self) -> pd.DataFrame:
        """Nominal attributes become categoricals. The weights are not included: they are `data.weights`."""
        return to_pandas(self.header, self.values)

    # Weka's own idiom.

    size = EditableTable.num_instances
    get = EditableTable.instance

    @property
    def first_instance(self) -> Instance:
        """The same as `data[0]`."""
        return self.instance(0)

    @property
    def last_instance(self) -> Instance:
        """The same as `data[-1]`."""
        return self.instance(-1)

    def enumerate_instances(self) -> Iterator[Instance]:
        """The same as `iter(data)`."""
        return iter(self)

    def enumerate_attributes(self) -> Iterator[Attribute]:
        """All but the class."""
        return map(self.attribute, self.header.predictors)

    def check_for_string_attributes(self) -> bool:
        """Whether there are any."""
        return bool(self.header.strings)

    def check_instance(self, instance: Instance) -> bool:
        """Whether `add` would take this row."""
        try:
            self._as_own(instance)
        except DataError:
            return False
        return True

    def equal_headers(self, other: Instances) -> bool:
        """Whether the class, and the attributes' names, types and labels, are the same."""
        return self.equal_headers_msg(other) is None

    def equal_headers_msg(self, other: Instances) -> str | None:
        """The first difference; None if there is none."""
        if self.class_index != other.class_index:
            return f"The class is attribute {self.class_index + 1} here, and {other.class_index + 1} there."
        if self.num_attributes != other.num_attributes:
            return f"There are {self.num_attributes} attributes here, and {other.num_attributes} there."
        for index, (ours, theirs) in enumerate(zip(self.header.signature, other.header.signature, strict=True)):
            if ours != theirs:
                return (
                    f"Attribute {index} is {self.attributes[index - 1]} here, and {other.attributes[index - 1]} there."
                )
        return None

    def string_free_structure(self) -> Instances:
        """No rows, and none of their strings."""
        attributes = [attrs.evolve(each, values=()) if each.is_string else each for each in self.attributes]
        return Instances(attrs.evolve(self.header, attributes=attributes), [])

    @staticmethod
    def merge_instances(first: Instances, second: Instances) -> Instances:
        """Two tables side by side, with no class yet."""
        if len(first) != len(second):
            raise DataError(f"Tables side by side need as many rows, not {len(first)} and {len(second)}.")
        header = Header([*first.attributes, *second.attributes], -1, f"{first.relation_name}_{second.relation_name}")
        return Instances.trusted(header, np.hstack([first.values, second.values]))

    def resample(self, random: Random) -> Instances:
        """As many rows, drawn evenly with replacement. They keep their weights."""
        draw = folds.java_random(random).next_int
        return self.take(np.array([draw(len(self)) for _ in range(len(self))], np.intp))

    def resample_with_weights(self, random: Random, weights: ArrayLike | None = None) -> Instances:
        """As many rows, drawn with replacement in proportion to their weights, or to these. Each then weighs 1."""
        if not len(self):
            return self.copy()
        return Resampler(self if weights is None else self.with_weights(weights)).sample(len(self), random)

    def get_random_number_generator(self, seed: int) -> Random:
        """A generator that depends on the data: seeded by `seed` plus Java's hash of the text of one row."""
        if not len(self):
            return Random(seed)
        return Random(java_hash(self[Random(seed).next_int(len(self))].to_string_no_weight()) + seed)

    def train_cv(self, num_folds: int, fold: int, random: Random | None = None) -> Instances:
        """All rows but those of this fold (from 0), shuffled if a generator is given."""
        return self.take(folds.cut_fold(np.arange(len(self)), num_folds, fold, random).train)

    def test_cv(self, num_folds: int, fold: int) -> Instances:
        """The rows of this fold (from 0)."""
        return self.take(folds.cut_fold(np.arange(len(self)), num_folds, fold).test)

    def __str__(self) -> str:
        """As ARFF, with every digit."""
        if not self.attributes:
            return repr(self)
        text = "".join(arff_text(self))
        return text.removesuffix("\n") if len(self) else text


def _part(data: Instances, first: Any, count: Any) -> Instances:
    if not all(isinstance(each, int | np.integer | None) for each in (first, count)):
        raise DataError("After a table, Instances takes whole numbers. For other values, give it the table's header.")
    if count is None:
        return data if first is None else data[:0]
    if first is None or not 0 <= first <= first + count <= len(data):
        raise DataError(f"There are no {count} rows from row {first} on: the table has {len(data)}, numbered from 0.")
    return data[first : first + count]


def _own_values(header: Header, values: Any) -> tuple[Header, Floats]:
    """A checked copy, and the header with any new strings that it holds."""
    table = given_values(header, values)
    if table.shape[1:] == (len(header.attributes),):
        for index in header.string_indices:
            header = header.with_string(index, np.fmax.reduce(table[:, index], initial=-1))
    return header, valid_values(header, table)
