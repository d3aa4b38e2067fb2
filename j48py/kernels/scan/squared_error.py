"""CART's scan: the two-way split whose sides' means leave the least squared error."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.scanner import SHARE, Scanner


class MeanScanner(Scanner):
    """Sums are of distances from the node's mean, so the two sides' sums cancel and no squares are needed."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, "numeric")
        self.least = self.mean = 0.0  # the caller sets the least known weight of a side
        self.label_order = np.zeros(table.cell_start[table.num_nominal], np.int32)
        self.num_ordered, self.label_mean = np.zeros(table.num_nominal, np.int32), np.empty(table.most_labels)

    def ordered_labels(self, attribute: Index) -> list[int]:
        """Of a nominal attribute just scanned: those that have weight, by rising mean."""
        slot: Index = self.table.nominal_before[attribute]
        return [self.label_order[self.table.cell_start[slot] + i] for i in range(self.num_ordered[slot])]

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        """Centres the targets in two steps, so that no offset is left by the rounding of their mean."""
        self.gather_targets(rows)
        origin: float = self.target_at[0] if rows.size else 0.0
        shift: float = 0.0
        for i in range(rows.size):
            self.target_at[i] -= origin
            shift += rows.store.weights[rows.start + i] * self.target_at[i]
        shift = shift / self.total if self.total > 0 else 0.0
        for i in range(rows.size):
            self.target_at[i] -= shift
        self.mean = origin + shift
        self.clear_cells(first, end)
        self.sum_cells(rows, first, end, -1)
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        start: Index = rows.list_start
        end: Index = rows.end_of_known(slot)
        known: float = self.total
        missing_sum: float = 0.0
        for i in range(end, start + rows.size):
            weight = rows.store.weights[rows.start + position_of(rows.lists.entries[slot, i])]
            known -= weight
            missing_sum += weight * self.target_at[position_of(rows.lists.entries[slot, i])]
        if not known > 0:
            return 0
        drift: float = missing_sum / known
        to_beat: float = (self.best + self.margin) * self.total / (known * known)  # as sum² / (left · right)
        least: float = max(self.least, 1e-12 * known)  # what is left after subtracting is no side
        left: float = 0.0
        left_sum: float = 0.0
        best_at: Index = -1
        best_left: float = 0.0
        reduction: float = 0.0
        for i in range(start, end - 1):
            entry: Long = rows.lists.entries[slot, i]
            weight = rows.store.weights[rows.start + position_of(entry)]
            left += weight
            left_sum += weight * (self.target_at[position_of(entry)] + drift)
            if left_sum * left_sum > to_beat * left * (known - left):  # noqa: SIM102, rarely true and so tested alone
                if rank_of(entry) != rank_of(rows.lists.entries[slot, i + 1]) and min(left, known - left) >= least:
                    reduction = left_sum * left_sum / (left * (known - left)) * known * known / self.total
                    best_at, best_left, to_beat = i, left, (reduction + self.margin) * self.total / (known * known)
        if best_at >= 0:
            self.take(rows, attribute, best_at - start + 1, reduction, best_left / known)
        return 0

    def try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> int:
        first: Index = self.table.cell_start[slot]
        missing: Index = 3 * (self.table.cell_start[slot + 1] - 1)
        known: float = self.total - self.cells[missing]
        left: float = 0.0
        left_sum: float = 0.0
        for i in range(self.order_labels(slot) - 1):
            at: Index = 3 * (first + self.label_order[first + i])
            left += self.cells[at]
            left_sum += self.cells[at + 1] + self.cells[at] * self.cells[missing + 1] / known
            to_beat: float = (self.best + self.margin) * self.total / (known * known)
            if min(left, known - left) >= self.least and left_sum * left_sum > to_beat * left * (known - left):
                reduction: float = left_sum * left_sum / (left * (known - left)) * known * known / self.total
                self.take(rows, attribute, i + 1, reduction, left / known)
        return 0

    def order_labels(self, slot: Index) -> Index:
        """List the labels that have weight by rising mean, and count them."""
        first: Index = self.table.cell_start[slot]
        count: Index = 0
        for label in range(self.table.cell_start[slot + 1] - first - 1):
            if self.cells[3 * (first + label)] > 0:
                self.label_mean[label] = self.cells[3 * (first + label) + 1] / self.cells[3 * (first + label)]
                self.label_order[first + count] = label
                count += 1
        gap: Index = count
        while gap > 1:  # Shell's sort
            gap = gap // 3 if gap > 8 else 1
            for i in range(first + gap, first + count):
                label = self.label_order[i]
                at: Index = i
                while at - gap >= first and self.label_mean[self.label_order[at - gap]] > self.label_mean[label]:
                    self.label_order[at] = self.label_order[at - gap]
                    at -= gap
                self.label_order[at] = label
        self.num_ordered[slot] = count
        return count

    def take(self, rows: Rows, attribute: Index, place: Index, reduction: float, share: float) -> cython.void:
        self.note(attribute, reduction, reduction)
        self.note_cut(rows, attribute, place)
        self.found[attribute, SHARE] = share
