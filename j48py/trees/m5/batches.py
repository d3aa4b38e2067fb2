"""The shortcut for `fit_model`: the regressions of many nodes in one call of the kernel, which threads can share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from j48py.core.threads import thread_map
from j48py.kernels import COMPILED
from j48py.kernels.linear.node_models import in_batches, regress_nodes
from j48py.linear.elimination import Eliminator
from j48py.linear.model import LinearModel
from j48py.linear.regression import RIDGE
from j48py.trees.growing import BATCH_CELLS

if TYPE_CHECKING:
    from j48py.trees.m5.node import RuleNode

LARGE_ROWS = 50_000
NODE_CELLS = 25  # what a node costs beyond its rows


def regress_in_batches(nodes: list[RuleNode], eliminator: Eliminator) -> None:
    """Sons first. A leaf is offered no attribute, and so gets its mean."""
    batches = in_batches(nodes, BATCH_CELLS, NODE_CELLS)

    def fit(batch: list[RuleNode]) -> None:
        regress_nodes(batch, LinearModel, RIDGE, eliminator.most_strength, eliminator.penalty)

    # A regression copies its rows, so those of over half a large table go one at a time.
    limit = max(nodes[-1].num_instances // 2, LARGE_ROWS) if nodes else 0
    for batch in [batch for batch in batches if batch[-1].num_instances > limit]:
        fit(batch)
    batches = [batch for batch in batches if batch[-1].num_instances <= limit]
    thread_map(fit, batches[::-1], worthwhile=COMPILED and len(batches) > 4)
