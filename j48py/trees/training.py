"""Makes a table's Rows, for the root of a tree."""

from functools import partial

import numpy as np

from j48py.core.threads import thread_map
from j48py.data.instances import Instance, Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.table import Table
from j48py.trees.nonzeros import nonzeros_of

WORTH_THREADS = 200_000  # cells


def sorted_rows(data: Instances) -> Rows:
    """With each numeric attribute sorted once, and equal values in no set order. `Rows._follow` states another."""
    return _sorted(Table(data, Instance))


def sorted_or_sparse_rows(data: Instances) -> Rows:
    """For C4.5. A fold's cells are not copied, and a table that is mostly 0 is sorted only if somebody asks."""
    values, numbers = data._cells()
    cells = values, np.arange(len(data), dtype=np.int32) if numbers is None else numbers
    table = Table(data, Instance, cells=cells)
    if (nonzeros := nonzeros_of(*cells, data.header.label_counts)) is None:
        return _sorted(table)
    table._leave_out_zeros(nonzeros)
    return Rows(table, data.weights)


def _sorted(table: Table) -> Rows:
    table._sort(partial(thread_map, worthwhile=table.num_rows * table.num_numeric >= WORTH_THREADS))
    return Rows(table, table.data.weights)


def unsorted_rows(data: Instances) -> Rows:
    """For sending down a tree. They sort themselves if they are asked to."""
    return Rows(Table(data, Instance), data.weights)
