"""A node of a regression tree: growing by error reduction, and pruning on held-out rows."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Self

from j48py.core.compare import EPSILON, midpoint
from j48py.core.numbers import fixed
from j48py.core.overrides import is_stock
from j48py.data.instances import Instance, Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import squared_error, summary
from j48py.kernels.scan.greedy_growth import grow_cart_nodes
from j48py.kernels.scan.squared_error import MeanScanner
from j48py.linear.model import LinearModel
from j48py.trees.candidates import Candidates
from j48py.trees.criterion import SplitCriterion
from j48py.trees.greedy import Cuts, GreedyNode, sweep
from j48py.trees.growing import grow_in_batches, grow_tree
from j48py.trees.moments import Moments
from j48py.trees.node import Context
from j48py.trees.pruning import Verdict, prune_tree
from j48py.trees.split import LEFT, RIGHT, SharedSplit
from j48py.trees.text import Printer
from j48py.trees.training import copied_and_sorted_rows, unsorted_rows
from j48py.trees.walk import reach

MANY_LABELS = 256  # every test lists them all, so beyond this each gets just a byte


class SquaredErrorReduction(SplitCriterion):
    """By how much two means fit better than one. It needs no squares, which would lose digits."""

    def split_crit_value(self, known: Moments, total: float | None = None) -> float:
        return sum(y * y / weight for weight, y, _ in known.sums) - known.whole[1] ** 2 / known.whole[0]


class CartContext(Context):
    min_num_obj: float
    min_error_reduction: float
    max_depth: int | None
    split_point: str
    fills: dict[int, float]  # a model tree has the mean of each numeric attribute


class RegressionNode(GreedyNode):
    """Has the `weight` and `mean` of its training rows, and the summed squared `error` of its own prediction."""

    __slots__ = ("_spread", "error", "mean", "weight")

    context: CartContext
    split: SharedSplit
    weight: float
    mean: float
    error: float
    _spread: float  # the error of the mean

    criterion = SquaredErrorReduction()
    _stock_criterion = ("SquaredErrorReduction.split_crit_value",)
    _why_best = "it lowers the squared error most"
    _why_none = "no split with enough on each side lowers the error"

    def __init__(
        self,
        *,
        min_num_obj: float = 4,
        min_error_reduction: float = 0,
        max_depth: int | None = None,
        split_point: str = "midpoint",
    ) -> None:
        stopping = {"min_num_obj": float(min_num_obj), "min_error_reduction": min_error_reduction}
        self.context, self.sons = CartContext(max_depth=max_depth, split_point=split_point, **stopping), ()

    def plant(self, data: Instances) -> None:
        self._plant(copied_and_sorted_rows(data))

    def build_tree(self, data: Instances) -> None:
        self.plant(data)
        if self._grows_as_stock() and is_stock(self, "RegressionNode.fit_leaf"):
            grow_in_batches(self, partial(grow_cart_nodes, Candidates, SharedSplit, self._threshold_rule()), None)
        else:
            grow_tree(self, keep_rows=False)

    def _measure(self) -> None:
        self.weight, self.mean, self._spread = summary(self.rows)
        self.fit_leaf()

    def fit_leaf(self) -> None:
        """Work out what the node would predict as a leaf, if that is not its mean, and its `error`."""
        self.error = self._spread

    def reason_to_stop(self) -> str:
        if self.weight < 2.0 * (self.context.min_num_obj - EPSILON):
            return "too little weight for two branches"
        if self.level == self.context.max_depth:
            return "it is at the greatest depth"
        return "" if self._spread > 0 else "all rows have one class"

    def reason_to_refuse(self, split: SharedSplit) -> str:
        return "no split lowers the error enough" if split.gain < self.context.min_error_reduction else ""

    def tie_margin(self) -> float:
        """The rounding of the sums, or of the class itself, could reverse two reductions that are closer."""
        return 1e-11 * self._spread + 3e-16 * abs(self.mean) * math.sqrt(self._spread * self.weight / self.rows.size)

    def new_table(self, num_bags: int) -> Any:
        return Moments(num_bags, self.mean)

    def cuts(self, att_index: int) -> Cuts:
        return self._heavy(super().cuts(att_index), att_index)

    def handle_numeric_attribute(self, att_index: int) -> SharedSplit | None:
        return self._best_of(self.cuts(att_index), att_index, [])

    def handle_enumerated_attribute(self, att_index: int) -> SharedSplit | None:
        """The best two sets of labels lie either side of a cut, once the labels are in the order of their means."""
        groups: dict[int, list[Instance]] = {}
        for row in self.rows:
            if row.weight and not row.is_missing(att_index):
                groups.setdefault(int(row.value(att_index)), []).append(row)

        def mean(label: int) -> float:
            rows = groups[label]
            return sum(row.weight * (row.class_value - self.mean) for row in rows) / sum(row.weight for row in rows)

        labels, table = sorted(sorted(groups), key=mean), self.new_table(2)
        known = [row for label in labels for row in groups[label]]
        table.add_range(RIGHT, known)
        cuts = sweep(table, known, [rank for rank, label in enumerate(labels) for _ in groups[label]])
        return self._best_of(self._heavy(cuts, att_index), att_index, labels)

    def _heavy(self, cuts: Cuts, att_index: int) -> Iterator[tuple[float, float, Any]]:
        """Those with enough on each side, with the rows that miss the attribute shared out."""
        unknown = [row for row in self.rows if row.is_missing(att_index)]
        for lower, upper, table in cuts:
            if min(weights := table.per_bag) >= max(self._least_side(), 1e-12 * sum(weights)):
                whole = table.copy()
                for row in unknown:
                    whole.add_weights(row, [weight / sum(weights) for weight in weights])
                yield lower, upper, whole

    def _least_side(self) -> float:
        return max(self.context.min_num_obj - EPSILON, 1e-300)

    def _best_of(self, cuts: Cuts, att_index: int, labels: list[int]) -> SharedSplit | None:
        if (best := self._best_cut(cuts, 0.0, self.tie_margin())) is None:
            return None
        lower, upper, table = best
        gain, share = self.criterion.split_crit_value(table), table.per_bag[LEFT] / sum(table.per_bag)
        return self._split_at(att_index, gain, share, lower, upper, labels, int(upper) if labels else 0)

    def _scanner(self) -> Any:
        scanner = self.rows.scanner(MeanScanner)
        scanner.least = self._least_side()
        return scanner

    def _scanned_split(self, scanner: Any, att_index: int) -> SharedSplit:
        gain, place, lower, upper, _, share = scanner.cut(att_index)
        labels = [] if self.rows.table.label_counts[att_index] is None else scanner.ordered_labels(att_index)
        return self._split_at(att_index, gain, share, lower, upper, labels, place)

    def _split_at(
        self, att_index: int, gain: float, share: float, lower: float, upper: float, labels: list[int], count: int
    ) -> SharedSplit:
        """Between two values, or after so many of the ordered labels. Labels without rows join the heavier side."""
        if not labels:
            return SharedSplit(att_index, (share, 1 - share), self._threshold_rule()(lower, upper), None, gain)
        num_labels = self.header.attributes[att_index].num_values
        branch_of_label = (bytearray if num_labels > MANY_LABELS else list)([int(share < 0.5)]) * num_labels
        for place, label in enumerate(labels):
            branch_of_label[label] = int(place >= count)
        return SharedSplit(att_index, (share, 1 - share), None, branch_of_label, gain)

    def _threshold_rule(self) -> Callable[[float, float], float]:
        """For the values on either side of a cut."""
        return min if self.context.split_point == "actual" else midpoint

    def prune(self, held_out: Instances, merge: str = "mean") -> None:
        """Sons first, merge two leaves if that lowers the held-out error, or if no held-out row reaches them."""
        arriving = {node: rows for node, _, rows in reach(self, unsorted_rows(held_out))}

        def judge(node: Self, as_leaf: float, as_tree: float) -> Verdict | None:
            if any(son.sons for son in node.sons):
                return None
            own = node.prediction(None)
            if merge == "average":
                node.adopt(node.average(*node.sons))
                as_leaf = node.cost = node.held_out_error(arriving[node], held_out)
            verdict = node._judged(as_leaf, as_tree, arriving[node])
            if verdict.shape == "tree":
                node.adopt(own)
            return verdict

        prune_tree(self, lambda node: node.held_out_error(arriving[node], held_out), judge)

    def _judged(self, as_leaf: float, as_tree: float, rows: Rows) -> Verdict:
        shape = self.choose_shape(as_leaf, as_tree, reached=rows.size > 0)
        reason = f"a leaf does {'no ' * (shape == 'tree')}better" if rows.size else "no held-out row came"
        return Verdict(shape, "Held-out squared error", as_leaf, as_tree, reason)

    def choose_shape(self, as_leaf: float, as_tree: float, reached: bool = True) -> str:
        """What the held-out errors favour: "leaf" or "tree"."""
        return "leaf" if as_leaf < as_tree or not reached else "tree"

    def held_out_error(self, rows: Rows, held_out: Instances) -> float:
        """Of this node as a leaf, on some rows of the held-out table."""
        if is_stock(self, "RegressionNode.prediction", "Node.leaf_distributions"):
            return squared_error(rows, self.mean)
        return float(rows.weights @ (self.leaf_distributions(rows.values, None)[:, 0] - rows.class_values) ** 2)

    def average(self, left: Self, right: Self) -> Any:
        """The prediction halfway between two leaves'."""
        return [(left.mean + right.mean) / 2]

    def adopt(self, prediction: Any) -> None:
        self.mean = prediction[0]

    def prediction(self, parent: Self | None) -> Sequence[float] | LinearModel:
        return [self.mean]

    def leaf_text(self, decimals: int) -> str:
        value = LinearModel.of(self.prediction(None)).intercept
        return f"{significant(value, decimals)} ({self.size_text(decimals)})"

    def size_text(self, decimals: int) -> str:
        """weight/root mean squared error"""
        deviation = (max(self.error, 0) / self.weight) ** 0.5 if self.weight > 0 else 0.0
        return f"{fixed(self.weight, 2)}/{significant(deviation, decimals)}"

    def text(self, decimals: int = 4) -> str:
        return Printer(lambda leaf, *_: leaf.leaf_text(decimals)).text(self, ": ")[0]

    def graph(self, decimals: int = 4) -> str:
        return Printer(lambda leaf, *_: leaf.leaf_text(decimals)).dot(self, "Tree")

    def __str__(self) -> str:
        return self.text()


def significant(x: float, decimals: int) -> str:
    """With so many decimals, or as many digits where those would hide a small number."""
    return f"{x:.{decimals}g}" if 0 < abs(x) < 10 ** (1 - decimals) else fixed(x + 0.0, decimals)
