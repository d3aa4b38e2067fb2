"""A node of a regression tree: growing by error reduction, and pruning on held-out rows."""

from collections.abc import Sequence
from typing import Any, Self

from j48py.core.numbers import fixed
from j48py.core.state import State
from j48py.data.instances import Instances
from j48py.kernels.rows.nodes import spawn
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.targets import TargetTable
from j48py.kernels.scan.squared_error import MeanScanner
from j48py.linear.model import LinearModel
from j48py.trees.node import Context, Node
from j48py.trees.split import SharedSplit
from j48py.trees.text import tree_dot, tree_text
from j48py.trees.training import rows_with_targets, sorted_table
from j48py.trees.walk import postorder, preorder, reach


class Settings(Context):
    """The options of one tree, shared by all its nodes."""

    table: Any = None  # these two while the tree grows
    scanner: Any = None
    fills: dict[int, float]  # a model tree has the mean of each numeric attribute

    def __init__(self, min_num_obj: float, min_error_reduction: float, max_depth: int | None, actual: bool) -> None:
        self.min_num_obj, self.min_error_reduction, self.max_depth = float(min_num_obj), min_error_reduction, max_depth
        self.actual_split_point = actual


class RegressionNode(Node):
    """Has the `weight` and `mean` of its training rows, and the summed squared `error` of predicting that mean."""

    __slots__ = ("error", "level", "mean", "pruning_errors", "rows", "split", "weight")

    context: Settings
    split: SharedSplit
    weight: float
    mean: float
    error: float
    level: int
    rows: Rows  # while it grows
    pruning_errors: float  # after pruning: the held-out squared error of the leaves below

    def __init__(
        self,
        *,
        min_num_obj: float = 4,
        min_error_reduction: float = 0,
        max_depth: int | None = None,
        split_point: str = "midpoint",
    ) -> None:
        self.context = Settings(min_num_obj, min_error_reduction, max_depth, split_point == "actual")
        self.sons = ()

    def build_tree(self, data: Instances) -> None:
        """Grow the full tree from rows that all have a class."""
        settings = self.context
        settings.header, settings.flat, self.level, self.sons = data.header, None, 0, ()
        settings.table = sorted_table(TargetTable, data)
        settings.table.set_targets(data.class_values.copy())
        settings.scanner = self.make_scanner(data)
        self.rows = Rows(settings.table, data.weights)
        for node in preorder(self):
            node.fit_leaf()
            node.grow()
            del node.rows
        settings.table = settings.scanner = None

    def make_scanner(self, data: Instances) -> Any:
        return MeanScanner(self.context.table, self.context.min_num_obj)

    def fit_leaf(self) -> None:
        """Work out what the node would predict as a leaf."""
        self.weight, self.mean, self.error = self.context.table.summary(self.rows)

    def grow(self: Self) -> None:
        """Take the split that lowers the squared error most, if it lowers it enough."""
        settings = self.context
        if self.weight < 2.0 * settings.min_num_obj - 2e-6 or self.level == settings.max_depth:
            return
        best = settings.scanner.best_split(self.rows)
        if best is None:
            return
        attribute, reduction, shares, midpoint, actual, branch_of_label = best
        if reduction >= settings.min_error_reduction:
            threshold = actual if settings.actual_split_point else midpoint
            self.split = SharedSplit(attribute, shares, threshold, branch_of_label)
            left, right = self.sons = spawn(self, self.rows.split(self.split))
            left.level = right.level = self.level + 1

    def prune(self, held_out: Instances, merge: str = "mean") -> None:
        """Sons first, merge two leaves if that lowers the held-out error, or if no held-out row reaches them."""
        arriving = dict(reach(self, rows_with_targets(held_out)))
        for node in postorder(self):
            if not node.sons:
                node.pruning_errors = node.held_out_error(arriving[node], held_out)
            elif any(son.sons for son in node.sons):
                node.pruning_errors = sum(son.pruning_errors for son in node.sons)
            else:
                node.try_merging(arriving[node], held_out, merge)

    def try_merging(self, rows: Rows, held_out: Instances, merge: str) -> None:
        left, right = self.sons
        own = self.prediction(None)
        if merge == "average":
            self.adopt(self.average(left, right))
        as_leaf = self.held_out_error(rows, held_out)
        if self.choose_shape(as_leaf, left.pruning_errors + right.pruning_errors, reached=rows.size > 0) == "tree":
            self.adopt(own)

    def choose_shape(self, as_leaf: float, as_tree: float, reached: bool = True) -> str:
        """Become what the held-out errors favour, and say which: "leaf" or "tree"."""
        self.pruning_errors = min(as_leaf, as_tree)
        if as_leaf < as_tree or not reached:
            self.make_leaf()
            return "leaf"
        return "tree"

    def held_out_error(self, rows: Rows, held_out: Instances) -> float:
        """Of this node as a leaf, on some rows of the held-out table."""
        table: Any = rows.table
        return float(table.tally(rows, self.mean)[2])

    def average(self, left: Self, right: Self) -> Any:
        """The prediction halfway between two leaves'."""
        return [(left.mean + right.mean) / 2]

    def adopt(self, prediction: Any) -> None:
        self.mean = prediction[0]

    def prediction(self, parent: Self | None) -> Sequence[float] | LinearModel:
        return [self.mean]

    def leaf_text(self, decimals: int) -> str:
        return f"{significant(self.mean, decimals)} ({self.size_text(decimals)})"

    def size_text(self, decimals: int) -> str:
        """weight/root mean squared error"""
        deviation = (max(self.error, 0) / self.weight) ** 0.5 if self.weight > 0 else 0.0
        return f"{fixed(self.weight, 2)}/{significant(deviation, decimals)}"

    def text(self, decimals: int = 4) -> str:
        return tree_text(self, lambda leaf, _, __: ": " + leaf.leaf_text(decimals))

    def graph(self, decimals: int = 4) -> str:
        return tree_dot(self, "Tree", lambda leaf, _, __: leaf.leaf_text(decimals))

    def __str__(self) -> str:
        return self.text()

    def get_state(self) -> dict[str, Any]:
        own = {"weight": self.weight, "mean": self.mean, "error": self.error}
        return self.split.get_state() | own if self.sons else own

    def set_state(self, state: State) -> int:
        self.weight, self.mean = state["weight"].number(least=0), state["mean"].number(finite=False)
        self.error = state["error"].number(finite=False)
        if "attribute" not in state:
            return 0
        self.split = SharedSplit.from_state(state, self.header)
        return 2 if self.split.num_subsets == 2 else state.refuse("a test with two branches")


def significant(x: float, decimals: int) -> str:
    """With so many decimals, or as many digits where those would hide a small number."""
    return f"{x:.{decimals}g}" if 0 < abs(x) < 10 ** (1 - decimals) else fixed(x + 0.0, decimals)
