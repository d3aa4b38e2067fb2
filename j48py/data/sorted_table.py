"""A table as the tree kernels read it, with each numeric attribute sorted."""

from collections.abc import Sequence
from functools import partial

from j48py.core.threads import thread_map
from j48py.data.instance import Instance
from j48py.data.table_base import TableBase
from j48py.kernels.rows.drawn import sort_as_part_of
from j48py.kernels.rows.table import Table

WORTH_THREADS = 100_000  # cells
LEAST_PART = 0.2  # of a pool's rows; fewer are quicker to sort than to pick out


def table_of(data: TableBase, only: Sequence[int] | None = None) -> Table:
    """Not yet sorted. The cells of a fold or a bag are not copied."""
    return Table(data, Instance, draw=data._rows.draw, only=only)


def sort_table(table: Table) -> Table:
    """A fold or a bag takes its order from its pool, so equal values come in no set order."""
    draw, counts = table.draw, table.label_counts
    pool = draw and draw.pool
    if pool and pool.is_shared and pool.data.header is table.header and table.num_rows >= LEAST_PART * len(pool.data):
        only = None if counts == table.header.label_counts else tuple(counts)
        sort_as_part_of(table, pool.made_once(only, lambda: sort_table(Table(pool.data, Instance, only=only))))
    else:
        table._sort(partial(thread_map, worthwhile=table.num_rows * table.num_numeric >= WORTH_THREADS))
    return table
