"""Grows stock random trees in the kernel, any number of them from one ranking of the table."""

import threading
from typing import Any

import numpy as np

from j48py.core.compare import EPSILON
from j48py.core.threads import thread_map
from j48py.data.cells import cell_text
from j48py.data.folds import Order
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.random import Random
from j48py.kernels.forest import counting
from j48py.kernels.forest.entropy import EntropyGrower
from j48py.kernels.forest.ranked import RankedTable
from j48py.kernels.forest.row_hash import RowHasher
from j48py.kernels.forest.variance import VarianceGrower
from j48py.kernels.forest.votes import PackedTree
from j48py.kernels.scan.entropy_cut import x_log_x
from j48py.trees.random.context import RandomContext, num_tries
from j48py.trees.random.packing import last_labels
from j48py.trees.rep.numeric import offset_and_least_gain

CELLS_AT_ONCE = 30_000  # ranked by one thread
# x·ln x is tabled up to the weight of a tree's rows, unless that is more than so many times their number.
MOST_TERMS_PER_ROW = 8


def better_scale(targets: Floats, weights: Floats) -> tuple[float, float]:
    """The offset of a numeric class, and the least gain, for the tree of these rows."""
    with np.errstate(all="ignore"):
        weight = weights.sum()
        mean = (weights * targets).sum() / weight
        return offset_and_least_gain(float(weight), float(mean), float((weights * (targets - mean) ** 2).sum()))


def ranked_table(data: Instances) -> RankedTable:
    counts = data.header.label_counts
    table = RankedTable(data.values, counts, data.class_index, data.class_attribute.num_values)
    numeric = np.array([index for index, count in counts.items() if count is None], np.int64)
    nominal = np.array([index for index, count in counts.items() if count is not None], np.int64)
    step = max(1, CELLS_AT_ONCE // max(len(data), 1))
    jobs = [
        (fill, attributes[first : first + step])
        for fill, attributes in ((table.rank, numeric), (table.copy_labels, nominal))
        for first in range(0, len(attributes), step)
    ]
    thread_map(lambda job: job[0](data.values, job[1]), jobs, worthwhile=len(jobs) > 2)
    return table


class Nursery:
    """Any number of threads may grow trees in it at once."""

    def __init__(self, data: Instances, settings: RandomContext, bag_size: int | None = None) -> None:
        """With a `bag_size`, a tree's weights are counts that add up to no more. Otherwise they are the data's own."""
        header, self._settings, self._local = data.header, settings, threading.local()
        num_labels = header.class_attribute.num_values
        table = self._table = ranked_table(data)
        self._shape = last_labels(header), num_labels, settings.allow_unclassified_instances
        self._num_tries = num_tries(settings.k_value, len(header.predictors))
        self._data, self._targets = data, data.class_values
        is_number = [each.type == "numeric" for each in header.attributes]
        self._hasher = RowHasher(data.values, is_number, lambda index, cell: cell_text(header.attributes[index], cell))

        weight, most = bag_size or data.sum_of_weights, min(MOST_TERMS_PER_ROW * len(data), counting.MOST_WEIGHT)
        whole = bag_size is not None or bool((np.maximum(np.floor(data.weights), 1) == data.weights).all())
        self._terms = x_log_x(int(min(weight, most)) if num_labels else 0)
        self._counts = whole and weight <= most and num_labels <= counting.MOST_CLASSES and not table.has_missing

    def generator(self, rows: Order, seed: int) -> Random:
        """What `get_random_number_generator` would give for a table of these rows."""
        if not len(rows):
            return Random(seed)
        row = int(rows[Random(seed).next_int(len(rows))])
        if self._data.sparse is not None and self._data.sparse[row]:
            return self._data.take(np.array([row])).get_random_number_generator(seed)
        return Random(self._hasher.of(row) + seed)

    def grow(self, rows: Order, weights: Floats, random: Random) -> PackedTree:
        """From distinct rows that all have a class."""
        grower, least_gain = self._grower(), EPSILON
        if self._table.num_classes:
            grower.plant(rows, weights)
        else:
            offset, least_gain = better_scale(self._targets[rows], weights)
            grower.plant(rows, weights, offset, self._settings.min_variance_prop)
        return PackedTree(grower.grow(random, least_gain), *self._shape)

    def _grower(self) -> Any:
        """This thread's."""
        if not hasattr(self._local, "grower"):
            settings = self._settings
            rules = self._num_tries, 2 * settings.min_num, settings.max_depth, settings.break_ties_randomly
            if not self._table.num_classes:
                self._local.grower = VarianceGrower(self._table, *rules)
            else:
                kind = counting.CountingGrower if self._counts else EntropyGrower
                self._local.grower = kind(self._table, *rules, self._terms)
        return self._local.grower
