"""Prepares a training set for the kernels that grow trees on presorted rows."""

from collections.abc import Callable
from typing import TypeVar

from j48py.core.threads import thread_map
from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.table import Table
from j48py.kernels.rows.targets import TargetTable

T = TypeVar("T", bound=Table)
WORTH_THREADS = 100_000  # cells
CELLS_AT_ONCE = 70_000  # sorted by one thread, within the processor's cache


def sorted_table(cls: type[T], data: Instances, *, ties_as_weka: Callable[[T], bool] = lambda _: False) -> T:
    """A table of the data, with each numeric attribute sorted. Weka's order among equal values takes a second sort."""
    table = unsorted_table(cls, data)
    count = table.num_numeric
    step = max(1, CELLS_AT_ONCE // max(len(data), 1))
    parts = [(first, min(first + step, count)) for first in range(0, count, step)]
    table.set_distinct(thread_map(lambda part: table.sort(*part), parts, worthwhile=len(parts) > 5))
    if ties_as_weka(table):
        thread_map(lambda part: table.order_ties_as_weka(*part), parts)
    return table


def unsorted_table(cls: type[T], data: Instances) -> T:
    return cls(data.header, data.values, data.header.label_counts)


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
