"""Growing while every sum is of whole numbers, so that the rows' order is of no account.

That takes a nominal class, whole weights and no missing value. A row is one entry, which holds its weight and class
in place of a position, and in the store its number in place of a rank.
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long, ReadDoubles, ReadLongs
from cython.cimports.j48py.kernels.base.entries import entry_of, position_of, rank_of
from cython.cimports.j48py.kernels.forest.grower import ArrayGrower
from cython.cimports.j48py.kernels.forest.radix import RadixSorter
from cython.cimports.j48py.kernels.forest.ranked import RankedTable

MOST_CLASSES = 2**8
MOST_WEIGHT = 2**23 - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def label_of(entry: Long) -> Index:
    return entry & 0xFF


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def weight_of(entry: Long) -> Index:
    return position_of(entry) >> 8


class CountingGrower(ArrayGrower):
    """Cuts are scored in whole numbers, from `scaled`. Only those near the best get their gain in Weka's order."""

    def __init__(
        self,
        table: RankedTable,
        num_tries: Index,
        least_weight: float,
        max_depth: Index,
        ties_by_draw: bool,
        terms: ReadDoubles,
    ) -> None:
        """`terms` must reach the weight of all a tree's rows."""
        ArrayGrower.__init__(self, table, num_tries, least_weight, max_depth, ties_by_draw)
        self.store, self.scores = np.empty((2, table.num_rows + 1), np.int64)
        self.sorter = RadixSorter(table.num_rows)
        self.terms, self.scale = terms, 2.0**58 / (terms[terms.shape[0] - 1] + 1)
        self.scaled = (np.asarray(terms) * self.scale).astype(np.int64)
        self.cells = np.zeros(max(table.most_labels * table.num_classes, 2**15), np.int32)
        self.places, self.listed = np.zeros((2, table.most_labels + 1), np.int32)
        self.classes, self.totals, self.moved, self.right, self.best_right = np.zeros((5, table.num_classes), np.int32)
        self.class_scores = np.empty(table.num_classes, np.int64)

    def plant(self, rows: ReadLongs, weights: ReadDoubles) -> None:
        """Each row is listed once at most, and weighs 1 or more."""
        self.start_tree(rows.shape[0])
        self.present = self.table.num_classes
        for i in range(self.present):
            self.classes[i] = i
        for i in range(rows.shape[0]):
            label: Index = self.table.labels[rows[i]]
            self.store[i] = entry_of(rows[i], cython.cast(Long, weights[i]) << 8 | label)
            self.cells[label] += weight_of(self.store[i])
        self._describe(0, 0)

    def enter(self) -> cython.bint:
        first: Index = self.ends[self.node]
        self.present = self.ends[self.node + 1] - first
        if self.present < 2 or not self.has_mixed_classes():
            return False
        weight: Index = 0
        entropy: float = 0.0
        for i in range(self.present):
            total: Index = cython.cast(Index, self.amounts[first + i])
            self.classes[i], self.totals[self.labels[first + i]] = self.labels[first + i], total
            weight += total
            entropy -= self.terms[total]
        self.weight, self.divisor = weight, weight * 0.6931471805599453
        self.entropy = (entropy + self.terms[weight]) / self.divisor
        return True

    def try_attribute(self, attribute: Index) -> cython.void:
        levels: Index = self.table.num_levels[attribute]
        if self.table.is_nominal[attribute]:
            self._tally(attribute)
            for i in range(self.present):
                self.right[i] = self.cells[self.table.num_classes + self.classes[i]]
            if self.wins(attribute, self._gain_of_cells(self._list_branches(attribute, levels))):
                self._keep_cut(1)  # for two labels, which are parted like the sides of a cut
            return
        if levels * self.present <= 2 * self.size and levels * self.table.num_classes <= self.cells.shape[0]:
            self._tally(attribute)
            count: Index = self._list_cells(levels)
        else:
            count = self._sort_rows(attribute)
        top: Long = self._score_cuts(count)
        bar: Long = max(top, cython.cast(Long, self.best_gain * self.divisor * self.scale))
        bar -= (self.scaled[self.weight] >> 36) + 4 * self.present + 8  # far more than rounding can come to
        if top >= bar:
            self._judge_cuts(attribute, count, bar)

    def _tally(self, attribute: Index) -> cython.void:
        """Many rows in few cells would each wait for the last one's sum, so they take turns at four tables."""
        used: Index = self.table.num_levels[attribute] * self.table.num_classes
        if self.table.num_levels[attribute] >= 256:
            for i in range(self.start, self.start + self.size):
                self._add_row(self.store[i], self.table.ranks[attribute, rank_of(self.store[i])], 0)
        elif used > 32 or self.size < 12 * used:
            for i in range(self.start, self.start + self.size):
                self._add_row(self.store[i], self._byte_rank(attribute, i), 0)
        else:
            for i in range(self.start, self.start + self.size):
                self._add_row(self.store[i], self._byte_rank(attribute, i), (i & 3) << 5)
            for i in range(used):
                self.cells[i] += self.cells[i + 32] + self.cells[i + 64] + self.cells[i + 96]
                self.cells[i + 32] = self.cells[i + 64] = self.cells[i + 96] = 0

    def _byte_rank(self, attribute: Index, place: Index) -> Index:
        return cython.cast(Index, self.table.byte_ranks[attribute, rank_of(self.store[place])])

    def _add_row(self, row: Long, rank: Index, first_cell: Index) -> cython.void:
        self.cells[first_cell + rank * self.table.num_classes + label_of(row)] += weight_of(row)

    def _list_branches(self, attribute: Index, branches: Index) -> Index:
        """Fill `listed`: with all of them, or of many only with those that get rows. Gives how many."""
        count: Index = 0
        if branches < self.many_labels:
            for i in range(branches):
                self.listed[i] = i
            return branches
        for i in range(self.start, self.start + self.size):
            label: Index = self.table.ranks[attribute, rank_of(self.store[i])]
            self.sorter.given[count + 1] = entry_of(label, 0)
            count += 1 - self.places[label]
            self.places[label] = 1
        self.sorter.sort(count, branches)
        for i in range(count):
            self.listed[i] = rank_of(self.sorter.ordered[i + 1])
            self.places[self.listed[i]] = 0
        return count

    def _gain_of_cells(self, num_listed: Index) -> float:
        terms: float = 0.0
        for branch in range(num_listed):
            weight: Index = 0
            for i in range(self.present):
                cell: Index = self.listed[branch] * self.table.num_classes + self.classes[i]
                terms += self.terms[self.cells[cell]]
                weight += self.cells[cell]
                self.cells[cell] = 0
            terms -= self.terms[weight]
        return self.entropy - -terms / self.divisor

    # The next two list the node's weight by rising rank. Rank 0 is left out: it stays on the left of every cut, and in
    # a sparse column it has most of the rows.

    def _list_cells(self, levels: Index) -> Index:
        count: Index = 0
        for i in range(self.present):
            self.cells[self.classes[i]] = 0
        for rank in range(1, levels):
            for i in range(self.present):
                label: Index = self.classes[i]
                weight: Long = self.cells[rank * self.table.num_classes + label]
                self.cells[rank * self.table.num_classes + label] = 0
                self.sorter.ordered[count + 1] = entry_of(rank, weight << 8 | label)
                count += 1 if weight else 0
        return count

    def _sort_rows(self, attribute: Index) -> Index:
        count: Index = 0
        fits: cython.bint = self.table.num_levels[attribute] < 256
        for i in range(self.start, self.start + self.size):
            rank: Index = self._byte_rank(attribute, i) if fits else self.table.ranks[attribute, rank_of(self.store[i])]
            self.sorter.given[count + 1] = entry_of(rank, position_of(self.store[i]))
            count += 1 if rank else 0
        self.sorter.sort(count, self.table.num_levels[attribute])
        return count

    def _score_cuts(self, count: Index) -> Long:
        """Move the entries to the right, highest first. A cut's score is in proportion to its gain; 0 within a rank."""
        for i in range(self.present):
            label: Index = self.classes[i]
            self.moved[label], self.class_scores[label] = 0, self.scaled[self.totals[label]]
        cell_scores: Long = self.scaled[self.weight]
        right: Index = 0
        top: Long = 0
        for i in range(count, 0, -1):
            entry: Long = self.sorter.ordered[i]
            label = label_of(entry)
            moved: Index = self.moved[label] + weight_of(entry)
            class_score: Long = self.scaled[moved] + self.scaled[self.totals[label] - moved]
            cell_scores += class_score - self.class_scores[label]
            self.moved[label], self.class_scores[label] = moved, class_score
            right += weight_of(entry)
            score: Long = cell_scores - self.scaled[right] - self.scaled[self.weight - right]
            score &= (rank_of(self.sorter.ordered[i - 1]) - rank_of(entry)) >> 63
            self.scores[i] = score
            top = max(top, score)
        return top

    def _judge_cuts(self, attribute: Index, count: Index, bar: Long) -> cython.void:
        """Of the cuts that reach the bar, the lowest of greatest gain stands for the attribute."""
        best: float = -1.0
        best_at: Index = 0
        lowest: Index = 1
        while self.scores[lowest] < bar:
            lowest += 1
        for j in range(self.present):
            self.moved[self.classes[j]] = 0
        for i in range(count, lowest - 1, -1):
            self.moved[label_of(self.sorter.ordered[i])] += weight_of(self.sorter.ordered[i])
            if self.scores[i] >= bar:
                gain: float = self._gain_of_moved()
                if gain >= best:
                    best, best_at = gain, i
                    for j in range(self.present):
                        self.right[j] = self.moved[self.classes[j]]
        if self.wins(attribute, best):
            self._keep_cut(rank_of(self.sorter.ordered[best_at]))
            lower: Index = rank_of(self.sorter.ordered[best_at - 1])
            self.best_threshold = self.table.threshold(attribute, lower, self.best_rank)

    def _keep_cut(self, rank: Index) -> cython.void:
        self.best_rank = rank
        for i in range(self.present):
            self.best_right[i] = self.right[i]

    def _gain_of_moved(self) -> float:
        terms: float = 0.0
        right: Index = 0
        for i in range(self.present):
            terms += self.terms[self.totals[self.classes[i]] - self.moved[self.classes[i]]]
            right += self.moved[self.classes[i]]
        terms -= self.terms[self.weight - right]
        for i in range(self.present):
            terms += self.terms[self.moved[self.classes[i]]]
        return self.entropy - -(terms - self.terms[right]) / self.divisor

    def divide(self) -> Index:
        attribute: Index = self.best_attribute
        by_label: cython.bint = self.table.is_nominal[attribute] and self.table.num_levels[attribute] > 2
        count: Index = self._list_branches(attribute, self.table.num_levels[attribute] if by_label else 2)
        if by_label:
            self._deal_rows(count)
        else:
            self._part_rows()
        first: Index = self.add_nodes(count, self.present)
        for i in range(count):
            self.branches[first + i] = self.listed[i]
            self.shares[first + i] = self._describe(first + i, self.listed[i]) / self.weight
        for i in range(count - 1, -1, -1):
            start: Index = self.places[self.listed[i - 1]] if i else self.start
            if self.ends[first + i + 1] - self.ends[first + i] > 1:
                self.push(first + i, start, self.places[self.listed[i]] - start)
            self.places[self.listed[i]] = 0
        return first

    # The next two bring each branch's rows together, up to its `places`, and leave the winning table in `cells`.

    def _part_rows(self) -> cython.void:
        middle: Index = self.start
        for i in range(self.start, self.start + self.size):
            row: Long = self.store[i]
            self.store[i] = self.store[middle]
            self.store[middle] = row
            middle += 1 if self.table.ranks[self.best_attribute, rank_of(row)] < self.best_rank else 0
        self.places[0], self.places[1] = middle, self.start + self.size
        for i in range(self.present):
            label: Index = self.classes[i]
            self.cells[label] = self.totals[label] - self.best_right[i]
            self.cells[self.table.num_classes + label] = self.best_right[i]

    def _deal_rows(self, num_listed: Index) -> cython.void:
        for i in range(self.size):
            row: Long = self.store[self.start + i]
            branch: Index = self.table.ranks[self.best_attribute, rank_of(row)]
            self.sorter.spare[i] = row
            self.places[branch] += 1
            self.cells[branch * self.table.num_classes + label_of(row)] += weight_of(row)
        place: Index = self.start
        for i in range(num_listed):
            self.places[self.listed[i]], place = place, place + self.places[self.listed[i]]
        for i in range(self.size):
            branch = self.table.ranks[self.best_attribute, rank_of(self.sorter.spare[i])]
            self.store[self.places[branch]] = self.sorter.spare[i]
            self.places[branch] += 1

    def _describe(self, node: Index, branch: Index) -> float:
        """Move a branch of `cells` to the node's amounts, and give their sum."""
        used: Index = self.num_amounts
        weight: Index = 0
        for i in range(self.present):
            cell: Index = branch * self.table.num_classes + self.classes[i]
            self.labels[used], self.amounts[used] = self.classes[i], self.cells[cell]
            used += 1 if self.cells[cell] else 0
            weight += self.cells[cell]
            self.cells[cell] = 0
        self.ends[node + 1] = self.num_amounts = used
        return weight
