"""PART's partial trees: C4.5 trees that are grown only until one good rule is certain."""

from typing import Self

from j48py.core.compare import EPSILON, at_least
from j48py.kernels.rows.nodes import spawn
from j48py.kernels.rows.raising import Estimator
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.pruning import PRUNING_MARGIN, C45PruneableClassifierTree
from j48py.trees.c45.reduced_error import held_out_errors
from j48py.trees.c45.rule import Rule
from j48py.trees.c45.selection import C45ModelSelection
from j48py.trees.c45.splits import ClassifierSplitModel, NoSplit


class PartialTree(C45PruneableClassifierTree):
    """A node whose `large` branches are grown one at a time. The sons that are never grown have no `local_model`."""

    __slots__ = ("held_out", "large", "waiting")

    held_out: Rows
    large: list[int]
    waiting: dict[int, float]  # the entropy of each large branch not yet grown

    def build_rule(self, rows: Rows, held_out: Rows | None, estimator: Estimator) -> Rule:
        """Grow the purest branches first, until a subtree survives pruning; the heaviest leaf is then the rule."""
        self.plant(rows)
        self.context.holds_rows_out = held_out is not None
        if held_out is not None:
            self.held_out = held_out
        self.expand(is_root=True)
        path = [self] if self.sons else []
        while path:
            node = path[-1]
            if node.waiting:
                son = node.sons[node.take_purest_branch()]
                son.expand()
                if son.sons:
                    path.append(son)
            elif self.context.prune_tree and node.is_no_better_than_a_leaf(estimator):
                path.pop().make_leaf()
            else:
                break
        return self.heaviest_rule(path)

    def expand(self: Self, is_root: bool = False) -> None:
        """Choose this node's test. The root's rows are kept whole, since the next rule starts from them."""
        selection = self.context.selection
        self.local_model = model = selection.select_model(self.rows)
        if model.num_subsets < 2:
            return
        least = selection.min_num_obj if isinstance(selection, C45ModelSelection) else 0
        self.large = [bag for bag, weight in enumerate(model.distribution.per_bag) if least - weight < EPSILON]
        if not self.large:
            self.make_leaf()
            return
        self.waiting = dict(zip(self.large, map(model.distribution.entropy, self.large), strict=True))
        self.sons = spawn(self, self.rows.split(model, is_root))
        if self.context.holds_rows_out:
            for son, part in zip(self.sons, self.held_out.split(model, is_root), strict=True):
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

    def is_no_better_than_a_leaf(self, estimator: Estimator) -> bool:
        """For a node whose large branches all came back as leaves."""
        own = self.distribution
        bags = map(own.bag, range(own.num_bags))
        if not self.context.holds_rows_out:
            return estimator.as_leaf(own) - sum(map(estimator.as_leaf, bags)) < PRUNING_MARGIN
        parts = zip(self.sons, bags, strict=True)
        as_tree = sum([held_out_errors(son.held_out, bag, own) for son, bag in parts if son.held_out])
        return at_least(as_tree, held_out_errors(self.held_out, own, own))

    def heaviest_rule(self, path: list[Self]) -> Rule:
        """`path` holds the inner nodes, each a son of the one before. Each picks the branch with the heaviest leaf."""
        tests: list[tuple[ClassifierSplitModel, int]] = []
        leaf = self.distribution
        for node in reversed(path):
            grown = [(index, node.sons[index]) for index in node.large if index not in node.waiting]
            best, heaviest = -1, leaf
            for index, son in grown:
                below = leaf if son.sons else son.local_model.distribution
                if best < 0 or below.total - heaviest.total > EPSILON:
                    best, heaviest = index, below
            tests = [(node.local_model, best), *(tests if node.sons[best].sons else [])]
            leaf = heaviest
        return Rule(tuple(tests), NoSplit(leaf))
