"""Weights by class: of a node's rows, and of the branches of a test."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.arrays import Index, Ints, Long
from cython.cimports.j48py.kernels.rows import Rows
from cython.cimports.j48py.kernels.table import POSITION_BITS, Table

EPSILON = cython.declare(cython.double, 1e-6)


class ClassTable(Table):
    """A Table with a nominal class. Rows whose class is missing must not be counted."""

    def set_classes(self, class_of_row: Ints, num_classes: Index) -> None:
        self.class_of_row, self.num_classes = class_of_row, num_classes
        self.counts = np.empty((self.most_branches + 1) * (num_classes + 1))
        self.leaves: dict[int, Any] = {}


def count_leaf(rows: Rows, make: Any) -> Any:
    """The distribution of the rows in one bag, by `make(per_class_per_bag, margins)`."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    total: float = count_classes(table, rows)
    per_class: list[float] = _listed(table, 0)
    return make([per_class], ([float(total)], per_class, float(total), total - _majority(table, 0)))


def class_weights(rows: Rows) -> list[float]:
    table: ClassTable = cython.cast(ClassTable, rows.table)
    count_classes(table, rows)
    return _listed(table, 0)


def weigh(rows: Rows) -> tuple[float, float]:
    """The rows' weight, and how much of it is outside their heaviest class."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    total: float = count_classes(table, rows)
    return float(total), float(total - _majority(table, 0))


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
    return _listed(table, 0), float(wrong)


def count_branches(rows: Rows, test: Any, make: Any, just_chosen: cython.bint) -> tuple[Any, Any]:
    """The distribution of the rows whose tested value is known, and that with the others added as fractions.

    Both are made by `make(per_class_per_bag, margins)`. Each margin is summed in Weka's order, which for a test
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
    known = _made(table, num_bags, total, make)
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
    return known, _made(table, num_bags, total, make)


@cython.ccall
def first_heaviest(weights: list[float]) -> Index:
    """The majority class: a later one wins only by more than ε."""
    best: Index = 0
    best_weight: float = 0.0
    label: Index
    for label in range(len(weights)):
        weight: float = weights[label]
        if weight - best_weight > EPSILON:
            best, best_weight = label, weight
    return best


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
def _majority(table: ClassTable, start: Index) -> float:
    heaviest: float = 0.0
    i: Index
    for i in range(start, start + table.num_classes):
        if table.counts[i] - heaviest > EPSILON:
            heaviest = table.counts[i]
    return heaviest


@cython.cfunc
def _made(table: ClassTable, num_bags: Index, total: float, make: Any) -> Any:
    width: Index = table.num_classes + 1
    per_class_per_bag: list[list[float]] = []
    per_bag: list[float] = []
    bag: Index
    for bag in range(num_bags):
        per_class_per_bag.append(_listed(table, bag * width))
        per_bag.append(float(table.counts[bag * width + width - 1]))
    errors: float = total - _majority(table, num_bags * width)
    return make(per_class_per_bag, (per_bag, _listed(table, num_bags * width), float(total), float(errors)))


@cython.cfunc
def _listed(table: ClassTable, start: Index) -> list[float]:
    weights: list[float] = [0.0] * table.num_classes  # most are 0, and can share one object
    label: Index
    for label in range(table.num_classes):
        if table.counts[start + label] != 0:
            weights[label] = float(table.counts[start + label])
    return weights


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _position(rows: Rows, slot: Index, i: Index) -> Index:
    """Of the i-th row of a sorted list; with a negative slot, of the rows as they lie."""
    return i if slot < 0 else rows.lists.entries[slot, rows.list_start + i] & POSITION_BITS
