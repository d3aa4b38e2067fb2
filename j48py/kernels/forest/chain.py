"""Growing where sums are rounded, and so depend on the rows' order, which must be Weka's at every step.

A node has one order. Each numeric attribute that is tried sorts it anew by Weka's sort, and the sons inherit the last.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, ReadDoubles, ReadLongs
from cython.cimports.j48py.kernels.base.entries import entry_of, position_of, rank_of
from cython.cimports.j48py.kernels.base.sort import Sorter
from cython.cimports.j48py.kernels.forest.grower import ArrayGrower
from cython.cimports.j48py.kernels.forest.radix import RadixSorter
from cython.cimports.j48py.kernels.forest.ranked import RankedTable


class ChainGrower(ArrayGrower):
    """The store is a stack, with the next node's rows on top. They are taken up into `rows` and `weights`.

    `order` has an entry for each, with its position in those. `cells` is the table of the attribute being
    tried: `width` sums for each branch. `parts` are the branches' shares, and `missing` the positions to be shared out.
    """

    def __init__(
        self, table: RankedTable, num_tries: Index, least_weight: float, max_depth: Index, ties_by_draw: bool
    ) -> None:
        ArrayGrower.__init__(self, table, num_tries, least_weight, max_depth, ties_by_draw)
        count: Index = table.num_rows + 1
        self.width = table.num_classes or 3
        self.stored_rows, self.rows, self.dense_ranks, self.sorted_ranks, self.missing = np.empty((5, count), np.int32)
        self.stored_weights, self.weights = np.empty((2, count))
        self.order = np.empty(count, np.int64)
        self.cells, self.best_cells = np.empty((2, (table.most_labels + 1) * max(table.num_classes, 3)))
        self.parts, self.best_parts = np.empty((2, table.most_labels))
        self.places = np.empty(table.most_labels + 1, np.int64)
        self.radix, self.sorter = RadixSorter(count), Sorter(count)

    def store(self, rows: ReadLongs, weights: ReadDoubles) -> None:
        """Start a tree with these rows, each listed once at most."""
        for i in range(rows.shape[0]):
            self.stored_rows[i], self.stored_weights[i] = rows[i], weights[i]
        self.start_tree(rows.shape[0])

    def take_up_rows(self) -> cython.void:
        for i in range(self.size):
            self.rows[i], self.weights[i] = self.stored_rows[self.start + i], self.stored_weights[self.start + i]
            self.order[i] = i

    def try_attribute(self, attribute: Index) -> cython.void:
        is_cut: cython.bint = not self.table.is_nominal[attribute]
        branches: Index = 2 if is_cut else self.table.num_levels[attribute]
        cut: Index = 0
        if is_cut:
            known: Index = self._sort(attribute)
            if known < 2 or rank_of(self.order[0]) == rank_of(self.order[known - 1]):
                return
            self.num_missing = self.size - known
            for i in range(self.num_missing):
                self.missing[i] = position_of(self.order[known + i])
            cut = self.best_cut(known)
            if not cut:
                return
        else:
            for i in range((branches + 1) * self.width):
                self.cells[i] = 0.0
            self.tally(attribute)
            self._list_missing(attribute)
        if self._find_parts(branches) < 2 or not self.wins(attribute, self.completed_gain(branches, is_cut)):
            return
        for i in range(branches * self.width):
            self.best_cells[i] = self.cells[i]
        for i in range(branches):
            self.best_parts[i] = self.parts[i]
        if is_cut:
            lower: Index = self.table.ranks[attribute, self.rows[position_of(self.order[cut - 1])]]
            self.best_rank = self.table.ranks[attribute, self.rows[position_of(self.order[cut])]]
            self.best_threshold = self.table.threshold(attribute, lower, self.best_rank)

    def _sort(self, attribute: Index) -> Index:
        """Sort `order`, and count the known rows; 0 if all have one value.

        A quick sort comes first, so that Weka's only has to order the ties.
        """
        levels: Index = self.table.num_levels[attribute]
        first: Index = self.table.ranks[attribute, self.rows[0]]
        known: Index = 0
        differs: Index = 0
        for i in range(self.size):
            rank: Index = self.table.ranks[attribute, self.rows[position_of(self.order[i])]]
            self.radix.given[i + 1] = entry_of(rank, position_of(self.order[i]))
            known += 1 if rank < levels else 0
            differs |= rank ^ first
        if not differs:
            self.sorter.sort_equal(self.order, self.size)
            return 0
        self.radix.sort(self.size, levels + 1)
        dense: Index = 0
        previous: Index = rank_of(self.radix.ordered[1])
        for i in range(self.size):
            rank = rank_of(self.radix.ordered[i + 1])
            dense += 1 if rank != previous else 0
            self.sorted_ranks[i] = self.dense_ranks[position_of(self.radix.ordered[i + 1])] = dense
            previous = rank
        if dense == self.size - 1:
            for i in range(self.size):
                self.order[i] = self.radix.ordered[i + 1]
        else:
            for i in range(self.size):
                self.order[i] = entry_of(self.dense_ranks[position_of(self.order[i])], position_of(self.order[i]))
            self.sorter.sort_knowing(self.order, self.size, self.sorted_ranks)
        return known

    def _list_missing(self, attribute: Index) -> cython.void:
        """The rows that have no label of a nominal attribute."""
        count: Index = 0
        for i in range(self.size if self.table.has_missing else 0):
            position: Index = position_of(self.order[i])
            self.missing[count] = position
            count += 1 if self.table.ranks[attribute, self.rows[position]] == self.table.num_levels[attribute] else 0
        self.num_missing = count

    def _find_parts(self, branches: Index) -> Index:
        """Fill `parts`, and count the branches that have one."""
        total: float = 0.0
        used: Index = 0
        for branch in range(branches):
            self.parts[branch] = self.branch_weight(branch)
            total += self.parts[branch]
            used += 1 if self.parts[branch] > 0 else 0
        for branch in range(branches if used else 0):
            self.parts[branch] /= total
        return used

    def divide(self) -> Index:
        """The first son's rows go on top. A row that misses the attribute keeps its place in each son with a part."""
        attribute: Index = self.best_attribute
        levels: Index = self.table.num_levels[attribute]
        is_cut: cython.bint = not self.table.is_nominal[attribute]
        branches: Index = 2 if is_cut else levels
        for branch in range(branches + 1):
            self.places[branch] = 0
        for i in range(self.size):
            branch = self.table.ranks[attribute, self.rows[position_of(self.order[i])]]
            if is_cut:
                branch = (1 if branch >= self.best_rank else 0) + (1 if branch == levels else 0)
            self.dense_ranks[i] = branch
            self.places[branch] += 1

        first: Index = self.num_nodes
        for branch in range(branches):
            if self.places[branch] or branches < self.many_labels:
                son: Index = self.add_nodes(1, self.width)
                self.shares[son], self.branches[son] = max(self.best_parts[branch], 0.0), branch
                self.describe(son, branch)
        end: Index = self.start
        for son in range(self.num_nodes - 1, first - 1, -1):
            branch = self.branches[son]
            size: Index = self.places[branch] + (self.places[branches] if self.best_parts[branch] > 0 else 0)
            self.push(son, end, size)
            self.places[branch], end = end, end + size
        self._reserve(end)

        if branches == 2 and not self.places[2]:
            self._part_in_two()
            return first
        for i in range(self.size):
            position: Index = position_of(self.order[i])
            branch = self.dense_ranks[i]
            if branch < branches:
                place: Index = self.places[branch]
                self.stored_rows[place], self.stored_weights[place] = self.rows[position], self.weights[position]
                self.places[branch] = place + 1
                continue
            for son in range(first, self.num_nodes):
                branch = self.branches[son]
                if self.best_parts[branch] > 0:
                    place = self.places[branch]
                    self.stored_rows[place] = self.rows[position]
                    self.stored_weights[place] = self.best_parts[branch] * self.weights[position]
                    self.places[branch] = place + 1
        return first

    def _part_in_two(self) -> cython.void:
        """The same for the commonest case, where no row has to wait for the last one's place to be stored."""
        left: Index = self.places[0]
        right: Index = self.places[1]
        for i in range(self.size):
            branch: Index = self.dense_ranks[i]
            place: Index = left + ((right - left) & -branch)
            self.stored_rows[place] = self.rows[position_of(self.order[i])]
            self.stored_weights[place] = self.weights[position_of(self.order[i])]
            left, right = left + 1 - branch, right + branch

    def _reserve(self, count: Index) -> cython.int:
        if count > self.stored_rows.shape[0]:
            with cython.gil:
                self.stored_rows = np.resize(self.stored_rows, 2 * count)
                self.stored_weights = np.resize(self.stored_weights, 2 * count)
        return 0

    def best_cut(self, known: Index) -> Index:
        """How many rows of `order` go left at the best cut, whose table goes to `cells`. 0 if it cannot win."""
        return 0

    def tally(self, attribute: Index) -> cython.void:
        """Add each row to its label's `cells`. Those that miss it go to one more."""

    def branch_weight(self, branch: Index) -> float:
        return 0.0

    def completed_gain(self, branches: Index, is_cut: cython.bint) -> float:
        """Share the `missing` rows out among the `cells`, and give the gain of that table."""
        return 0.0

    def describe(self, node: Index, branch: Index) -> cython.void:
        """Give a new node its amounts, from a branch of `best_cells`."""
