"""J48: Weka's C4.5."""

from typing import Any

import numpy as np

from j48py.core.errors import OptionError
from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import is_stock
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.kernels.predict.flat_tree import first_best
from j48py.models.base import DISTRIBUTION_METHODS
from j48py.models.c45_scheme import C45Scheme
from j48py.models.saving.c45 import c45_tree_state, read_c45_tree
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.c45.pruning import C45PruneableClassifierTree
from j48py.trees.c45.reduced_error import PruneableClassifierTree
from j48py.trees.c45.tree import ClassifierTree


@with_options
class J48(C45Scheme, TreeModel):
    """A C4.5 decision tree, pruned unless asked otherwise."""

    subtree_raising: bool = option(True, "-S", "While pruning, let a node's largest branch take its place.")
    collapse_tree: bool = option(True, "-O", "Remove subtrees that do not lower the training error.")
    use_laplace: bool = option(False, "-A", "Smooth the probabilities by adding 1 to each class at a leaf.")
    save_instance_data: bool = option(False, "-L", "Let the nodes keep their training rows.")

    root: ClassifierTree = learnt()

    def check_options(self) -> None:
        super().check_options()
        if self.unpruned and not self.subtree_raising:
            raise OptionError("-S (subtree_raising) has no effect with -U (unpruned). Remove one.")
        if self.seed != 1 and not (self.reduced_error_pruning or self.randomizable):
            raise OptionError("-Q (seed) has no effect without -R (reduced_error_pruning). Add that, or remove -Q.")

    def make_tree(self) -> ClassifierTree:
        """The root, not yet grown. Override this where naming a `tree_class` is not enough."""
        if self.reduced_error_pruning:
            return self._own_or(self.tree_class, PruneableClassifierTree)(
                self.make_selection(), num_folds=self.num_folds, seed=self.seed, use_laplace=self.use_laplace
            )
        return self._own_or(self.tree_class, C45PruneableClassifierTree)(
            self.make_selection(),
            confidence_factor=self.confidence_factor,
            subtree_raising=self.subtree_raising,
            prune_tree=not self.unpruned,
            collapse_tree=self.collapse_tree,
            use_laplace=self.use_laplace,
        )

    def learn(self, data: Instances) -> None:
        self.root = self.make_tree().build_classifier(data, cleanup=not self.save_instance_data)

    def classifications(self, values: Floats) -> Floats:
        """Without Laplace's smoothing, as in Weka. It can change the winner only where a value is missing."""
        smoothed = self.use_laplace and is_stock(self, "distributions", *DISTRIBUTION_METHODS)
        if not smoothed or not np.isnan(values[:, self.header.predictors]).any():
            return super().classifications(values)
        return first_best(self.root.unsmoothed_distributions(values), self.tie_margin)

    def get_state(self) -> dict[str, Any]:
        self.check_savable()
        return {"nodes": c45_tree_state(self.root)}

    def set_state(self, state: State) -> None:
        self.root = read_c45_tree(state["nodes"], self.header, self.make_tree())

    def describe(self) -> str:
        return f"J48 {'unpruned' if self.unpruned else 'pruned'} tree\n------------------\n{self.root}"

    def graph(self) -> str:
        return self.root.graph()

    def measures(self) -> dict[str, float]:
        num_leaves = self.root.num_leaves
        return super().measures() | {"measureNumLeaves": num_leaves, "measureNumRules": num_leaves}
