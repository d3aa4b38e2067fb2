"""The rows at one node of a tree, and their division among its sons.

Rows are stretches of shared arrays. A division rearranges the stretch in place when it can, which leaves the parent
the same rows in another order, and hands the sorted lists on to the sons, still in order. Rows that have given their
lists away sort themselves again if they are asked to.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.arrays import (
    Doubles,
    Index,
    Int,
    Ints,
    Long,
    LongMatrix,
    Longs,
    ReadDoubles,
    ReadLongs,
)
from cython.cimports.j48py.kernels.table import MISSING_RANK, POSITION_BITS, WORTH_RELEASING_GIL, Table

if TYPE_CHECKING:
    from numpy.typing import NDArray


SHARED_PLACES = cython.declare(Index, 8000)  # making an array costs more than dividing a small node


class Store:
    """Row numbers and their weights."""

    def __init__(self, rows: Ints, weights: Doubles) -> None:
        self.rows, self.weights, self.used = rows, weights, 0


class Lists:
    """A sorted list of entries for each numeric attribute."""

    def __init__(self, entries: LongMatrix) -> None:
        self.entries, self.used = entries, 0


UNSORTED = cython.declare(Lists, Lists(np.empty((0, 0), np.int64)))


class Rows:
    """Some rows of a Table, each with a weight that may be a fraction of its own."""

    def __init__(self, table: Table, weights: ReadDoubles) -> None:
        """All the rows of a table that has just been sorted. They take over its lists."""
        self.table, self.size = table, table.num_rows
        self.store = Store(np.arange(table.num_rows, dtype=np.int32), np.array(weights))
        self.lists = UNSORTED if table.in_wekas_order else Lists(table.sorted_entries)
        self.start = self.list_start = self.serial = 0
        self.is_divided = False
        table.sorted_entries = np.empty((0, 0), np.int64)

    def __len__(self) -> int:
        return int(self.size)

    def __deepcopy__(self, memo: object) -> Rows:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()  # training rows do not travel with a tree

    @property
    def indices(self) -> NDArray[np.int32]:
        """The rows' numbers in the table."""
        return np.array(self.store.rows[self.start : self.start + self.size])

    @property
    def weights(self) -> NDArray[np.float64]:
        return np.array(self.store.weights[self.start : self.start + self.size])

    def drop_lists(self) -> cython.void:
        """Free the sorted lists, which a leaf has no more use for."""
        self.lists = UNSORTED

    def split(self, test: Any, keep: cython.bint = False) -> list[Rows]:
        """The rows of each branch of a test. One whose value is missing goes down all, by the test's `shares`.

        With `keep`, these rows stay in their order and keep their lists.
        """
        missing: Index = self.assign(test)
        num_branches: Index = test.num_subsets
        branch: Index
        if missing:
            shares = test.shares
            for branch in range(num_branches):
                self.table.shares[branch] = shares[branch]
        return self.divide(num_branches, missing, keep)

    def select(self, positions: ReadLongs, weights: ReadDoubles, ordered: cython.bint = True) -> Rows:
        """The rows at these distinct positions, with new weights. If `ordered`, they take over the sorted lists."""
        table: Table = self.table
        size: Index = positions.shape[0]
        chosen: Rows = new_rows(table, Store(np.empty(size, np.int32), np.array(weights)), 0, size)
        i: Index
        for i in range(self.size):
            table.place[i] = -1
        for i in range(size):
            chosen.store.rows[i] = self.store.rows[self.start + positions[i]]
            table.place[positions[i]] = i
        if ordered and self.lists is not UNSORTED and not table.in_wekas_order:
            with cython.nogil:
                _filter_lists(self)
            chosen.lists, chosen.list_start, self.lists = self.lists, self.list_start, UNSORTED
        return chosen

    def ensure_sorted(self) -> int:
        if self.lists is not UNSORTED:
            return 0
        table: Table = self.table
        if table.in_wekas_order:
            self.lists = _take_lists(table, self.size)
            self.list_start = self.lists.used - self.size
            _sort_as_weka(self, table.spare_entries)
            return 0
        rows = self.indices
        # A store of their own, or the divisions of former sons would move these rows under the lists.
        self.store, self.start, self.is_divided = Store(rows, self.weights), 0, False
        entries = np.empty((table.num_numeric, self.size), np.int64)
        slot: Index
        for slot in range(table.num_numeric):
            column = np.asarray(table.values)[rows, table.numeric[slot]]
            ranks = np.searchsorted(table.distinct[slot, : table.num_distinct[slot]], column)
            entries[slot] = np.sort(np.where(np.isnan(column), MISSING_RANK, ranks) << 32 | np.arange(self.size))
        self.lists, self.list_start = Lists(entries), 0
        return 0

    def assign(self, test: Any) -> Index:
        """Put each row's branch in `table.side`, −1 if its value is missing, and count those."""
        table: Table = self.table
        attribute: Index = test.att_index
        missing: Index = 0
        i: Index
        bound = test.threshold
        if bound is not None:
            limit: float = test.bound if test.strict else bound
            for i in range(self.size):
                value: float = table.values[self.store.rows[self.start + i], attribute]
                table.side[i] = (1 if value > limit else 0) - (1 if value != value else 0)
                missing += value != value
            return missing

        slot: Index = table.nominal_before[attribute]
        first_cell: Int = table.cell_start[slot]
        num_labels: Int = table.cell_start[slot + 1] - first_cell - 1
        branch_of_label = test.branch_of_label
        for i in range(num_labels):
            table.branch_of_label[i] = i if branch_of_label is None else branch_of_label[i]
        for i in range(self.size):
            label: Int = table.cells[self.store.rows[self.start + i], slot] - first_cell
            table.side[i] = table.branch_of_label[label] if label < num_labels else -1
            missing += label == num_labels
        return missing

    def divide(self, num_branches: Index, missing: Index, keep: cython.bint) -> list[Rows]:
        """The sons' rows, by `table.side` and, for the `missing` rows, `table.shares`."""
        table: Table = self.table
        if table.in_wekas_order and self.lists is not UNSORTED:
            _adopt_last_order(self)
        num_receivers: Index = _plan_branches(self, num_branches, missing)
        total: Index = table.branch_start[num_branches]
        if table.copies.shape[0] < missing * num_receivers:
            table.copies = np.empty(2 * missing * num_receivers, np.int32)

        in_place: cython.bint = not (missing or keep or self.is_divided or table.in_wekas_order)
        store: Store = self.store if in_place else _take_store(table, total)
        start: Index = self.start if in_place else store.used - total
        _move_rows(self, store, start, num_branches, num_receivers)
        self.is_divided = self.is_divided or in_place

        lists: Lists = self.lists
        list_start: Index = self.list_start
        if lists is not UNSORTED and table.num_numeric:
            if missing or keep:
                lists = _take_lists(table, total)
                list_start = lists.used - total
            if self.size * table.num_numeric < WORTH_RELEASING_GIL:
                _move_lists(self, lists, list_start, num_branches, num_receivers, missing)
            else:
                with cython.nogil:
                    _move_lists(self, lists, list_start, num_branches, num_receivers, missing)
            if not keep:
                self.lists = UNSORTED

        sons: list[Rows] = []
        branch: Index
        for branch in range(num_branches):
            offset: Index = table.branch_start[branch]
            son: Rows = new_rows(table, store, start + offset, table.branch_start[branch + 1] - offset)
            son.lists, son.list_start = lists, list_start + offset
            sons.append(son)
        return sons


