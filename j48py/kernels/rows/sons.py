"""Makes and lists nodes. Most are small leaves, whose handling takes Python longer than their arithmetic."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.rows.rows import Rows

if cython.compiled:
    from cython.cimports.j48py.kernels.base.objects import blank
else:
    globals()["blank"] = object.__new__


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


def cost_leaves(root: Any, cost_as_leaf: Any) -> list[Any]:
    """Give each leaf its `cost`, and list the inner nodes, so that they are popped sons first and left to right."""
    inner: list[Any] = []
    pending: list[Any] = [root]
    while pending:
        node = pending.pop()
        if sons := node.sons:
            inner.append(node)
            pending.extend(sons)
        else:
            node.cost = cost_as_leaf(node)
    return inner


def new_sons(parent: Any, parts: list[Any]) -> list[Any]:
    """`get_new_tree` for each part."""
    kind, context, level = type(parent), parent.context, parent.level + 1
    sons: list[Any] = []
    for rows in parts:
        son = blank(kind)
        son.context, son.rows, son.sons, son.level = context, rows, (), level
        sons.append(son)
    return sons


def sons_with(node: Any, parts: list[Any]) -> list[Any]:
    """(son, node, part) from right to left."""
    if len(sons := node.sons) != len(parts):
        raise ValueError(f"a test with {len(parts)} branches stands at a node with {len(sons)} sons")
    return [(sons[i], node, parts[i]) for i in range(len(parts) - 1, -1, -1)]


def take_batch(pending: list[Any], most_rows: Index, most_nodes: Index) -> list[Any]:
    """Take the last nodes off this list, until they have so many rows."""
    batch: list[Any] = []
    while pending and most_rows > 0 and len(batch) < most_nodes:
        batch.append(node := pending.pop())
        rows: Rows = node.rows
        most_rows -= rows.size
    return batch
