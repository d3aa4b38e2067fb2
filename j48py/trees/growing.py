"""The loop that grows every family's trees."""

from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from j48py.core.overrides import is_stock
from j48py.core.threads import thread_count, thread_map
from j48py.kernels import COMPILED
from j48py.kernels.rows.partition import Workspace
from j48py.kernels.rows.sons import take_batch
from j48py.trees.node import Node

BATCH_CELLS = 60_000  # fits the processor's cache
MOST_IN_A_BATCH = 300  # the kernel goes through them by recursion
SUBTREES_PER_THREAD = 8


def grow_tree(root: Node, keep_rows: bool = True) -> None:
    """Grow a planted node, and then each of its sons in turn."""
    observer, pending = root.context.observer, [root]
    may_come_grown = not is_stock(root, "get_new_tree")  # as in Weka, an override may build the son's whole tree
    while pending:
        node = pending.pop()
        if may_come_grown and node is not root and hasattr(node, "_is_grown"):
            continue
        node.grow()
        if observer:
            observer.grown(node)
        if node.sons:
            pending += node.sons[::-1]
        elif keep_rows:
            node.rows.drop_lists()
        if not keep_rows:
            node.rows = None  # type: ignore[assignment]
    root._is_grown = True


def grow_in_batches(root: Node, grow_all: Callable[[list[Any]], list[Any]], worth_threads: int | None) -> None:
    """The same tree, for stock nodes, whose order does not matter. From so many cells on, threads share it.

    `grow_all` stands in for `grow` at many nodes, and gives those of their sons that are still to be grown.
    """
    width = len(root.header.predictors)
    threads = thread_count() if COMPILED and worth_threads and root.rows.size * width >= worth_threads else 1

    def grow_batch(pending: list[Node]) -> list[Node]:
        return grow_all(take_batch(pending, BATCH_CELLS // (width or 1) + 1, MOST_IN_A_BATCH))

    if threads > 1:
        _grow_on_threads(root, grow_batch, threads)
    else:
        pending = [root]
        while pending:
            pending += grow_batch(pending)
    root._is_grown = True


def _grow_on_threads(root: Node, grow_batch: Callable[[list[Node]], list[Node]], threads: int) -> None:
    """A thread keeps the small nodes that it makes. It offers the large ones to whichever thread is free."""
    large = root.rows.size // (SUBTREES_PER_THREAD * threads)
    offered: SimpleQueue[Node | None] = SimpleQueue()
    unfinished = {id(root)}
    offered.put(root)

    def work(workspace: Workspace) -> None:
        try:
            while unfinished and (top := offered.get()) is not None:
                top.rows._move_to(workspace)
                pending = []
                for son in grow_batch([top]):
                    if son.rows.size > large:
                        unfinished.add(id(son))
                        offered.put(son)
                    else:
                        pending.append(son)
                while pending:
                    pending += grow_batch(pending)
                unfinished.remove(id(top))
        finally:
            offered.put(None)  # for the next thread that waits

    thread_map(work, [Workspace(root.rows.table) for _ in range(threads)])
