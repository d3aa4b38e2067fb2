"""A training table in which each value is replaced by its rank. All the trees of a forest share one."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, LongMatrix, ReadLongs, ReadMatrix

from j48py.kernels.base.ranking import argsort

if TYPE_CHECKING:
    from collections.abc import Mapping

    from numpy.typing import NDArray

LONG_COLUMN = 1000  # rows, from which sorting each apart is quicker than one call for all
NOT_A_VALUE = cython.declare(cython.double, np.nan)


class RankedTable:
    """An attribute's *levels* are its distinct values in rising order, or its labels. Missing ranks above them all."""

    def __init__(
        self, values: ReadMatrix, label_counts: Mapping[int, int | None], class_index: Index, num_labels: Index
    ) -> None:
        """`num_labels` is that of the class, or 0. Every attribute is still to be given to `copy_labels` or `rank`."""
        width: Index = values.shape[1]
        self.num_rows, self.num_classes, self.class_index = values.shape[0], num_labels, class_index
        self.ranks = np.empty((width, self.num_rows), np.int32)
        self.byte_ranks = np.empty((width, self.num_rows), np.uint8)  # the same, if they fit, for the cache's sake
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

    def copy_labels(self, values: ReadMatrix, attributes: ReadLongs) -> None:
        """Of these nominal attributes. Several threads may each take some."""
        missing: cython.bint = False
        with cython.nogil:
            for i in range(attributes.shape[0]):
                count: Index = self.num_levels[attributes[i]]
                for row in range(self.num_rows):
                    value: float = values[row, attributes[i]]
                    self._put(attributes[i], row, cython.cast(Index, value) if value == value else count)
                    missing |= value != value
        if missing:
            self.has_missing = True

    def rank(self, values: NDArray[np.float64], attributes: NDArray[np.int64]) -> None:
        """The same for numeric attributes."""
        copied = np.ascontiguousarray(values[:, attributes].T)
        columns: ReadMatrix = copied
        order = copied.argsort() if self.num_rows < LONG_COLUMN else [argsort(column) for column in copied]
        orders: LongMatrix = np.asarray(order, np.int64)
        chosen: ReadLongs = attributes
        missing: cython.bint = False
        with cython.nogil:
            for i in range(chosen.shape[0]):
                count: Index = 0
                previous: float = NOT_A_VALUE
                for place in range(self.num_rows):
                    value: float = columns[i, orders[i, place]]
                    if value == value:
                        count += 1 if value != previous else 0
                        self.levels[self.first_level[chosen[i]] + count - 1] = previous = value
                    self._put(chosen[i], orders[i, place], count - 1 if value == value else count)
                    missing |= value != value
                self.num_levels[chosen[i]] = count
        if missing:
            self.has_missing = True

    def _put(self, attribute: Index, row: Index, rank: Index) -> cython.void:
        self.ranks[attribute, row], self.byte_ranks[attribute, row] = rank, rank & 0xFF

    def threshold(self, attribute: Index, lower: Index, upper: Index) -> float:
        """Between two ranks; the upper value if the midpoint would not part them."""
        below: float = self.levels[self.first_level[attribute] + lower]
        above: float = self.levels[self.first_level[attribute] + upper]
        return (below + above) / 2 if below < (below + above) / 2 <= above else above
