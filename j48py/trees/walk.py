"""The walks over a tree. None recurses, since real trees get thousands of levels deep."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from j48py.kernels.rows.sons import sons_first, sons_with

if TYPE_CHECKING:
    from j48py.kernels.rows.rows import Rows
    from j48py.trees.node import Node

N = TypeVar("N", bound="Node")


def preorder(root: N) -> Iterator[N]:
    """Each node before its sons, which are asked for only after the visit: it may add or remove them."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += node.sons[::-1]


def postorder(root: N, *, leaves: bool = True) -> list[N]:
    """Each node after its sons, from left to right."""
    return sons_first(root, leaves)


def leaves(root: N) -> list[N]:
    """From left to right."""
    return [node for node in postorder(root) if not node.sons]


def reach(
    root: N, rows: Rows, divide: Callable[[N, Rows], list[Rows]] = lambda node, rows: node.split.split(rows)
) -> Iterator[tuple[N, N | None, Rows]]:
    """Each node in preorder, with its parent and the part of these rows that gets there. The visit may change it."""
    pending: list[tuple[N, N | None, Rows]] = [(root, None, rows)]
    while pending:
        node, _, here = step = pending.pop()
        yield step
        if node.sons and (parts := divide(node, here)):
            pending += sons_with(node, list(parts))


def branches(root: N) -> Iterator[tuple[int, N, int, N]]:
    """(the parent's depth, parent, index, son) for every node but the root, in preorder."""
    pending = [(0, root, index) for index in reversed(range(len(root.sons)))]
    while pending:
        depth, parent, index = pending.pop()
        son = parent.sons[index]
        yield depth, parent, index, son
        if son.sons:
            pending += [(depth + 1, son, each) for each in reversed(range(len(son.sons)))]
