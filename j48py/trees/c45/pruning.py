"""C4.5's own pruning, which needs no rows beyond those that the tree was grown from."""

import copy
import math
from operator import attrgetter
from typing import Self

from j48py.core.compare import EPSILON
from j48py.core.errors import J48pyError
from j48py.core.overrides import is_stock
from j48py.data.instances import Instances
from j48py.kernels.rows.raising import Estimator, errors_as_leaf
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.selection import ModelSelection
from j48py.trees.c45.split_model import counts_in_kernel
from j48py.trees.c45.stats import add_errs
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.distribution import ERRORS, Distribution
from j48py.trees.pruning import Verdict, prune_tree
from j48py.trees.shortcuts import allow_recursion, may_skip
from j48py.trees.walk import postorder, reach

COLLAPSE_MARGIN = 1e-3
# The simpler tree wins unless it is worse by more than this.
PRUNING_MARGIN = 0.1 + EPSILON
REASONS = {
    "leaf": "that is no more than 0.1 worse than any other shape",
    "branch": "no more than 0.1 worse than the tree, it takes this node's place and is pruned again",
    "tree": "no simpler shape is within 0.1 of the best",
}
ESTIMATES = (
    "estimate",
    "get_estimated_errors",
    "get_estimated_errors_for_distribution",
    "get_estimated_errors_for_branch",
)


class C45PruneableClassifierTree(ClassifierTree):
    """Adds `collapse` and `prune`."""

    __slots__ = ()

    def __init__(
        self,
        selection: ModelSelection,
        *,
        confidence_factor: float = 0.25,
        subtree_raising: bool = True,
        prune_tree: bool = True,
        collapse_tree: bool = True,
        use_laplace: bool = False,
    ) -> None:
        pruning = {"confidence_factor": confidence_factor, "subtree_raising": subtree_raising, "prune_tree": prune_tree}
        super().__init__(selection, use_laplace=use_laplace, collapse_tree=collapse_tree, **pruning)

    def build_classifier(self, data: Instances, *, cleanup: bool = True) -> Self:
        self.build_tree(data)
        if self.context.collapse_tree:
            self.collapse()
        if self.context.prune_tree:
            self.prune()
        if cleanup:
            self.cleanup()
        return self

    def collapse(self) -> None:
        """Replace each subtree that makes no fewer training errors than one leaf would."""
        sums_errors = may_skip(self, "training_errors")

        def judge(node: Self, as_leaf: float, as_tree: float) -> Verdict | None:
            as_tree = as_tree if sums_errors else node.training_errors
            if as_tree < as_leaf - COLLAPSE_MARGIN:
                return None
            node.cost = as_tree  # those above go by the grown tree
            return Verdict("leaf", "Training errors", as_leaf, as_tree, "the subtree makes no fewer", phase="collapse")

        in_kernel = may_skip(self, "error", "get_new_tree") and may_skip(Distribution, *ERRORS)
        prune_tree(self, errors_as_leaf if in_kernel else attrgetter("error"), judge)

    def prune(self) -> None:
        """Sons first, replace each subtree by a leaf, or by its largest branch, if that is expected to do as well."""
        raises, observer, shortcut = self.context.subtree_raising, self.context.observer, self._estimator()
        if raises and getattr(self, "rows", None) is None:
            raise J48pyError("Subtree raising needs the training rows. Call prune() before cleanup().")
        # A branch that is this much worse than the tree has lost. An override, or a trace, gets its full figure.
        slack = 2 * PRUNING_MARGIN if is_stock(self, "choose_shape") and not observer else math.inf

        def judge(node: Self, as_leaf: float, as_tree: float) -> Verdict | None:
            sons, as_branch, index = node.sons, math.inf, None
            if raises:
                largest = sons[index := node.local_model.distribution.max_bag]
                if shortcut is None:
                    as_branch = largest.get_estimated_errors_for_branch(node.rows)
                else:
                    as_branch = shortcut.as_branch(node, largest, as_tree + slack) if largest.sons else as_leaf
            as_tree = node.get_estimated_errors() if shortcut is None else as_tree
            shape = node.choose_shape(as_leaf, as_tree, as_branch)
            if shape == "branch" and node.sons is sons:
                node.raise_subtree()
                shape = "tree" if node.sons is sons else shape
            if shape == "tree" and not observer:
                return None
            return Verdict(shape, "Estimated errors", as_leaf, as_tree, REASONS.get(shape, ""), as_branch, index)

        def as_leaf(node: Self) -> float:
            return node.get_estimated_errors_for_distribution(node.distribution)

        prune_tree(self, as_leaf if shortcut is None else shortcut.as_leaf, judge)

    def choose_shape(self, as_leaf: float, as_tree: float, as_branch: float) -> str:
        """What the three estimates favour: "leaf", "branch" or "tree"."""
        if as_leaf - as_tree < PRUNING_MARGIN and as_leaf - as_branch < PRUNING_MARGIN:
            return "leaf"
        return "branch" if as_branch - as_tree < PRUNING_MARGIN else "tree"

    def estimate(self, total: float, errors: float) -> float:
        """The errors to expect of a leaf of this weight, which made so many in training."""
        return errors + add_errs(total, errors, self.context.confidence_factor) if total >= EPSILON else 0.0

    def get_estimated_errors_for_distribution(self, distribution: Distribution) -> float:
        return self.estimate(distribution.total, distribution.num_incorrect)

    def get_estimated_errors(self) -> float:
        """Of the leaves below."""
        if self.is_leaf:
            return self.get_estimated_errors_for_distribution(self.distribution)
        return sum([son.get_estimated_errors() for son in self.sons])

    def get_estimated_errors_for_branch(self, rows: Rows) -> float:
        """Of the leaves below, if these rows were sent down to them. Each test's shares are worked out afresh."""
        if self.is_leaf:
            return self.get_estimated_errors_for_distribution(Distribution(rows))
        test = copy.copy(self.local_model)
        test.reset_distribution(rows)
        parts = zip(self.sons, test.split(rows), strict=True)
        return sum([son.get_estimated_errors_for_branch(part) for son, part in parts])

    def raise_subtree(self) -> None:
        """The son of the largest bag takes this node's place, and all this node's rows go down it."""
        largest = self.sons[self.distribution.max_bag]
        self.local_model, self.sons = largest.local_model, largest.sons
        for node, parent, rows in reach(self, self.rows):
            node.rows, node.level = rows, parent.level + 1 if parent else node.level
            node.local_model.reset_distribution(rows)

    def _estimator(self) -> Estimator | None:
        """The kernel that stands in for the estimates, if it may."""
        inner = postorder(self, leaves=False)
        nodes, tests = {type(self), *map(type, inner)}, set(map(type, map(attrgetter("local_model"), inner)))
        if (
            may_skip(Distribution, *ERRORS, "shares")
            and all(counts_in_kernel(each) and is_stock(each, "split", "reset_distribution") for each in tests)
            and all(is_stock(each, "get_new_tree", "distribution", *ESTIMATES) for each in nodes)
        ):
            return Estimator(self.estimate)
        allow_recursion(self.depth)
        return None
