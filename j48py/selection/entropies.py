"""The entropies of tables that count rows by the labels of two attributes."""

import math
from typing import NamedTuple

import numpy as np

from j48py.core.compare import EPSILON
from j48py.data.folds import Order
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.bins import Bins
from j48py.kernels.selection.label_pairs import LabelPairs


class TableSums(NamedTuple):
    """For each of some tables: its total T, and −T times each of three entropies in nats."""

    total: Floats
    columns: Floats
    columns_given_row: Floats
    rows: Floats
    # `total` and `columns_given_row` again, added up row by row. The last bit shows in a ranking's ties.
    total_by_rows: Floats
    within_rows: Floats

    def information_gain(self) -> Floats:
        return -self.columns / (self.total * math.log(2)) + self.within_rows / (self.total_by_rows * math.log(2))

    def gain_ratio(self) -> Floats:
        """0 where the rows tell nothing."""
        gain, splits = self.columns - self.columns_given_row, abs(self.rows) >= EPSILON
        ratio: Floats = np.divide(gain, self.rows, out=np.zeros_like(gain), where=splits)
        return ratio

    def symmetrical_uncertainty(self) -> Floats:
        """0 where either attribute tells nothing."""
        both = np.where(np.maximum(self.columns, self.rows) <= -EPSILON, self.columns + self.rows, np.inf)
        return 2 * ((self.columns - self.columns_given_row) / both)


class ContingencyTables:
    """Of rows that all have a nominal class. Numbers are put in bins, as by the supervised Discretize with -E.

    Missing values are shared out among the labels, or else are a label of their own.
    """

    def __init__(self, data: Instances, *, missing_separate: bool) -> None:
        numeric = [index for index, attribute in enumerate(data.attributes) if attribute.is_numeric]
        bins = Bins.by_entropy(data, numeric, better_encoding=True)
        sizes = np.array([attribute.num_values for attribute in data.attributes], np.int32)
        sizes[numeric] = [len(bins.cuts[index]) + 1 for index in numeric]
        self._pairs = LabelPairs(bins.transform(data.values), sizes, missing_separate)
        self._indices, self._class_index = np.arange(len(sizes), dtype=np.int64), data.class_index

    def with_class(self) -> TableSums:
        """Of each attribute in the rows, and the class in the columns."""
        return TableSums(*self._pairs.sums(self._indices, np.full_like(self._indices, self._class_index)))

    def between(self, in_rows: int | Order, in_columns: Order) -> TableSums:
        """Of pairs of attributes. A single one for the rows goes with each of the others."""
        rows, columns = np.empty(len(in_columns), np.int64), self._indices.take(in_columns)
        rows[:] = self._indices.take(in_rows)
        return TableSums(*self._pairs.sums(rows, columns))
