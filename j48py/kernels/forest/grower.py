"""The loop that grows one random tree, depth first. A subclass keeps the rows, and judges the attributes."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.base.random import Random
from cython.cimports.j48py.kernels.forest.ranked import RankedTable

from j48py.kernels.forest.votes import MANY_LABELS

NO_THRESHOLD = cython.declare(cython.double, np.nan)
STEPS_FOR_A_ROW = cython.declare(Index, 50)


class ArrayGrower:
    """Working space for one tree after another: `plant` it, then `grow` it. One for each thread.

    The arrays are a PackedTree's. The current `node`'s rows are `size` places from `start` of the subclass's store.
    Its `path` has the nominal attributes that were tested above it, and so can gain nothing.
    """

    def __init__(
        self, table: RankedTable, num_tries: Index, least_weight: float, max_depth: Index, ties_by_draw: bool
    ) -> None:
        """A lighter node than `least_weight` is a leaf, as is one at `max_depth`."""
        self.table, self.pace = table, Pace()
        self.num_tries, self.least_weight, self.max_depth = num_tries, least_weight, max_depth
        self.ties_by_draw = ties_by_draw
        self.window = np.empty(table.ranks.shape[0] - 1, np.int32)
        self.path, self.place_on_path = np.zeros((2, table.ranks.shape[0]), np.int32)
        self.best_threshold = NO_THRESHOLD
        self.many_labels = MANY_LABELS
        self.arrays = (*(np.zeros(0, kind) for kind in "iiddiiid"), np.zeros((0, 5), np.int64))
        self._make_room(table.num_rows // 2 + 1, table.num_rows)

    def grow(self, random: Random, least_gain: float) -> tuple[Any, ...]:
        """A PackedTree's arrays."""
        self.least_gain = least_gain
        gains, uses = np.zeros(self.table.ranks.shape[0]), np.zeros(self.table.ranks.shape[0], np.int64)
        self.gains, self.uses = gains, uses
        with cython.nogil:
            self._grow(random)
        nodes: Index = self.num_nodes
        listed: Index = nodes if self.table.most_labels >= self.many_labels else 0
        labelled: Index = self.num_amounts if self.table.num_classes else 0
        sizes = nodes, nodes, nodes, nodes, listed, nodes + 1, labelled, self.num_amounts
        return (*[array[:size].copy() for array, size in zip(self.arrays, sizes)], gains, uses)

    def start_tree(self, num_rows: Index) -> cython.int:
        """Add and push the root."""
        self.num_nodes, self.num_amounts, self.num_pending, self.depth, self.path_length = 0, 0, 0, -1, 0
        self.start, self.size = 0, num_rows
        self.push(self.add_nodes(1, max(self.table.num_classes, 3)), 0, num_rows)
        return 0

    def _grow(self, random: Random) -> cython.int:
        for i in range(self.window.shape[0]):
            self.window[i] = i + (1 if i >= self.table.class_index else 0)
        while self.num_pending:
            self.num_pending -= 1
            i = self.num_pending
            self.node, self.start, self.size = self.pending[i, 0], self.pending[i, 1], self.pending[i, 2]
            self.depth, self.path_length = self.pending[i, 3], self.pending[i, 4]
            if not self.enter() or self.depth == self.max_depth:
                continue
            self._choose(random)
            if self.best_attribute >= 0:
                if self.table.is_nominal[self.best_attribute]:
                    self.path[self.path_length] = self.best_attribute
                    self.place_on_path[self.best_attribute] = self.path_length
                    self.path_length += 1
                first_son: Index = self.divide()
                self.attributes[self.node], self.steps[self.node] = self.best_attribute, first_son - self.node
                if not self.table.is_nominal[self.best_attribute]:
                    self.thresholds[self.node] = self.best_threshold
                elif self.table.num_levels[self.best_attribute] >= self.many_labels:
                    self.thresholds[self.node] = self.num_nodes - first_son
                self.gains[self.best_attribute] += self.best_gain
                self.uses[self.best_attribute] += 1
            self.pace.spend(STEPS_FOR_A_ROW * (self.size + 4) * self.num_tries)
        return 0

    def _choose(self, random: Random) -> cython.void:
        """Draw `num_tries` attributes, and more until one gains enough. The window is never put back in order."""
        self.best_attribute, self.best_gain = -1, self.least_gain
        left: Index = self.window.shape[0]
        while left and (self.window.shape[0] - left < self.num_tries or self.best_attribute < 0):
            drawn: Index = random.below(left)
            left -= 1
            self.window[drawn], self.window[left] = self.window[left], self.window[drawn]
            attribute: Index = self.window[left]
            place: Index = self.place_on_path[attribute]
            if place >= self.path_length or self.path[place] != attribute:
                self.try_attribute(attribute)

    def wins(self, attribute: Index, gain: float) -> cython.bint:
        """Whether it is the best so far, and so becomes the `best_attribute`."""
        if gain > self.best_gain or (
            gain == self.best_gain and attribute < self.best_attribute and not self.ties_by_draw
        ):
            self.best_attribute, self.best_gain = attribute, gain
            return True
        return False

    def add_nodes(self, count: Index, amounts_each: Index) -> Index:
        """Add leaves, with room for their amounts, and give the first one's number."""
        first: Index = self.num_nodes
        self.num_nodes += count
        amounts: Index = self.num_amounts + count * amounts_each
        if self.num_nodes >= self.attributes.shape[0] or amounts >= self.amounts.shape[0]:
            with cython.gil:
                self._make_room(self.num_nodes, amounts)
        for node in range(first, self.num_nodes):
            self.attributes[node], self.steps[node] = self.table.class_index, 0
            self.thresholds[node], self.shares[node], self.branches[node] = NO_THRESHOLD, 1.0, 0
        return first

    def _make_room(self, num_nodes: Index, num_amounts: Index) -> cython.int:
        if max(num_nodes, num_amounts) >= 2**31 - 1:
            raise MemoryError("a random tree may hold 2,147,483,646 numbers at most")
        wanted = *[num_nodes] * 6, num_amounts, num_amounts, num_nodes
        self.arrays = tuple([_with_room(array, count) for array, count in zip(self.arrays, wanted)])
        self.attributes, self.steps, self.thresholds, self.shares, self.branches = self.arrays[:5]
        self.ends, self.labels, self.amounts, self.pending = self.arrays[5:]
        return 0

    def push(self, node: Index, start: Index, size: Index) -> cython.void:
        """Let a son of the current node wait for its turn. The last to be pushed comes first."""
        i: Index = self.num_pending
        self.pending[i, 0], self.pending[i, 1], self.pending[i, 2] = node, start, size
        self.pending[i, 3], self.pending[i, 4] = self.depth + 1, self.path_length
        self.num_pending += 1

    def has_mixed_classes(self) -> cython.bint:
        """Whether the node is heavy enough to split, and not pure."""
        total: float = 0.0
        most: float = 0.0
        i: Index
        for i in range(self.ends[self.node], self.ends[self.node + 1]):
            total += self.amounts[i]
            most = max(most, self.amounts[i])
        return total >= self.least_weight and abs(total - most) >= EPSILON

    def enter(self) -> cython.bint:
        """Take up the current node's rows, and tell whether it may split."""
        return False

    def try_attribute(self, attribute: Index) -> cython.void:
        """Work out its gain, and keep its table and `best_threshold` if it `wins`."""

    def divide(self) -> Index:
        """Add and push the sons of the best attribute, and give the first one's number."""
        return 0


def _with_room(array: Any, count: int) -> Any:
    if count < len(array):
        return array
    longer = np.zeros((2 * count + 2, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer
