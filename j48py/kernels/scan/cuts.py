"""C4.5's search along one sorted list for the cut of greatest information gain.

With φ(x) = x·log₂x, the entropy of some rows times their weight is φ(weight) − Σ φ(weight of a class).
"""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Ints, Long, LongMatrix, Matrix
from cython.cimports.j48py.kernels.base.entries import position_of, rank_of
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.table import Table
from cython.cimports.libc.math import ceil, log2

PER_LN2 = cython.declare(cython.double, 1 / np.log(2))
STEEP = cython.declare(cython.double, 1e200)


@cython.cfunc
def _phi_up_to(greatest: Index) -> Doubles:
    phi: Doubles = np.zeros(greatest + 1)
    for i in range(2, greatest + 1):
        phi[i] = i * log2(i)
    return phi


FIRST_PHI = cython.declare(Doubles, _phi_up_to(8192))


class GainCutter:
    """The caller sets the node's `total`, the number of `present` classes, and the `known` weights.

    A search leaves the best cut `at` so many rows from the left (0 for none), with its `left_weight`, its `drop` in
    entropy times weight, and `num_candidates`.
    """

    def __init__(self, table: Table, class_at: Ints, gaps: Doubles) -> None:
        """Two values of an attribute must be further apart than its gap to have a cut between them."""
        count: Index = table.num_rows
        self.distinct, self.prepared, self.present, self.total = table.distinct, -1, 0, 0.0
        self.at, self.left_weight, self.drop, self.num_candidates = 0, 0.0, 0.0, 0
        self.class_at, self.gaps = class_at, gaps
        self.near_ranks = np.zeros(table.num_numeric, np.int32)  # values more ranks apart are surely far enough apart
        for slot in range(table.num_numeric):
            for i in range(1, table.num_distinct[slot]):
                below: Index = i - self.near_ranks[slot] - 1
                self.near_ranks[slot] += not self.distinct[slot, below] + gaps[slot] < self.distinct[slot, i]

        # φ of each whole number; also times `scale`, as integers, which add exactly and compare without a branch
        self.scale = min(2.0**44, 2.0**60 / ((count + 2) * log2(count + 2)))
        self.phi = FIRST_PHI[: count + 1] if count < FIRST_PHI.shape[0] else _phi_up_to(count)
        longs: LongMatrix = np.zeros((3, count + 1 if table.num_numeric else 0), np.int64)
        self.whole_phi, self.steps, self.sides = longs[0], longs[1], longs[2]
        for i in range(self.whole_phi.shape[0]):
            self.whole_phi[i] = cython.cast(Long, self.phi[i] * self.scale)

        doubles: Matrix = np.zeros((6, table.num_classes))
        self.known, self.left, self.terms = doubles[0], doubles[1], doubles[2]
        self.moved, self.slopes, self.bends = doubles[3], doubles[4], doubles[5]
        longs = np.zeros((3, table.num_classes + 1), np.int64)
        self.first_step, self.next_step, self.stale = longs[0], longs[1], longs[2]

    def any_phi(self, weight: float) -> float:
        if 0 <= weight < self.phi.shape[0] and weight == cython.cast(Index, weight):
            return self.phi[cython.cast(Index, weight)]
        return weight * log2(weight) if weight >= EPSILON else 0.0

    def can_cut(self, slot: Index, near: Long, below: Long, above: Long) -> Long:
        """1 if a cut may lie between these two entries, given the attribute's `near_ranks`."""
        if near and 0 < rank_of(above) - rank_of(below) <= near:
            return (
                1 if self.distinct[slot, rank_of(below)] + self.gaps[slot] < self.distinct[slot, rank_of(above)] else 0
            )
        return 1 if rank_of(above) != rank_of(below) else 0

    def _prepare(self, count: Index) -> cython.void:
        """Tabulate φ(left) + φ(right) for each cut, and what each further row of a class adds to its cells' φ."""
        for i in range(count + 1):
            self.sides[i] = self.whole_phi[i] + self.whole_phi[count - i]
        for label in range(self.present):
            first: Index = self.first_step[label]
            size: Index = cython.cast(Index, self.known[label])
            self.first_step[label + 1] = first + size
            for i in range(size):
                gained: Long = self.whole_phi[i + 1] - self.whole_phi[i]
                self.steps[first + i] = gained - (self.whole_phi[size - i] - self.whole_phi[size - i - 1])

    def try_whole_cuts(self, rows: Rows, slot: Index, count: Index, least: float) -> cython.void:
        """For weights that are all 1, among the first `count` entries."""
        if self.prepared != rows.serial or count != rows.size:
            self._prepare(count)
            self.prepared = rows.serial if count == rows.size else -1
        start: Index = rows.list_start
        skipped: Index = _rows_to_skip(rows.lists.entries, slot, start, count)
        for label in range(self.present):
            self.next_step[label] = self.first_step[label + 1 if skipped else label]
        for i in range(start + skipped, start + count if skipped else start):
            self.next_step[self.class_at[position_of(rows.lists.entries[slot, i])]] -= 1
        before: Long = self.whole_phi[count]
        cell_terms: Long = 0
        for label in range(self.present):
            size: Index = self.first_step[label + 1] - self.first_step[label]
            on_left: Index = self.next_step[label] - self.first_step[label]
            before -= self.whole_phi[size]
            cell_terms += self.whole_phi[on_left] + self.whole_phi[size - on_left]

        fewest: Index = max(1, cython.cast(Index, ceil(least - EPSILON)))
        num_places: Index = 0
        rank: Long = rank_of(rows.lists.entries[slot, start + skipped])
        label = self.class_at[position_of(rows.lists.entries[slot, start + skipped])]
        for moved in range(skipped + 1, count - fewest + 1):  # list the places where the value rises, with no branch
            following: Long = rows.lists.entries[slot, start + moved]
            next_label: Index = self.class_at[position_of(following)]  # read early, or it waits for the writes
            step: Index = self.next_step[label]
            self.next_step[label] = step + 1
            cell_terms += self.steps[step]
            rows.work.spare_rows[num_places], rows.work.spare_entries[num_places] = moved, cell_terms
            num_places += rank_of(following) != rank
            rank, label = rank_of(following), next_label

        margin: Long = cython.cast(Long, EPSILON * self.total * self.scale)
        near: Long = self.near_ranks[slot]
        to_beat: Long = before - margin
        best: Index = 0
        candidates: Index = 0
        for i in range(num_places):
            moved = rows.work.spare_rows[i]
            if moved >= fewest and (
                not near
                or self.can_cut(
                    slot, near, rows.lists.entries[slot, start + moved - 1], rows.lists.entries[slot, start + moved]
                )
            ):
                candidates += 1
                after: Long = self.sides[moved] - rows.work.spare_entries[i]
                wins: Long = (after - to_beat) >> 63  # all ones, or 0
                to_beat += wins & (after - margin - to_beat)
                best += wins & (moved - best)
        self.at, self.left_weight, self.num_candidates = best, best, candidates
        self.drop = (before - to_beat - margin) / self.scale

    def try_weighted_cuts(self, rows: Rows, slot: Index, count: Index, least: float, known: float) -> cython.void:
        """Logarithms are taken only at the cuts that may win, and only for the classes that have moved since the last.

        In between, `ceiling` bounds the drop from above: φ(x + δ) lies between its tangent and that plus δ²/(x·ln 2).
        """
        near: Long = self.near_ranks[slot]
        cell_terms: float = 0.0
        for label in range(self.present):
            self.left[label], self.terms[label], self.moved[label] = 0.0, self.any_phi(self.known[label]), 0.0
            self.slopes[label], self.bends[label] = 0.0, STEEP
            cell_terms += self.terms[label]
        before: float = self.any_phi(known) - cell_terms
        rounding: float = 1e-4 * self.present + 1e-9 * known  # φ is taken for 0 below ε
        self.at, self.drop = 0, 0.0
        first: Index = rows.list_start
        left: float = 0.0
        skipped: Index = _rows_to_skip(rows.lists.entries, slot, first, count)
        if skipped:
            for label in range(self.present):
                self.moved[label] = self.known[label]
            for i in range(first + skipped, first + count):
                position: Index = position_of(rows.lists.entries[slot, i])
                self.moved[self.class_at[position]] -= rows.store.weights[rows.start + position]
            for label in range(self.present):
                left += self.moved[label]
                cell_terms += self._renew(label)
        ceiling: float = STEEP
        side_slope: float = 0.0
        to_beat: float = 0.0
        candidates: Index = 0
        num_stale: Index = 0
        for i in range(first + skipped, first + count - 1):
            entry: Long = rows.lists.entries[slot, i]
            weight: float = max(rows.store.weights[rows.start + position_of(entry)], 0.0)
            label = self.class_at[position_of(entry)]
            moved: float = self.moved[label]
            self.moved[label], self.stale[num_stale] = moved + weight, label
            num_stale += (moved == 0) & (weight > 0)
            left += weight
            ceiling += weight * (self.slopes[label] + self.bends[label] * (2 * moved + weight) - side_slope)
            is_cut: Long = self.can_cut(slot, near, entry, rows.lists.entries[slot, i + 1])
            is_cut &= (least - left < EPSILON) & (least - (known - left) < EPSILON)
            candidates += is_cut
            if not is_cut & (not ceiling < to_beat):
                continue
            while num_stale:
                num_stale -= 1
                cell_terms += self._renew(self.stale[num_stale])
            left_phi: float = self.any_phi(left)
            right_phi: float = self.any_phi(known - left)
            drop: float = before - (left_phi + right_phi - cell_terms)
            if drop - self.drop > EPSILON * self.total and known / self.total * drop >= EPSILON:
                self.at, self.drop, self.left_weight = i - rows.list_start + 1, drop, left
            ceiling, to_beat = STEEP, self.drop + EPSILON * self.total - rounding
            if min(left, known - left) >= EPSILON:
                ceiling, side_slope = drop, left_phi / left - right_phi / (known - left)
        self.num_candidates = candidates

    def _renew(self, label: Index) -> float:
        """Work out a class's φ on both sides, and how that goes on. Gives its change since the last time."""
        left: float = self.left[label] + self.moved[label]
        right: float = self.known[label] - left
        left_phi: float = self.any_phi(left)
        right_phi: float = self.any_phi(right)
        change: float = left_phi + right_phi - self.terms[label]
        self.left[label], self.moved[label] = left, 0.0
        self.terms[label], self.bends[label] = left_phi + right_phi, STEEP
        if min(left, right) >= EPSILON:
            per_both: float = 1 / (left * right)
            self.slopes[label] = (left_phi * right - right_phi * left) * per_both
            self.bends[label] = self.known[label] * per_both * PER_LN2
        return change


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rows_to_skip(entries: LongMatrix, slot: Index, start: Index, count: Index) -> Index:
    """Where most rows have the lowest value, all but one of those: it is quicker to count the others. Otherwise 0."""
    lowest: Long = rank_of(entries[slot, start])
    if count < 32 or rank_of(entries[slot, start + count // 2]) != lowest:
        return 0
    while rank_of(entries[slot, start + count - 1]) != lowest:
        count -= 1
    return count - 1
