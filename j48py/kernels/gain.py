"""C4.5's scan of a node's rows: the best test on each attribute, with its information gain and gain ratio.

With φ(x) = x·log₂x, the entropy of some rows times their weight is φ(weight) − Σ φ(weight of a class).
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.arrays import Doubles, Index, Ints, Long, LongMatrix, Matrix
from cython.cimports.j48py.kernels.classes import ClassTable
from cython.cimports.j48py.kernels.rows import Rows
from cython.cimports.j48py.kernels.table import MISSING_RANK, POSITION_BITS, WORTH_RELEASING_GIL
from cython.cimports.libc.math import ceil, log2

EPSILON = cython.declare(cython.double, 1e-6)
LEAST_GAP = cython.declare(cython.double, 1e-5)
INVALID = cython.declare(cython.double, -1e300)
NO_CUT = cython.declare(cython.double, np.nan)


@cython.final
@cython.cclass
class GainScanner:
    """Scans the nodes of one sorted table."""

    # Of the table, which owns the scanner: a reference back would keep both in memory.
    num_attributes: Index
    num_classes: Index
    numeric_before: Ints
    nominal_before: Ints
    cell_start: Ints
    class_of_row: Ints
    distinct: Matrix

    phi: Doubles  # φ of each whole number
    phi_step: Doubles  # φ(i + 1) − φ(i)
    near_ranks: Ints  # per numeric attribute: values more ranks apart than this are surely far enough apart for a cut
    is_tiny: Ints  # per numeric attribute: no two values are that far apart, so any cut will do

    # The node at hand. Its classes are renumbered, leaving out those that it lacks.
    min_num_obj: float
    binary: cython.bint
    use_mdl_correction: cython.bint
    whole: cython.bint  # every weight is 1
    total: float
    present: Index
    number_of_class: Ints
    class_at: Ints
    class_total: Doubles
    cells: Doubles  # by label and class; all 0 between scans

    # The attribute at hand.
    known: Doubles
    left: Doubles
    left_count: Ints
    known_count: Ints
    terms: Doubles
    stale: Ints
    is_stale: Ints
    best_gain: float
    best_left: float
    best_at: Index
    num_candidates: Index

    # The outcome for each attribute.
    gain: Doubles
    gain_ratio: Doubles
    cut: Doubles
    candidates: Ints
    scanned: Index  # the serial number of the rows that all these are for

    def __init__(self, table: ClassTable) -> None:
        self.num_attributes, self.num_classes, self.distinct = table.num_attributes, table.num_classes, table.distinct
        self.numeric_before, self.nominal_before = table.numeric_before, table.nominal_before
        self.cell_start, self.class_of_row, self.scanned = table.cell_start, table.class_of_row, -1
        self.min_num_obj, self.binary, self.use_mdl_correction = 0.0, False, False
        self.phi, self.phi_step = np.zeros(table.num_rows + 2), np.zeros(table.num_rows + 1)
        i: Index
        for i in range(table.num_rows + 1):
            self.phi[i + 1] = _phi(i + 1)
            self.phi_step[i] = self.phi[i + 1] - self.phi[i]
        self.near_ranks, self.is_tiny = np.zeros((2, table.num_numeric), np.int32)
        for i in range(table.num_numeric):
            self._measure_gaps(i, table.num_distinct[i])
        self.class_at = np.empty(table.num_rows, np.int32)
        self.cells = np.zeros(table.num_classes * cython.cast(Index, table.cell_start[table.num_nominal]))
        self.class_total, self.known, self.left, self.terms = np.zeros((4, table.num_classes))
        whole_numbers = np.zeros((5, table.num_classes + 1), np.int32)
        self.number_of_class, self.left_count, self.known_count, self.stale, self.is_stale = whole_numbers
        self.gain, self.gain_ratio, self.cut = np.zeros((3, table.num_attributes))
        self.candidates = np.zeros(table.num_attributes, np.int32)

    def scores(
        self, rows: Rows, min_num_obj: float, binary: cython.bint, use_mdl_correction: cython.bint
    ) -> list[tuple[int, float, float]]:
        """(attribute, gain, gain ratio) for each attribute that has a valid test."""
        self.min_num_obj, self.binary, self.use_mdl_correction = min_num_obj, binary, use_mdl_correction
        self._scan(rows, 0, self.num_attributes)
        self.scanned = rows.serial
        found: list[tuple[int, float, float]] = []
        i: Index
        for i in range(self.num_attributes):
            if self.gain[i] != INVALID:
                found.append((i, float(self.gain[i]), float(self.gain_ratio[i])))
        return found

    def best_test(
        self, rows: Rows, attribute: Index, min_num_obj: float, binary: cython.bint, use_mdl_correction: cython.bint
    ) -> tuple[bool, float | None, int, bool]:
        """Whether the test is valid; its threshold or lone label; the cuts tried; whether all gaps are tiny."""
        same: cython.bint = binary == self.binary and use_mdl_correction == self.use_mdl_correction
        if not (same and rows.serial == self.scanned and min_num_obj == self.min_num_obj):
            self.min_num_obj, self.binary, self.use_mdl_correction = min_num_obj, binary, use_mdl_correction
            self.scanned = -1
            self._scan(rows, attribute, attribute + 1)
        cut = None if self.cut[attribute] != self.cut[attribute] else float(self.cut[attribute])
        slot: Index = self.numeric_before[attribute]
        is_tiny: cython.bint = slot < self.numeric_before[attribute + 1] and self.is_tiny[slot] != 0
        return self.gain[attribute] != INVALID, cut, int(self.candidates[attribute]), is_tiny

    @cython.cfunc
    @cython.exceptval(check=False)
    def _measure_gaps(self, slot: Index, count: Index) -> cython.void:
        near: Index = 0
        any_gap: cython.bint = False
        i: Index
        for i in range(1, count):
            any_gap |= self.distinct[slot, i - 1] + LEAST_GAP < self.distinct[slot, i]
            if i > near and not self.distinct[slot, i - near - 1] + LEAST_GAP < self.distinct[slot, i]:
                near += 1
        self.is_tiny[slot] = not any_gap
        self.near_ranks[slot] = near if any_gap else 0

    @cython.cfunc
    def _scan(self, rows: Rows, first: Index, end: Index) -> cython.int:
        rows.ensure_sorted()
        if rows.size * (end - first) < WORTH_RELEASING_GIL:
            self._scan_attributes(rows, first, end)
        else:
            with cython.nogil:
                self._scan_attributes(rows, first, end)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan_attributes(self, rows: Rows, first: Index, end: Index) -> cython.void:
        i: Index
        for i in range(first, end):
            self.gain[i] = INVALID
            self.cut[i] = NO_CUT
            self.candidates[i] = 0
        self._gather_classes(rows)
        if self.total <= 0:
            return
        for i in range(self.numeric_before[first], self.numeric_before[end]):
            self._scan_numeric(rows, i)
        first, end = self.nominal_before[first], self.nominal_before[end]
        if first < end:
            self._count_cells(rows, first, end)
        for i in range(first, end):
            self._scan_nominal(rows, i)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _gather_classes(self, rows: Rows) -> cython.void:
        i: Index
        label: Index
        for label in range(self.num_classes):
            self.number_of_class[label] = -1
        present: Index = 0
        total: float = 0.0
        fractions: Index = 0
        for i in range(rows.size):
            label = self.class_of_row[rows.store.rows[rows.start + i]]
            if self.number_of_class[label] < 0:
                self.number_of_class[label] = present
                self.class_total[present] = 0
                present += 1
            weight: float = rows.store.weights[rows.start + i]
            self.class_at[i] = self.number_of_class[label]
            self.class_total[self.number_of_class[label]] += weight
            total += weight
            fractions += weight != 1
        self.present, self.total, self.whole = present, total, fractions == 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _phi(self, weight: float) -> float:
        return self.phi[cython.cast(Index, weight)] if self.whole else _phi(weight)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _gain(self, drop: float, known: float) -> float:
        """From the drop in entropy times weight."""
        return 0.0 if abs(known / self.total * drop) < EPSILON else drop / self.total

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _ratio(self, gain: float, bag_terms: float, known: float) -> float:
        split_info: float = self._phi(self.total) - bag_terms - self._phi(self.total - known)
        return 0.0 if abs(split_info) < EPSILON else gain / (split_info / self.total)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_cells(self, rows: Rows, first: Index, end: Index) -> cython.void:
        present: Index = self.present
        i: Index
        slot: Index
        for i in range(rows.size):
            row: Index = rows.store.rows[rows.start + i]
            weight: float = rows.store.weights[rows.start + i]
            label: Index = self.class_at[i]
            for slot in range(first, end):
                self.cells[rows.table.cells[row, slot] * present + label] += weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan_nominal(self, rows: Rows, slot: Index) -> cython.void:
        """Reads the attribute's cells, and clears them."""
        present: Index = self.present
        first: Index = self.cell_start[slot]
        missing: Index = self.cell_start[slot + 1] - 1
        attribute: Index = rows.table.nominal[slot]
        label: Index
        known: float = self.total
        for label in range(present):
            self.known[label] = self.class_total[label] - self.cells[missing * present + label]
            known -= self.cells[missing * present + label]
            self.cells[missing * present + label] = 0

        by_rows: cython.bint = rows.size < missing - first and not self.binary  # most labels have no row
        large_bags: Index = 0
        bag_terms: float = 0.0
        cell_terms: float = 0.0
        i: Index
        for i in range(rows.size if by_rows else missing - first):
            cell: Index = rows.table.cells[rows.store.rows[rows.start + i], slot] if by_rows else first + i
            bag: float = 0.0
            for label in range(cell * present, (cell + 1) * present):
                bag += self.cells[label]
            large: cython.bint = self.min_num_obj - bag < EPSILON
            if self.binary and large and self.min_num_obj - (known - bag) < EPSILON:
                self._try_label(attribute, i, cell, bag, known)
            if bag > 0:
                large_bags += large
                bag_terms += self._phi(bag)
                for label in range(cell * present, (cell + 1) * present):
                    cell_terms += self._phi(self.cells[label])
                    self.cells[label] = 0
        if not self.binary and (large_bags if self.min_num_obj >= EPSILON else missing - first) >= 2:
            self.gain[attribute] = self._gain(self._entropy_of_known(known) - (bag_terms - cell_terms), known)
            self.gain_ratio[attribute] = self._ratio(self.gain[attribute], bag_terms, known)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_label(self, attribute: Index, value: Index, cell: Index, bag: float, known: float) -> cython.void:
        """One label against the rest."""
        bag_terms: float = self._phi(bag) + self._phi(known - bag)
        after: float = bag_terms
        label: Index
        for label in range(self.present):
            weight: float = self.cells[cell * self.present + label]
            after -= self._phi(weight) + self._phi(self.known[label] - weight)
        gain: float = self._gain(self._entropy_of_known(known) - after, known)
        ratio: float = self._ratio(gain, bag_terms, known)
        if self.gain[attribute] == INVALID:
            self.gain[attribute], self.gain_ratio[attribute], self.cut[attribute] = 0.0, 0.0, value
        if value == 0 or ratio - self.gain_ratio[attribute] > EPSILON:
            self.gain[attribute], self.gain_ratio[attribute], self.cut[attribute] = gain, ratio, value

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _entropy_of_known(self, known: float) -> float:
        entropy: float = self._phi(known)
        label: Index
        for label in range(self.present):
            entropy -= self._phi(self.known[label])
        return entropy

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan_numeric(self, rows: Rows, slot: Index) -> cython.void:
        start: Index = rows.list_start
        end: Index = start + rows.size
        if rows.lists.entries[slot, start] >> 32 == rows.lists.entries[slot, end - 1] >> 32:
            return
        label: Index
        for label in range(self.present):
            self.known[label] = self.class_total[label]
        known: float = self.total
        while rows.lists.entries[slot, end - 1] >> 32 == MISSING_RANK:
            end -= 1
            position: Index = rows.lists.entries[slot, end] & POSITION_BITS
            self.known[self.class_at[position]] -= rows.store.weights[rows.start + position]
            known -= rows.store.weights[rows.start + position]

        least: float = 0.1 * known / self.num_classes
        if least - self.min_num_obj < EPSILON:
            least = self.min_num_obj
        elif least - 25 > EPSILON:
            least = 25
        if 2 * least - (end - start) > EPSILON:
            return

        self.best_gain, self.best_at, self.num_candidates = 0.0, -1, 0
        if self.whole:
            self._try_whole_cuts(rows.lists.entries, slot, start, end, least)
        else:
            self._try_weighted_cuts(rows, slot, start, end, least, known)
        if self.best_at < 0:
            return
        attribute: Index = rows.table.numeric[slot]
        self.candidates[attribute] = self.num_candidates
        self.cut[attribute] = rows.table.threshold(
            slot, rows.lists.entries[slot, self.best_at], rows.lists.entries[slot, self.best_at + 1]
        )
        gain: float = self.best_gain - (log2(self.num_candidates) / self.total if self.use_mdl_correction else 0.0)
        if gain > EPSILON:
            self.gain[attribute] = gain
            bag_terms: float = self._phi(self.best_left) + self._phi(known - self.best_left)
            self.gain_ratio[attribute] = self._ratio(gain, bag_terms, known)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _can_cut(self, slot: Index, near: Long, lower: Long, upper: Long) -> Index:
        """1 if a cut may lie between these two ranks."""
        if near and 0 < upper - lower <= near:
            return 1 if self.distinct[slot, lower] + LEAST_GAP < self.distinct[slot, upper] else 0
        return 1 if upper != lower else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_whole_cuts(self, entries: LongMatrix, slot: Index, start: Index, end: Index, least: float) -> cython.void:
        """Every weight is 1, so φ is looked up, and only the moved row's class changes the sum of the cells' terms."""
        count: Index = end - start
        margin: Index = max(1, cython.cast(Index, ceil(least - EPSILON)))
        near: Long = self.near_ranks[slot]
        label: Index
        for label in range(self.present):
            self.left_count[label] = 0
            self.known_count[label] = cython.cast(Index, self.known[label]) - 1
        before: float = self._entropy_of_known(count)
        cell_terms: float = self.phi[count] - before
        to_beat: float = before - EPSILON * self.total
        candidates: Index = 0
        moved: Index
        for moved in range(1, count - margin + 1):
            entry: Long = entries[slot, start + moved - 1]
            label = self.class_at[entry & POSITION_BITS]
            on_left: Index = self.left_count[label]
            self.left_count[label] = on_left + 1
            cell_terms += self.phi_step[on_left] - self.phi_step[self.known_count[label] - on_left]
            if moved < margin:
                continue
            can_cut: Index = self._can_cut(slot, near, entry >> 32, entries[slot, start + moved] >> 32)
            candidates += can_cut
            after: float = self.phi[moved] + self.phi[count - moved] - cell_terms
            if can_cut & (after < to_beat):
                to_beat = after - EPSILON * self.total
                self.best_gain, self.best_at, self.best_left = before - after, start + moved - 1, moved
        self.best_gain /= self.total
        self.num_candidates = candidates

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_weighted_cuts(
        self, rows: Rows, slot: Index, start: Index, end: Index, least: float, known: float
    ) -> cython.void:
        """Logarithms are taken at candidates only, and only for the classes that have moved since the last."""
        near: Long = self.near_ranks[slot]
        label: Index
        cell_terms: float = 0.0
        for label in range(self.present):
            self.left[label], self.terms[label], self.is_stale[label] = 0.0, _phi(self.known[label]), 0
            cell_terms += self.terms[label]
        before: float = _phi(known) - cell_terms
        left: float = 0.0
        num_stale: Index = 0
        i: Index
        for i in range(start, end - 1):
            entry: Long = rows.lists.entries[slot, i]
            weight: float = rows.store.weights[rows.start + (entry & POSITION_BITS)]
            label = self.class_at[entry & POSITION_BITS]
            self.left[label] += weight
            left += weight
            self.stale[num_stale] = label
            num_stale += 1 - self.is_stale[label]
            self.is_stale[label] = 1
            if not self._can_cut(slot, near, entry >> 32, rows.lists.entries[slot, i + 1] >> 32):
                continue
            if least - left >= EPSILON or least - (known - left) >= EPSILON:
                continue
            self.num_candidates += 1
            while num_stale:
                num_stale -= 1
                label = self.stale[num_stale]
                terms: float = _phi(self.left[label]) + _phi(self.known[label] - self.left[label])
                cell_terms += terms - self.terms[label]
                self.terms[label], self.is_stale[label] = terms, 0
            drop: float = before - (_phi(left) + _phi(known - left) - cell_terms)
            if drop > (self.best_gain + EPSILON) * self.total and self._gain(drop, known) > 0:
                self.best_gain, self.best_at, self.best_left = drop / self.total, i, left


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _phi(weight: float) -> float:
    return weight * log2(weight) if weight >= EPSILON else 0.0
