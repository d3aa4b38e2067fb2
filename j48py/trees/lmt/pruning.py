"""CART's cost-complexity pruning, as LMT does it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from j48py.trees.lmt.node import LMTNode

# After each step of pruning a fold's tree: the step's α, and the held-out error rate.
Steps = Sequence[tuple[float, float]]


class WeakestLinks:
    """Cuts a tree back link by link. Its nodes keep their sons meanwhile, but for those that a review finds useless."""

    def __init__(self, root: LMTNode) -> None:
        self.root = root
        self.cut: set[LMTNode] = set()

    def is_leaf(self, node: LMTNode) -> bool:
        return not node.sons or node in self.cut

    def nodes(self) -> list[LMTNode]:
        """Those of the tree as it stands, in preorder."""
        nodes, pending = [], [self.root]
        while pending:
            nodes.append(node := pending.pop())
            if node.sons and node not in self.cut:
                pending += node.sons[::-1]
        return nodes

    def review(self) -> dict[LMTNode, float]:
        """Remove the subtrees that lower no error, and give each inner node that is left its α, in preorder.

        As in Weka, the figures are those from before the removals.
        """
        errors, sizes, alphas, useless = {}, {}, {}, []
        for node in reversed(self.nodes()):
            if self.is_leaf(node):
                errors[node], sizes[node] = node.error, 1
                continue
            alike = sum(self.is_leaf(son) and not son.num_regressions for son in node.sons)  # all have its model
            errors[node] = sum(errors[son] for son in node.sons)
            sizes[node] = sum(sizes[son] for son in node.sons) - max(alike - 1, 0)
            if node.error <= errors[node]:
                useless.append(node)
            else:
                alphas[node] = node.calculate_alpha(errors[node], sizes[node], self.root.weight)
        for node in useless:
            node.make_leaf()
        return {node: alphas[node] for node in self.nodes() if not self.is_leaf(node)}

    def steps(self, most_alpha: float = math.inf) -> Iterator[float]:
        """0 after the first review; then the α of each weakest link, as soon as it is cut."""
        alphas = self.review()
        yield 0.0
        while alphas and alphas[weakest := min(alphas, key=alphas.__getitem__)] <= most_alpha:
            self.cut.add(weakest)
            yield alphas[weakest]
            alphas = self.review()

    def error(self, of_node: Mapping[LMTNode, float]) -> float:
        return sum(of_node[node] for node in self.nodes() if self.is_leaf(node))


def best_alpha(alphas: Sequence[float], folds: Sequence[Steps]) -> float:
    """Of the geometric means of successive α, the last at which the folds' trees err least."""
    best, least = 0.0, math.inf
    for alpha, following in zip(alphas, [*alphas[1:], 1.0], strict=True):
        middle, total = math.sqrt(alpha * following), 0.0
        for steps in folds:
            too_far = next((place for place, step in enumerate(steps) if step[0] > middle), len(steps))
            total += steps[too_far - 1][1]
        if total <= least:
            best, least = middle, total
    return best
