"""NaiveBayesRegressionTree: a regression tree with naive Bayes at its leaves."""

import math
from typing import Any

from j48py.core.kinds import optional, real
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.instances import Instances
from j48py.density.regression import BayesEstimate
from j48py.models.bayes.naive_bayes_regression import CAPABILITIES
from j48py.models.capabilities import Capabilities
from j48py.models.trees.cart_scheme import CartScheme
from j48py.trees.cart.bayes_node import BayesNode
from j48py.trees.walk import leaves


@with_options
class NaiveBayesRegressionTree(CartScheme):
    """Splits by error reduction, kept only where they help naive Bayes on held-out rows; leaves then learn from all."""

    min_num_obj: float | None = option(
        None,
        "-M",
        "Least weight on each side of a split. By default twice the root of the number of rows, and at least 15.",
        optional(real(1)),
    )

    root: BayesNode = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return CAPABILITIES

    def make_tree(self) -> BayesNode:
        return BayesNode(min_num_obj=self.min_num_obj or 15, max_depth=self.max_depth)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        self.root = self.make_tree()
        if self.min_num_obj is None:
            self.root.context.min_num_obj = max(15, 2 * math.sqrt(len(data)))
        if len(data) < max(self.num_folds, 2 * self.root.context.min_num_obj):
            self.root.context.max_depth = 0
            self.root.build_tree(data)
        else:
            growing, held_out = self.hold_fold_out(data)
            self.root.build_tree(growing)
            self.root.prune_by_bayes(growing, held_out)
        self.root.fit_leaves(data)

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"estimates": [leaf.leaf_model.get_state() for leaf in leaves(self.root)]}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        own = leaves(self.root)
        if "estimates" in state:
            saved = state["estimates"].items(len(own))
        else:  # version 1 has each in its leaf
            saved = [node for node in state["nodes"].items() if "attribute" not in node]
        for leaf, estimate in zip(own, saved, strict=True):
            leaf.leaf_model = BayesEstimate.from_state(estimate, self.header)
