"""Weights by class: of a node's rows, of a test's branches, and the margins of such a table."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.arrays import Index, Ints, Long
from cython.cimports.j48py.kernels.rows import Rows
from cython.cimports.j48py.kernels.table import Table

EPSILON = cython.declare(cython.double, 1e-6)


class ClassTable(Table):
    """A Table with a nominal class. Rows whose class is missing must not be counted."""

    def set_classes(self, class_of_row: Ints, num_classes: Index) -> None:
        self.class_of_row, self.num_classes = class_of_row, num_classes
        self.counts = np.empty((self.most_branches + 1) * num_classes)
        self.leaves: dict[int, Any] = {}


def class_weights(rows: Rows) -> list[float]:
    table: ClassTable = cython.cast(ClassTable, rows.table)
    count_classes(table, rows)
    return _listed(table, 0)


def weigh(rows: Rows) -> tuple[float, float]:
    """The rows' weight, and how much of it is outside their heaviest class."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    count_classes(table, rows)
    total: float = 0.0
    heaviest: float = 0.0
    label: Index
    for label in range(table.num_classes):
        total += table.counts[label]
        heaviest = max(heaviest, table.counts[label])
    return float(total), float(total - heaviest)


def shared_leaf(rows: Rows, make: Any) -> Any:
    """`make(class weights)` for rows that are to be a leaf. Leaves are much alike, so equal ones are made once."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    rows.drop_lists()
    count_classes(table, rows)
    code: Long = 0  # the weights that are not 0, and their classes, as digits
    label: Index
    for label in range(table.num_classes):
        weight: float = table.counts[label]
        if weight != 0:
            if weight >= 256 or weight != cython.cast(Index, weight) or label >= 64 or code >= 1 << 48:
                return make(_listed(table, 0))
            code = code << 14 | label << 8 | cython.cast(Index, weight)
    key = int(code)
    leaf = table.leaves.get(key)
    if leaf is None:
        leaf = table.leaves[key] = make(_listed(table, 0))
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


def branch_weights(rows: Rows, test: Any) -> tuple[list[list[float]], list[float] | None]:
    """The class weights of each branch, and those of the rows whose tested value is missing, if there are any."""
    table: ClassTable = cython.cast(ClassTable, rows.table)
    num_branches: Index = test.num_subsets
    missing: Index = rows.assign(test)
    i: Index
    for i in range((num_branches + 1) * table.num_classes):
        table.counts[i] = 0
    for i in range(rows.size):
        label: Index = table.class_of_row[rows.store.rows[rows.start + i]]
        table.counts[(table.side[i] + 1) * table.num_classes + label] += rows.store.weights[rows.start + i]
    return [_listed(table, i + 1) for i in range(num_branches)], _listed(table, 0) if missing else None


def margins(per_class_per_bag: list[list[float]]) -> tuple[list[float], list[float], float, float]:
    """The weight per bag, per class and in all, and that outside the majority class."""
    per_class: list[float] = per_class_per_bag[0]
    per_bag: list[float] = []
    total: float = 0.0
    weight: float
    bag: list[float]
    label: Index
    for bag in per_class_per_bag:
        if len(bag) != len(per_class):
            raise ValueError("every bag must have a weight for each class")
        bag_weight: float = 0.0
        for weight in bag:
            bag_weight += weight
        per_bag.append(bag_weight)
        total += bag_weight
    if len(per_class_per_bag) > 1:
        per_class = per_class[:]
        for label in range(len(per_class)):
            weight = 0.0
            for bag in per_class_per_bag:
                weight += cython.cast(float, bag[label])
            per_class[label] = weight
    weight = per_class[first_heaviest(per_class)] if per_class else 0.0
    return per_bag, per_class, total, total - weight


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


def count_classes(table: ClassTable, rows: Rows) -> cython.void:
    """Leave the rows' class weights at the start of `table.counts`."""
    i: Index
    for i in range(table.num_classes):
        table.counts[i] = 0
    for i in range(rows.start, rows.start + rows.size):
        table.counts[table.class_of_row[rows.store.rows[i]]] += rows.store.weights[i]


@cython.cfunc
def _listed(table: ClassTable, bag: Index) -> list[float]:
    weights: list[float] = [0.0] * table.num_classes  # most are 0, and can share one object
    label: Index
    for label in range(table.num_classes):
        if table.counts[bag * table.num_classes + label] != 0:
            weights[label] = float(table.counts[bag * table.num_classes + label])
    return weights
