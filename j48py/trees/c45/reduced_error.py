"""Reduced-error pruning, which judges a tree by rows that it was not grown from."""

from typing import Self

import numpy as np

from j48py.core.compare import EPSILON, at_least
from j48py.data import folds
from j48py.data.instances import Instances
from j48py.kernels.base.random import Random
from j48py.kernels.rows.classes import tally
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.selection import ModelSelection
from j48py.trees.c45.training_set import growing_and_pruning_rows
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.distribution import Distribution
from j48py.trees.walk import postorder, preorder


class PruneableClassifierTree(ClassifierTree):
    """Holds one of `num_folds` folds out. After pruning, each node has the `pruning_errors` of the leaves below it."""

    __slots__ = ("pruning_errors",)

    pruning_errors: float

    def __init__(
        self, selection: ModelSelection, *, num_folds: int = 3, seed: int = 1, use_laplace: bool = False
    ) -> None:
        super().__init__(selection, use_laplace=use_laplace)
        self.context.num_folds, self.context.seed = num_folds, seed

    def build_classifier(self, data: Instances, *, cleanup: bool = True) -> Self:
        num_folds = self.context.num_folds
        order = folds.stratified(data, np.flatnonzero(~np.isnan(data.class_values)), num_folds)
        fold = folds.cut_fold(order, num_folds, num_folds - 1, Random(self.context.seed))
        growing, held_out = growing_and_pruning_rows(data, fold.train, fold.test)
        self.build_tree(growing)
        self.prune(held_out)
        if cleanup:
            self.cleanup()
        return self

    def prune(self, held_out: Rows) -> None:
        """Sons first, replace each subtree that makes no fewer errors on the held-out rows than one leaf would."""
        arriving = {self: (held_out, self.distribution)}
        for node in preorder(self):
            rows, above = arriving.pop(node)
            node.pruning_errors = held_out_errors(rows, node.distribution, above)
            if node.sons:
                for son, part in zip(node.sons, node.local_model.split(rows), strict=True):
                    arriving[son] = part, node.distribution
        for node in postorder(self, leaves=False):
            node.choose_shape(node.pruning_errors, sum([son.pruning_errors for son in node.sons]))

    def choose_shape(self, as_leaf: float, as_tree: float) -> str:
        """Become what the held-out errors favour, and say which: "leaf" or "tree"."""
        if at_least(as_tree, as_leaf):
            self.make_leaf()
            return "leaf"
        self.pruning_errors = as_tree
        return "tree"


def held_out_errors(rows: Rows, training: Distribution, parent: Distribution) -> float:
    """The weight outside a node's training majority class, or its parent's if it had no training rows."""
    return tally(rows, (training if training.total >= EPSILON else parent).max_class)[1] if rows.size else 0.0
