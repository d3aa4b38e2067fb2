"""Reduced-error pruning, which judges a tree by rows that it was not grown from."""

from typing import Self

import numpy as np

from j48py.core.compare import EPSILON, at_least
from j48py.data import folds
from j48py.data.instances import Instances
from j48py.kernels.base.random import Random
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import misclassified
from j48py.trees.c45.selection import ModelSelection
from j48py.trees.c45.training_set import growing_and_pruning_rows
from j48py.trees.c45.tree import ClassifierTree
from j48py.trees.distribution import Distribution
from j48py.trees.pruning import prune_on_held_out


class PruneableClassifierTree(ClassifierTree):
    """Holds one of `num_folds` folds out."""

    __slots__ = ()

    def __init__(
        self, selection: ModelSelection, *, num_folds: int = 3, seed: int = 1, use_laplace: bool = False
    ) -> None:
        super().__init__(selection, use_laplace=use_laplace, num_folds=num_folds, seed=seed)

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
        prune_on_held_out(self, held_out, lambda node, parent, rows: node.errors_on(rows, parent))

    def errors_on(self, rows: Rows, parent: Self | None) -> float:
        """Of this node as a leaf, on held-out rows."""
        return held_out_errors(rows, self.distribution, (parent or self).distribution)

    def choose_shape(self, as_leaf: float, as_tree: float) -> str:
        """What the held-out errors favour: "leaf" or "tree"."""
        return "leaf" if at_least(as_tree, as_leaf) else "tree"


def held_out_errors(rows: Rows, training: Distribution, parent: Distribution) -> float:
    """The weight outside a node's training majority class, or its parent's if it had no training rows."""
    return misclassified(rows, (training if training.total >= EPSILON else parent).max_class)
