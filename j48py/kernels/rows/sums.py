"""Sums over a node's rows, one row at a time: the weights of the classes, or the moments of a numeric one."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.fields import ATT_INDEX, NUM_SUBSETS
from cython.cimports.j48py.kernels.rows.bags import Bags, Chunk
from cython.cimports.j48py.kernels.rows.partition import Workspace
from cython.cimports.j48py.kernels.rows.rows import Rows


def added(weights: Any) -> float:
    """One at a time, as Weka does and Python's `sum` may not."""
    total: float = 0.0
    weight: float
    for weight in weights:
        total += weight
    return float(total)


def count_classes(rows: Rows) -> float:
    """Leave the rows' class weights at the start of the workspace's `counts`, and give their total."""
    work: Workspace = rows.work
    total: float = 0.0
    if _counts_as_integers(rows, rows.table.num_classes):
        for i in range(rows.start, rows.start + rows.size):
            work.spare_entries[rows.table.class_of_row[rows.store.rows[i]]] += 1
        for i in range(rows.table.num_classes):
            work.counts[i] = work.spare_entries[i]
        return rows.size
    for i in range(rows.table.num_classes):
        work.counts[i] = 0
    for i in range(rows.start, rows.start + rows.size):
        work.counts[rows.table.class_of_row[rows.store.rows[i]]] += rows.store.weights[i]
        total += rows.store.weights[i]
    return total


def class_weights(rows: Rows) -> list[float]:
    count_classes(rows)
    return [float(rows.work.counts[label]) for label in range(rows.table.num_classes)]


def count_leaf(rows: Rows, into: Bags) -> Any:
    """Make this Distribution that of the rows in one bag."""
    rows.work.counts[rows.table.num_classes] = count_classes(rows)
    _distribution(rows, 0, into)


def count_known(rows: Rows, test: Any, kind: type) -> Any:
    """The Distribution by branch of the rows whose tested value is known, and the number of the others."""
    missing: Index = rows.assign(test)
    count_sides(rows, NUM_SUBSETS.of(test), rows.list_met_by(ATT_INDEX.of(test)), missing)
    return _distribution(rows, NUM_SUBSETS.of(test), kind.__new__(kind)), missing  # type: ignore[call-overload]


def count_sides(rows: Rows, num_bags: Index, slot: Index, missing: Index) -> cython.void:
    """Fill the workspace's `counts` by its `side`, along the list in this slot."""
    width: Index = rows.table.num_classes + 1  # the last column and the last row of the counts are the margins
    margin: Index = num_bags * width
    for i in range(margin + width):
        rows.work.counts[i] = 0
    as_integers: cython.bint = not missing and _counts_as_integers(rows, margin)
    for i in range(rows.size if as_integers else 0):
        label: Index = rows.table.class_of_row[rows.store.rows[rows.start + i]]
        rows.work.spare_entries[rows.work.side[i] * width + label] += 1
    for bag in range(num_bags if as_integers else 0):
        for i in range(width - 1):
            _add(rows.work, bag * width, margin, width, i, rows.work.spare_entries[bag * width + i])
    for i in range(0 if as_integers else rows.size):
        position: Index = rows.position_in(slot, i)
        bag, label = rows.work.side[position], rows.table.class_of_row[rows.store.rows[rows.start + position]]
        if bag >= 0:
            _add(rows.work, bag * width, margin, width, label, rows.store.weights[rows.start + position])


def with_unknown(rows: Rows, known: Bags, shares: list[float]) -> Any:
    """Straight after `count_known`: its Distribution, with the other rows added to each bag by these shares."""
    work: Workspace = rows.work
    width: Index = rows.table.num_classes + 1
    num_bags: Index = len(shares)
    for bag in range(0 if known.table_list is None else num_bags):  # Python has changed the last bits
        for i in range(width):
            work.counts[bag * width + i] = known.table_list[bag][i] if i < width - 1 else known.per_bag[bag]
    work.counts[num_bags * width + width - 1] = known.total
    for bag in range(num_bags):
        work.shares[bag] = shares[bag]
    for i in range(rows.size):
        if work.side[i] < 0:
            label: Index = rows.table.class_of_row[rows.store.rows[rows.start + i]]
            for bag in range(num_bags + 1):
                weight: float = (work.shares[bag] if bag < num_bags else 1.0) * rows.store.weights[rows.start + i]
                work.counts[bag * width + label] += weight
                work.counts[bag * width + width - 1] += weight
    return _distribution(rows, num_bags, type(known).__new__(type(known)))


