"""Gives the large nodes of a tree to threads. Those have working space of their own; small nodes share theirs."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from j48py.core.threads import thread_count, thread_map
from j48py.kernels import COMPILED

if TYPE_CHECKING:
    from j48py.trees.m5.node import RuleNode

R = TypeVar("R", bound="RuleNode")
LARGE = 40_000  # cells; no fewer than the kernels' own LARGE


def worthwhile(root: RuleNode) -> bool:
    return COMPILED and root.num_instances * len(root.header.predictors) > 2 * LARGE and thread_count() > 1


def grow_large_nodes(root: R) -> list[R]:
    """Grow the top of the tree a level at a time, and give the nodes below it, which are still to grow."""
    least, level = LARGE / len(root.header.predictors), [root]
    below: list[R] = []
    while level:
        thread_map(lambda node: node.grow(), level)
        sons = [son for node in level for son in node.sons]
        level = [son for son in sons if son.num_instances > least]
        below += [son for son in sons if son.num_instances <= least]
    return below


def fit_large_nodes(nodes: list[R]) -> list[R]:
    """Fit the models of the large nodes, and give the others."""
    large = [node for node in nodes if node.num_instances * len(node.attributes) > LARGE]
    thread_map(lambda node: node.fit_model(), large)
    done = set(large)
    return [node for node in nodes if node not in done]
