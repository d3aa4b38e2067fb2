"""C4.5's scan for a criterion written in NumPy: it lays out the tables of a node's tests, to be judged in one call."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Long
from cython.cimports.j48py.kernels.base.entries import position_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.gain import GainScanner
from cython.cimports.j48py.kernels.scan.scanner import COUNT

BATCH_CELLS = cython.declare(Index, 30_000)  # which stay in the processor's cache
WORTH_TWO_CALLS = cython.declare(Index, 5_000)  # cells
FEW_LABELS = cython.declare(Index, 32)  # an attribute with more is judged apart, to spare the rest its padding


class Batch:
    """A column for each test: for each bag and then the margin, a weight for each class and then their sum."""

    def __init__(self, num_bags: Index, num_classes: Index) -> None:
        capacity: Index = BATCH_CELLS // ((num_bags + 1) * (num_classes + 1)) | 1
        self.array, self.num_bags, self.used = np.zeros((num_bags + 1, num_classes + 1, capacity)), num_bags, 0
        self.numbers = self.array.reshape(-1, capacity)
        self.attributes, self.places = np.empty((2, capacity), np.int32)


class TableScanner(GainScanner):
    def __init__(self, table: Table, least_gap: Any, mdl_bits: Any) -> None:
        super().__init__(table, least_gap, mdl_bits)
        counts = [count for count in table.label_counts.values() if count and 2 < count <= FEW_LABELS]
        few: Index = max(counts) if counts else 2
        self.of_cuts, self.of_labels = Batch(2, self.width), Batch(few, self.width)
        self.of_many = Batch(table.most_labels, self.width) if table.most_labels > few else self.of_labels
        self.left, self.together = np.zeros(self.width), False
        self.best_value, self.best_left = np.zeros((2, table.num_attributes))
        self.judge: Any = None
        self.values = self.left

    def follow(self, split: Any, batch: list[Rows], only: Index) -> int:
        self.judge = split.info_gain_crit._judge_array
        return GainScanner.follow(self, split, batch, only)

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        """The cuts of a small node are padded with empty bags, and go in one call with its nominal tests."""
        GainScanner.begin(self, rows, 0, 0)
        self.gather_classes(rows, False)
        self.clear_cells(first, end)
        self.sum_cells(rows, first, end, -1)
        self.together = rows.size * self.table.num_numeric * self.of_labels.numbers.shape[0] < WORTH_TWO_CALLS
        self.of_cuts.used = self.of_labels.used = self.of_many.used = 0
        self.best_value[:] = 0
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        if self.together:
            return self._add_cuts(rows, attribute, slot, self.of_labels)
        return self._add_cuts(rows, attribute, slot, self.of_cuts)

    def _add_cuts(self, rows: Rows, attribute: Index, slot: Index, batch: Batch) -> int:
        known: float = self.known_weights(rows, slot)
        least: float = self.least[self.place, slot] - EPSILON
        left: float = 0.0
        for label in range(self.width):
            self.left[label] = 0
        for i in range(rows.list_start, rows.end_of_known(slot) - 1):
            entry: Long = rows.lists.entries[slot, i]
            self.left[self.class_at[position_of(entry)]] += rows.store.weights[rows.start + position_of(entry)]
            left += rows.store.weights[rows.start + position_of(entry)]
            can_cut: Long = self.cuts.can_cut(slot, self.cuts.near_ranks[slot], entry, rows.lists.entries[slot, i + 1])
            if can_cut and left > least and known - left > least:
                at: Index = batch.used
                for label in range(self.width):
                    batch.numbers[label, at] = self.left[label]
                    batch.numbers[self.width + 1 + label, at] = max(self.cuts.known[label] - self.left[label], 0.0)
                for label in range(2 * (self.width + 1), batch.num_bags * (self.width + 1)):
                    batch.numbers[label, at] = 0
                batch.attributes[at], batch.places[at], batch.used = attribute, i - rows.list_start + 1, at + 1
                self.found[attribute, COUNT] += 1
                if batch.used == batch.places.shape[0]:
                    self._judge(rows, batch)
        return 0

    def try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> int:
        if self.table.cell_start[slot + 1] - self.table.cell_start[slot] - 1 > self.of_labels.num_bags:
            return self._add_labels(rows, attribute, slot, self.of_many)
        return self._add_labels(rows, attribute, slot, self.of_labels)

    def _add_labels(self, rows: Rows, attribute: Index, slot: Index, batch: Batch) -> int:
        first: Index = self.table.cell_start[slot]
        at: Index = batch.used
        large_bags: Index = 0
        for bag in range(batch.num_bags):
            is_label: cython.bint = first + bag < self.table.cell_start[slot + 1] - 1
            total: float = 0.0
            for label in range(self.width):
                weight: float = self.cells[(first + bag) * self.width + label] if is_label else 0.0
                batch.numbers[bag * (self.width + 1) + label, at] = weight
                total += weight
            large_bags += is_label and total > self.min_num_obj - EPSILON
        if large_bags >= 2:
            batch.attributes[at], batch.places[at], batch.used = attribute, 0, at + 1
        return self._judge(rows, batch) if batch.used == batch.places.shape[0] else 0

    def finish(self, rows: Rows) -> int:
        self._judge(rows, self.of_cuts)
        self._judge(rows, self.of_labels)
        self._judge(rows, self.of_many)
        for slot in range(self.table.num_numeric):
            attribute: Index = self.table.numeric[slot]
            if self.best_value[attribute] > 0:
                known: float = self.known_weights(rows, slot)
                self.note_threshold(attribute, self.best_value[attribute], self.best_left[attribute], known)
        return 0

    def _judge(self, rows: Rows, batch: Batch) -> int:
        """Add the margins, ask the criterion, and note each test that is its attribute's best so far."""
        width: Index = self.width + 1
        margin: Index = batch.num_bags * width
        count: Index = batch.used
        batch.used = 0
        if not count:
            return 0
        for label in range(width):
            for at in range(count):
                batch.numbers[margin + label, at] = 0
        for bag in range(batch.num_bags):
            for at in range(count):
                batch.numbers[bag * width + width - 1, at] = 0
            for label in range(width):
                for at in range(count):
                    batch.numbers[margin + label, at] += batch.numbers[bag * width + label, at]
                for at in range(count if label < width - 1 else 0):
                    batch.numbers[bag * width + width - 1, at] += batch.numbers[bag * width + label, at]
        with cython.gil:
            self.values = self.judge(batch.array[:, :, :count], self.total)
        for at in range(count):
            attribute: Index = batch.attributes[at]
            if not batch.places[at]:
                bag_terms: float = 0.0
                for bag in range(batch.num_bags):
                    bag_terms += self.cuts.any_phi(batch.numbers[bag * width + width - 1, at])
                self.note_test(attribute, self.values[at], bag_terms, batch.numbers[margin + width - 1, at])
            elif self.values[at] - self.best_value[attribute] > EPSILON:
                self.best_value[attribute], self.best_left[attribute] = self.values[at], batch.numbers[width - 1, at]
                self.note_cut(rows, attribute, batch.places[at])
        return 0
