"""The rows that a C4.5 tree is grown from."""

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.data.folds import Order
from j48py.data.instances import Instances
from j48py.kernels.base.sort import sums_are_exact
from j48py.kernels.rows.rows import Rows
from j48py.trees.training import sorted_or_sparse_rows

# The last bit of a sum of fractions settles ties between predictions. In a small table one such tie shows in the
# printed figures, so it is worth sorting at every node to add in Weka's order.
MOST_CELLS_IN_WEKAS_ORDER = 20_000


def all_rows(data: Instances) -> Rows:
    """Every row, with or without a class."""
    if not data.class_attribute.is_nominal or not data.num_classes:
        raise DataError(f"C4.5 needs a nominal class, and {data.class_attribute.name!r} is not one.", data.source)
    rows = sorted_or_sparse_rows(data)
    table = rows.table
    is_small = len(data) * table.num_numeric <= MOST_CELLS_IN_WEKAS_ORDER
    if is_small and table.num_numeric and (table.has_missing or not sums_are_exact(data.weights)):
        rows._follow("resorted", True)
    # With about as many labels as there are rows, an attribute's gain means little; unless all are like that.
    counts, limit = table.label_counts, 0.3 * len(data) - EPSILON
    many = [index for index, count in counts.items() if count is not None and count >= limit]
    table.many_valued = frozenset(many if len(many) < len(counts) else ())
    return rows


def as_rows(data: Instances | Rows) -> Rows:
    """A node's rows as they are, or those of a table that have a class."""
    if isinstance(data, Rows):
        return data
    rows = all_rows(data)
    if not rows.table.lacks_classes:
        return rows
    known = np.flatnonzero(~np.isnan(data.class_values))
    return rows.select(known, data.weights[known], True)


def growing_and_pruning_rows(data: Instances, growing: Order, pruning: Order) -> tuple[Rows, Rows]:
    rows = all_rows(data)
    return rows.select(growing, data.weights[growing], True), rows.select(pruning, data.weights[pruning])
