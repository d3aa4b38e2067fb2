"""C4.5's own pruning, which needs no rows beyond those that the tree was grown from."""

import math
from typing import Self

from j48py.core.compare import EPSILON
from j48py.core.errors import J48pyError
from j48py.data.instances import Instances
from j48py.kernels.rows.raising import Estimator
from j48py.trees.c45.selection import ModelSelection
from j48py.trees.c45.splits import NoSplit
from j48py.trees.c45.stats import add_errs
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.walk import leaves, postorder, reach

COLLAPSE_MARGIN = 1e-3
# The simpler tree wins unless it is worse by more than this.
PRUNING_MARGIN = 0.1 + EPSILON


class C45PruneableClassifierTree(ClassifierTree):
    """Adds `collapse` and `prune`. After pruning, each node has the `estimated_errors` of the leaves below it."""

    __slots__ = ("estimated_errors",)

    estimated_errors: float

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
        super().__init__(selection, use_laplace=use_laplace)
        self.context.confidence_factor, self.context.subtree_raising = confidence_factor, subtree_raising
        self.context.prune_tree, self.context.collapse_tree = prune_tree, collapse_tree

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
        errors_below: dict[ClassifierTree, float] = {}
        for node in postorder(self, leaves=False):
            errors = 0.0
            for son in node.sons:
                errors += errors_below.get(son, son.local_model.distribution.num_incorrect)
            errors_below[node] = errors
            if errors >= node.local_model.distribution.num_incorrect - COLLAPSE_MARGIN:
                node.make_leaf()

    def prune(self) -> None:
        """Sons first, replace each subtree by a leaf, or by its largest branch, if that is expected to do as well."""
        if self.context.subtree_raising and getattr(self, "rows", None) is None:
            raise J48pyError("Subtree raising needs the training rows. Call prune() before cleanup().")
        estimator = Estimator(self.estimate)
        estimator.judge_leaves(leaves(self))
        pending = postorder(self, leaves=False)[::-1]
        # A branch is out of the running once it passes the tree's estimate. A subclass is given its full figure.
        slack = 2 * PRUNING_MARGIN if type(self) is C45PruneableClassifierTree else math.inf
        while pending:
            node = pending.pop()
            distribution = node.local_model.distribution
            as_leaf = node.estimated_errors = estimator.as_leaf(distribution)
            as_tree = 0.0
            for son in node.sons:
                as_tree += son.estimated_errors
            as_branch = math.inf
            if self.context.subtree_raising:
                largest = node.sons[distribution.max_bag]
                as_branch = estimator.as_branch(node, largest, as_tree + slack) if largest.sons else as_leaf
            if node.choose_shape(as_leaf, as_tree, as_branch) == "branch":  # new rows have reached all of it
                estimator.judge_leaves(leaves(node))
                pending += postorder(node, leaves=False)[::-1]

    def choose_shape(self, as_leaf: float, as_tree: float, as_branch: float) -> str:
        """Become what the three estimates favour, and say which: "leaf", "branch" or "tree"."""
        if as_leaf - as_tree < PRUNING_MARGIN and as_leaf - as_branch < PRUNING_MARGIN:
            self.make_leaf()
            return "leaf"
        if as_branch - as_tree < PRUNING_MARGIN:
            self.raise_subtree()
            return "branch"
        self.estimated_errors = as_tree
        return "tree"

    def estimate(self, total: float, errors: float) -> float:
        """The errors to expect of a leaf of this weight, which made so many in training."""
        return errors + add_errs(total, errors, self.context.confidence_factor) if total >= EPSILON else 0.0

    def raise_subtree(self) -> None:
        """The son of the largest bag takes this node's place, and all this node's rows go down it."""
        largest = self.sons[self.distribution.max_bag]
        self.local_model, self.sons, self.context.flat = largest.local_model, largest.sons, None
        for node, rows in reach(self, self.rows):
            node.rows = rows
            if node.sons:
                node.local_model.reset_distribution(rows)
            else:
                node.local_model = NoSplit.of(rows)
