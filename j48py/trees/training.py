"""Makes a table's Rows, for the root of a tree."""

import numpy as np

from j48py.data.instances import Instance, Instances
from j48py.data.sorted_table import sort_table, table_of
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.table import Table
from j48py.trees.nonzeros import nonzeros_of


def sorted_rows(data: Instances) -> Rows:
    """With each numeric attribute sorted once, and equal values in no set order. `Rows._follow` states another."""
    return Rows(sort_table(table_of(data)), data.weights)


def copied_and_sorted_rows(data: Instances) -> Rows:
    """For M5 and CART, whose kernels need a table of the rows' own. Equal values keep the rows' order."""
    return Rows(sort_table(Table(data, Instance)), data.weights)


def sorted_or_sparse_rows(data: Instances) -> Rows:
    """For C4.5. A table that is mostly 0 is sorted only if somebody asks."""
    table = table_of(data)
    cells, numbers = (table.draw.table, table.draw.numbers) if table.draw else (data.values, np.arange(len(data)))
    if (nonzeros := nonzeros_of(cells, numbers, data.header.label_counts)) is None:
        sort_table(table)
    else:
        table._leave_out_zeros(nonzeros)
    return Rows(table, data.weights)


def unsorted_rows(data: Instances) -> Rows:
    """For sending down a tree. They sort themselves if they are asked to."""
    return Rows(table_of(data), data.weights)
