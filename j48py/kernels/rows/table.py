"""A training set as the tree kernels want it: numeric attributes sorted once, and nominal ones as cell numbers."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Int, IntMatrix, Long, LongMatrix, Matrix
from cython.cimports.j48py.kernels.base.counting import CountingSort
from cython.cimports.j48py.kernels.base.entries import MISSING_RANK, entry_of
from cython.cimports.j48py.kernels.base.ranking import pack, settle

if TYPE_CHECKING:
    from numpy.typing import NDArray

if not cython.compiled:  # table.pxd has this for C
    WORTH_RELEASING_GIL = 10000
CELLS_AT_ONCE = 70_000  # sorted by one thread, within the processor's cache
NO_ENTRIES = cython.declare(LongMatrix, np.empty((0, 0), np.int64))
NO_CELLS = cython.declare(IntMatrix, np.empty((0, 0), np.int32))
NO_VALUES = cython.declare(Matrix, np.empty((0, 0)))


class Table:
    """The whole set, of which a node's `Rows` are a part. Each attribute has a *slot* among those of its kind."""

    def __init__(self, data: Any, make_row: Any, *, draw: Any = None, only: Any = None) -> None:
        """With the data's `draw`, `values` are a larger table's, in which each row has a `source_row`.

        M5's and CART's kernels cannot follow that. Given `only` some numeric attributes, it leaves out the rest.
        """
        self.data, self.draw, self.header, self.make_row = data, draw, data.header, make_row
        self.values = draw.table if draw else data.values
        self.source_row = draw.numbers if draw else np.arange(len(data), dtype=np.int32)
        self._nonzeros: Any = None  # a sparse table has these, and is not sorted
        # By attribute; None for a numeric one.
        self.num_labels = dict(data.header.label_counts) if only is None else dict.fromkeys(only)
        self.label_counts = MappingProxyType(self.num_labels)
        self._memo: dict[Any, Any] = {}  # for what need be worked out only once in a fit
        self.observer: Any = None
        self.many_valued: Any = ()  # the nominal attributes with about as many labels as there are rows
        self.num_rows, self.num_attributes = self.source_row.shape[0], self.values.shape[1]
        self.has_missing = self.lacks_classes = self.is_sorted = self.resorts = self.keeps_constant_lists = False
        ints: IntMatrix = np.zeros((6, self.num_attributes + 1), np.int32)
        self.numeric, self.nominal, self.num_distinct = ints[0], ints[1], ints[2]
        self.numeric_before, self.nominal_before, self.cell_start = ints[3], ints[4], ints[5]
        self.num_numeric = self.num_nominal = self.most_labels = 0
        for i in range(self.num_attributes):
            count = self.num_labels.get(i, -1)
            if count is None:
                self.numeric[self.num_numeric] = i
                self.num_numeric += 1
            elif count >= 0:  # a cell for each label, and then one for missing
                self.nominal[self.num_nominal], self.most_labels = i, max(self.most_labels, count)
                self.cell_start[self.num_nominal + 1] = self.cell_start[self.num_nominal] + count + 1
                self.num_nominal += 1
            self.numeric_before[i + 1], self.nominal_before[i + 1] = self.num_numeric, self.num_nominal
        self.is_incomplete = np.zeros(self.num_rows, np.uint8)
        self.sorted_entries, self.distinct, self.cells = NO_ENTRIES, NO_VALUES, NO_CELLS

        self.targets = self.class_values = data.class_values.copy()
        self.num_classes = data.header.class_attribute.num_values
        self.class_of_row = np.zeros(self.num_rows, np.int32)
        for i in range(self.num_rows):
            self.lacks_classes |= self.targets[i] != self.targets[i]
            if 0 <= self.targets[i] < self.num_classes:
                self.class_of_row[i] = cython.cast(Index, self.targets[i])

    def measure_class_from(self, offset: float, scale: float = 1.0) -> None:
        """From now on the kernels sum a numeric class less this offset, and divided by this scale."""
        self.targets = (self.class_values - offset) / scale

    def remembered(self, question: Any, *classes: object) -> Any:
        """`question(*classes)`, which is asked only once."""
        key = question, classes
        answer = self._memo.get(key, key)
        if answer is key:
            answer = self._memo[key] = question(*classes)
        return answer

    def slot_of(self, attribute: Index) -> Index:
        """Of a numeric attribute; −1 for any other."""
        slot: Index = self.numeric_before[attribute]
        return slot if slot < self.numeric_before[attribute + 1] else -1

    def numeric_slot(self, attribute: Index) -> Index:
        is_ready: cython.bint = self.is_sorted or self._nonzeros is not None
        if not (is_ready and 0 <= attribute < self.num_attributes and self.slot_of(attribute) >= 0):
            raise IndexError(f"attribute {attribute} is not a numeric one of the rows that the tree grows on")
        return self.slot_of(attribute)

    def _cells_of(self, rows: Any, attributes: Any) -> NDArray[np.float64]:
        return np.asarray(self.values)[np.asarray(self.source_row)[rows], attributes]

    def _sort(self, map_parts: Any) -> None:
        """List the rows by each numeric attribute. `map_parts` is `map`, or shares the parts among threads."""
        self.sorted_entries = np.empty((self.num_numeric + 1, self.num_rows), np.int64)
        parts = list(map_parts(self._sort_part, range(0, self.num_numeric, self._part_size())))
        if len(parts) == 1:
            self.distinct = parts[0]
        elif parts:
            distinct = np.empty((self.num_numeric, np.max(self.num_distinct)))
            end: Index = self.num_numeric
            while parts:
                part = parts.pop()
                distinct[end - len(part) : end, : part.shape[1]] = part
                end -= len(part)
            self.distinct = distinct
        self._number_cells()
        self.is_sorted = True

    def ensure_ranks(self) -> int:
        """For a table that was left unsorted. Its rows then make their own lists."""
        if not self.is_sorted:
            self._sort(map)
            self.sorted_entries = NO_ENTRIES
        return 0

    def _leave_out_zeros(self, nonzeros: Any) -> None:
        """In place of `_sort`."""
        self._nonzeros = nonzeros
        np.asarray(self.is_incomplete)[nonzeros.rows[np.isnan(nonzeros.values)]] = 1
        self._number_cells()

    def _part_size(self) -> int:
        return max(1, CELLS_AT_ONCE // max(self.num_rows, 1))

    def _sort_part(self, first: Index) -> NDArray[np.float64]:
        """Sort by some attributes from this slot on, and give their distinct values."""
        end: Index = min(first + self._part_size(), self.num_numeric)
        column_array = np.empty((end - first, self.num_rows))
        columns: Matrix = column_array
        bits: LongMatrix = column_array.view(np.int64)
        spare: Doubles = np.empty(self.num_rows)
        counter: CountingSort = CountingSort(self.num_rows)
        entries = np.asarray(self.sorted_entries)
        with cython.nogil:
            for block in range(0, self.num_rows, 128):
                for slot in range(first, end):
                    for row in range(block, min(block + 128, self.num_rows)):
                        value: float = self.values[self.source_row[row], self.numeric[slot]]
                        columns[slot - first, row] = value + 0.0  # no −0
                        if value != value:
                            self.is_incomplete[row] = 1
            for slot in range(first, end):
                self.num_distinct[slot] = counter.rank(
                    columns[slot - first], bits[slot - first], self.sorted_entries[slot]
                )
                if self.num_distinct[slot] >= 0:
                    continue
                pack(columns[slot - first], bits[slot - first], self.sorted_entries[slot])
                with cython.gil:
                    entries[slot].sort()
                if not settle(columns[slot - first], self.sorted_entries[slot], spare):
                    with cython.gil:
                        entries[slot] = column_array[slot - first].argsort()
                    settle(columns[slot - first], self.sorted_entries[slot], spare)
                self._rank(slot, spare, columns[slot - first])
        if end - first == self.num_numeric:
            return column_array
        return column_array[:, : np.max(self.num_distinct[first:end])].copy()

    def _rank(self, slot: Index, in_order: Doubles, distinct: Doubles) -> cython.void:
        """Make entries of a list of rows, given their values, and list those that differ."""
        rank: Long = -1
        for i in range(self.num_rows):
            if in_order[i] == in_order[i]:
                rank += 1 if i == 0 or in_order[i] != in_order[i - 1] else 0
                distinct[rank] = in_order[i]
                self.sorted_entries[slot, i] = entry_of(rank, self.sorted_entries[slot, i])
            else:
                self.sorted_entries[slot, i] = entry_of(MISSING_RANK, self.sorted_entries[slot, i])
        self.num_distinct[slot] = rank + 1

    def _number_cells(self) -> int:
        self.cells = np.empty((self.num_rows, self.num_nominal), np.int32)
        counts: Doubles = np.empty(self.num_nominal)
        for slot in range(self.num_nominal):
            counts[slot] = self.cell_start[slot + 1] - self.cell_start[slot] - 1
        with cython.nogil:
            for row in range(self.num_rows):
                source: Index = self.source_row[row]
                lacking: cython.bint = False
                for slot in range(self.num_nominal):
                    value: float = abs(self.values[source, self.nominal[slot]])
                    label: float = value if value < counts[slot] else counts[slot]
                    self.cells[row, slot] = self.cell_start[slot] + cython.cast(Int, label)
                    lacking |= label == counts[slot]
                self.is_incomplete[row] |= lacking
                self.has_missing |= self.is_incomplete[row]
        return 0

    def _in_order(self, attribute: Index) -> Doubles:
        """The values that a numeric attribute has."""
        slot: Index = self.numeric_slot(attribute)
        if self.is_sorted:
            return self.distinct[slot, : self.num_distinct[slot]]
        return self._nonzeros.known(slot)

    def distinct_values(self, attribute: Index) -> NDArray[np.float64]:
        """Of a numeric attribute of a sorted table, in rising order."""
        return np.array(self._in_order(attribute))

    def has_gap(self, attribute: Index, gap: float) -> bool:
        """Whether any two neighbouring values of a numeric attribute are further apart than this."""
        values: Doubles = self._in_order(attribute)
        for i in range(1, values.shape[0]):  # noqa: SIM110
            if values[i - 1] + gap < values[i]:
                return True
        return False

    def value_at_or_below(self, attribute: Index, limit: float) -> float:
        """The largest value of a numeric attribute that does not exceed the limit; the limit, if there is none."""
        values: Doubles = self._in_order(attribute)
        low: Index = -1
        high: Index = values.shape[0]
        while high - low > 1:
            middle: Index = (low + high) >> 1
            if values[middle] <= limit:
                low = middle
            else:
                high = middle
        for row in range(self.num_rows if low >= 0 and values[low] == 0 else 0):
            if self.values[self.source_row[row], attribute] == 0:  # the first one's sign shows: Weka prints -0
                return float(self.values[self.source_row[row], attribute])
        return float(values[low]) if low >= 0 else limit
