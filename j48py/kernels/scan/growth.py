"""Grows nodes as their stock classes would. Those are asked for each rule; only the calls between are compiled."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.rows.bags import Bags
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.sums import count_leaf
from cython.cimports.j48py.kernels.scan.gain import GainScanner
from cython.cimports.j48py.kernels.scan.scanner import Scanner

from j48py.kernels.rows.sons import new_sons
from j48py.kernels.rows.sums import count_known, deviation

if cython.compiled:
    from cython.cimports.j48py.kernels.base.objects import blank
else:
    globals()["blank"] = object.__new__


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
    kinds: tuple  # type: ignore[type-arg]
    midpoint: Any
    no_gain: Any
    reasons: dict[float, str]  # for nodes of one class, by their weight

    def __init__(
        self, selection: Any, alike: Any, scanner_for: Any, kinds: tuple[Any, Any, Any], midpoint: Any, no_gain: str
    ) -> None:
        """`kinds` has the classes Distribution, NoSplit and Candidates."""
        self.selection, self.alike, self.scanner_for, self.kinds = selection, alike, scanner_for, kinds
        self.midpoint, self.no_gain, self.reasons = midpoint, no_gain, {}

    def grow_all(self, batch: list[Any]) -> list[Any]:
        """`grow` at each of these nodes, which share a workspace. Gives their sons."""
        distribution_class = self.kinds[0]
        scanner: GainScanner = self.scanner_for(batch[0].rows)
        tally: Tally = Tally()
        sons: list[Any] = []
        for node in batch:
            rows: Rows = node.rows
            table: Bags = distribution_class.__new__(distribution_class)
            count_leaf(rows, table)
            errors: float = table.errors()
            if errors or (reason := self.reasons.get(table.total)) is None:
                tally.total, tally.num_incorrect = table.total, errors
                reason = self.selection.reason_to_stop(tally)
                if not errors:
                    self.reasons[table.total] = reason
            if not reason and (best := self._choose(scanner, rows)) is not None:
                sons.extend(self._divide(node, scanner, rows, best))
                continue
            leaf = node.local_model = blank(self.kinds[1])
            leaf.distribution, leaf.reason = table, reason or self.no_gain
            rows.drop_lists()
        return sons

    @cython.cfunc
    def _choose(self, scanner: GainScanner, rows: Rows) -> Any:
        scores = _candidates(self.kinds[2], scanner.scan_for(rows, self.alike))
        return self.selection.choose_attribute(scores, self.selection.average_gain(scores, rows.table.many_valued))

    @cython.cfunc
    def _divide(self, node: Any, scanner: GainScanner, rows: Rows, best: Any) -> Any:
        split = node.local_model = self.selection.make_split(best)
        scanner.give_cut(split, self.midpoint)
        if rows.store.is_unit and not rows.table.has_missing:
            split.known = split.distribution = count_known(rows, split, self.kinds[0])[0]
        else:
            split._count_in_kernel(rows)
        if not self.selection.do_not_make_split_point_actual_value:
            split.set_split_point(rows)
        is_assigned: cython.bint = split.known is split.distribution  # no row is shared, and counting found the sides
        parts = rows.divide(split.num_subsets, 0, rows.kept) if is_assigned else rows.split(split)
        node.sons = sons = new_sons(node, parts)
        return sons


def grow_m5_nodes(candidates_class: Any, split_class: Any, midpoint: Any, batch: list[Any]) -> list[Any]:
    """`grow` at M5 nodes that have no reason to stop, and share a workspace. Gives their sons that have none either."""
    scanner: Scanner = batch[0]._scanner()
    floor, margin = batch[0]._floor, batch[0].tie_margin()
    sons: list[Any] = []
    for node, found in zip(batch, scanner.scan_all([node.rows for node in batch], floor, margin)):
        rows: Rows = node.rows
        if (best := _candidates(candidates_class, found).best(floor, margin)) is None:
            rows.drop_lists()
            continue
        split = node.split = blank(split_class)
        split.gain, split.num_left, lower, upper, _, _ = scanner.cut(best)
        split.att_index, split.threshold, split.num_subsets = best, midpoint(lower, upper), 2
        split.branch_of_label = None
        node.sons = new_sons(node, rows.divide(2, rows.assign(split), False))
        for son in node.sons:
            rows = son.rows
            son.num_instances, son.deviation, son.smoothed_model = rows.size, deviation(rows), None
            if son.reason_to_stop():
                rows.drop_lists()
            else:
                sons.append(son)
    return sons


def grow_greedy_nodes(candidates_class: Any, batch: list[Any]) -> list[Any]:
    """`GreedyNode.grow` at nodes that share a workspace, and then let go of their rows. Gives their sons."""
    scanner: Scanner = batch[0]._scanner()
    floor = batch[0]._floor
    sons: list[Any] = []
    for node in batch:
        rows: Rows = node.rows
        node._measure()
        if not (reason := node.reason_to_stop()):
            margin = node.tie_margin()
            best = _candidates(candidates_class, scanner.scan(rows, floor, margin)).best(floor, margin)
            split = None if best is None else node._scanned_split(scanner, best)
            reason = node._why_none if split is None else node.reason_to_refuse(split)
            if not reason:
                node.split, node.sons, reason = split, new_sons(node, rows.split(split)), node._why_best
                node._hand_down(split)
                sons.extend(node.sons)
        node.reason, node.rows = reason, None
    return sons


@cython.cfunc
def _candidates(kind: Any, found: Any) -> Any:
    made = blank(kind)
    made.attributes, made.gains, made.scores = found
    return made
