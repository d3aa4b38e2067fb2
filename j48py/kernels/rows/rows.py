"""The rows at one node of a tree, and their division among its sons.

Rows are stretches of shared arrays. A division rearranges the stretch in place when it can, which leaves the parent
the same rows in another order, and hands the sorted lists on to the sons, still in order. Rows that have given their
lists away sort themselves again if they are asked to.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Index,
    Int,
    Long,
    Longs,
    ReadDoubles,
    ReadLongs,
)
from cython.cimports.j48py.kernels.rows.partition import (
    Lists,
    Store,
    filter_lists,
    move_lists,
    move_rows,
    plan_branches,
    take_lists,
    take_store,
)
from cython.cimports.j48py.kernels.rows.table import MISSING_RANK, POSITION_BITS, WORTH_RELEASING_GIL, Table

if TYPE_CHECKING:
    from numpy.typing import NDArray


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
    def header(self) -> Any:
        return self.table.header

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
        store: Store = take_store(table, size)
        chosen: Rows = new_rows(table, store, store.used - size, size)
        i: Index
        for i in range(self.size):
            table.place[i] = -1
        for i in range(size):
            store.rows[chosen.start + i] = self.store.rows[self.start + positions[i]]
            store.weights[chosen.start + i] = weights[i]
            table.place[positions[i]] = i
        if ordered and self.lists is not UNSORTED and not table.in_wekas_order:
            with cython.nogil:
                filter_lists(table, self.lists, self.list_start, self.size)
            chosen.lists, chosen.list_start, self.lists = self.lists, self.list_start, UNSORTED
        return chosen

    def ensure_sorted(self) -> int:
        if self.lists is not UNSORTED:
            return 0
        table: Table = self.table
        if table.in_wekas_order:
            self.lists = take_lists(table, self.size)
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

    def is_constant(self, slot: Index) -> cython.bint:
        """Whether a sorted list holds one value throughout, or only missing ones."""
        last: Index = self.list_start + self.size - 1
        return self.lists.entries[slot, self.list_start] >> 32 == self.lists.entries[slot, last] >> 32

    def end_of_known(self, slot: Index) -> Index:
        """Where the missing values start, in a sorted list that is not constant."""
        end: Index = self.list_start + self.size
        while self.lists.entries[slot, end - 1] >> 32 == MISSING_RANK:
            end -= 1
        return end

    def assign(self, test: Any) -> Index:
        """Put each row's branch in `table.side`, −1 if its value is missing, and count those."""
        table: Table = self.table
        attribute: Index = test.att_index
        bound = test.threshold
        branch_of_label = test.branch_of_label if bound is None else None
        limit: float = 0.0 if bound is None else test.bound if test.strict else bound
        # A split is first counted and then made, which need not look at the rows twice.
        same: cython.bint = self.serial == table.assigned_rows and attribute == table.assigned_attribute
        if same and limit == table.assigned_limit and branch_of_label is None:
            return table.assigned_missing
        table.assigned_rows = self.serial if branch_of_label is None else -1
        table.assigned_attribute, table.assigned_limit = attribute, limit

        missing: Index = 0
        i: Index
        if bound is not None:
            for i in range(self.size):
                value: float = table.values[self.store.rows[self.start + i], attribute]
                table.side[i] = (1 if value > limit else 0) - (1 if value != value else 0)
                missing += value != value
            table.assigned_missing = missing
            return missing

        slot: Index = table.nominal_before[attribute]
        first_cell: Int = table.cell_start[slot]
        num_labels: Int = table.cell_start[slot + 1] - first_cell - 1
        for i in range(num_labels):
            table.branch_of_label[i] = i if branch_of_label is None else branch_of_label[i]
        for i in range(self.size):
            label: Int = table.cells[self.store.rows[self.start + i], slot] - first_cell
            table.side[i] = table.branch_of_label[label] if label < num_labels else -1
            missing += label == num_labels
        table.assigned_missing = missing
        return missing

    def divide(self, num_branches: Index, missing: Index, keep: cython.bint) -> list[Rows]:
        """The sons' rows, by `table.side` and, for the `missing` rows, `table.shares`."""
        table: Table = self.table
        if table.in_wekas_order and self.lists is not UNSORTED:
            _adopt_last_order(self)
        table.assigned_rows = -1
        total: Index = plan_branches(table, self.size, num_branches, missing)
        in_place: cython.bint = not (missing or keep or self.is_divided or table.in_wekas_order)
        store: Store = self.store if in_place else take_store(table, total)
        start: Index = self.start if in_place else store.used - total
        move_rows(table, self.store, self.start, self.size, store, start)
        self.is_divided = self.is_divided or in_place

        lists: Lists = self.lists
        list_start: Index = self.list_start
        if lists is not UNSORTED and table.num_numeric:
            if missing or keep:
                lists = take_lists(table, total)
                list_start = lists.used - total
            if self.size * table.num_numeric < WORTH_RELEASING_GIL:
                move_lists(table, self.lists, self.list_start, self.size, lists, list_start)
            else:
                with cython.nogil:
                    move_lists(table, self.lists, self.list_start, self.size, lists, list_start)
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
