"""The shortcut for growing a C4.5 tree whose classes are the stock ones: the same rules, with fewer calls between."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from j48py.core.overrides import is_stock
from j48py.kernels.rows.sons import LeafMaker, new_sons
from j48py.trees.c45.selection import NO_GAIN, C45ModelSelection
from j48py.trees.c45.split_model import NoSplit
from j48py.trees.c45.splits import least_gap, mdl_bits
from j48py.trees.candidates import Candidates
from j48py.trees.distribution import ERRORS, Distribution
from j48py.trees.growing import grow_in_batches
from j48py.trees.shortcuts import may_skip

if TYPE_CHECKING:
    from j48py.trees.c45.tree import ClassifierTree

SELECTING = ("C45ModelSelection.select_model", "reason_to_stop", "score_attributes", "average_gain", "choose_attribute")
WORTH_THREADS = 1_000_000  # cells


def grown_by_shortcut(root: ClassifierTree) -> bool:
    """Grow a planted tree, unless some override would be skipped."""
    selection, table = root.context.selection, root.rows.table
    if not (isinstance(selection, C45ModelSelection) and may_skip(selection, *SELECTING)):
        return False
    if not (root.context.makes_stock_sons and is_stock(root, "grow", "add_sons") and is_stock(Candidates, "best")):
        return False
    if not (is_stock(NoSplit, "__init__", "check_model") and is_stock(Distribution, *ERRORS)):
        return False
    if not (
        is_stock(selection.split_class, "split", "set_split_point") and (whole := selection._whole_scan(root.rows))
    ):
        return False
    kind, alike = whole
    settle = LeafMaker(selection.reason_to_stop, Distribution, NoSplit).settle
    label_counts, many_valued = table.label_counts, table.many_valued
    lowers_thresholds = not selection.do_not_make_split_point_actual_value

    def grow_all(batch: list[Any]) -> list[Any]:
        scanner, grown = batch[0].rows.scanner(kind, least_gap, mdl_bits), []
        for node in batch:
            rows = node.rows
            scores = Candidates(*scanner.scan_for(rows, alike))
            best = selection.choose_attribute(scores, selection.average_gain(scores, many_valued))
            if best is None:
                node.local_model.reason = NO_GAIN
                continue
            node.local_model = split = selection.make_split(best)
            split._take_cut(scanner.cut(best), table, label_counts[best])
            split._count_in_kernel(rows)
            if lowers_thresholds:
                split.set_split_point(rows)
            node.sons = new_sons(node, rows.split(split))
            grown += settle(node.sons)
        return grown

    if settle([root]):
        grow_in_batches(
            root, grow_all, WORTH_THREADS if type(alike.info_gain_crit).__module__.startswith("j48py.") else None
        )
    return True
