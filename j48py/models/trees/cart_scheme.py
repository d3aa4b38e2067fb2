"""What the schemes on CART's regression tree have in common."""

from typing import Any

from j48py.core.kinds import integer, optional
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data import folds
from j48py.data.instances import Instances
from j48py.kernels.base.random import Random
from j48py.models.saving.cart import cart_tree_state, read_cart_tree
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.cart.node import RegressionNode


@with_options
class CartScheme(TreeModel):
    max_depth: int | None = option(None, "-L", "Greatest depth; the root has depth 0.", optional(integer(0)))
    num_folds: int = option(3, "-N", "For pruning, one of so many folds is held out.", integer(2), shown="changed")
    seed: int = option(1, "-Q", "The seed for choosing the held-out rows.", integer(), shown="changed")
    num_decimal_places: int = option(
        4, "-num-decimal-places", "Decimals in the printed tree.", integer(0, 100), shown="changed"
    )

    root: RegressionNode = learnt()

    def make_tree(self) -> RegressionNode:
        """The root, not yet grown."""
        raise NotImplementedError

    def hold_fold_out(self, data: Instances) -> tuple[Instances, Instances]:
        """The rows to grow on, and those to prune on."""
        order = folds.dealt(data, self.num_folds, Random(self.seed))
        fold = folds.cut_fold(order, self.num_folds, self.num_folds - 1)
        return data.take(fold.train), data.take(fold.test)

    def describe(self) -> str:
        name, root = type(self).__name__, self.root
        sizes = f"Number of Leaves  : \t{root.num_leaves}\n\nSize of the tree : \t{root.num_nodes}\n"
        return f"{name}\n{'-' * len(name)}\n{root.text(self.num_decimal_places)}\n\n{sizes}"

    def graph(self) -> str:
        return self.root.graph(self.num_decimal_places)

    def measures(self) -> dict[str, float]:
        return super().measures() | {"measureNumLeaves": self.root.num_leaves}

    def get_state(self) -> dict[str, Any]:
        return {"nodes": cart_tree_state(self.root)}

    def set_state(self, state: State) -> None:
        self.root = read_cart_tree(state["nodes"], self.header, self.make_tree())
