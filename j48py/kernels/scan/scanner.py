"""What all scans of a node's rows share: the loop over the attributes, and the record of each one's best test."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.entries import rank_of
from cython.cimports.j48py.kernels.base.pace import Pace
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import WORTH_RELEASING_GIL, Table

NONE = cython.declare(cython.double, np.nan)
if not cython.compiled:  # scanner.pxd has these for C
    GAIN, SCORE, PLACE, BELOW, ABOVE, COUNT, SHARE, NUM_COLUMNS = range(8)


class Link:
    """Chains nodes' rows together, so that a loop over them needs no GIL."""

    if not cython.compiled:
        rows: Rows
        following: Link


class Scanner:
    """Serves one thread. A subclass writes `begin`, `try_numeric` and `try_nominal`, and `note`s what it finds.

    `cells` has `width` sums for each label of each nominal attribute: the class weights, or Σw, Σyw and Σy²w.
    """

    def __init__(self, table: Table, class_kind: str = "") -> None:
        if class_kind and class_kind != ("nominal" if table.num_classes else "numeric"):
            raise ValueError(f"this kind of tree needs a {class_kind} class")
        self.table, self.pace, self.scanned, self.place = table, Pace(), -1, 0
        self.found = self.found_ahead = np.zeros((table.num_attributes, NUM_COLUMNS))
        self.best, self.margin, self.total, self.whole, self.width = 0.0, 0.0, 0.0, False, table.num_classes or 3
        self.class_at, self.target_at = np.empty(table.num_rows, np.int32), np.empty(table.num_rows)
        self.classes, self.number_of_class = np.zeros(self.width, np.int32), np.zeros(self.width, np.int32)
        self.class_total = np.zeros(self.width)
        self.cells = np.zeros(self.width * (table.cell_start[table.num_nominal] + 2 * table.num_numeric + 1))

    def scan(self, rows: Rows, floor: float, margin: float, only: Index = -1) -> tuple:  # type: ignore[type-arg]
        """The attributes that have a test, with their gains and their scores; for all, or `only` for one.

        A test may be left out unless its score beats the floor, and those before it, by more than the margin.
        """
        if rows.table is not self.table or only >= self.table.num_attributes:
            raise IndexError(f"these rows have no attribute {only}, or are of another table")
        first: Index = max(only, 0)
        end: Index = self.table.num_attributes if only < 0 else only + 1
        self.scan_batch([rows], floor, margin, first, end)
        self.scanned = rows.serial if only < 0 else -1
        return self.recall(0, first, end)

    def scan_batch(self, batch: list[Rows], floor: float, margin: float, first: Index, end: Index) -> int:
        """All the work for these nodes is done at once, so that other threads can run for long."""
        chain: Link = None  # type: ignore[assignment]
        size: Index = 0
        rows: Rows
        for rows in reversed(batch):
            self.get_ready(rows)
            link: Link = Link.__new__(Link)
            link.rows, link.following, size = rows, chain, size + rows.size
            chain = link
        if self.found_ahead.shape[0] < len(batch) * self.table.num_attributes:
            self.found_ahead = np.empty((2 * len(batch) * self.table.num_attributes, NUM_COLUMNS))
        self.margin, self.scanned, self.place = margin, -1, 0
        if size * (end - first) * (8 if self.table.resorts else 1) < WORTH_RELEASING_GIL:
            return self._run_chain(chain, floor, first, end)
        with cython.nogil:
            return self._run_chain(chain, floor, first, end)

    def recall(self, place: Index, first: Index, end: Index) -> tuple:  # type: ignore[type-arg]
        """What `scan` gives, for the node at this place of the batch. `cut` then tells of that node."""
        self._turn_to(place)
        count: Index = 0
        for i in range(first, end):
            count += self.found[i, GAIN] == self.found[i, GAIN]
        attributes: list[int] = [0] * count
        gains: list[float] = [0.0] * count
        scores: list[float] = [0.0] * count
        for i in range(end - 1, first - 1, -1):
            if self.found[i, GAIN] == self.found[i, GAIN]:
                count -= 1
                attributes[count], gains[count] = i, float(self.found[i, GAIN])
                same: cython.bint = self.found[i, SCORE] == self.found[i, GAIN]
                scores[count] = gains[count] if same else float(self.found[i, SCORE])
        return attributes, gains, scores

    def cut(self, attribute: Index) -> tuple[float, int, float, float, int, float]:
        """Of an attribute just scanned: the gain, how many rows or labels go left (0 without a cut), the values on
        either side of the cut, the number of cuts tried, and the left side's share of the known weight."""
        slot: Index = self.table.slot_of(attribute)
        place: Index = cython.cast(Index, self.found[attribute, PLACE])
        lower: float = 0.0
        upper: float = 0.0
        if place and slot >= 0:
            lower = self.table.distinct[slot, cython.cast(Index, self.found[attribute, BELOW])]
            upper = self.table.distinct[slot, cython.cast(Index, self.found[attribute, ABOVE])]
        count: Index = cython.cast(Index, self.found[attribute, COUNT])
        gain, share = float(self.found[attribute, GAIN]), float(self.found[attribute, SHARE])
        return gain, place, float(lower), float(upper), count, share

    def _turn_to(self, place: Index) -> cython.void:
        self.found = self.found_ahead[place * self.table.num_attributes : (place + 1) * self.table.num_attributes]

    def _run_chain(self, link: Link, floor: float, first: Index, end: Index) -> int:
        if link is None:
            return 0
        self._turn_to(self.place)
        self.best = floor
        self._run(link.rows, first, end)
        self.place += 1
        return self._run_chain(link.following, floor, first, end)

    def _run(self, rows: Rows, first: Index, end: Index) -> int:
        for attribute in range(first, end):
            self.found[attribute, GAIN], self.found[attribute, PLACE], self.found[attribute, COUNT] = NONE, 0, 0
        if not rows.size:
            return 0
        rows.resort()
        self.begin(rows, self.table.nominal_before[first], self.table.nominal_before[end])
        for attribute in range(first, end if self.total > 0 else first):
            slot: Index = self.table.numeric_before[attribute]
            if slot < self.table.numeric_before[attribute + 1]:
                if rows.nonzeros is not None or not rows.is_constant(slot):
                    self.try_numeric(rows, attribute, slot)
            elif self.table.nominal_before[attribute] < self.table.nominal_before[attribute + 1]:
                self.try_nominal(rows, attribute, self.table.nominal_before[attribute])
        return self.finish(rows)

    def get_ready(self, rows: Rows) -> int:
        """Give a node what the scan reads."""
        return rows.ensure_lists()

    def begin(self, rows: Rows, first: Index, end: Index) -> int:
        """Get ready for a node, and for the nominal attributes in these slots. Must set the node's `total` weight."""
        return 0

    def try_numeric(self, rows: Rows, attribute: Index, slot: Index) -> int:
        return 0

    def try_nominal(self, rows: Rows, attribute: Index, slot: Index) -> int:
        return 0

    def finish(self, rows: Rows) -> int:
        return 0

    def note(self, attribute: Index, gain: float, score: float) -> cython.void:
        self.found[attribute, GAIN], self.found[attribute, SCORE] = gain, score
        self.best = score if score - self.best > self.margin else self.best

    def note_cut(self, rows: Rows, attribute: Index, place: Index) -> cython.void:
        self.note_cut_in(rows, self.table.slot_of(attribute), attribute, place)

    def note_cut_in(self, rows: Rows, slot: Index, attribute: Index, place: Index) -> cython.void:
        """Along the rows' list in this slot, which is −1 for a nominal attribute."""
        self.found[attribute, PLACE] = place
        if slot >= 0:
            self.found[attribute, BELOW] = rank_of(rows.lists.entries[slot, rows.list_start + place - 1])
            self.found[attribute, ABOVE] = rank_of(rows.lists.entries[slot, rows.list_start + place])

    def gather_classes(self, rows: Rows, only_present: cython.bint) -> cython.void:
        """Fill `class_at` each position, and `class_total`. The `classes` may be renumbered, without those absent."""
        for i in range(self.table.num_classes):
            self.class_total[i] = 0
        total: float = 0.0
        fractions: Index = 0
        for i in range(rows.size):
            label: Index = self.table.class_of_row[rows.store.rows[rows.start + i]]
            weight: float = rows.store.weights[rows.start + i]
            self.class_at[i] = label
            self.class_total[label] += weight
            total += weight
            fractions += weight != 1
        self.total, self.whole, self.width = total, fractions == 0, 0
        for i in range(self.table.num_classes):
            self.number_of_class[i] = 0
            if self.class_total[i] > 0 or not only_present:
                self.number_of_class[i], self.classes[self.width] = self.width, i
                self.class_total[self.width] = self.class_total[i]
                self.width += 1
        for i in range(rows.size if self.width < self.table.num_classes else 0):
            self.class_at[i] = self.number_of_class[self.class_at[i]]

    def gather_targets(self, rows: Rows) -> cython.void:
        total: float = 0.0
        for i in range(rows.size):
            self.target_at[i] = self.table.targets[rows.store.rows[rows.start + i]]
            total += rows.store.weights[rows.start + i]
        self.total = total

    def clear_cells(self, first: Index, end: Index) -> cython.void:
        for i in range(self.table.cell_start[first] * self.width, self.table.cell_start[end] * self.width):
            self.cells[i] = 0

    def sum_cells(self, rows: Rows, first: Index, end: Index, order: Index) -> cython.void:
        """Add the rows, in the order of a list or (−1) their own, to the cells of the attributes in these slots."""
        width: Index = self.width
        for i in range(rows.size if first < end else 0):
            position: Index = rows.position_in(order, i)
            row: Index = rows.store.rows[rows.start + position]
            weight: float = rows.store.weights[rows.start + position]
            if self.table.num_classes:
                label: Index = self.class_at[position]
                for slot in range(first, end):
                    self.cells[self.table.cells[row, slot] * width + label] += weight
                continue
            target: float = self.target_at[position]
            for slot in range(first, end):
                at: Index = 3 * self.table.cells[row, slot]
                self.cells[at] += weight
                self.cells[at + 1] += target * weight
                self.cells[at + 2] += target * target * weight