def misclassified(rows: Rows, prediction: Index) -> float:
    wrong: float = 0.0
    for i in range(rows.start, rows.start + rows.size):
        wrong += rows.store.weights[i] if rows.table.class_of_row[rows.store.rows[i]] != prediction else 0.0
    return float(wrong)


def moments(rows: Rows, attribute: Index = -1) -> tuple[float, float, float]:
    """Σw, Σyw and Σy²w. Given an attribute they run along its list, in which the rows that miss it come last."""
    slot: Index = rows.table.slot_of(attribute) if attribute >= 0 else -1
    by_label: cython.bint = attribute >= 0 and slot < 0
    if slot >= 0:
        rows.sort()
    weight: float = 0.0
    total: float = 0.0
    squares: float = 0.0
    missing: Index
    for missing in range(1 + by_label):
        for i in range(rows.size):
            at: Index = rows.start + rows.position_in(slot, i)
            row: Index = rows.store.rows[at]
            value: float = rows.table.values[rows.table.source_row[row], attribute] if by_label else 0.0
            if (value != value) == missing:
                weight += rows.store.weights[at]
                total += rows.table.targets[row] * rows.store.weights[at]
                squares += rows.table.targets[row] * rows.table.targets[row] * rows.store.weights[at]
    return float(weight), float(total), float(squares)


@cython.ccall
def squared_error(rows: Rows, prediction: float) -> float:
    error: float = 0.0
    for i in range(rows.start, rows.start + rows.size):
        miss: float = prediction - rows.table.targets[rows.store.rows[i]]
        error += miss * miss * rows.store.weights[i]
    return float(error)


def summary(rows: Rows) -> tuple[float, float, float]:
    """The rows' weight, mean, and summed squared distance from it. No offset of the class can ruin these."""
    origin: float = rows.table.targets[rows.store.rows[rows.start]] if rows.size else 0.0
    weight: float = 0.0
    total: float = 0.0
    for i in range(rows.start, rows.start + rows.size):
        weight += rows.store.weights[i]
        total += rows.store.weights[i] * (rows.table.targets[rows.store.rows[i]] - origin)
    mean: float = origin + (total / weight if weight > 0 else 0.0)
    return float(weight), float(mean), squared_error(rows, mean)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _counts_as_integers(rows: Rows, num_cells: Index) -> cython.bint:
    """Whether that pays, since they add faster. If so, so many of the workspace's `spare_entries` are cleared."""
    pays: cython.bint = rows.store.is_unit and rows.size > 2 * num_cells
    for i in range(num_cells if pays else 0):
        rows.work.spare_entries[i] = 0
    return pays


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(work: Workspace, bag: Index, margin: Index, width: Index, label: Index, weight: float) -> cython.void:
    """To a cell of the counts and its three sums, given where its bag and the margin start."""
    work.counts[bag + label] += weight
    work.counts[bag + width - 1] += weight
    work.counts[margin + label] += weight
    work.counts[margin + width - 1] += weight


@cython.cfunc
def _distribution(rows: Rows, num_bags: Index, made: Bags) -> Bags:
    copy_counts(rows, reserve(rows, num_bags, made))
    return made.with_total()


def reserve(rows: Rows, num_bags: Index, made: Bags) -> Bags:
    """Give it room in the workspace's chunk for so many bags and their margin; with none, the margin is its one bag."""
    work: Workspace = rows.work
    width: Index = rows.table.num_classes + 1
    if work.chunk.used + (num_bags + 1) * width > work.chunk.numbers.shape[0]:
        work.chunk = Chunk(max((num_bags + 1) * width, 2048))
    made.chunk, made.start, made.width = work.chunk, work.chunk.used, width
    made.margin, work.chunk.used = made.start + num_bags * width, made.start + (num_bags + 1) * width
    made.table_list = made.bag_list = made.class_list = None
    return made


def copy_counts(rows: Rows, into: Bags) -> cython.void:
    for i in range(into.margin + into.width - into.start):
        into.chunk.numbers[into.start + i] = rows.work.counts[i]
