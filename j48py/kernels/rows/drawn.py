"""Sorts a fold or a bag by picking its rows out of the lists of the whole table, which is then sorted only once."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Ints, Long, Longs
from cython.cimports.j48py.kernels.base.entries import MISSING_RANK, entry_of, position_of, rank_of
from cython.cimports.j48py.kernels.rows.table import Table


def sort_as_part_of(table: Table, whole: Table) -> None:
    """In place of `Table._sort`. A row of the sorted whole may have been drawn any number of times."""
    size: Index = table.num_rows
    numbers = np.asarray(table.source_row)
    table.cells = np.asarray(whole.cells).take(numbers, axis=0)
    if whole.has_missing:
        table.is_incomplete = flags = np.asarray(whole.is_incomplete).take(numbers)
        table.has_missing = bool(flags.any())
    table.sorted_entries = np.empty((table.num_numeric + 1, size), np.int64)
    table.distinct, table.is_sorted = np.empty((table.num_numeric, min(whole.distinct.shape[1], size))), True
    # Where each row of the whole is found among the drawn ones, and each copy's next; `size` stands for nowhere.
    first_copy: Ints = np.empty(whole.num_rows, np.int32)
    next_copy: Ints = np.empty(size + 1, np.int32)
    picked: Longs = np.empty(size + 1, np.int64)
    has_copies: cython.bint = False
    with cython.nogil:
        first_copy[:] = size
        next_copy[size] = size
        for i in range(size):
            next_copy[i], first_copy[table.source_row[i]] = first_copy[table.source_row[i]], i
            has_copies |= next_copy[i] < size
        for slot in range(table.num_numeric):
            count: Index = 0
            for i in range(whole.num_rows):  # each is written, and counted if it was drawn: a branch would be slower
                entry: Long = whole.sorted_entries[slot, i]
                copy: Index = first_copy[position_of(entry)]
                picked[count], count = entry_of(rank_of(entry), copy), count + (copy < size)
                while has_copies:
                    copy = next_copy[copy]
                    picked[count], count = entry_of(rank_of(entry), copy), count + (copy < size)
                    if next_copy[copy] == size:
                        break
            _rank_anew(table, whole, slot, picked)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rank_anew(table: Table, whole: Table, slot: Index, picked: Longs) -> cython.void:
    """Among the values that were drawn."""
    known: Index = table.num_rows
    while known and rank_of(picked[known - 1]) == MISSING_RANK:
        known -= 1
        table.sorted_entries[slot, known] = picked[known]
    rank: Long = -1
    previous: Long = -1
    for i in range(known):
        rank, previous = rank + (rank_of(picked[i]) != previous), rank_of(picked[i])
        table.distinct[slot, rank] = whole.distinct[slot, previous]
        table.sorted_entries[slot, i] = entry_of(rank, position_of(picked[i]))
    table.num_distinct[slot] = rank + 1
