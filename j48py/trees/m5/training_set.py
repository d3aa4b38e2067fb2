"""Prepares the rows that an M5 tree grows on."""

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.data.folds import Order, shuffled
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.kernels.rows.rows import Rows
from j48py.linear.regression import LARGEST_VALUE, class_offset
from j48py.trees.training import copied_and_sorted_rows

# Below this spread of an attribute's values, Weka's least gap between them would rule out most cuts.
SMALL_SPREAD = 1e-3


class TrainingSet:
    """Filtered data, and in `order` the numbers of the rows still to be learnt from: at first all, shuffled."""

    def __init__(self, data: Instances, *, for_many_trees: bool = False) -> None:
        is_numeric = len(data) and data.class_index >= 0 and not data.header.labelled_indices
        is_bounded = is_numeric and -LARGEST_VALUE <= data.values.min() <= data.values.max() <= LARGEST_VALUE
        if not is_bounded or (data.weights != 1).any():
            raise DataError(
                "An M5 tree grows on rows of finite numbers, with a class and no weight. "
                "Filter them first, as M5P does: with ReplaceMissingValues and NominalToBinary.",
                data.source,
            )
        self.data = data
        self.order: Order = shuffled(len(data), Random(1))
        self._all, self._keeps_lists = copied_and_sorted_rows(data), for_many_trees
        self._all._follow("resorted", False)
        self.gaps = {index: _least_gap(self._all.table.distinct_values(index)) for index in data.header.predictors}

    def rows(self) -> tuple[Rows, float]:
        """Those rows, for the root of a new tree, and the offset that is taken off their class."""
        offset = class_offset(self.data.class_values[self.order])
        self._all.table.measure_class_from(offset)
        return self._all.select(self.order, np.ones(len(self.order)), not self._keeps_lists), offset

    def remove(self, covered: Rows, whole: Rows) -> None:
        """Go on with the other rows of a tree's root, in the order in which its sorts left them."""
        left = np.ones(len(self.data), bool)
        left[covered.indices] = False
        order = whole.indices
        self.order = order[left[order]].astype(np.int64)


def _least_gap(distinct: Floats) -> float:
    """Weka's ε, unless the attribute's scale is too small for that."""
    last = len(distinct) - 1
    skipped = last // 10  # outliers must not hide the scale
    spread = float(distinct[last - skipped] - distinct[skipped])
    is_small = last and spread < max(SMALL_SPREAD, EPSILON / 4 * (last - 2 * skipped))
    return max(EPSILON * min(spread, 1.0), 5e-324) if is_small else EPSILON
