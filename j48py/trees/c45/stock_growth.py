"""The shortcut for growing a C4.5 tree whose classes are the stock ones: the same rules, with fewer calls between."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from j48py.core.compare import midpoint
from j48py.core.overrides import is_stock
from j48py.kernels.rows.rows import Rows
from j48py.kernels.scan.gain import GainScanner
from j48py.kernels.scan.growth import C45Grower
from j48py.kernels.scan.sparse import SparseScanner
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
WORTH_THREADS = 200_000  # cells


def grown_by_shortcut(root: ClassifierTree) -> bool:
    """Grow a planted tree, unless some override would be skipped."""
    if grower := grower_for(root):
        criterion = root.context.selection.make_split(0).info_gain_crit  # type: ignore[attr-defined]
        is_own = type(criterion).__module__.startswith("j48py.")
        grow_in_batches(root, grower.grow_all, WORTH_THREADS if is_own else None)
    return grower is not None


def grower_for(root: ClassifierTree) -> C45Grower | None:
    """The kernel that stands in for `grow` in a planted tree, if it may."""
    memo, key = root.rows.table._memo, (type(root), id(root.context.selection))
    if key not in memo:
        memo[key] = _new_grower(root)
    return memo[key]  # type: ignore[no-any-return]


def _new_grower(root: ClassifierTree) -> C45Grower | None:
    selection, table = root.context.selection, root.rows.table
    if not (
        isinstance(selection, C45ModelSelection)
        and may_skip(selection, *SELECTING)
        and root.context.makes_stock_sons
        and is_stock(root, "ClassifierTree.grow", "Node.add_sons")
        and is_stock(Candidates, "__init__", "best")
        and is_stock(NoSplit, "__init__", "check_model")
        and is_stock(Distribution, *ERRORS)
        and is_stock(selection.split_class, "split", "set_split_point")
        and (whole := selection._whole_scan(root.rows))
    ):
        return None
    kind, alike = whole
    if kind is GainScanner and table._nonzeros and not table.is_sorted:
        kind = SparseScanner

    def scanner_for(rows: Rows) -> Any:
        return rows.scanner(kind, least_gap, mdl_bits)

    return C45Grower(selection, alike, scanner_for, (Distribution, NoSplit, Candidates), midpoint, NO_GAIN)
