"""The rows at one node of a tree, and their division among its sons.

Rows are stretches of shared arrays. A division rearranges the stretch in place when it can, which leaves the parent
the same rows in another order, and hands the sorted lists on to the sons, still in order. Rows that have given their
lists away sort themselves again if they are asked to.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long, Longs, ReadDoubles, ReadLongs
from cython.cimports.j48py.kernels.base.entries import MISSING_RANK, position_of, rank_of
from cython.cimports.j48py.kernels.base.fields import ATT_INDEX, BRANCH_OF_LABEL, NUM_SUBSETS, THRESHOLD
from cython.cimports.j48py.kernels.rows.order import adopt_last_order, sort_as_weka
from cython.cimports.j48py.kernels.rows.partition import Lists, Store, Workspace
from cython.cimports.j48py.kernels.rows.table import WORTH_RELEASING_GIL, Table
from cython.cimports.libc.math import nextafter

if TYPE_CHECKING:
    from numpy.typing import NDArray

INFINITY = cython.declare(cython.double, np.inf)
UNSORTED = cython.declare(Lists, Lists(np.empty((0, 0), np.int64)))


class Rows:
    """Some rows of a `table`, each with a weight that may be a fraction of its own. Iterating gives Instances."""

    def __init__(self, table: Table, weights: ReadDoubles) -> None:
        """All the rows of a table. They take over its sorted lists, if it has any."""
        if weights.shape[0] != table.num_rows:
            raise ValueError("every row needs a weight")
        store: Store = Store(np.arange(table.num_rows, dtype=np.int32), np.array(weights), _are_unit(weights))
        self._begin(Workspace(table), store, 0, table.num_rows)
        if table.sorted_entries.shape[0]:
            self.lists, table.sorted_entries = Lists(table.sorted_entries), UNSORTED.entries

    def _begin(self, work: Workspace, store: Store, start: Index, size: Index) -> cython.void:
        work.num_made += 1
        self.table, self.work, self.serial = work.table, work, work.num_made
        self.store, self.start, self.size = store, start, size
        self.lists, self.list_start, self.bag = UNSORTED, 0, 0
        self.nonzeros: Any = None  # in place of the lists, in a sparse table
        self.counted: Any = None  # a Distribution that has these rows' class weights as its `bag`, if one is known
        self.is_divided = self.is_resorted = self.kept = False
        self.scored: Any = None  # the tests that a selection made for these rows, by attribute

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[Any]:
        return iter(self._listed(-1))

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

    @property
    def values(self) -> NDArray[np.float64]:
        """Rows by attributes, the class among them."""
        return self.table._cells_of(self.indices, slice(None))

    @property
    def class_values(self) -> NDArray[np.float64]:
        return self.table._cells_of(self.indices, self.header.class_index)

    @property
    def has_fractions(self) -> bool:
        """Whether any weight may be other than 1."""
        return not self.store.is_unit

    @property
    def has_lists(self) -> bool:
        """Whether they are sorted, as they are until they are divided."""
        return self.lists is not UNSORTED or self.nonzeros is not None

    def _follow(self, order: str, every_list: cython.bint) -> None:
        """For the root: "wekas_ties" orders equal values as Weka's sort does, and "resorted" has every node do so.

        Each sort at a node then starts from the order that the last one left, and the sons inherit the final one.
        Unless `every_list` is read, one whose values have become all equal is left behind.
        """
        self.table.resorts, self.table.keeps_constant_lists = order == "resorted", every_list
        if order == "wekas_ties" and self.size and self.lists is not UNSORTED:
            with cython.nogil:
                sort_as_weka(self.work, self.lists, self.list_start, self.size, False)

    def sorted_by(self, attribute: Index) -> list[Any]:
        """The rows by rising value of a numeric attribute. Those that miss it come last."""
        self.sort()
        slot: Index = self.table.numeric_slot(attribute)
        return self._listed(
            slot if self.size and (self.table.keeps_constant_lists or not self.is_constant(slot)) else -1
        )

    def as_met_by(self, attribute: Index) -> list[Any]:
        """The rows as they lie; or if each node sorts them, as the sorts up to this attribute's left them."""
        return self._listed(self.list_met_by(max(-1, min(attribute, self.table.num_attributes - 1))))

    def sort(self) -> Any:
        """Make their sorted lists if they have none, and sort anew if the order is one in which every node does."""
        self.ensure_lists()
        self.resort()

    def scanner(self, kind: Any, *arguments: Any) -> Any:
        """This thread's `kind(table, *arguments)`, which is made when it is first asked for."""
        found = self.work.scanners.get(kind)
        if found is None:
            found = self.work.scanners[kind] = kind(self.table, *arguments)
        return found

    def _move_to(self, work: Workspace) -> None:
        """For another thread."""
        work.num_made += 1
        self.work, self.serial = work, work.num_made

    def _reweigh(self, weights: NDArray[np.float64]) -> None:
        """Take new weights, by the rows' numbers in the table, and stay sorted as they are."""
        self.store, self.start, self.counted = Store(self.indices, weights[self.indices], False), 0, None

    def drop_lists(self) -> Any:
        """Free the sorted lists, which a leaf has no more use for."""
        if not self.kept:
            self.lists, self.nonzeros = UNSORTED, None

    def split(self, test: Any, shares: Any = None) -> list[Rows]:
        """The rows of each branch of a test that is plain data.

        One whose value is missing goes down all, by `shares()` or else by the test's own. Rows that are `kept` stay in
        their order, and keep their lists.
        """
        num_branches: Index = NUM_SUBSETS.of(test)
        missing: Index = self.assign(test)
        if missing:
            parts, least_share = (list(test.shares), test.least_share) if shares is None else (list(shares()), 0.0)
            if len(parts) != num_branches:
                raise ValueError(f"this test has {num_branches} branches, but {len(parts)} shares")
            missing = self.assign(test)  # that may have been a user's code, which divides rows too
            for branch in range(num_branches):
                self.work.shares[branch] = parts[branch] if parts[branch] > least_share else 0.0
        return self.divide(num_branches, missing)

    def select(self, positions: ReadLongs, weights: ReadDoubles, take_lists: cython.bint = False) -> Rows:
        """The rows at these distinct positions, with new weights. They copy the sorted lists, or take them."""
        work: Workspace = self.work
        size: Index = positions.shape[0]
        store: Store = work.take_store(size, _are_unit(weights))
        chosen: Rows = new_rows(work, store, store.used - size, size)
        chosen.nonzeros = self.nonzeros
        for i in range(self.size):
            work.place[i] = -1
        for i in range(size):
            if weights.shape[0] != size or not 0 <= positions[i] < self.size or work.place[positions[i]] >= 0:
                raise ValueError("positions must be distinct and within the rows, and have a weight each")
            store.rows[chosen.start + i], work.place[positions[i]] = self.store.rows[self.start + positions[i]], i
            if not store.is_unit:
                store.weights[chosen.start + i] = weights[i]
        if self.lists is not UNSORTED:
            chosen.lists = self.lists if take_lists else work.take_lists(size)
            chosen.list_start = self.list_start if take_lists else chosen.lists.used - size
            with cython.nogil:
                work.filter_lists(self.lists, self.list_start, self.size, chosen.lists, chosen.list_start, size)
            self.lists = UNSORTED if take_lists else self.lists
        return chosen

    def ensure_lists(self) -> int:
        table: Table = self.table
        self.nonzeros = None
        if self.lists is not UNSORTED:
            return 0
        rows = self.indices
        # A store of their own, or the divisions of former sons would move these rows under the lists.
        self.store = Store(rows, self.weights, self.store.is_unit)
        self.start, self.list_start, self.is_divided, self.is_resorted = 0, 0, False, False
        table.ensure_ranks()
        entries = np.empty((table.num_numeric + 1, self.size), np.int64)
        for slot in range(table.num_numeric):
            column = table._cells_of(rows, table.numeric[slot])
            ranks = np.searchsorted(table.distinct[slot, : table.num_distinct[slot]], column)
            entries[slot] = np.sort(np.where(np.isnan(column), MISSING_RANK, ranks) << 32 | np.arange(self.size))
        self.lists = Lists(entries)
        return 0

    def resort(self) -> cython.void:
        if self.table.resorts and self.table.num_numeric and self.size and not self.is_resorted:
            sort_as_weka(self.work, self.lists, self.list_start, self.size, True)
            adopt_last_order(self.work, self.store, self.start, self.lists, self.list_start, self.size)
            self.is_resorted = True

    def is_constant(self, slot: Index) -> cython.bint:
        """Whether a sorted list holds one value throughout, or only missing ones."""
        last: Index = self.list_start + self.size - 1
        return rank_of(self.lists.entries[slot, self.list_start]) == rank_of(self.lists.entries[slot, last])

    def end_of_known(self, slot: Index) -> Index:
        """Where the missing values start, in a sorted list that is not constant."""
        end: Index = self.list_start + self.size
        while rank_of(self.lists.entries[slot, end - 1]) == MISSING_RANK:
            end -= 1
        return end

    def list_met_by(self, attribute: Index) -> Index:
        """The slot of the list that `as_met_by` follows; −1 for the rows as they lie."""
        if not (self.is_resorted and self.table.keeps_constant_lists and self.lists.entries.shape[0]):
            return -1
        sorts: Index = self.table.numeric_before[attribute + 1]
        return sorts - 1 if sorts else self.table.num_numeric

    if not cython.compiled:  # rows.pxd has this for C, so that other kernels can inline it

        def position_in(self, slot: int, i: int) -> int:
            """Of the i-th row of a sorted list; with a negative slot, of the rows as they lie."""
            return i if slot < 0 else position_of(self.lists.entries[slot, self.list_start + i])

    def _listed(self, slot: Index) -> list[Any]:
        values, header, make_row = np.asarray(self.table.values), self.header, self.table.make_row
        listed: list[Any] = []
        for i in range(self.size):
            at: Index = self.start + self.position_in(slot, i)
            listed.append(
                make_row(header, values[self.table.source_row[self.store.rows[at]]], float(self.store.weights[at]))
            )
        return listed

    def assign(self, test: Any) -> Index:
        """Put each row's branch in the workspace's `side`, and count those whose value is missing."""
        table: Table = self.table
        work: Workspace = self.work
        attribute: Index = ATT_INDEX.of(test)
        num_branches: Index = NUM_SUBSETS.of(test)
        bound, branch_of_label = THRESHOLD.of(test), BRANCH_OF_LABEL.of(test)
        num_labels = table.num_labels.get(attribute, -1)
        if num_labels == -1 or (bound is None) == (num_labels is None) or num_branches < (1 if num_labels else 2):
            raise ValueError(f"this test with {num_branches} branches does not fit attribute {attribute} of these rows")
        work.make_room(num_branches)
        count: Index = num_labels or 0
        is_mapped: cython.bint = bound is None and (branch_of_label is not None or count > num_branches)
        if is_mapped and branch_of_label is not None and len(branch_of_label) < count:
            raise ValueError(f"this test does not give each of {count} labels a branch")
        for i in range(min(count, self.size) if is_mapped else 0):  # the labels; or if fewer, those of these rows
            value: float = i if count <= self.size else self.value_at(i, attribute)
            label: Index = cython.cast(Index, value) if 0 <= value < count else 0
            work.branch_of_label[label] = label if branch_of_label is None else branch_of_label[label]
            if not 0 <= work.branch_of_label[label] < num_branches:
                raise ValueError(f"label {label} has no branch in this test")
        limit: float = 0.0 if bound is None else nextafter(bound, -INFINITY) if test.strict else bound
        if self.size < WORTH_RELEASING_GIL:
            return self.find_sides(attribute, limit, is_mapped)
        with cython.nogil:
            return self.find_sides(attribute, limit, is_mapped)

    def find_sides(self, attribute: Index, limit: float, is_mapped: cython.bint) -> Index:
        """`assign` by a limit, or by label: each to its own branch, or as the workspace's `branch_of_label` says."""
        slot: Index = self.table.slot_of(attribute)
        missing: Index = 0
        if slot < 0:
            slot = self.table.nominal_before[attribute]
            first: Index = self.table.cell_start[slot]
            count: Index = self.table.cell_start[slot + 1] - first - 1
            for i in range(self.size):
                if self.table.cells.shape[0]:  # which are nearer at hand than the values
                    label: Index = self.table.cells[self.store.rows[self.start + i], slot] - first
                else:
                    value = self.value_at(i, attribute)
                    label = cython.cast(Index, value) if 0 <= value < count else count
                label = label if label < count else -1
                self.work.side[i] = self.work.branch_of_label[label] if is_mapped and label >= 0 else label
                missing += label < 0
            return missing
        if not self.lists.entries.shape[0] or not self.size or self.is_constant(slot):
            for i in range(self.size):
                value = self.value_at(i, attribute)
                self.work.side[i] = (1 if value > limit else 0) - (1 if value != value else 0)
                missing += value != value
            return missing
        end: Index = self.end_of_known(slot)
        for i in range(self.list_start, self.list_start + self.size):  # which spares a jump into the table for each
            entry: Long = self.lists.entries[slot, i]
            side: Index = (1 if self.table.distinct[slot, rank_of(entry)] > limit else 0) if i < end else -1
            self.work.side[position_of(entry)] = side
        return self.list_start + self.size - end

    def value_at(self, position: Index, attribute: Index) -> float:
        return self.table.values[self.table.source_row[self.store.rows[self.start + position]], attribute]

    def divides_in_place(self) -> cython.bint:
        """Unless some row is shared among the sons."""
        return not (self.kept or self.is_divided or self.table.resorts)

    def divide(self, num_branches: Index, missing: Index) -> list[Rows]:
        """The sons' rows, by the workspace's `side` and, for the `missing` rows, its `shares`."""
        work: Workspace = self.work
        total: Index = work.plan_branches(self.size, num_branches, missing)
        if work.copies.shape[0] < missing * work.num_receivers:
            work.copies = np.empty(2 * missing * work.num_receivers, np.int32)
        in_place: cython.bint = not missing and self.divides_in_place()
        store: Store = self.store if in_place else work.take_store(total, self.store.is_unit and not missing)
        start: Index = self.start if in_place else store.used - total
        lists: Lists = self.lists
        list_start: Index = self.list_start
        if lists is not UNSORTED and self.table.num_numeric and (missing or self.kept):
            lists = work.take_lists(total)
            list_start = lists.used - total
        if self.size * max(lists.entries.shape[0], 1) < WORTH_RELEASING_GIL:
            self.move(store, start, lists, list_start)
        else:
            with cython.nogil:
                self.move(store, start, lists, list_start)
        return self.sons(store, start, lists, list_start, work.branch_start[: num_branches + 1])

    def move(self, store: Store, start: Index, lists: Lists, list_start: Index) -> cython.void:
        self.work.move_rows(self.store, self.start, self.size, store, start)
        if lists.entries.shape[0]:
            self.work.move_lists(self.lists, self.list_start, self.size, lists, list_start)

    def sons(self, store: Store, start: Index, lists: Lists, list_start: Index, offsets: Longs) -> list[Rows]:
        """After a `move` to these places, where each son's rows run from one offset to the next."""
        self.work.num_made += 1
        self.serial = self.work.num_made  # what a scanner knew of these rows no longer holds
        self.is_divided = self.is_divided or (store is self.store and start == self.start)
        sons: list[Rows] = [self] * (offsets.shape[0] - 1)
        for branch in range(len(sons)):
            son: Rows = new_rows(self.work, store, start + offsets[branch], offsets[branch + 1] - offsets[branch])
            son.lists, son.list_start, son.nonzeros = lists, list_start + offsets[branch], self.nonzeros
            sons[branch] = son
        self.drop_lists()
        return sons


def new_rows(work: Workspace, store: Store, start: Index, size: Index) -> Rows:
    rows: Rows = Rows.__new__(Rows)
    rows._begin(work, store, start, size)
    return rows


@cython.cfunc
@cython.exceptval(check=False)
def _are_unit(weights: ReadDoubles) -> cython.bint:
    for i in range(weights.shape[0]):  # noqa: SIM110
        if weights[i] != 1:
            return False
    return True
