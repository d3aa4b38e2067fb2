"""Listing and making the nodes of any tree, which takes Python longer than a small node's arithmetic does."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index


def spawn(parent: Any, parts: list[Any], with_rows: cython.bint = True) -> list[Any]:
    """For each part a leaf of the parent's class, which has the parent's `context` and that part as its `rows`."""
    kind: type = type(parent)
    context = parent.context
    sons: list[Any] = []
    for rows in parts:
        son = kind.__new__(kind)  # type: ignore[call-overload]
        son.context, son.sons = context, ()
        if with_rows:
            son.rows = rows
        sons.append(son)
    return sons


def sons_first(root: Any, leaves: cython.bint, inner_nodes: cython.bint) -> list[Any]:
    """Those kinds of node, each after its sons, from left to right."""
    nodes: list[Any] = []
    pending: list[Any] = [root]
    while pending:
        node = pending.pop()
        sons = node.sons
        count: Index = len(sons)
        if inner_nodes if count else leaves:
            nodes.append(node)
        i: Index
        for i in range(count):
            pending.append(sons[i])
    nodes.reverse()
    return nodes


@cython.final
@cython.cclass
class Preorder:
    """Each node before its sons, which are asked for only after the visit."""

    pending: list[Any]
    visited: object

    def __init__(self, root: Any) -> None:
        self.pending, self.visited = [root], None

    def __iter__(self) -> Preorder:
        return self

    def __next__(self) -> Any:
        i: Index
        if self.visited is not None:
            node: Any = self.visited
            sons = node.sons
            for i in range(len(sons) - 1, -1, -1):
                self.pending.append(sons[i])
        if not self.pending:
            self.visited = None
            raise StopIteration
        self.visited = self.pending.pop()
        return self.visited
