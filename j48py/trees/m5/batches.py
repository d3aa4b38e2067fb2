"""Takes the nodes of a tree in batches, whose kernel work is done ahead in one call, and so can be shared by threads.

Each node still decides for itself, and gets the answers that it would have got alone.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from j48py.core.threads import thread_count, thread_map
from j48py.kernels import COMPILED
from j48py.kernels.rows.m5_rows import find_cuts, find_regressions

if TYPE_CHECKING:
    from j48py.trees.m5.node import RuleNode

BATCH_CELLS = 60_000  # fits the processor's cache
LARGE_ROWS = 50_000
NODE_CELLS = 50  # what a node costs beyond its rows
WORTH_THREADS = 30_000  # cells
SUBTREES_PER_THREAD = 3


def grow_in_batches(root: RuleNode) -> None:
    width = len(root.header.predictors)
    threads = thread_count() if COMPILED and root.num_instances * width >= WORTH_THREADS else 1
    level = [root]
    while threads > 1 and 0 < len(level) < SUBTREES_PER_THREAD * threads:
        level = [son for sons in thread_map(_grow, _dealt(level, threads)) for son in sons]

    def grow_below(pending: list[RuleNode]) -> None:
        while pending:
            batch, rows = [], 0
            while pending and rows * width < BATCH_CELLS:
                batch.append(pending.pop())
                rows += batch[-1].num_instances
            pending += _grow(batch)

    thread_map(grow_below, _dealt(level, threads))


def fit_in_batches(nodes: list[RuleNode], regress: bool) -> None:
    batches: list[list[RuleNode]] = [[]]
    filled = 0
    for node in nodes:
        if filled > BATCH_CELLS:
            batches.append([])
            filled = 0
        batches[-1].append(node)
        if node.attributes:
            filled += node.num_instances * len(node.attributes) + NODE_CELLS

    def fit(batch: list[RuleNode]) -> None:
        inner = [node for node in batch if node.attributes and regress]
        find_regressions([node.rows for node in inner], [node.attributes for node in inner])
        for node in batch:
            node.fit_model()

    # A regression copies its rows, so those of over half a large table go one at a time.
    limit = max(nodes[-1].num_instances // 2, LARGE_ROWS)
    for batch in [batch for batch in batches if batch[-1].num_instances > limit]:
        fit(batch)
    batches = [batch for batch in batches if batch[-1].num_instances <= limit]
    thread_map(fit, batches[::-1], worthwhile=COMPILED and regress and len(batches) > 4)


def _grow(batch: list[RuleNode]) -> list[RuleNode]:
    """Grow these nodes, and give their sons."""
    splitting = [node for node in batch if node.should_split()]
    find_cuts([node.rows for node in splitting], batch[0].context.gain_margin)
    for node in splitting:
        node.grow()
    return [son for node in splitting for son in node.sons]


def _dealt(nodes: Iterable[RuleNode], count: int) -> list[list[RuleNode]]:
    """In groups of about equal numbers of rows."""
    groups: list[list[RuleNode]] = [[] for _ in range(count)]
    for node in sorted(nodes, key=lambda node: -node.num_instances):
        min(groups, key=lambda group: sum(each.num_instances for each in group)).append(node)
    return [group for group in groups if group]
