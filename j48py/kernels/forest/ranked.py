"""A training table in which each value is replaced by its rank. All the trees of a forest share one."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Int, ReadLongs, ReadMatrix

from j48py.kernels.base.ranking import argsort

if TYPE_CHECKING:
    from collections.abc import Mapping


class RankedTable:
    """An attribute's *levels* are its distinct values in rising order, or its labels. Missing ranks above them all."""

    def __init__(
        self, values: ReadMatrix, label_counts: Mapping[int, int | None], class_index: Index, num_labels: Index
    ) -> None:
        """`num_labels` is that of the class, or 0. Every attribute is still to be given to `rank`."""
        width: Index = values.shape[1]
        self.num_rows, self.num_classes, self.class_index = values.shape[0], num_labels, class_index
        self.ranks = np.empty((width, self.num_rows), np.int32)
        self.num_levels, self.is_nominal = np.zeros((2, width), np.int32)
        self.first_level = np.zeros(width, np.int64)
        self.most_labels, self.has_missing = 2, False
        room: Index = 0
        attribute: Index
        for attribute, count in label_counts.items():
            if count is None:
                self.first_level[attribute], room = room, room + self.num_rows
            else:
                self.num_levels[attribute], self.is_nominal[attribute] = count, True
                self.most_labels = max(self.most_labels, count)
        self.levels = np.empty(room)
        self.targets = np.nan_to_num(np.asarray(values)[:, class_index])
        self.labels = np.asarray(self.targets if num_labels else (), np.int32)

    def rank(self, values: ReadMatrix, attribute: Index) -> None:
        """Several threads may each take an attribute."""
        count: Index = self.num_levels[attribute]
        missing: cython.bint = False
        i: Index
        value: float
        if self.is_nominal[attribute]:
            for i in range(self.num_rows):
                value = values[i, attribute]
                self.ranks[attribute, i] = cython.cast(Int, value) if value == value else count
                missing |= value != value
        else:
            copied = np.asarray(values)[:, attribute].copy()
            column: Doubles = copied
            order: ReadLongs = argsort(copied)
            previous: float = np.nan
            with cython.nogil:
                for i in range(self.num_rows):
                    value = column[order[i]]
                    if value == value:
                        count += 1 if value != previous else 0
                        self.levels[self.first_level[attribute] + count - 1] = previous = value
                    self.ranks[attribute, order[i]] = count - 1 if value == value else count
                    missing |= value != value
            self.num_levels[attribute] = count
        if missing:
            self.has_missing = True

    def threshold(self, attribute: Index, lower: Index, upper: Index) -> float:
        """Between two ranks; the upper value if the midpoint would not part them."""
        below: float = self.levels[self.first_level[attribute] + lower]
        above: float = self.levels[self.first_level[attribute] + upper]
        return (below + above) / 2 if below < (below + above) / 2 <= above else above
