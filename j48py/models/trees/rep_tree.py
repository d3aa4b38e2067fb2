"""REPTree: a fast decision or regression tree with reduced-error pruning."""

from typing import Any, ClassVar

import numpy as np

from j48py.core.kinds import integer, real
from j48py.core.numbers import java_double
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data import folds
from j48py.data.instances import Instances
from j48py.kernels.base.random import Random
from j48py.models.capabilities import Capabilities
from j48py.models.saving.rep import read_rep_tree, rep_tree_state
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.rep.node import REPNode
from j48py.trees.rep.nominal import REPClassNode
from j48py.trees.rep.numeric import REPNumberNode


@with_options
class REPTree(TreeModel):
    """A tree for a nominal or a numeric class, grown on part of the rows and pruned on the rest."""

    randomizable: ClassVar[bool] = True

    min_num: int = option(2, "-M", "Least weight that two branches of a test must each have.", integer(0))
    min_variance_prop: float = option(
        1e-3, "-V", "Numeric class: a node whose variance is below this share of the root's is a leaf.", real(0)
    )
    num_folds: int = option(3, "-N", "One of so many folds is held out for pruning.", integer(2))
    seed: int = option(1, "-S", "The seed for shuffling the rows.", integer())
    max_depth: int = option(-1, "-L", "Greatest depth; negative for no limit.", integer())
    no_pruning: bool = option(False, "-P", "Do not prune, and grow on all rows.")
    initial_count: float = option(0.0, "-I", "Nominal class: a count added to every class at a leaf.", real(0, 1e100))
    spread_initial_count: bool = option(False, "-R", "Divide that count by the number of classes.")
    num_decimal_places: int = option(
        2, "-num-decimal-places", "Decimals in the printed tree.", integer(0, 100), shown="changed"
    )

    root: REPNode = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, numeric_class=True)

    def make_tree(self) -> REPNode:
        """The root, not yet grown. Override this to have REPTree use a node class of your own."""
        count = self.initial_count / (self.header.num_classes if self.spread_initial_count else 1)
        return (REPClassNode if self.header.class_attribute.is_nominal else REPNumberNode)(
            min_num=self.min_num,
            max_depth=self.max_depth,
            min_variance_prop=self.min_variance_prop,
            initial_count=count if self.header.predictors else 1,  # with no attributes it is ZeroR
            decimals=self.num_decimal_places,
        )

    def learn(self, data: Instances) -> None:
        data, random = data.without_missing_class(), Random(self.seed)
        self.root = self.make_tree()
        if not self.header.predictors:
            self.root.build_tree(data)
        elif self.no_pruning:
            order = folds.shuffled(len(data), random)
            if len(data) > 1:  # Weka deals the rows even now, and their order settles ties
                order = folds.stratified(data, order, min(self.num_folds, len(data)))
            self.root.build_tree(data._drawn(order))
        else:
            fold = folds.cut_fold(folds.dealt(data, self.num_folds, random), self.num_folds, 0, random)
            self.root.build_tree(data._drawn(fold.train))
            self.root.prune(data._drawn(fold.test))

    def describe(self) -> str:
        if self.header.predictors:
            return f"\nREPTree\n============\n{self.root}\n\nSize of the tree : {self.root.num_nodes}"
        answer, target = np.array(self.root.prediction(None)), self.header.class_attribute
        value = target.values[answer.argmax()] if target.is_nominal else java_double(answer[0])
        return f"No attributes other than class. Using ZeroR.\n\nZeroR predicts class value: {value}"

    def graph(self) -> str:
        return self.root.graph()

    def get_state(self) -> dict[str, Any]:
        return {"offset": self.root.context.offset, "nodes": rep_tree_state(self.root)}

    def set_state(self, state: State) -> None:
        self.root = read_rep_tree(state["nodes"], self.header, self.make_tree())
        self.root.context.offset = state["offset"].number()
