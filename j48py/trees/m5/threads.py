"""Gives the large nodes of a tree to threads. Those have working space of their own; small nodes share theirs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from j48py.core.threads import thread_count, thread_map
from j48py.kernels import COMPILED

if TYPE_CHECKING:
    from j48py.trees.m5.node import RuleNode

R = TypeVar("R", bound="RuleNode")
LARGE = 40_000  # cells; no fewer than the kernels' own LARGE


def visit_large_nodes(root: R, job: Callable[[R], None], width: Callable[[R], int]) -> list[R]:
    """Do a job for each large node, and give the small ones right below them. `width` is the job's columns.

    A level goes at a time. Its nodes share no rows, so together they need no more working space than the root.
    """
    if thread_count() == 1 or not COMPILED:
        return [root]
    level = [root]
    below: list[R] = []
    while level:
        large: list[R] = []
        for node in level:
            (large if node.num_instances * width(node) > LARGE else below).append(node)
        thread_map(job, large)
        level = [son for node in large for son in node.sons]
    return below
