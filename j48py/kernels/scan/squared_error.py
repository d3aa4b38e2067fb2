"""CART's scan: the two-way split whose sides' means leave the least squared error."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import MISSING_RANK, POSITION_BITS, WORTH_RELEASING_GIL
from cython.cimports.j48py.kernels.rows.targets import SUM, WEIGHT, TargetTable


@cython.final
@cython.cclass
class MeanScanner:
    """Sums are of distances from the node's mean, so the two sides' sums cancel and no squares are needed."""

    table: TargetTable
    least: float  # weight of known rows on each side
    reduction: float
    attribute: Index
    at: Index  # the last entry on the left; for a nominal attribute, the number of labels there
    share: float

    def __init__(self, table: TargetTable, min_num_obj: float) -> None:
        self.table, self.least = table, max(min_num_obj - EPSILON, 1e-300)

    def best_split(self, rows: Rows, only: Index = -1) -> tuple[Any, ...] | None:
        """The `TargetTable.describe` of the best split of all attributes, or of `only` one; None if none helps."""
        rows.ensure_sorted()
        first: Index = max(only, 0)
        end: Index = self.table.num_attributes if only < 0 else only + 1
        if rows.size * (end - first) < WORTH_RELEASING_GIL:
            self._scan(rows, first, end)
        else:
            with cython.nogil:
                self._scan(rows, first, end)
        if self.attribute < 0:
            return None
        return self.table.describe(rows, self.attribute, self.reduction, self.at, self.share)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan(self, rows: Rows, first: Index, end: Index) -> cython.void:
        self.reduction, self.attribute = 0.0, -1
        self.table.centre(rows)
        if not self.table.error > 0:
            return
        self.table.sum_cells(rows)
        i: Index
        for i in range(first, end):
            if self.table.numeric_before[i] < self.table.numeric_before[i + 1]:
                self._try_numeric(rows, i, self.table.numeric_before[i])
            elif self.table.nominal_before[i] < self.table.nominal_before[i + 1]:
                self._try_nominal(i, self.table.nominal_before[i])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> cython.void:
        start: Index = rows.list_start
        end: Index = start + rows.size
        if rows.is_constant(slot):
            return
        known: float = self.table.weight
        missing_sum: float = 0.0
        weight: float
        while rows.lists.entries[slot, end - 1] >> 32 == MISSING_RANK:
            end -= 1
            weight = rows.store.weights[rows.start + (rows.lists.entries[slot, end] & POSITION_BITS)]
            known -= weight
            missing_sum += weight * self.table.target_at[rows.lists.entries[slot, end] & POSITION_BITS]
        if not known > 0:
            return
        drift: float = missing_sum / known
        to_beat: float = self._to_beat(known)
        least: float = max(self.least, 1e-12 * known)  # what is left after subtracting is no side
        left: float = 0.0
        left_sum: float = 0.0
        i: Index
        for i in range(start, end - 1):
            entry: Long = rows.lists.entries[slot, i]
            weight = rows.store.weights[rows.start + (entry & POSITION_BITS)]
            left += weight
            left_sum += weight * (self.table.target_at[entry & POSITION_BITS] + drift)
            if left_sum * left_sum > to_beat * left * (known - left):  # noqa: SIM102, rarely true and so tested alone
                if entry >> 32 != rows.lists.entries[slot, i + 1] >> 32 and min(left, known - left) >= least:
                    self._take(attribute, i, left, left_sum, known)
                    to_beat = self._to_beat(known)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_nominal(self, attribute: Index, slot: Index) -> cython.void:
        missing: Index = self.table.cell_start[slot + 1] - 1
        known: float = self.table.weight - self.table.sums[missing, WEIGHT]
        left: float = 0.0
        left_sum: float = 0.0
        i: Index
        for i in range(self.table.order_labels(slot) - 1):
            cell: Index = self.table.cell_start[slot] + self.table.label_order[i]
            left += self.table.sums[cell, WEIGHT]
            left_sum += (
                self.table.sums[cell, SUM] + self.table.sums[cell, WEIGHT] * self.table.sums[missing, SUM] / known
            )
            if min(left, known - left) >= self.least and left_sum * left_sum > self._to_beat(known) * left * (
                known - left
            ):
                self._take(attribute, i + 1, left, left_sum, known)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _to_beat(self, known: float) -> float:
        """The best reduction so far, on the scale of sum² / (left · right)."""
        return (self.reduction + self.table.noise) * self.table.weight / (known * known)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _take(self, attribute: Index, at: Index, left: float, left_sum: float, known: float) -> cython.void:
        """`left` is a known weight, and `left_sum` has the left side's fractions of the missing rows in it."""
        self.reduction = left_sum * left_sum / (left * (known - left)) * known * known / self.table.weight
        self.attribute, self.at, self.share = attribute, at, left / known
