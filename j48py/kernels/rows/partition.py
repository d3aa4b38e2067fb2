"""Deals a node's rows and sorted lists out to its sons, keeping their order. `table.side` has each row's branch."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, Long, LongMatrix, Longs
from cython.cimports.j48py.kernels.rows.table import POSITION_BITS, Table

SHARED_PLACES = cython.declare(Index, 8000)  # making an array costs more than dividing a small node


class Store:
    """Row numbers and their weights."""

    def __init__(self, rows: Ints, weights: Doubles) -> None:
        self.rows, self.weights, self.used = rows, weights, 0


class Lists:
    """A sorted list of entries for each numeric attribute."""

    def __init__(self, entries: LongMatrix) -> None:
        self.entries, self.used = entries, 0


def take_store(table: Table, size: Index) -> Store:
    """One whose last `size` used places are the caller's."""
    store: Store = table.open_store
    if store is None or store.used + size > store.rows.shape[0]:
        capacity: Index = max(size, SHARED_PLACES)
        store = Store(np.empty(capacity, np.int32), np.empty(capacity))
        if size < capacity:
            table.open_store = store
    store.used += size
    return store


def take_lists(table: Table, size: Index) -> Lists:
    lists: Lists = table.open_lists
    if lists is None or lists.used + size > lists.entries.shape[1]:
        capacity: Index = max(size, SHARED_PLACES // table.num_numeric)
        lists = Lists(np.empty((table.num_numeric, capacity), np.int64))
        if size < capacity:
            table.open_lists = lists
    lists.used += size
    return lists


def plan_branches(table: Table, size: Index, num_branches: Index, missing: Index) -> Index:
    """Work out where each branch starts, and which receive the missing rows. Gives the sons' summed size."""
    table.num_branches, table.num_receivers, table.branch_start[0] = num_branches, 0, 0
    table.two_way = num_branches == 2 and not missing
    i: Index
    if table.two_way:
        right: Index = 0
        for i in range(size):
            right += table.side[i]
        table.branch_start[1], table.branch_start[2] = size - right, size
        return size
    for i in range(num_branches + 1):
        table.branch_fill[i] = 0
    for i in range(size):
        table.branch_fill[table.side[i] + 1] += 1  # shifted by one, for the missing
    for i in range(num_branches):
        table.branch_start[i + 1] = table.branch_start[i] + table.branch_fill[i + 1]
        if missing and table.shares[i] > 0:
            table.branch_start[i + 1] += missing
            table.receivers[table.num_receivers] = i
            table.num_receivers += 1
    if table.copies.shape[0] < missing * table.num_receivers:
        table.copies = np.empty(2 * missing * table.num_receivers, np.int32)
    return table.branch_start[num_branches]


def move_rows(table: Table, source: Store, first: Index, size: Index, target: Store, start: Index) -> cython.void:
    """Notes each row's position in its son: in `place`, or if it is missing in `copies`."""
    i: Index
    at: Index
    branch: Index
    for i in range(size):
        table.spare_rows[i] = source.rows[first + i]
    for i in range(size):
        table.spare_weights[i] = source.weights[first + i]
    if table.two_way:  # `place` then has the branch too, in its lowest bit
        right_start: Index = table.branch_start[1]
        right: Index = 0
        for i in range(size):
            branch = table.side[i]
            place: Index = i - right + (-branch & (2 * right - i))
            at = start + place + (-branch & right_start)
            target.rows[at], target.weights[at] = table.spare_rows[i], table.spare_weights[i]
            table.place[i] = place << 1 | branch
            right += branch
        return

    for branch in range(table.num_branches):
        table.branch_fill[branch] = 0
    copied: Index = 0
    receiver: Index
    for i in range(size):
        branch = table.side[i]
        if branch >= 0:
            table.place[i] = table.branch_fill[branch]
            at = start + table.branch_start[branch] + table.branch_fill[branch]
            table.branch_fill[branch] += 1
            target.rows[at], target.weights[at] = table.spare_rows[i], table.spare_weights[i]
            continue
        table.place[i] = copied
        for receiver in range(table.num_receivers):
            branch = table.receivers[receiver]
            table.copies[copied] = table.branch_fill[branch]
            at = start + table.branch_start[branch] + table.branch_fill[branch]
            table.branch_fill[branch] += 1
            target.rows[at], target.weights[at] = table.spare_rows[i], table.shares[branch] * table.spare_weights[i]
            copied += 1


def move_lists(table: Table, source: Lists, first: Index, size: Index, target: Lists, start: Index) -> cython.void:
    """After `move_rows`. The target may be the source itself, unless rows are missing."""
    slot: Index
    i: Index
    for slot in range(table.num_numeric if size else 0):
        lowest: Long = source.entries[slot, first]
        if lowest >> 32 == source.entries[slot, first + size - 1] >> 32 and not table.keeps_constant_lists:
            # Nobody reads more of a constant list than its two ends.
            for i in range(table.num_branches):
                if table.branch_start[i] < table.branch_start[i + 1]:
                    target.entries[slot, start + table.branch_start[i]] = lowest
                    target.entries[slot, start + table.branch_start[i + 1] - 1] = lowest
        elif table.two_way:
            _move_two_ways(source.entries, first, size, target.entries, start, slot, table.place, table.spare_entries)
        else:
            _move_any_way(table, source.entries, first, size, target.entries, start, slot)


def filter_lists(table: Table, lists: Lists, first: Index, size: Index) -> cython.void:
    """Keep the entries that have a `place`, and renumber them by it."""
    slot: Index
    i: Index
    for slot in range(table.num_numeric if size else 0):
        lowest: Long = lists.entries[slot, first] >> 32
        unread: cython.bint = lowest == lists.entries[slot, first + size - 1] >> 32 and not table.keeps_constant_lists
        kept: Index = first
        for i in range(size):
            entry: Long = lowest << 32 | i if unread else lists.entries[slot, first + i]
            place: Long = table.place[entry & POSITION_BITS]
            lists.entries[slot, kept] = (entry >> 32 << 32) | (place & POSITION_BITS)
            kept += place >= 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _move_two_ways(
    source: LongMatrix,
    first: Index,
    size: Index,
    target: LongMatrix,
    start: Index,
    slot: Index,
    place: Ints,
    spare: Longs,
) -> cython.void:
    """Each entry is written to both sides and counted on one, since a branch here could not be predicted."""
    right: Index = 0
    i: Index
    for i in range(size):
        entry: Long = source[slot, first + i]
        goes: Long = place[entry & POSITION_BITS]
        entry += (goes >> 1) - (entry & POSITION_BITS)
        target[slot, start + i - right] = entry
        spare[right] = entry
        right += goes & 1
    for i in range(right):
        target[slot, start + size - right + i] = spare[i]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _move_any_way(
    table: Table, source: LongMatrix, first: Index, size: Index, target: LongMatrix, start: Index, slot: Index
) -> cython.void:
    i: Index
    receiver: Index
    for i in range(size):
        table.spare_entries[i] = source[slot, first + i]
    for i in range(table.num_branches):
        table.branch_fill[i] = start + table.branch_start[i]
    for i in range(size):
        entry: Long = table.spare_entries[i]
        branch: Index = table.side[entry & POSITION_BITS]
        place: Long = table.place[entry & POSITION_BITS]
        entry = entry >> 32 << 32
        if branch >= 0:
            at: Index = table.branch_fill[branch]
            table.branch_fill[branch] = at + 1
            target[slot, at] = entry | place
            continue
        for receiver in range(table.num_receivers):
            at = table.branch_fill[table.receivers[receiver]]
            table.branch_fill[table.receivers[receiver]] = at + 1
            target[slot, at] = entry + table.copies[place + receiver]
