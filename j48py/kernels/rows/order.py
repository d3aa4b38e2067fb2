"""Puts equal values in the order that Weka's sort leaves them in, which decides a sum's last bit."""

from __future__ import annotations

import cython
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.entries import entry_of, position_of, rank_of
from cython.cimports.j48py.kernels.rows.partition import Lists, Store, Workspace


def sort_as_weka(work: Workspace, lists: Lists, first: Index, size: Index, in_turn: cython.bint) -> cython.void:
    """Each sort starts from the rows' own order or, `in_turn`, from the last one's. That ends in `spare_entries`."""
    idle_sorts: Index = 0  # by constant lists that nobody reads; a later sort without ties would undo them
    for slot in range(work.table.num_numeric):
        for i in range(0 if in_turn and slot else size):
            work.spare_entries[i] = i
        previous: Long = rank_of(lists.entries[slot, first])
        if previous == rank_of(lists.entries[slot, first + size - 1]) and not work.table.keeps_constant_lists:
            idle_sorts += in_turn
            continue
        rank: Index = 0  # among this node's values
        for i in range(size):
            entry: Long = lists.entries[slot, first + i]
            rank += rank_of(entry) != previous
            previous = rank_of(entry)
            work.side[i] = work.place[position_of(entry)] = rank
        if rank == size - 1:
            idle_sorts = 0
            for i in range(size):
                work.spare_entries[i] = lists.entries[slot, first + i]
            continue
        while idle_sorts:
            work.sorter.sort_equal(work.spare_entries, size)
            idle_sorts -= 1
        for i in range(size):
            position: Long = position_of(work.spare_entries[i])
            work.spare_entries[i] = entry_of(work.place[position], position)
        work.sorter.sort_knowing(work.spare_entries, size, work.side)
        for i in range(size):
            position = position_of(work.spare_entries[i])
            lists.entries[slot, first + i] = entry_of(rank_of(lists.entries[slot, first + i]), position)
    for i in range(idle_sorts):  # noqa: B007
        work.sorter.sort_equal(work.spare_entries, size)


def adopt_last_order(
    work: Workspace, store: Store, start: Index, lists: Lists, first: Index, size: Index
) -> cython.void:
    """Put the rows in the order of `spare_entries`. The spare list keeps the order that they came in."""
    for i in range(size):
        position: Index = position_of(work.spare_entries[i])
        work.spare_rows[i], work.spare_weights[i] = store.rows[start + position], store.weights[start + position]
        work.place[position] = i
    for i in range(size):
        store.rows[start + i], lists.entries[work.table.num_numeric, first + i] = work.spare_rows[i], work.place[i]
    for i in range(0 if store.is_unit else size):
        store.weights[start + i] = work.spare_weights[i]
    work.filter_lists(lists, first, size, lists, first, size)
