"""RegressionTree: CART by least squares."""

from typing import ClassVar, Self

from j48py.core.errors import DataError
from j48py.core.kinds import choice, real
from j48py.core.options import option, with_options
from j48py.data.instances import Instances
from j48py.data.matching import match
from j48py.models.capabilities import Capabilities
from j48py.models.trees.cart_scheme import CartScheme
from j48py.trees.cart.node import RegressionNode


@with_options
class RegressionTree(CartScheme):
    """Two-way splits that lower the squared error most; a leaf predicts the mean of its rows."""

    node_class: ClassVar[type[RegressionNode]] = RegressionNode

    min_num_obj: float = option(4, "-M", "Least weight on each side of a split.", real(0))
    min_error_reduction: float = option(0, "-E", "A split must lower the summed squared error by this much.", real(0))
    split_point: str = option(
        "midpoint",
        "-split-point",
        "Put a threshold midway between two values, or on the actual value to its left.",
        choice("midpoint", "actual"),
        shown="changed",
    )
    reduced_error_pruning: bool = option(False, "-R", "Hold a fold of the rows out, and prune on it.")
    merge: str = option(
        "mean",
        "-merge",
        "Two merged leaves predict from their training rows (mean), or the plain average of the two.",
        choice("mean", "average"),
        shown="changed",
    )

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(numeric_class=True)

    def make_tree(self) -> RegressionNode:
        return self.node_class(
            min_num_obj=self.least_side_weight(),
            min_error_reduction=self.min_error_reduction,
            max_depth=self.max_depth,
            split_point=self.split_point,
        )

    def least_side_weight(self) -> float:
        return self.min_num_obj

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        self.root = self.make_tree()
        if self.reduced_error_pruning:
            growing, held_out = self.hold_fold_out(data)
            self.root.build_tree(growing)
            self.root.prune(held_out, self.merge)
        else:
            self.root.build_tree(data)

    def prune(self, holdout: object, merge: str | None = None) -> Self:
        """Prune the built tree on rows that it has not seen. Returns the model."""
        merge = self.merge if merge is None else self.fresh_copy(merge=merge).merge
        rows = match(holdout, self.header).without_missing_class()
        if not len(rows):
            raise DataError("no held-out row has a class, so nothing would be left of the tree.", rows.source)
        self.capabilities.check(rows, type(self).__name__)
        self.root.prune(rows, merge)
        return self
