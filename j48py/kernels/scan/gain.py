"""C4.5's scan of a node's rows: the best test on each attribute, with its information gain and gain ratio."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.bags import Chunk
from cython.cimports.j48py.kernels.rows.classes import ClassTable
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import MISSING_RANK, POSITION_BITS, WORTH_RELEASING_GIL
from cython.cimports.j48py.kernels.scan.cuts import CutFinder
from cython.cimports.j48py.kernels.scan.scores import Scores

INVALID = cython.declare(cython.double, -1e300)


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
    cuts: CutFinder
    chunk: Chunk

    # The node at hand. Its classes are renumbered, leaving out those that it lacks.
    min_num_obj: float
    binary: cython.bint
    use_mdl_correction: cython.bint
    whole: cython.bint  # every weight is 1
    total_term: float  # φ of its weight
    entropy: float  # times its weight
    number_of_class: Ints
    class_total: Doubles
    cells: Doubles  # by label and class; all 0 between scans

    # The outcome for each attribute.
    gain: Doubles
    gain_ratio: Doubles
    cut: Ints  # the last place on the left, or the lone label; −1 for none
    candidates: Ints
    scanned: Index  # the serial number of the rows that all these are for

    def __init__(self, table: ClassTable) -> None:
        self.num_attributes, self.num_classes = table.num_attributes, table.num_classes
        self.numeric_before, self.nominal_before = table.numeric_before, table.nominal_before
        self.cell_start, self.class_of_row, self.scanned = table.cell_start, table.class_of_row, -1
        self.min_num_obj, self.binary, self.use_mdl_correction = 0.0, False, False
        self.cuts, self.chunk = CutFinder(table), Chunk(0)
        self.cells = np.zeros(table.num_classes * cython.cast(Index, table.cell_start[table.num_nominal]))
        self.class_total, self.number_of_class = np.zeros(table.num_classes), np.zeros(table.num_classes, np.int32)
        self.gain, self.gain_ratio = np.zeros((2, table.num_attributes))
        self.cut, self.candidates = np.zeros((2, table.num_attributes), np.int32)

    def scores(self, rows: Rows, min_num_obj: float, binary: cython.bint, use_mdl_correction: cython.bint) -> Scores:
        """Of each attribute that has a valid test."""
        self.min_num_obj, self.binary, self.use_mdl_correction = min_num_obj, binary, use_mdl_correction
        self._scan(rows, 0, self.num_attributes)
        self.scanned = rows.serial
        self.chunk = self.chunk.with_room(3 * self.num_attributes)
        found: Scores = Scores.__new__(Scores)
        found.chunk = self.chunk
        found.start = found.end = self.chunk.used - 3 * self.num_attributes
        i: Index
        for i in range(self.num_attributes):
            if self.gain[i] != INVALID:
                found.add(i, self.gain[i], self.gain_ratio[i])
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
        valid: cython.bint = self.gain[attribute] != INVALID
        slot: Index = self.numeric_before[attribute]
        at: Index = self.cut[attribute]
        if at < 0 or slot == self.numeric_before[attribute + 1]:
            return valid, None if at < 0 else float(at), 0, False
        rows.ensure_sorted()
        at += rows.list_start
        threshold: float = rows.table.threshold(slot, rows.lists.entries[slot, at], rows.lists.entries[slot, at + 1])
        return valid, float(threshold), int(self.candidates[attribute]), bool(self.cuts.is_tiny[slot])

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
            self.cut[i] = -1
        self._gather_classes(rows)
        if self.cuts.total <= 0:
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
            self.cuts.class_at[i] = self.number_of_class[label]
            self.class_total[self.number_of_class[label]] += weight
            total += weight
            fractions += weight != 1
        self.cuts.present, self.cuts.total, self.whole = present, total, fractions == 0
        self.total_term = self.entropy = self._phi(total)
        for label in range(present):
            self.entropy -= self._phi(self.class_total[label])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _phi(self, weight: float) -> float:
        return self.cuts.phi[cython.cast(Index, weight)] if self.whole or weight == 0 else self.cuts.any_phi(weight)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _gain(self, drop: float, known: float) -> float:
        """From the drop in entropy times weight."""
        return 0.0 if abs(known / self.cuts.total * drop) < EPSILON else drop / self.cuts.total

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _ratio(self, gain: float, bag_terms: float, known: float) -> float:
        split_info: float = self.total_term - bag_terms - self._phi(self.cuts.total - known)
        return 0.0 if abs(split_info) < EPSILON else gain / (split_info / self.cuts.total)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_cells(self, rows: Rows, first: Index, end: Index) -> cython.void:
        present: Index = self.cuts.present
        i: Index
        slot: Index
        for i in range(rows.size):
            row: Index = rows.store.rows[rows.start + i]
            weight: float = rows.store.weights[rows.start + i]
            label: Index = self.cuts.class_at[i]
            for slot in range(first, end):
                self.cells[rows.table.cells[row, slot] * present + label] += weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan_nominal(self, rows: Rows, slot: Index) -> cython.void:
        """Reads the attribute's cells, and clears them."""
        present: Index = self.cuts.present
        first: Index = self.cell_start[slot]
        missing: Index = self.cell_start[slot + 1] - 1
        attribute: Index = rows.table.nominal[slot]
        label: Index
        known: float = self.cuts.total
        for label in range(present):
            self.cuts.known[label] = self.class_total[label] - self.cells[missing * present + label]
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
            leaves_enough: cython.bint = self.min_num_obj - (known - bag) < EPSILON
            if self.binary and large and leaves_enough:
                self._try_label(attribute, i, cell, bag, known)
            if bag > 0:
                large_bags += large
                # Unless this bag leaves enough for a second, the test is not valid, and its terms are not needed.
                if leaves_enough and not self.binary:
                    bag_terms += self._phi(bag)
                    for label in range(cell * present, (cell + 1) * present):
                        cell_terms += self._phi(self.cells[label])
                for label in range(cell * present, (cell + 1) * present):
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
        for label in range(self.cuts.present):
            weight: float = self.cells[cell * self.cuts.present + label]
            after -= self._phi(weight) + self._phi(self.cuts.known[label] - weight)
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
        if known == self.cuts.total:
            return self.entropy
        entropy: float = self._phi(known)
        label: Index
        for label in range(self.cuts.present):
            entropy -= self._phi(self.cuts.known[label])
        return entropy

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scan_numeric(self, rows: Rows, slot: Index) -> cython.void:
        start: Index = rows.list_start
        end: Index = start + rows.size
        if rows.is_constant(slot):
            return
        label: Index
        for label in range(self.cuts.present):
            self.cuts.known[label] = self.class_total[label]
        known: float = self.cuts.total
        while rows.lists.entries[slot, end - 1] >> 32 == MISSING_RANK:
            end -= 1
            position: Index = rows.lists.entries[slot, end] & POSITION_BITS
            self.cuts.known[self.cuts.class_at[position]] -= rows.store.weights[rows.start + position]
            known -= rows.store.weights[rows.start + position]

        least: float = 0.1 * known / self.num_classes
        if least - self.min_num_obj < EPSILON:
            least = self.min_num_obj
        elif least - 25 > EPSILON:
            least = 25
        if 2 * least - (end - start) > EPSILON:
            return

        if self.whole:
            self.cuts.try_whole_cuts(rows, slot, end - start, least)
        else:
            self.cuts.try_weighted_cuts(rows, slot, end - start, least, known)
        at: Index = self.cuts.at
        if at < 0:
            return
        attribute: Index = rows.table.numeric[slot]
        count: Index = self.cuts.num_candidates
        self.candidates[attribute] = count
        self.cut[attribute] = at - rows.list_start
        correction: float = self.cuts.phi[count] / count if self.use_mdl_correction else 0.0  # log₂ of the count
        gain: float = (self.cuts.drop - correction) / self.cuts.total
        if gain > EPSILON:
            self.gain[attribute] = gain
            bag_terms: float = self._phi(self.cuts.left_weight) + self._phi(known - self.cuts.left_weight)
            self.gain_ratio[attribute] = self._ratio(gain, bag_terms, known)
