"""C4.5's scan of a node's rows: the best test on each attribute, with its information gain and gain ratio."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.entries import position_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.base.fields import ATT_INDEX, BRANCH_OF_LABEL, IN_FULL, NUM_SUBSETS, THRESHOLD, Field
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.j48py.kernels.scan.cuts import GainCutter
from cython.cimports.j48py.kernels.scan.scanner import ABOVE, BELOW, COUNT, GAIN, PLACE, SCORE, Scanner

NUM_CANDIDATES = cython.declare(Field, Field("num_candidates"))
INFINITY = np.inf


class GainScanner(Scanner):
    """A test's score is its gain ratio. The cells are all 0 between scans, since each is cleared as it is read."""

    def __init__(self, table: Table, least_gap: Any, mdl_bits: Any, *, reads_lists: bool = True) -> None:
        """Given the rules `least_gap(table, attribute)` and `mdl_bits(numbers of cuts)`."""
        super().__init__(table, "nominal")
        if reads_lists:
            table.ensure_ranks()
        self.gaps = np.array([least_gap(table, table.numeric[i]) for i in range(table.num_numeric)], np.float64)
        self.cuts, self.least = GainCutter(table, self.class_at, self.gaps), np.zeros((1, table.num_numeric))
        self.bits = mdl_bits(np.arange(1, table.num_rows if table.num_numeric else 0))
        self.alike: Any = None  # the split whose settings the last scan of all attributes went by
        self.min_num_obj, self.total_term, self.entropy, self.binary, self.pays = 0.0, 0.0, 0.0, False, False

    def scan_for(self, rows: Rows, split: Any, only: Index = -1) -> tuple:  # type: ignore[type-arg]
        """`scan` for the valid tests, by the rules and settings of this C45Split."""
        self.follow(split, [rows], only)
        return self.scan(rows, 0.0, 0.0, only)

    def follow(self, split: Any, batch: list[Rows], only: Index) -> int:
        """Take a split's settings, and ask it for the `least` weight of a side, for each node and numeric attribute."""
        if only >= 0 or split is not self.alike:
            self.alike, self.min_num_obj, self.binary = split if only < 0 else None, split.min_num_obj, split.binary
            self.pays = split.pays_for_threshold
        if self.least.shape[0] < len(batch):
            self.least = np.empty((2 * len(batch), self.table.num_numeric))
        least_side_weight, num_classes = split.least_side_weight, self.table.num_classes
        for place in range(len(batch) if self.table.num_numeric else 0):
            rows: Rows = batch[place]
            self.get_ready(rows)
            total: float = rows.size if rows.store.is_unit else 0
            for i in range(0 if rows.store.is_unit else rows.size):
                total += rows.store.weights[rows.start + i]
            may_miss: cython.bint = self.table.has_missing and rows.size > 0 and rows.nonzeros is None
            usual: float = least_side_weight(total, rows.size, num_classes)
            for slot in range(self.table.num_numeric):
                self.least[place, slot] = usual
                if may_miss and (only < 0 or only == self.table.numeric[slot]):
                    end: Index = rows.list_start + rows.size if rows.is_constant(slot) else rows.end_of_known(slot)
                    known: float = total
                    for i in range(end, rows.list_start + rows.size):
                        known -= rows.store.weights[rows.start + position_of(rows.lists.entries[slot, i])]
                    if end < rows.list_start + rows.size:
                        self.least[place, slot] = least_side_weight(known, end - rows.list_start, num_classes)
        return 0

    def find_test(self, rows: Rows, split: Any, midpoint: Any) -> bool:
        """In place of a C45Split's `handle` methods. Tells if the test is valid."""
        same: cython.bint = type(split) is type(self.alike) and split.min_num_obj == self.min_num_obj
        if not (same and rows.serial == self.scanned and split.pays_for_threshold == self.pays):
            self.scan_for(rows, split, split.att_index)
        return bool(self.give_cut(split, midpoint))

    def give_cut(self, split: Any, midpoint: Any) -> cython.bint:
        """Give a split what was found for its attribute."""
        attribute: Index = ATT_INDEX.of(split)
        slot: Index = self.table.slot_of(attribute)
        place: Index = cython.cast(Index, self.found[attribute, PLACE])
        num_labels = self.table.num_labels[attribute]
        NUM_CANDIDATES.put(split, cython.cast(Index, self.found[attribute, COUNT]))
        NUM_SUBSETS.put(split, 2 if slot >= 0 or self.binary else num_labels or 1)
        IN_FULL.put(split, slot >= 0 and bool(self.gaps[slot] == 0))
        if slot >= 0 and place:
            lower: float = self.value_of(slot, cython.cast(Index, self.found[attribute, BELOW]))
            upper: float = self.value_of(slot, cython.cast(Index, self.found[attribute, ABOVE]))
            THRESHOLD.put(split, midpoint(float(lower), float(upper)))
        elif slot >= 0:
            THRESHOLD.put(split, INFINITY)
        elif self.binary:  # the lone label's place is 1 more
            BRANCH_OF_LABEL.put(split, [1 if label != place - 1 else 0 for label in range(num_labels or 0)])
        return self.found[attribute, GAIN] == self.found[attribute, GAIN]

    def value_of(self, slot: Index, rank: Index) -> float:
        return self.table.distinct[slot, rank]

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        self.gather_classes(rows, True)
        self.cuts.present, self.cuts.total, self.cuts.prepared = self.width, self.total, -1
        self.total_term = self.entropy = _phi(self, self.total)
        for label in range(self.width):
            self.entropy -= _phi(self, self.class_total[label])
        self.sum_cells(rows, first, end if self.total > 0 else first, -1)
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        if self.least[self.place, slot] > self.total + 1:
            return 0
        count: Index = rows.end_of_known(slot) - rows.list_start
        known: float = self.known_weights(rows, slot)
        if self.whole:
            self.cuts.try_whole_cuts(rows, slot, count, self.least[self.place, slot])
        else:
            self.cuts.try_weighted_cuts(rows, slot, count, self.least[self.place, slot], known)
        self.note_search(rows, attribute, slot, known)
        return 0

    def note_search(self, rows: Rows, attribute: Index, slot: Index, known: float) -> cython.void:
        """What the cutter has found along this list."""
        self.found[attribute, COUNT] = self.cuts.num_candidates
        if self.cuts.at:
            self.note_cut_in(rows, slot, attribute, self.cuts.at)
            self.note_threshold(attribute, self.cuts.drop / self.total, self.cuts.left_weight, known)

    def try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> int:
        present: Index = self.width
        first: Index = self.table.cell_start[slot]
        missing: Index = self.table.cell_start[slot + 1] - 1
        known: float = self.total
        for label in range(present):
            self.cuts.known[label] = self.class_total[label] - self.cells[missing * present + label]
            known -= self.cells[missing * present + label]
            self.cells[missing * present + label] = 0

        least: float = self.min_num_obj - EPSILON
        by_rows: cython.bint = rows.size < missing - first and not self.binary  # most labels have no row
        large_bags: Index = 0
        bag_terms: float = 0.0
        cell_terms: float = 0.0
        for i in range(rows.size if by_rows else missing - first):
            cell: Index = self.table.cells[rows.store.rows[rows.start + i], slot] if by_rows else first + i
            bag: float = 0.0
            for label in range(cell * present, (cell + 1) * present):
                bag += self.cells[label]
            if self.binary and bag > least and known - bag > least:
                self._try_label(attribute, i, cell, bag, known)
            if bag > 0:
                large_bags += bag > least
                # Unless this bag leaves enough for a second, the test is not valid, and its terms are not needed.
                if known - bag > least and not self.binary:
                    bag_terms += _phi(self, bag)
                    for label in range(cell * present, (cell + 1) * present):
                        cell_terms += _phi(self, self.cells[label])
                for label in range(cell * present, (cell + 1) * present):
                    self.cells[label] = 0
        if not self.binary and (large_bags if least >= 0 else missing - first) >= 2:
            self.note_test(attribute, self._gain(bag_terms - cell_terms, known), bag_terms, known)
        return 0

    def known_weights(self, rows: Rows, slot: Index) -> float:
        """Of the rows that have a numeric attribute: in all, and by class in the cutter's `known`."""
        known: float = self.total
        for i in range(self.width):
            self.cuts.known[i] = self.class_total[i]
        for i in range(rows.end_of_known(slot), rows.list_start + rows.size):
            position: Index = position_of(rows.lists.entries[slot, i])
            self.cuts.known[self.class_at[position]] -= rows.store.weights[rows.start + position]
            known -= rows.store.weights[rows.start + position]
        return known

    def note_threshold(self, attribute: Index, gain: float, left: float, known: float) -> cython.void:
        if self.pays:
            gain -= self.bits[cython.cast(Index, self.found[attribute, COUNT]) - 1] / self.total
        if gain > EPSILON:
            self.note_test(attribute, gain, _phi(self, left) + _phi(self, known - left), known)

    def note_test(self, attribute: Index, gain: float, bag_terms: float, known: float) -> cython.void:
        self.found[attribute, GAIN], self.found[attribute, SCORE] = gain, self._ratio(gain, bag_terms, known)

    def _try_label(self, attribute: Index, value: Index, cell: Index, bag: float, known: float) -> cython.void:
        """One label against the rest."""
        bag_terms: float = _phi(self, bag) + _phi(self, known - bag)
        after: float = bag_terms
        for label in range(self.width):
            weight: float = self.cells[cell * self.width + label]
            after -= _phi(self, weight) + _phi(self, self.cuts.known[label] - weight)
        gain: float = self._gain(after, known)
        if not self.found[attribute, PLACE]:
            self.found[attribute, GAIN], self.found[attribute, SCORE], self.found[attribute, PLACE] = 0, 0, value + 1
        if value == 0 or self._ratio(gain, bag_terms, known) - self.found[attribute, SCORE] > EPSILON:
            self.note_test(attribute, gain, bag_terms, known)
            self.found[attribute, PLACE] = value + 1

    def _gain(self, after: float, known: float) -> float:
        """From the entropy, times their weight, that a test leaves in the known rows."""
        before: float = self.entropy if known == self.total else _phi(self, known)
        for label in range(0 if known == self.total else self.width):
            before -= _phi(self, self.cuts.known[label])
        return 0.0 if abs(known / self.total * (before - after)) < EPSILON else (before - after) / self.total

    def _ratio(self, gain: float, bag_terms: float, known: float) -> float:
        split_info: float = self.total_term - bag_terms - _phi(self, self.total - known)
        return 0.0 if abs(split_info) < EPSILON else gain / (split_info / self.total)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _phi(scanner: GainScanner, weight: float) -> float:
    return (
        scanner.cuts.phi[cython.cast(Index, weight)] if scanner.whole or weight == 0 else scanner.cuts.any_phi(weight)
    )
