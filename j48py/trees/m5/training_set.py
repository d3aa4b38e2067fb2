"""Prepares the rows that an M5 tree grows on."""

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.threads import thread_map
from j48py.data.folds import shuffled
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.kernels.linear.columns import class_offset, first_beyond
from j48py.kernels.rows.m5_rows import M5Rows, root_rows
from j48py.kernels.rows.m5_table import M5Table
from j48py.linear.regression import LARGEST_VALUE
from j48py.trees.training import WORTH_THREADS


class TrainingSet:
    """Filtered data, and in `order` the numbers of the rows still to be learnt from: at first all, shuffled."""

    def __init__(self, data: Instances) -> None:
        usable = len(data) and all(each.is_numeric for each in data.attributes) and not np.isnan(data.values).any()
        if not usable or first_beyond(data.values, LARGEST_VALUE) or data.class_index < 0:
            raise DataError(
                "An M5 tree grows on rows of finite numbers with a class. Filter them first, as M5P does: with "
                "ReplaceMissingValues and NominalToBinary.",
                data.source,
            )
        self.data = data
        self.order: NDArray[np.int32] = shuffled(len(data), Random(1)).astype(np.int32)
        self._gaps: Floats | None = None

    def rows(self) -> M5Rows:
        """Those rows, sorted by each attribute, for the root of a new tree."""
        values, target = self.data.values, self.data.class_index
        table = M5Table(values, target, self.order, class_offset(values, target, self.order), self._gaps)
        columns = range(self.data.num_attributes - 1)
        worthwhile = len(self.order) * len(columns) >= WORTH_THREADS and len(self.order) >= 2000
        thread_map(table.sort, columns, worthwhile=worthwhile)
        self._gaps = np.asarray(table.gaps)
        return root_rows(table)

    def remove(self, covered: M5Rows, whole: M5Rows) -> None:
        """Go on with the other rows of a tree's root, in the order in which its sorts left them."""
        left = np.ones(len(self.data), bool)
        left[covered.indices] = False
        order = whole.indices
        self.order = order[left[order]]
