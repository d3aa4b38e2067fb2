"""The loop that grows every family's trees."""

from collections.abc import Callable
from typing import Any

from j48py.core.overrides import is_stock
from j48py.core.threads import thread_count, thread_map
from j48py.kernels import COMPILED
from j48py.kernels.rows.partition import Workspace
from j48py.kernels.rows.sons import take_batch
from j48py.trees.node import Node

BATCH_CELLS = 60_000  # fits the processor's cache
MOST_IN_A_BATCH = 300  # the kernel goes through them by recursion
SUBTREES_PER_THREAD = 3


def grow_tree(root: Node, keep_rows: bool = True) -> None:
    """Grow a planted node, and then each of its sons in turn."""
    observer, pending = root.context.observer, [root]
    may_come_grown = not is_stock(root, "get_new_tree")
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
    workspaces = [Workspace(root.rows.table) for _ in range(threads if threads > 1 else 0)]

    def grow_below(pending: list[Node]) -> None:
        while pending:
            pending += grow_all(take_batch(pending, BATCH_CELLS // (width or 1) + 1, MOST_IN_A_BATCH))

    def dealt(nodes: list[Node]) -> list[list[Node]]:
        """In groups of about equal numbers of rows, each with a workspace of its own."""
        groups: list[list[Node]] = [[] for _ in workspaces]
        for node in sorted(nodes, key=lambda node: -node.rows.size):
            lightest = min(range(threads), key=lambda group: sum(each.rows.size for each in groups[group]))
            groups[lightest].append(node)
            node.rows._move_to(workspaces[lightest])
        return [group for group in groups if group]

    level = [root]
    while threads > 1 and 0 < len(level) < SUBTREES_PER_THREAD * threads:
        level = [son for sons in thread_map(grow_all, dealt(level)) for son in sons]
    thread_map(grow_below, dealt(level) if threads > 1 else [level], worthwhile=threads > 1)
    root._is_grown = True
