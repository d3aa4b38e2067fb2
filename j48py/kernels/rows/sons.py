"""Makes and lists nodes. Most are small leaves, whose handling takes Python longer than their arithmetic."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.rows.bags import Bags
from cython.cimports.j48py.kernels.rows.rows import Rows
from cython.cimports.j48py.kernels.rows.sums import count_leaf

from j48py.kernels.base import watched

_new: Any = watched.Watched.__new__


def sons_first(root: Any, leaves: cython.bint) -> list[Any]:
    nodes: list[Any] = []
    pending: list[Any] = [root]
    while pending:
        node = pending.pop()
        if (sons := node.sons) or leaves:
            nodes.append(node)
            pending.extend(sons)
    nodes.reverse()
    return nodes


def new_sons(parent: Any, parts: list[Any]) -> list[Any]:
    """`get_new_tree` for each part."""
    kind, context, level = type(parent), parent.context, parent.level + 1
    sons: list[Any] = []
    for rows in parts:
        son = _new(kind)
        son.context, son.rows, son.sons, son.level = context, rows, (), level
        sons.append(son)
    return sons


@cython.final
@cython.cclass
class LeafMaker:
    """Asks C4.5's `reason_to_stop(distribution)` once for each weight and number of errors."""

    reason_to_stop: Any
    distribution_class: Any
    leaf_class: Any
    reasons: dict[tuple[float, float], str]

    def __init__(self, reason_to_stop: Any, distribution_class: Any, leaf_class: Any) -> None:
        self.reason_to_stop, self.distribution_class, self.leaf_class = reason_to_stop, distribution_class, leaf_class
        self.reasons = {}

    def settle(self, sons: Any) -> list[Any]:
        """Make each a leaf, and list those that have no reason to stay one."""
        others: list[Any] = []
        for son in sons:
            rows: Rows = son.rows
            table: Bags = self.distribution_class.__new__(self.distribution_class)
            count_leaf(rows, table)
            key = table.total, table.errors()
            if (reason := self.reasons.get(key)) is None:
                reason = self.reasons[key] = self.reason_to_stop(table)
            leaf = son.local_model = _new(self.leaf_class)
            leaf.distribution, leaf.reason = table, reason
            if reason:
                rows.drop_lists()
            else:
                others.append(son)
        return others
