"""Weights by class: of a node's rows, and of the branches of a test."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.bags import Bags, Chunk, new_bags
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import POSITION_BITS, Table


class ClassTable(Table):
    """A Table with a nominal class. Rows whose class is missing must not be counted."""

    def set_classes(self, class_index: Index, num_classes: Index) -> None:
        self.class_of_row, self.num_classes, self.lacks_classes = np.empty(self.num_rows, np.int32), num_classes, False
        row: Index
        for row in range(self.num_rows):
            value: float = self.values[row, class_index]
            self.class_of_row[row] = cython.cast(Index, value) if value == value else 0
            self.lacks_classes |= value != value
        self.counts = np.empty((self.most_branches + 1) * (num_classes + 1))
        self.chunk = Chunk(0)
        self.leaves: dict[int, Any] = {}


def count_leaf(rows: Rows, kind: type) -> Any:
    """The distribution of the rows in one bag, as this kind of Bags."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    table.counts[table.num_classes] = count_classes(table, rows)
    return _kept(table, 1, 0, kind)


def class_weights(rows: Rows) -> list[float]:
    table: ClassTable = cython.cast(ClassTable, rows.table)
    count_classes(table, rows)
    return _listed(table)


def weigh(rows: Rows) -> tuple[float, float]:
    """The rows' weight, and how much of it is outside their heaviest class."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    total: float = count_classes(table, rows)
    return float(total), float(total - _majority(table))


def shared_leaf(rows: Rows, make: Any) -> Any:
    """`make(rows)` for rows that are to be a leaf. Leaves are much alike, so equal ones are made once."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    rows.drop_lists()
    count_classes(table, rows)
    code: Long = 0  # the weights that are not 0, and their classes, as digits
    label: Index
    for label in range(table.num_classes):
        weight: float = table.counts[label]
        if weight != 0:
            if weight >= 256 or weight != cython.cast(Index, weight) or label >= 64 or code >= 1 << 48:
                return make(rows)
            code = code << 14 | label << 8 | cython.cast(Index, weight)
    key = int(code)
    leaf = table.leaves.get(key)
    if leaf is None:
        leaf = table.leaves[key] = make(rows)
    return leaf


def tally(rows: Rows, prediction: Index) -> tuple[list[float], float]:
    """The rows' class weights, and the weight that a prediction gets wrong, added up row by row."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    wrong: float = 0.0
    i: Index
    for i in range(rows.start, rows.start + rows.size):
        wrong += rows.store.weights[i] if table.class_of_row[rows.store.rows[i]] != prediction else 0.0
    count_classes(table, rows)
    return _listed(table), float(wrong)


def count_branches(rows: Rows, test: Any, kind: type, just_chosen: cython.bint) -> tuple[Any, Any]:
    """The distribution of the rows whose tested value is known, and that with the others added as fractions.

    Both are this kind of Bags. Each margin is summed in Weka's order, which for a test
    `just_chosen` is that of the scan which found it.
    """
    table: ClassTable = cython.cast(ClassTable, rows.table)
    num_bags: Index = test.num_subsets
    if just_chosen:
        rows.ensure_sorted()
    missing: Index = rows.assign(test)
    width: Index = table.num_classes + 1  # the last column and the last row of the counts are the margins
    i: Index
    bag: Index
    label: Index
    position: Index
    weight: float
    for i in range((num_bags + 1) * width):
        table.counts[i] = 0
    total: float = 0.0
    attribute: Index = test.att_index
    last_sort: Index = table.numeric_before[attribute + 1] - 1 if just_chosen and table.in_wekas_order else -1
    for i in range(rows.size):
        position = _position(rows, last_sort, i)
        bag, weight = table.side[position], rows.store.weights[rows.start + position]
        if bag >= 0:
            label = table.class_of_row[rows.store.rows[rows.start + position]]
            table.counts[bag * width + label] += weight
            table.counts[bag * width + width - 1] += weight
            table.counts[num_bags * width + label] += weight
            total += weight
    if just_chosen and test.threshold is not None:
        total = table.counts[width - 1] + table.counts[2 * width - 1]
    elif just_chosen and test.branch_of_label is not None:  # the rest is the whole less the one label
        table.counts[3 * width - 1] = total
        for i in range(width):
            table.counts[width + i] = max(table.counts[2 * width + i] - table.counts[i], 0.0)
    table.counts[(num_bags + 1) * width - 1] = total
    known = _kept(table, num_bags, num_bags * width, kind)
    if not missing:
        return known, known

    for bag in range(num_bags):
        table.shares[bag] = table.counts[bag * width + width - 1] / total if total >= EPSILON else 1.0 / num_bags
    last_sort = table.num_numeric - 1 if just_chosen and table.in_wekas_order else -1
    for i in range(rows.size):
        position = _position(rows, last_sort, i)
        if table.side[position] < 0:
            label = table.class_of_row[rows.store.rows[rows.start + position]]
            weight = rows.store.weights[rows.start + position]
            for bag in range(num_bags):
                table.counts[bag * width + label] += table.shares[bag] * weight
                table.counts[bag * width + width - 1] += table.shares[bag] * weight
            table.counts[num_bags * width + label] += weight
            total += weight
    table.counts[(num_bags + 1) * width - 1] = total
    return known, _kept(table, num_bags, num_bags * width, kind)


def count_classes(table: ClassTable, rows: Rows) -> float:
    """Leave the rows' class weights at the start of `table.counts`, and give their total."""
    total: float = 0.0
    i: Index
    for i in range(table.num_classes):
        table.counts[i] = 0
    for i in range(rows.start, rows.start + rows.size):
        table.counts[table.class_of_row[rows.store.rows[i]]] += rows.store.weights[i]
        total += rows.store.weights[i]
    return total


@cython.cfunc
@cython.exceptval(check=False)
def _majority(table: ClassTable) -> float:
    heaviest: float = 0.0
    i: Index
    for i in range(table.num_classes):
        if table.counts[i] - heaviest > EPSILON:
            heaviest = table.counts[i]
    return heaviest


@cython.cfunc
def _kept(table: ClassTable, num_bags: Index, margin: Index, kind: type) -> Bags:
    """A lasting copy of the counts, whose last row starts at `margin`."""
    size: Index = margin + table.num_classes + 1
    table.chunk = table.chunk.with_room(size)
    start: Index = table.chunk.used - size
    i: Index
    for i in range(size):
        table.chunk.numbers[start + i] = table.counts[i]
    return new_bags(kind, table.chunk, start, start + margin, num_bags, table.num_classes)


@cython.cfunc
def _listed(table: ClassTable) -> list[float]:
    weights: list[float] = [0.0] * table.num_classes  # most are 0, and can share one object
    label: Index
    for label in range(table.num_classes):
        if table.counts[label] != 0:
            weights[label] = float(table.counts[label])
    return weights


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _position(rows: Rows, slot: Index, i: Index) -> Index:
    """Of the i-th row of a sorted list; with a negative slot, of the rows as they lie."""
    return i if slot < 0 else rows.lists.entries[slot, rows.list_start + i] & POSITION_BITS
