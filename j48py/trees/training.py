"""Prepares a training set for the kernels that grow trees on presorted rows."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from j48py.core.threads import thread_map
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.kernels.rows import Rows
from j48py.kernels.table import Table
from j48py.kernels.targets import TargetTable

T = TypeVar("T", bound=Table)
WORTH_THREADS = 100_000  # cells


def sorted_table(cls: type[T], data: Instances, argsort: Callable[[Any], Any] = np.ndarray.argsort) -> T:
    """A table of the data, with each numeric attribute sorted."""
    table = unsorted_table(cls, data)
    worthwhile = len(data) * table.num_numeric >= WORTH_THREADS and len(data) >= 2000
    thread_map(lambda slot: table.sort(slot, argsort), range(table.num_numeric), worthwhile=worthwhile)
    return table


def unsorted_table(cls: type[T], data: Instances) -> T:
    return cls(data.values, label_counts(data.header))


def label_counts(header: Header) -> dict[int, int | None]:
    """The attributes that a tree can test, each with its number of labels, or None if it is numeric."""
    return {
        index: len(attribute.values) if attribute.type == "nominal" else None
        for index, attribute in enumerate(header.attributes)
        if attribute.type != "string" and index != header.class_index
    }


def rows_with_targets(data: Instances, offset: float = 0.0) -> Rows:
    """Unsorted rows whose numeric class, less the offset, their table can sum."""
    table = unsorted_table(TargetTable, data)
    table.set_targets(data.class_values - offset)
    return unsorted_rows(table, data)


def unsorted_rows(table: Table, data: Instances) -> Rows:
    """All the rows of an unsorted table. They can be sent down a tree, but not grown from."""
    rows = Rows(table, data.weights)
    rows.drop_lists()
    return rows
