"""CART's cost-complexity pruning, as LMT does it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

from j48py.trees.walk import leaves, preorder

if TYPE_CHECKING:
    from j48py.trees.lmt.node import LMTNode

# After each step of pruning a fold's tree: the step's α, and the held-out error rate.
Steps = Sequence[tuple[float, float]]


class WeakestLinks:
    """Reviews a tree, and cuts it back link by link. Only a review changes the nodes; a step merely notes its `cut`."""

    def __init__(self, root: LMTNode) -> None:
        self.cut: list[LMTNode] = []
        self.held_out: Mapping[LMTNode, float] = {}
        self.held_out_errors = 0.0
        self.root, self.total_weight = root, root.weight
        inner = [node for node in preorder(root) if node.sons]
        self.places = {node: place for place, node in enumerate(inner)}
        self.parents = {son: node for node in inner for son in node.sons}
        # The inner nodes of the tree as it stands, in preorder; and the errors and the number of the leaves below each.
        self.alphas = dict.fromkeys(inner, 0.0)
        self.below: dict[LMTNode, tuple[float, int]] = {}
        self.stale = set(inner)
        self.review()

    def count_errors(self, held_out: Mapping[LMTNode, float]) -> None:
        """From now on keep `held_out_errors`, the sum of these over the leaves."""
        self.held_out, self.held_out_errors = held_out, sum(held_out[leaf] for leaf in leaves(self.root))

    def review(self) -> None:
        """Give each inner node its α, and then remove for good the subtrees that lower no error.

        As in Weka, the nodes above those keep their figures until the next review.
        """
        useless = []
        for node in sorted(self.stale & self.alphas.keys(), key=self.places.__getitem__, reverse=True):
            errors, size, alike = 0.0, 0, 0
            for son in node.sons:
                if son in self.alphas:
                    errors, size = errors + self.below[son][0], size + self.below[son][1]
                else:
                    errors, size, alike = errors + son.error, size + 1, alike + (not son.num_regressions)
            size -= max(alike - 1, 0)  # the leaves that have this node's model count as one
            self.below[node] = errors, size
            if node.error <= errors:
                useless.append(node)
            else:
                self.alphas[node] = node.calculate_alpha(errors, size, self.total_weight)
        self.stale = set()
        for node in reversed(useless):
            if node in self.alphas:
                self._close(node)
                node.make_leaf()

    def _close(self, top: LMTNode) -> None:
        """Count an inner node as a leaf."""
        self.held_out_errors += self.held_out.get(top, 0.0)
        pending = [top]
        while pending:
            if self.alphas.pop(node := pending.pop(), None) is None:
                self.held_out_errors -= self.held_out.get(node, 0.0)
            else:
                pending += node.sons
        above = self.parents.get(top)
        while above and above not in self.stale:
            self.stale.add(above)
            above = self.parents.get(above)

    def steps(self, most_alpha: float = math.inf) -> Iterator[float]:
        """0 for the tree as it is; then the α of each weakest link, as soon as it is cut."""
        yield 0.0
        while self.alphas:
            weakest, alpha = min(self.alphas.items(), key=itemgetter(1))
            if alpha > most_alpha:
                return
            self._close(weakest)
            self.cut.append(weakest)
            yield alpha
            self.review()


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
