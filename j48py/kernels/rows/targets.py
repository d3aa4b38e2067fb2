"""Sums of a numeric class: over a node's rows, and over the labels of its nominal attributes."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.libc.math import sqrt

if not cython.compiled:  # targets.pxd has these for C
    WEIGHT, SUM, SQUARES = 0, 1, 2


class TargetTable(Table):
    """A Table with a numeric class, which no row may lack."""

    def set_targets(self, targets: Doubles) -> None:
        self.targets = targets
        self.target_at = np.empty(self.num_rows)  # of the node at hand, by position
        self.sums = np.empty((self.cell_start[self.num_nominal], 3))
        self.label_order = np.empty(self.most_branches, np.int32)
        self.label_mean = np.empty(self.most_branches)

    def summary(self, rows: Rows) -> tuple[float, float, float]:
        """The rows' weight, their mean, and their summed squared distance from it."""
        self.centre(rows)
        return float(self.weight), float(self.mean), float(self.error)

    def tally(self, rows: Rows, prediction: float) -> tuple[float, float, float]:
        """The rows' weight, the weighted sum of their targets, and the summed squared error of a prediction."""
        weight: float = 0.0
        total: float = 0.0
        error: float = 0.0
        i: Index
        for i in range(rows.start, rows.start + rows.size):
            target: float = self.targets[rows.store.rows[i]]
            weight += rows.store.weights[i]
            total += rows.store.weights[i] * target
            error += (prediction - target) * (prediction - target) * rows.store.weights[i]
        return float(weight), float(total), float(error)

    def centre(self, rows: Rows) -> cython.void:
        """Put each row's distance from the mean in `target_at`, so that no offset can ruin the sums of squares."""
        origin: float = self.targets[rows.store.rows[rows.start]] if rows.size else 0.0
        weight: float = 0.0
        total: float = 0.0
        error: float = 0.0
        i: Index
        for i in range(rows.size):
            self.target_at[i] = self.targets[rows.store.rows[rows.start + i]] - origin
            weight += rows.store.weights[rows.start + i]
            total += rows.store.weights[rows.start + i] * self.target_at[i]
        shift: float = total / weight if weight > 0 else 0.0
        for i in range(rows.size):
            self.target_at[i] -= shift
            error += rows.store.weights[rows.start + i] * self.target_at[i] * self.target_at[i]
        self.weight, self.mean, self.error = weight, origin + shift, error
        # Two reductions closer than this are a tie: the sums' rounding, or the targets' own, could reverse them.
        self.noise = 1e-11 * error + (3e-16 * abs(self.mean) * sqrt(error * weight / rows.size) if rows.size else 0.0)

    def sum_cells(self, rows: Rows) -> cython.void:
        """Fill `sums` from `target_at`, for every label of every nominal attribute."""
        i: Index
        slot: Index
        for i in range(self.sums.shape[0]):
            self.sums[i, WEIGHT] = self.sums[i, SUM] = self.sums[i, SQUARES] = 0
        for i in range(rows.size if self.num_nominal else 0):
            row: Index = rows.store.rows[rows.start + i]
            weight: float = rows.store.weights[rows.start + i]
            target: float = self.target_at[i]
            for slot in range(self.num_nominal):
                cell: Index = self.cells[row, slot]
                self.sums[cell, WEIGHT] += weight
                self.sums[cell, SUM] += target * weight
                self.sums[cell, SQUARES] += target * target * weight

    def order_labels(self, slot: Index) -> Index:
        """List in `label_order` the labels that have weight, by rising mean, and count them."""
        first: Index = self.cell_start[slot]
        count: Index = 0
        label: Index
        for label in range(self.cell_start[slot + 1] - first - 1):
            if self.sums[first + label, WEIGHT] > 0:
                self.label_mean[label] = self.sums[first + label, SUM] / self.sums[first + label, WEIGHT]
                self.label_order[count] = label
                count += 1
        gap: Index = count
        i: Index
        while gap > 1:  # Shell's sort
            gap = gap // 3 if gap > 8 else 1
            for i in range(gap, count):
                label = self.label_order[i]
                at: Index = i
                while at >= gap and self.label_mean[self.label_order[at - gap]] > self.label_mean[label]:
                    self.label_order[at] = self.label_order[at - gap]
                    at -= gap
                self.label_order[at] = label
        return count

    def describe(self, rows: Rows, attribute: Index, reduction: float, at: Index, share: float) -> tuple[Any, ...]:
        """A two-way split as (attribute, reduction, shares, midpoint, largest value on the left, each label's branch).

        `at` is the last entry on the left; for a nominal attribute, the number of ordered labels there. Labels
        without rows join the heavier side.
        """
        shares = (float(share), float(1 - share))
        slot: Index = self.numeric_before[attribute]
        if slot < self.numeric_before[attribute + 1]:
            below: Long = rows.lists.entries[slot, at]
            middle: float = self.threshold(slot, below, rows.lists.entries[slot, at + 1])
            return (
                int(attribute),
                float(reduction),
                shares,
                float(middle),
                float(self.distinct[slot, below >> 32]),
                None,
            )
        slot = self.nominal_before[attribute]
        branch_of_label: list[int] = [0 if share >= 0.5 else 1] * (
            self.cell_start[slot + 1] - self.cell_start[slot] - 1
        )
        i: Index
        for i in range(self.order_labels(slot)):
            branch_of_label[self.label_order[i]] = 0 if i < at else 1
        return int(attribute), float(reduction), shares, None, None, branch_of_label
