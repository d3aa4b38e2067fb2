"""Makes and lists nodes. Most are small leaves, whose handling takes Python longer than their arithmetic."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.fields import COST, ROWS, SONS, Field, blank
from cython.cimports.j48py.kernels.rows.rows import Rows

CONTEXT = cython.declare(Field, Field("context"))
LEVEL = cython.declare(Field, Field("level"))


def sons_first(root: Any, leaves: cython.bint) -> list[Any]:
    nodes: list[Any] = []
    pending: list[Any] = [root]
    while pending:
        node = pending.pop()
        if (sons := SONS.of(node)) or leaves:
            nodes.append(node)
            for son in sons:
                pending.append(son)
    nodes.reverse()
    return nodes


def cost_leaves(root: Any, cost_as_leaf: Any) -> list[Any]:
    """Give each leaf its `cost`, and list the inner nodes, so that they are popped sons first and left to right."""
    inner: list[Any] = []
    for node in sons_first(root, True):
        if SONS.of(node):
            inner.append(node)
        else:
            COST.put(node, cost_as_leaf(node))
    inner.reverse()
    return inner


def cost_node(node: Any, as_leaf: Any) -> float:
    """Give an inner node its `cost` as a leaf, and tell that of its sons."""
    COST.put(node, as_leaf)
    as_tree: float = 0.0
    for son in SONS.of(node):
        as_tree += cython.cast(cython.double, COST.of(son))
    return as_tree


def new_sons(parent: Any, parts: list[Any]) -> list[Any]:
    """`get_new_tree` for each part."""
    context, level = CONTEXT.of(parent), LEVEL.of(parent) + 1
    sons: list[Any] = parts[:]
    for i in range(len(parts)):
        sons[i] = son = blank(type(parent))
        CONTEXT.put(son, context)
        ROWS.put(son, parts[i])
        SONS.put(son, ())
        LEVEL.put(son, level)
    return sons


def sons_with(node: Any, parts: list[Any]) -> list[Any]:
    """(son, node, part) from right to left."""
    if len(sons := SONS.of(node)) != len(parts):
        raise ValueError(f"a test with {len(parts)} branches stands at a node with {len(sons)} sons")
    return [(sons[i], node, parts[i]) for i in range(len(parts) - 1, -1, -1)]


def take_batch(pending: list[Any], most_rows: Index, most_nodes: Index) -> list[Any]:
    """Take the last nodes off this list, until they have so many rows."""
    batch: list[Any] = []
    while pending and most_rows > 0 and len(batch) < most_nodes:
        batch.append(node := pending.pop())
        rows: Rows = ROWS.of(node)
        most_rows -= rows.size
    return batch
