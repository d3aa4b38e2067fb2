"""PART's partial trees: C4.5 trees that are grown only until one good rule is certain."""

import math
from typing import Self

from j48py.core.compare import EPSILON, at_least
from j48py.core.overrides import require_stock
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.criteria import EntropySplitCrit
from j48py.trees.c45.pruning import C45PruneableClassifierTree
from j48py.trees.c45.reduced_error import held_out_errors
from j48py.trees.c45.rule import PartRule
from j48py.trees.c45.selection import C45ModelSelection
from j48py.trees.c45.split_model import ClassifierSplitModel
from j48py.trees.c45.stock_growth import grower_for

# What a whole tree does, and a partial one does not.
NEVER_ASKED = (
    *("build_classifier", "build_tree", "collapse", "prune", "raise_subtree", "get_estimated_errors"),
    *("get_estimated_errors_for_branch", "get_probs", "prediction", "leaf_distributions", "distribution_for_instance"),
    *("distributions", "ways_on", "route"),
)


class PartialTree(C45PruneableClassifierTree):
    """A node whose `large` branches are grown one at a time. The sons that are never grown have no `local_model`."""

    __slots__ = ("held_out", "large", "waiting")

    entropy_crit = EntropySplitCrit()

    held_out: Rows | None
    large: list[int]
    waiting: dict[int, float]  # the entropy of each large branch not yet grown

    def build_rule(self, rows: Rows, held_out: Rows | None) -> PartRule:
        """Grow the purest branches first, until a subtree survives pruning; the heaviest leaf is then the rule."""
        require_stock(self, "PART's partial trees", *NEVER_ASKED)
        self.plant(rows)
        self.held_out, rows.kept = held_out, True  # the next rule starts from the same rows
        if held_out is not None:
            held_out.kept = True
        self.expand()
        path = [self] if self.sons else []
        while path:
            node = path[-1]
            if node.waiting:
                son = node.sons[node.take_purest_branch()]
                son.expand()
                if son.sons:
                    path.append(son)
            elif self.context.prune_tree and node.is_no_better_than_a_leaf():
                path.pop().make_leaf()
            else:
                break
        return self.heaviest_rule(path)

    def expand(self: Self) -> None:
        """Choose this node's test, and list its branches that are large enough to grow."""
        if grower := grower_for(self):
            grower.grow_all([self])
        else:
            self.grow()
        if not self.sons:
            return
        selection, table = self.context.selection, self.local_model.distribution
        least = selection.min_num_obj if isinstance(selection, C45ModelSelection) else 0
        self.large = [bag for bag, weight in enumerate(table.per_bag) if least - weight < EPSILON]
        if not self.large:
            self.make_leaf()
            return
        entropy = self.entropy_crit.entropy
        self.waiting = {bag: entropy(table.per_class_per_bag[bag]) / (table.per_bag[bag] or 1.0) for bag in self.large}
        parts = [None] * len(self.sons) if self.held_out is None else self.local_model.split(self.held_out)
        for son, part in zip(self.sons, parts, strict=True):
            son.held_out = part

    def take_purest_branch(self) -> int:
        best, least = -1, float("inf")
        for bag, entropy in self.waiting.items():
            if entropy < EPSILON:
                best = bag
                break
            if least - entropy > EPSILON:
                best, least = bag, entropy
        del self.waiting[best]
        return best

    def is_no_better_than_a_leaf(self) -> bool:
        """For a node whose large branches all came back as leaves."""
        own = self.distribution
        bags = map(own.bag, range(own.num_bags))
        if self.held_out is None:
            estimate = self.get_estimated_errors_for_distribution
            return self.choose_shape(estimate(own), sum(map(estimate, bags)), math.inf) == "leaf"
        parts = zip(self.sons, bags, strict=True)
        as_tree = sum([held_out_errors(son.held_out, bag, own) for son, bag in parts if son.held_out])
        require_stock(self, "PART's pruning on held-out rows", "choose_shape")
        return at_least(as_tree, held_out_errors(self.held_out, own, own))

    def heaviest_rule(self, path: list[Self]) -> PartRule:
        """`path` holds the inner nodes, each a son of the one before. Each picks the branch with the heaviest leaf."""
        tests: list[tuple[ClassifierSplitModel, int]] = []
        leaf = self.local_model
        for node in reversed(path):
            grown = [(index, node.sons[index]) for index in node.large if index not in node.waiting]
            best, heaviest = -1, leaf
            for index, son in grown:
                below = leaf if son.sons else son.local_model
                if best < 0 or below.distribution.total - heaviest.distribution.total > EPSILON:
                    best, heaviest = index, below
            tests = [(node.local_model, best), *(tests if node.sons[best].sons else [])]
            leaf = heaviest
        return PartRule(tests, leaf)
