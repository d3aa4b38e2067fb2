"""The data that a C4.5 tree is grown from, in the form that the kernels want."""

from typing import Any

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.data.folds import Order
from j48py.data.instances import Instances
from j48py.kernels.base.sort_chain import sums_are_exact
from j48py.kernels.rows.classes import ClassTable
from j48py.kernels.rows.rows import Rows
from j48py.kernels.scan.gain import GainScanner
from j48py.trees.training import sorted_table

# The last bit of a sum of fractions settles ties between predictions. In a small table one such tie shows in the
# printed figures, so it is worth sorting at every node to add in Weka's order.
MOST_CELLS_IN_WEKAS_ORDER = 20_000


class TrainingSet(ClassTable):
    """The whole set, sorted once. A node's `Rows` are a part of it, and have it as their `table`."""

    __slots__ = ("data", "many_valued", "scanner")

    data: Instances
    scanner: GainScanner
    # Nominal attributes with about as many labels as there are rows, unless all are: their gain means little.
    many_valued: frozenset[int]


def all_rows(data: Instances) -> Rows:
    """Every row, with or without a class."""
    if not data.class_attribute.is_nominal or not data.num_classes:
        raise DataError(f"C4.5 needs a nominal class, and {data.class_attribute.name!r} is not one.", data.source)
    whole = sorted_table(TrainingSet, data)
    whole.set_classes(data.class_index, data.num_classes)
    if 0 < len(data) * whole.num_numeric <= MOST_CELLS_IN_WEKAS_ORDER and (
        whole.has_missing or not sums_are_exact(data.weights)
    ):
        whole.follow_wekas_order()
    whole.data = data
    whole.scanner = GainScanner(whole)
    counts = whole.label_counts
    limit = 0.3 * len(data) - EPSILON
    many = [index for index, count in counts.items() if count is not None and count >= limit]
    whole.many_valued = frozenset(many if len(many) < len(counts) else ())
    return Rows(whole, data.weights)


def as_rows(data: Instances | Rows) -> Rows:
    """A node's rows as they are, or those of a table that have a class."""
    if isinstance(data, Rows):
        return data
    rows = all_rows(data)
    whole: Any = rows.table
    if not whole.lacks_classes:
        return rows
    known = np.flatnonzero(~np.isnan(data.class_values))
    return rows.select(known, data.weights[known])


def growing_and_pruning_rows(data: Instances, growing: Order, pruning: Order) -> tuple[Rows, Rows]:
    rows = all_rows(data)
    held_out = rows.select(pruning, data.weights[pruning], ordered=False)
    return rows.select(growing, data.weights[growing]), held_out
