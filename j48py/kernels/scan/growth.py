"""Grows C4.5's nodes as their stock classes would. Those are asked for each rule; the calls between are compiled."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.fields import (
    ATT_INDEX,
    BRANCH_OF_LABEL,
    DISTRIBUTION,
    LOCAL_MODEL,
    NUM_SUBSETS,
    REASON,
    ROWS,
    SONS,
    THRESHOLD,
    Field,
    blank,
)
from cython.cimports.j48py.kernels.rows.bags import Bags
from cython.cimports.j48py.kernels.rows.division import divide_together
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.sums import count_known, count_leaf
from cython.cimports.j48py.kernels.scan.gain import GainScanner

from j48py.kernels.rows.sons import new_sons

KNOWN = cython.declare(Field, Field("known"))
MIN_NUM_OBJ = cython.declare(Field, Field("min_num_obj"))
USE_MDL_CORRECTION = cython.declare(Field, Field("use_mdl_correction"))


@cython.final
@cython.cclass
class Tally:
    """What `reason_to_stop` reads of a Distribution."""

    total = cython.declare(object, visibility="readonly")
    num_incorrect = cython.declare(object, visibility="readonly")


@cython.final
@cython.cclass
class C45Grower:
    """`alike` is a split with the settings of all, and `scanner_for(rows)` gives this thread's scanner."""

    selection: Any
    alike: Any
    scanner_for: Any
    table_class: type
    leaf_class: type
    candidates_class: type
    midpoint: Any
    no_gain: Any
    reasons: dict[float, str]  # for nodes of one class, by their weight

    def __init__(
        self, selection: Any, alike: Any, scanner_for: Any, kinds: tuple[Any, Any, Any], midpoint: Any, no_gain: str
    ) -> None:
        """`kinds` has the classes Distribution, NoSplit and Candidates."""
        self.selection, self.alike, self.scanner_for = selection, alike, scanner_for
        self.table_class, self.leaf_class, self.candidates_class = kinds
        self.midpoint, self.no_gain, self.reasons = midpoint, no_gain, {}

    def grow_all(self, batch: list[Any]) -> list[Any]:
        """`grow` at each of these nodes, which share a workspace. Gives their sons."""
        tally: Tally = Tally()
        unsettled: list[Any] = []
        tables: list[Bags] = []
        for node in batch:
            table: Bags = self._distribution(ROWS.of(node))
            errors: float = table.errors()
            if errors or (reason := self.reasons.get(table.total)) is None:
                tally.total, tally.num_incorrect = table.total, errors
                reason = self.selection.reason_to_stop(tally)
                if not errors:
                    self.reasons[table.total] = reason
            if reason:
                self._make_leaf(node, table, reason)
            else:
                unsettled.append(node)
                tables.append(table)
        sons: list[Any] = []
        if not unsettled:
            return sons
        parts: list[Rows] = [ROWS.of(node) for node in unsettled]
        scanner: GainScanner = self.scanner_for(parts[0])
        scanner.follow(self.alike, parts, -1)
        scanner.scan_batch(parts, 0.0, 0.0, 0, scanner.table.num_attributes)
        average_gain, choose_attribute = self.selection.average_gain, self.selection.choose_attribute
        scores = blank(self.candidates_class)
        inner: list[Any] = []
        splits: list[Any] = []
        for place in range(len(parts)):
            scores.attributes, scores.gains, scores.scores = scanner.recall(place, 0, scanner.table.num_attributes)
            if (best := choose_attribute(scores, average_gain(scores, scanner.table.many_valued))) is None:
                self._make_leaf(unsettled[place], tables[place], self.no_gain)
            else:
                inner.append(unsettled[place])
                splits.append(self._split(scanner, parts[place], best))
        divisions = divide_together([ROWS.of(node) for node in inner], splits, self.table_class)
        for place in range(len(inner)):
            sons.extend(self._divide(inner[place], splits[place], divisions[place]))
        return sons

    @cython.cfunc
    def _distribution(self, rows: Rows) -> Bags:
        if rows.counted is not None:
            parents: Bags = rows.counted
            return parents.view(parents.start + rows.bag * parents.width)
        kind: type = self.table_class
        table: Bags = kind.__new__(kind)  # type: ignore[call-overload]
        count_leaf(rows, table)
        return table

    @cython.cfunc
    def _make_leaf(self, node: Any, table: Bags, reason: Any) -> Any:
        leaf = blank(self.leaf_class)
        DISTRIBUTION.put(leaf, table)
        REASON.put(leaf, reason)
        LOCAL_MODEL.put(node, leaf)
        rows: Rows = ROWS.of(node)
        rows.drop_lists()

    @cython.cfunc
    def _split(self, scanner: GainScanner, rows: Rows, best: Any) -> Any:
        """`make_split`, with what the scanner has found."""
        split = blank(type(self.alike))
        ATT_INDEX.put(split, best)
        THRESHOLD.put(split, None)
        BRANCH_OF_LABEL.put(split, None)
        MIN_NUM_OBJ.put(split, MIN_NUM_OBJ.of(self.alike))
        USE_MDL_CORRECTION.put(split, USE_MDL_CORRECTION.of(self.alike))
        if (criterion := self.selection.criterion) is not None:
            split.info_gain_crit = criterion
        scanner.give_cut(split, self.midpoint)
        if THRESHOLD.of(split) is not None and not self.selection.do_not_make_split_point_actual_value:
            split.set_split_point(rows)
        return split

    @cython.cfunc
    def _divide(self, node: Any, split: Any, division: Any) -> Any:
        rows: Rows = ROWS.of(node)
        table, missing = (division[0], 0) if division else count_known(rows, split, self.table_class)
        is_whole: cython.bint = rows.store.is_unit and not missing
        if not is_whole:
            split._take_counts(rows, table, missing, True)
        else:
            KNOWN.put(split, table)
            DISTRIBUTION.put(split, table)
        # Unless some row is shared, counting has found all the sides.
        parts = division[1] if division else rows.split(split) if missing else rows.divide(NUM_SUBSETS.of(split), 0)
        for bag in range(len(parts) if is_whole else 0):
            part: Rows = parts[bag]
            part.counted, part.bag = table, bag
        LOCAL_MODEL.put(node, split)
        SONS.put(node, sons := new_sons(node, parts))
        return sons