def new_rows(table: Table, store: Store, start: Index, size: Index) -> Rows:
    rows: Rows = Rows.__new__(Rows)
    rows.table, rows.store, rows.start, rows.size = table, store, start, size
    rows.lists, rows.list_start, rows.is_divided = UNSORTED, 0, False
    table.num_made += 1
    rows.serial = table.num_made
    return rows


@cython.cfunc
def _take_store(table: Table, size: Index) -> Store:
    """One whose last `size` used places are the caller's."""
    store: Store = table.open_store
    if store is None or store.used + size > store.rows.shape[0]:
        capacity: Index = max(size, SHARED_PLACES)
        store = Store(np.empty(capacity, np.int32), np.empty(capacity))
        if size < capacity:
            table.open_store = store
    store.used += size
    return store


@cython.cfunc
def _take_lists(table: Table, size: Index) -> Lists:
    lists: Lists = table.open_lists
    if lists is None or lists.used + size > lists.entries.shape[1]:
        capacity: Index = max(size, SHARED_PLACES // table.num_numeric)
        lists = Lists(np.empty((table.num_numeric, capacity), np.int64))
        if size < capacity:
            table.open_lists = lists
    lists.used += size
    return lists


@cython.cfunc
@cython.exceptval(check=False)
def _sort_as_weka(rows: Rows, chain: Longs) -> cython.void:
    """Each sort starts from the order that the one before left."""
    table: Table = rows.table
    slot: Index
    i: Index
    for slot in range(table.num_numeric):
        for i in range(rows.size):
            position: Long = chain[i] & POSITION_BITS if slot else i
            chain[i] = cython.cast(Long, table.ranks[slot, rows.store.rows[rows.start + position]]) << 32 | position
        table.sorter.sort(chain, 0, rows.size)
        for i in range(rows.size):
            rows.lists.entries[slot, rows.list_start + i] = chain[i]


@cython.cfunc
def _adopt_last_order(rows: Rows) -> cython.int:
    """Put the rows, and their `side`, in the order of the last list, and drop the lists."""
    table: Table = rows.table
    i: Index
    for i in range(rows.size):
        position: Index = rows.lists.entries[table.num_numeric - 1, rows.list_start + i] & POSITION_BITS
        table.spare_rows[i], table.place[i] = rows.store.rows[rows.start + position], table.side[position]
        table.spare_weights[i] = rows.store.weights[rows.start + position]
    for i in range(rows.size):
        rows.store.rows[rows.start + i], table.side[i] = table.spare_rows[i], table.place[i]
        rows.store.weights[rows.start + i] = table.spare_weights[i]
    rows.lists = UNSORTED
    return 0


@cython.cfunc
@cython.exceptval(check=False)
def _plan_branches(rows: Rows, num_branches: Index, missing: Index) -> Index:
    """Work out where each branch starts, and list and count those that receive the missing rows."""
    table: Table = rows.table
    i: Index
    for i in range(num_branches + 1):
        table.branch_fill[i] = 0
    for i in range(rows.size):
        table.branch_fill[table.side[i] + 1] += 1  # shifted by one, for the missing
    num_receivers: Index = 0
    table.branch_start[0] = 0
    for i in range(num_branches):
        table.branch_start[i + 1] = table.branch_start[i] + table.branch_fill[i + 1]
        if missing and table.shares[i] > 0:
            table.branch_start[i + 1] += missing
            table.receivers[num_receivers] = i
            num_receivers += 1
    return num_receivers


@cython.cfunc
@cython.exceptval(check=False)
def _move_rows(rows: Rows, store: Store, start: Index, num_branches: Index, num_receivers: Index) -> cython.void:
    """Deal the rows out in order, noting each one's position in its son: in `place`, or if missing in `copies`."""
    table: Table = rows.table
    i: Index
    receiver: Index
    branch: Index
    at: Index
    for i in range(rows.size):
        table.spare_rows[i] = rows.store.rows[rows.start + i]
        table.spare_weights[i] = rows.store.weights[rows.start + i]
    for branch in range(num_branches):
        table.branch_fill[branch] = 0
    copied: Index = 0
    for i in range(rows.size):
        branch = table.side[i]
        if branch >= 0:
            table.place[i] = table.branch_fill[branch]
            at = start + table.branch_start[branch] + table.branch_fill[branch]
            store.rows[at], store.weights[at] = table.spare_rows[i], table.spare_weights[i]
            table.branch_fill[branch] += 1
            continue
        table.place[i] = copied
        for receiver in range(num_receivers):
            branch = table.receivers[receiver]
            table.copies[copied] = table.branch_fill[branch]
            at = start + table.branch_start[branch] + table.branch_fill[branch]
            store.rows[at], store.weights[at] = table.spare_rows[i], table.shares[branch] * table.spare_weights[i]
            table.branch_fill[branch] += 1
            copied += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _move_lists(
    rows: Rows, lists: Lists, start: Index, num_branches: Index, num_receivers: Index, missing: Index
) -> cython.void:
    two_way: cython.bint = num_branches == 2 and not missing
    slot: Index
    i: Index
    if two_way:
        for i in range(rows.size):
            rows.table.place[i] = rows.table.place[i] << 1 | rows.table.side[i]
    for slot in range(rows.table.num_numeric if rows.size else 0):
        first: Long = rows.lists.entries[slot, rows.list_start]
        last: Long = rows.lists.entries[slot, rows.list_start + rows.size - 1]
        if first >> 32 == last >> 32 and not rows.table.keeps_constant_lists:
            # Nobody reads more of a constant list than its two ends.
            for i in range(num_branches):
                if rows.table.branch_start[i] < rows.table.branch_start[i + 1]:
                    lists.entries[slot, start + rows.table.branch_start[i]] = first
                    lists.entries[slot, start + rows.table.branch_start[i + 1] - 1] = first
        elif two_way:
            _move_two_ways(
                rows.lists.entries,
                rows.list_start,
                rows.size,
                lists.entries,
                start,
                slot,
                rows.table.place,
                rows.table.spare_entries,
            )
        else:
            _move_any_way(rows, lists.entries, start, slot, num_branches, num_receivers)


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
    left: Index = start
    right: Index = 0
    i: Index
    for i in range(first, first + size):
        entry: Long = source[slot, i]
        goes: Long = place[entry & POSITION_BITS]
        entry = (entry >> 32 << 32) | (goes >> 1)
        target[slot, left] = entry
        spare[right] = entry
        left += 1 - (goes & 1)
        right += goes & 1
    for i in range(right):
        target[slot, left + i] = spare[i]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _move_any_way(
    rows: Rows, target: LongMatrix, start: Index, slot: Index, num_branches: Index, num_receivers: Index
) -> cython.void:
    i: Index
    receiver: Index
    for i in range(rows.size):
        rows.table.spare_entries[i] = rows.lists.entries[slot, rows.list_start + i]
    for i in range(num_branches):
        rows.table.branch_fill[i] = start + rows.table.branch_start[i]
    for i in range(rows.size):
        entry: Long = rows.table.spare_entries[i]
        branch: Index = rows.table.side[entry & POSITION_BITS]
        place: Long = rows.table.place[entry & POSITION_BITS]
        entry = entry >> 32 << 32
        if branch >= 0:
            target[slot, rows.table.branch_fill[branch]] = entry | place
            rows.table.branch_fill[branch] += 1
            continue
        for receiver in range(num_receivers):
            branch = rows.table.receivers[receiver]
            target[slot, rows.table.branch_fill[branch]] = entry | cython.cast(
                Long, rows.table.copies[place + receiver]
            )
            rows.table.branch_fill[branch] += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _filter_lists(rows: Rows) -> cython.void:
    """Keep the entries that have a `place`, and renumber them by it."""
    slot: Index
    i: Index
    for slot in range(rows.table.num_numeric if rows.size else 0):
        first: Long = rows.lists.entries[slot, rows.list_start]
        last: Long = rows.lists.entries[slot, rows.list_start + rows.size - 1]
        unread: cython.bint = first >> 32 == last >> 32 and not rows.table.keeps_constant_lists
        kept: Index = rows.list_start
        for i in range(rows.size):
            entry: Long = (first >> 32 << 32) | i if unread else rows.lists.entries[slot, rows.list_start + i]
            place: Long = rows.table.place[entry & POSITION_BITS]
            rows.lists.entries[slot, kept] = (entry >> 32 << 32) | (place & POSITION_BITS)
            kept += place >= 0
