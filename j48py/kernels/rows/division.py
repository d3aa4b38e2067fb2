"""Counts and divides the rows of many nodes in one go, so that other threads can run for long."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index, Longs
from cython.cimports.j48py.kernels.base.fields import ATT_INDEX, BRANCH_OF_LABEL, NUM_SUBSETS, THRESHOLD
from cython.cimports.j48py.kernels.rows.bags import Bags
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.sums import copy_counts, count_sides, reserve
from cython.cimports.j48py.kernels.rows.table import WORTH_RELEASING_GIL

CELLS_LIKE_A_ROW = cython.declare(Index, 4)  # counting and moving a row takes as long as so many cells of the lists


class Division:
    """One node's, in a chain. The starts of its branches are kept from the place `first` on."""

    if not cython.compiled:
        rows: Rows
        known: Bags
        following: Division
        attribute = num_branches = first = 0
        limit, is_done = 0.0, False

    def _run(self, starts: Longs) -> cython.void:
        self.is_done = not self.rows.find_sides(self.attribute, self.limit, False)
        if self.is_done:
            count_sides(self.rows, self.num_branches, -1, 0)
            copy_counts(self.rows, self.known)
            self.rows.work.plan_branches(self.rows.size, self.num_branches, 0)
            self.rows.move(self.rows.store, self.rows.start, self.rows.lists, self.rows.list_start)
            for branch in range(self.num_branches + 1):
                starts[self.first + branch] = self.rows.work.branch_start[branch]
        if self.following is not None:
            self.following._run(starts)


def divide_together(batch: list[Rows], tests: list[Any], kind: type) -> list[Any]:
    """For each of these rows and its stock C4.5 test: the Distribution by branch, and the sons' rows.

    None for those that are left as they were, since some miss the value or they cannot be divided in place.
    """
    chain: Division = None  # type: ignore[assignment]
    used: Index = 0
    size: Index = 0
    for place in range(len(batch)):
        rows: Rows = batch[place]
        test = tests[place]
        if rows.divides_in_place() and BRANCH_OF_LABEL.of(test) is None:
            division: Division = Division.__new__(Division)
            division.rows, division.following, chain, size = rows, chain, division, size + rows.size
            division.attribute, division.num_branches = ATT_INDEX.of(test), NUM_SUBSETS.of(test)
            division.limit, division.first, used = THRESHOLD.of(test) or 0.0, used, used + division.num_branches + 1
            division.known = reserve(rows, division.num_branches, kind.__new__(kind))  # type: ignore[call-overload]
    results: list[Any] = [None] * len(batch)
    if chain is None:
        return results
    starts: Longs = np.empty(used, np.int64)
    if size * (chain.rows.table.num_numeric + CELLS_LIKE_A_ROW) < WORTH_RELEASING_GIL:
        chain._run(starts)
    else:
        with cython.nogil:
            chain._run(starts)
    for place in range(len(batch) - 1, -1, -1):
        if chain is not None and chain.rows is batch[place]:
            if chain.is_done:
                rows, known = chain.rows, chain.known.with_total()
                offsets: Longs = starts[chain.first : chain.first + chain.num_branches + 1]
                results[place] = known, rows.sons(rows.store, rows.start, rows.lists, rows.list_start, offsets)
            chain = chain.following
    return results
