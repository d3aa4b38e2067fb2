"""Grows REPTree's, M5's and CART's nodes as their stock classes would, which are asked for each rule."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.fields import (
    ATT_INDEX,
    BRANCH_OF_LABEL,
    NUM_SUBSETS,
    REASON,
    ROWS,
    SONS,
    SPLIT,
    THRESHOLD,
    Field,
    blank,
)
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.scan.scanner import Scanner
from cython.cimports.libc.math import fabs, sqrt

from j48py.kernels.rows.sons import new_sons
from j48py.kernels.rows.sums import summary

GAIN = cython.declare(Field, Field("gain"))
NUM_LEFT = cython.declare(Field, Field("num_left"))
NUM_INSTANCES = cython.declare(Field, Field("num_instances"))
DEVIATION = cython.declare(Field, Field("deviation"))
SMOOTHED_MODEL = cython.declare(Field, Field("smoothed_model"))
WEIGHT = cython.declare(Field, Field("weight"))
MEAN = cython.declare(Field, Field("mean"))
ERROR = cython.declare(Field, Field("error"))
SPREAD = cython.declare(Field, Field("_spread"))
SHARES = cython.declare(Field, Field("shares"))


def grow_greedy_nodes(candidates_class: Any, batch: list[Any]) -> list[Any]:
    """`GreedyNode.grow` at nodes that share a workspace, and then let go of their rows. Gives their sons."""
    scanner: Scanner = batch[0]._scanner()
    floor, found = batch[0]._floor, blank(candidates_class)
    sons: list[Any] = []
    for node in batch:
        rows: Rows = node.rows
        node._measure()
        if not (reason := node.reason_to_stop()):
            found.attributes, found.gains, found.scores = scanner.scan(rows, floor, margin := node.tie_margin())
            best = found.best(floor, margin)
            split = None if best is None else node._scanned_split(scanner, best)
            reason = node._why_none if split is None else node.reason_to_refuse(split)
            if not reason:
                node.split, node.sons, reason = split, new_sons(node, rows.split(split)), node._why_best
                node._hand_down(split)
                sons.extend(node.sons)
        node.reason, node.rows = reason, None
    return sons


def grow_m5_nodes(candidates_class: Any, split_class: Any, midpoint: Any, batch: list[Any]) -> list[Any]:
    """`grow` at nodes that have no reason to stop, and share a workspace. Gives their sons that have none either."""
    scanner: Scanner = batch[0]._scanner()
    floor, margin, reason_to_stop = batch[0]._floor, batch[0].tie_margin(), type(batch[0]).reason_to_stop
    scanner.scan_batch([ROWS.of(node) for node in batch], floor, margin, 0, scanner.table.num_attributes)
    found, choose = blank(candidates_class), candidates_class.best
    growing: list[Any] = []
    for place, node in enumerate(batch):
        rows: Rows = ROWS.of(node)
        found.attributes, found.gains, found.scores = scanner.recall(place, 0, scanner.table.num_attributes)
        if (best := choose(found, floor, margin)) is None:
            rows.drop_lists()
            continue
        gain, num_left, lower, upper, _, _ = scanner.cut(best)
        SPLIT.put(node, split := _new_split(split_class, best, midpoint(lower, upper), gain))
        NUM_LEFT.put(split, num_left)
        SONS.put(node, sons := new_sons(node, rows.divide(2, rows.assign(split))))
        for son in sons:
            rows = count_rows(son)
            if reason_to_stop(son):
                rows.drop_lists()
            else:
                growing.append(son)
    return growing


@cython.ccall
def count_rows(node: Any) -> Rows:
    """Give an M5 node the `num_instances` and the `deviation` of its rows, and no `smoothed_model` yet."""
    rows: Rows = ROWS.of(node)
    total: float = 0.0
    squares: float = 0.0
    for i in range(rows.start, rows.start + rows.size):
        y: float = rows.table.targets[rows.store.rows[i]]
        total, squares = total + y, squares + y * y
    NUM_INSTANCES.put(node, rows.size)
    DEVIATION.put(node, sqrt(fabs((squares - total * total / rows.size) / rows.size)))
    SMOOTHED_MODEL.put(node, None)
    return rows


def grow_cart_nodes(candidates_class: Any, split_class: Any, threshold_between: Any, batch: list[Any]) -> list[Any]:
    """`grow` at nodes that predict their mean and share a workspace; then they let go of their rows. Gives the sons."""
    scanner: Scanner = batch[0]._scanner()
    kind, found, choose = type(batch[0]), blank(candidates_class), candidates_class.best
    reason_to_stop, tie_margin, reason_to_refuse = kind.reason_to_stop, kind.tie_margin, kind.reason_to_refuse
    sons: list[Any] = []
    for node in batch:
        rows: Rows = ROWS.of(node)
        weight, mean, spread = summary(rows)
        WEIGHT.put(node, weight)
        MEAN.put(node, mean)
        SPREAD.put(node, spread)
        ERROR.put(node, spread)
        if not (reason := reason_to_stop(node)):
            found.attributes, found.gains, found.scores = scanner.scan(rows, 0.0, margin := tie_margin(node))
            if (best := choose(found, 0.0, margin)) is None or scanner.table.slot_of(best) < 0:
                split = None if best is None else node._scanned_split(scanner, best)
            else:
                gain, _, lower, upper, _, share = scanner.cut(best)
                split = _new_split(split_class, best, threshold_between(lower, upper), gain)
                SHARES.put(split, (share, 1 - share))
            if not (reason := kind._why_none if split is None else reason_to_refuse(node, split)):
                SPLIT.put(node, split)
                SONS.put(node, new_sons(node, rows.split(split)))
                sons += SONS.of(node)
        REASON.put(node, reason or kind._why_best)
        ROWS.put(node, None)
    return sons


@cython.cfunc
def _new_split(kind: Any, attribute: Any, threshold: Any, gain: Any) -> Any:
    ATT_INDEX.put(split := blank(kind), attribute)
    THRESHOLD.put(split, threshold)
    GAIN.put(split, gain)
    NUM_SUBSETS.put(split, 2)
    BRANCH_OF_LABEL.put(split, None)
    return split
