"""Deals a node's rows and sorted lists out to its sons, keeping their order."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, IntMatrix, Ints, Long, LongMatrix, Longs
from cython.cimports.j48py.kernels.base.entries import entry_of, position_of, rank_of
from cython.cimports.j48py.kernels.base.sort import Sorter
from cython.cimports.j48py.kernels.rows.bags import Chunk
from cython.cimports.j48py.kernels.rows.table import Table

SHARED_PLACES = cython.declare(Index, 8000)  # making an array costs more than dividing a small node
ONES = cython.declare(Doubles, np.ones(SHARED_PLACES))


class Store:
    """Row numbers and their weights. Where all those are 1, stores share them, and they are never written."""

    def __init__(self, rows: Ints, weights: Doubles, is_unit: cython.bint) -> None:
        self.rows, self.weights, self.is_unit, self.used = rows, weights, is_unit, 0


class Lists:
    """A sorted list of entries for each numeric attribute, and room for one more."""

    def __init__(self, entries: LongMatrix) -> None:
        self.entries, self.used = entries, 0


class Workspace:
    """One thread's scratch space for the rows of a table. `side` has each row's branch, or −1 if it goes down all."""

    def __init__(self, table: Table) -> None:
        self.table, self.capacity, self.num_made = table, table.num_rows, 0
        self.scanners: dict[Any, Any] = {}
        ints: IntMatrix = np.empty((3, self.capacity), np.int32)
        self.side, self.place, self.spare_rows = ints[0], ints[1], ints[2]
        self.spare_weights, self.spare_entries = np.empty(self.capacity), np.empty(self.capacity + 1, np.int64)
        self.copies, self.shares, self.ones = self.side[:0], ONES[:0], ONES
        self.num_branches, self.num_receivers, self.two_way = 0, 0, False
        self.sorter, self.chunk = Sorter(self.capacity), Chunk(0)
        self.open_store: Any = None  # small nodes share their arrays: these two have room left
        self.open_lists: Any = None
        self.joined: Any = None  # for the rows that subtree raising sends down
        self.make_room(max(2, table.most_labels))

    def make_room(self, num_branches: Index) -> int:
        if num_branches > self.shares.shape[0]:
            self.receivers, self.branch_of_label = np.empty(num_branches, np.int32), np.empty(num_branches, np.int32)
            longs: LongMatrix = np.empty((2, num_branches + 1), np.int64)
            self.branch_start, self.branch_fill = longs[0], longs[1]
            self.shares = np.empty(num_branches)
            self.counts = np.empty((num_branches + 1) * (self.table.num_classes + 1))
        return 0

    def take_store(self, size: Index, is_unit: cython.bint) -> Store:
        """One whose last `size` used places are the caller's."""
        store: Store = self.open_store
        if store is None or store.used + size > store.rows.shape[0] or store.is_unit != is_unit:
            capacity: Index = max(size, min(SHARED_PLACES, 8 * self.capacity))
            if is_unit and self.ones.shape[0] < capacity:
                self.ones = np.ones(max(capacity, self.capacity))
            store = Store(np.empty(capacity, np.int32), self.ones if is_unit else np.empty(capacity), is_unit)
            if size < capacity:
                self.open_store = store
        store.used += size
        return store

    def take_lists(self, size: Index) -> Lists:
        lists: Lists = self.open_lists
        if lists is None or lists.used + size > lists.entries.shape[1]:
            capacity: Index = max(size, SHARED_PLACES // (self.table.num_numeric + 1))
            lists = Lists(np.empty((self.table.num_numeric + 1, capacity), np.int64))
            if size < capacity:
                self.open_lists = lists
        lists.used += size
        return lists

    def plan_branches(self, size: Index, num_branches: Index, missing: Index) -> Index:
        """Work out where each branch starts, and which receive the missing rows. Gives the sons' summed size."""
        self.num_branches, self.num_receivers, self.branch_start[0] = num_branches, 0, 0
        self.two_way = num_branches == 2 and not missing
        if self.two_way:
            right: Index = 0
            for i in range(size):
                right += self.side[i]
            self.branch_start[1], self.branch_start[2] = size - right, size
            return size
        for i in range(num_branches + 1):
            self.branch_fill[i] = 0
        for i in range(size):
            self.branch_fill[self.side[i] + 1] += 1  # shifted by one, for the missing
        for i in range(num_branches):
            self.branch_start[i + 1] = self.branch_start[i] + self.branch_fill[i + 1]
            if missing and self.shares[i] > 0:
                self.branch_start[i + 1] += missing
                self.receivers[self.num_receivers] = i
                self.num_receivers += 1
        return self.branch_start[num_branches]

    def move_rows(self, source: Store, first: Index, size: Index, target: Store, start: Index) -> cython.void:
        """Notes each row's position in its son: in `place`, or if it is missing in `copies`."""
        weighted: cython.bint = not target.is_unit
        at: Index
        for i in range(size):
            self.spare_rows[i] = source.rows[first + i]
        for i in range(size if weighted else 0):
            self.spare_weights[i] = source.weights[first + i]
        if self.two_way:  # `place` then has the change of position, and the branch in its lowest bit
            right_start: Index = self.branch_start[1]
            right: Index = 0
            for i in range(size):
                branch = self.side[i]
                place: Index = i - right + (-branch & (2 * right - i))
                at = start + place + (-branch & right_start)
                target.rows[at], self.place[i] = self.spare_rows[i], 2 * (place - i) + branch
                if weighted:
                    target.weights[at] = self.spare_weights[i]
                right += branch
            return

        for branch in range(self.num_branches):
            self.branch_fill[branch] = 0
        copied: Index = 0
        for i in range(size):
            branch = self.side[i]
            if branch >= 0:
                at = start + self.branch_start[branch] + self.branch_fill[branch]
                target.rows[at], self.place[i] = self.spare_rows[i], self.branch_fill[branch]
                self.branch_fill[branch] += 1
                if weighted:
                    target.weights[at] = self.spare_weights[i]
                continue
            self.place[i] = copied
            for receiver in range(self.num_receivers):
                branch = self.receivers[receiver]
                self.copies[copied] = self.branch_fill[branch]
                at = start + self.branch_start[branch] + self.branch_fill[branch]
                self.branch_fill[branch] += 1
                target.rows[at], target.weights[at] = self.spare_rows[i], self.shares[branch] * self.spare_weights[i]
                copied += 1

    def move_lists(self, source: Lists, first: Index, size: Index, target: Lists, start: Index) -> cython.void:
        """After `move_rows`. The target may be the source itself, unless rows are missing."""
        to_both: cython.bint = self.num_branches == 2 and self.num_receivers == 2
        for i in range(size if to_both else 0):  # each row's place on the left and on the right; −1 for none
            if self.side[i] < 0:
                self.spare_rows[i], self.place[i] = self.copies[self.place[i]], self.copies[self.place[i] + 1]
            else:
                self.spare_rows[i], self.place[i] = self.place[i] | -self.side[i], self.place[i] | (self.side[i] - 1)
        for slot in range(self.table.num_numeric if size else 0):
            lowest: Long = source.entries[slot, first]
            is_constant: cython.bint = rank_of(lowest) == rank_of(source.entries[slot, first + size - 1])
            if is_constant and not self.table.keeps_constant_lists:  # nobody reads more of it than its two ends
                for i in range(self.num_branches):
                    if self.branch_start[i] < self.branch_start[i + 1]:
                        target.entries[slot, start + self.branch_start[i]] = lowest
                        target.entries[slot, start + self.branch_start[i + 1] - 1] = lowest
            elif self.two_way:
                _move_two_ways(source.entries, first, size, target.entries, start, slot, self.place, self.spare_entries)
            elif to_both:
                self._move_to_both(source.entries[slot, first : first + size], target.entries[slot, start:])
            else:
                self._move_any_way(source.entries[slot, first : first + size], target.entries[slot, start:])

    def filter_lists(
        self, source: Lists, first: Index, size: Index, target: Lists, start: Index, count: Index
    ) -> cython.void:
        """Keep the `count` entries that have a `place`, and renumber them by it. The target may be the source."""
        for slot in range(self.table.num_numeric if count else 0):
            entry: Long = source.entries[slot, first]
            if (
                rank_of(entry) == rank_of(source.entries[slot, first + size - 1])
                and not self.table.keeps_constant_lists
            ):
                target.entries[slot, start] = target.entries[slot, start + count - 1] = entry
                continue
            kept: Index = start
            for i in range(size):
                entry = source.entries[slot, first + i]
                if self.place[position_of(entry)] >= 0:
                    target.entries[slot, kept] = entry_of(rank_of(entry), self.place[position_of(entry)])
                    kept += 1

    def _move_to_both(self, source: Longs, target: Longs) -> cython.void:
        """As `_move_two_ways`, but an entry may count on both sides."""
        left: Index = 0
        right: Index = 0
        for i in range(source.shape[0]):
            rank: Long = rank_of(source[i])
            on_left: Long = self.spare_rows[position_of(source[i])]
            on_right: Long = self.place[position_of(source[i])]
            target[left], self.spare_entries[right] = entry_of(rank, on_left), entry_of(rank, on_right)
            left, right = left + (on_left >= 0), right + (on_right >= 0)
        for i in range(right):
            target[left + i] = self.spare_entries[i]

    def _move_any_way(self, source: Longs, target: Longs) -> cython.void:
        for i in range(source.shape[0]):
            self.spare_entries[i] = source[i]
        for i in range(self.num_branches):
            self.branch_fill[i] = self.branch_start[i]
        for i in range(source.shape[0]):
            rank: Long = rank_of(self.spare_entries[i])
            branch: Index = self.side[position_of(self.spare_entries[i])]
            place: Long = self.place[position_of(self.spare_entries[i])]
            if branch >= 0:
                at: Index = self.branch_fill[branch]
                self.branch_fill[branch], target[at] = at + 1, entry_of(rank, place)
                continue
            for receiver in range(self.num_receivers):
                at = self.branch_fill[self.receivers[receiver]]
                self.branch_fill[self.receivers[receiver]] = at + 1
                target[at] = entry_of(rank, self.copies[place + receiver])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _move_two_ways(
    source: LongMatrix, at: Index, size: Index, target: LongMatrix, start: Index, slot: Index, place: Ints, spare: Longs
) -> cython.void:
    """Each entry is written to both sides and counted on one, since a branch here could not be predicted."""
    right: Index = 0
    for i in range(size):
        entry: Long = source[slot, at + i]
        goes: Long = place[position_of(entry)]
        target[slot, start + i - right] = spare[right] = entry + (goes >> 1)
        right += goes & 1
    for i in range(right):
        target[slot, start + size - right + i] = spare[i]
