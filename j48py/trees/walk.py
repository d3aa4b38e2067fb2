"""The walks over a tree. None recurses, since real trees get thousands of levels deep."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from j48py.kernels.rows.nodes import Preorder, sons_first

if TYPE_CHECKING:
    from j48py.kernels.rows.rows import Rows
    from j48py.trees.node import Node

N = TypeVar("N", bound="Node")


def preorder(root: N) -> Iterator[N]:
    """Each node before its sons, which are asked for only after the visit: it may add or remove them."""
    return Preorder(root)


def postorder(root: N, *, leaves: bool = True) -> list[N]:
    """Each node after its sons, from left to right."""
    return sons_first(root, leaves, True)


def leaves(root: N) -> list[N]:
    """From left to right."""
    return sons_first(root, True, False)


def reach(root: N, rows: Rows) -> Iterator[tuple[N, Rows]]:
    """Each node in preorder, with the part of these rows that gets there. The visit may change or remove its test."""
    pending = [(root, rows)]
    while pending:
        node, here = step = pending.pop()
        yield step
        if node.sons:
            pending += zip(node.sons[::-1], here.split(node.split)[::-1], strict=True)


def branches(root: N) -> Iterator[tuple[int, N, int, N]]:
    """(the parent's depth, parent, index, son) for every node but the root, in preorder."""
    pending = [(0, root, index) for index in reversed(range(len(root.sons)))]
    while pending:
        depth, parent, index = pending.pop()
        son = parent.sons[index]
        yield depth, parent, index, son
        if son.sons:
            pending += [(depth + 1, son, each) for each in reversed(range(len(son.sons)))]
