"""Makes a table's Rows, for the root of a tree."""

from j48py.core.threads import thread_map
from j48py.data.instances import Instance, Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.table import Table

WORTH_THREADS = 100_000  # cells
CELLS_AT_ONCE = 70_000  # sorted by one thread, within the processor's cache


def sorted_rows(data: Instances, label_counts: dict[int, int | None] | None = None) -> Rows:
    """With each numeric attribute sorted once, and equal values in no set order. `Rows._follow` states another.

    `label_counts` picks the attributes, as `Header.label_counts` lists them.
    """
    table = Table(data, data.header.label_counts if label_counts is None else label_counts, Instance)
    count, step = table.num_numeric, max(1, CELLS_AT_ONCE // max(len(data), 1))
    parts = [(first, min(first + step, count)) for first in range(0, count, step)]
    table._finish_sorting(thread_map(lambda part: table._sort(*part), parts, worthwhile=len(parts) > 5))
    return Rows(table, data.weights)


def unsorted_rows(data: Instances) -> Rows:
    """For sending down a tree. They sort themselves if they are asked to."""
    return Rows(Table(data, data.header.label_counts, Instance), data.weights)
