"""A node of a REPTree, whatever the kind of class: growing, and reduced-error pruning."""

import math
from typing import Any, Self

from j48py.core.compare import EPSILON, midpoint
from j48py.core.numbers import fixed
from j48py.core.overrides import is_stock
from j48py.data.instances import Instance, Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.scan.rep import REPScanner
from j48py.trees.distribution import added
from j48py.trees.greedy import GreedyNode, sums_of
from j48py.trees.moments import Moments
from j48py.trees.node import Context
from j48py.trees.pruning import prune_on_held_out
from j48py.trees.split import ROUTING, SharedSplit, Split
from j48py.trees.text import Printer
from j48py.trees.training import unsorted_rows


class REPSplit(SharedSplit):
    """Until its sons are made, it has each branch's `sums`: the class weights, or Σw, Σyw and Σy²w."""

    __slots__ = ("sums",)

    sums: list[list[float]] | None

    strict = True


class REPContext(Context):
    min_num: float
    max_depth: int
    min_variance_prop: float
    initial_count: float
    decimals: int
    least_gain = EPSILON
    least_variance = 0.0
    offset = 0.0  # a numeric class is grown on its values less this


class REPNode(GreedyNode):
    """`weight` is that of the growing rows, and `held_out_error` that of the node as a leaf."""

    __slots__ = ("held_out_error", "weight")

    context: REPContext
    split: REPSplit
    weight: float
    held_out_error: float

    _split_class = REPSplit

    def __init__(
        self,
        *,
        min_num: float = 2,
        max_depth: int = -1,
        min_variance_prop: float = 1e-3,
        initial_count: float = 0,
        decimals: int = 2,
    ) -> None:
        stopping = {"min_num": float(min_num), "max_depth": max_depth, "min_variance_prop": min_variance_prop}
        self.context, self.sons = REPContext(initial_count=initial_count, decimals=decimals, **stopping), ()

    def reason_to_stop(self) -> str:
        if self.weight < 2.0 * self.context.min_num:
            return "too little weight for two branches"
        if self.level == self.context.max_depth:
            return "it is at the greatest depth"
        if self.is_uniform():
            return "the class varies too little" if self.class_weights is None else "all rows have one class"
        return ""

    def is_uniform(self) -> bool:
        """Whether the rows' classes are too much alike to split."""
        raise NotImplementedError

    def reason_to_refuse(self, split: REPSplit) -> str:
        if split.gain <= self.context.least_gain:
            return self._why_none
        second_heaviest = sorted(self._weights_of(self._sums_for(split)))[-2]
        is_heavy = second_heaviest >= self.context.min_num and second_heaviest > 0.0
        return "" if is_heavy else "the best test has no two branches that are heavy enough"

    def handle_numeric_attribute(self, att_index: int) -> REPSplit | None:
        """Every place where the value rises is tried, however light its sides."""
        if (best := self._best_cut(self.cuts(att_index), -math.inf)) is None:
            return None
        return self._completed(att_index, _threshold(*best[:2]), best[2], self.rows.sorted_by(att_index))

    def handle_enumerated_attribute(self, att_index: int) -> REPSplit | None:
        """A branch for each label, if two or more have rows."""
        table = self.new_table(self.header.attributes[att_index].num_values or 1)
        for row in self.rows:
            if not row.is_missing(att_index):
                table.add(int(row.value(att_index)), row)
        if sum(weight > 0 for weight in table.per_bag) < 2:
            return None
        if isinstance(table, Moments):
            table.whole = list(map(added, zip(*table.sums, strict=True)))
        return self._completed(att_index, None, table, list(self.rows))

    def _completed(self, att_index: int, threshold: float | None, table: Any, rows: list[Instance]) -> REPSplit:
        """Add the rows that miss the attribute to every branch, by its share of the known weight; then judge."""
        sums = sums_of(table)
        weights = self._weights_of(sums)
        shares = [weight / added(weights) if added(weights) > 0 else 1 / len(weights) for weight in weights]
        for row in rows:
            if row.is_missing(att_index):
                table.add_weights(row, shares)
        split = REPSplit(att_index, shares, threshold, None, self.criterion.split_crit_value(table))
        split.sums = sums
        return split

    def _scanner(self) -> Any:
        return self.rows.scanner(REPScanner)

    def _scanned_split(self, scanner: Any, att_index: int) -> REPSplit:
        gain, place, lower, upper, _, _ = scanner.cut(att_index)
        shares, sums = scanner.table_of(att_index)
        split = REPSplit(att_index, shares, _threshold(lower, upper) if place else None, None, gain)
        split.sums = sums
        return split

    def _sums_for(self, split: Split) -> list[list[float]]:
        """Those of the table that the test was chosen by. A test of the user's has its rows counted."""
        sums: list[list[float]] | None = getattr(split, "sums", None)
        if sums and self.rows.table.remembered(is_stock, type(split), *ROUTING):
            return sums
        return sums_of(self._count(self.rows, split.ways, split.num_subsets))

    def _weights_of(self, table: list[list[float]]) -> list[float]:
        """Of each branch, from its sums."""
        raise NotImplementedError

    def add_sons(self: Self, split: Split) -> None:
        table = self._sums_for(split)
        super().add_sons(split)
        self._hand_down(split, table)

    def _hand_down(self: Self, split: Any, table: Any = None) -> None:
        table, split.sums = table or split.sums, None
        for index, son in enumerate(self.sons):
            son.take_sums(table[index], self)

    def take_sums(self, sums: list[float], parent: Self) -> None:
        """A new son's figures are those of its branch in the winning table."""
        raise NotImplementedError

    def prune(self, held_out: Instances) -> None:
        """Sons first, replace each subtree that errs no less on the held-out rows than one leaf would.

        The nodes keep those rows' classes, and from then on predict from both sets: *backfitting*.
        """
        rows = unsorted_rows(held_out)
        rows.table.measure_class_from(self.context.offset)
        prune_on_held_out(self, rows, lambda node, parent, rows: node.hold_out(rows, parent or node))

    def hold_out(self, rows: Rows, parent: Self) -> float:
        """Take note of the held-out rows that reach this node, and give its error on them."""
        raise NotImplementedError

    def choose_shape(self, as_leaf: float, as_tree: float) -> str:
        """What the held-out errors favour: "leaf" or "tree"."""
        return "leaf" if as_tree >= as_leaf else "tree"

    def leaf_text(self, parent: Self | None, _: int) -> str:
        raise NotImplementedError

    def branch_text(self, index: int) -> str:
        split = self.split
        if split.threshold is None or not split.strict or not is_stock(split, "right_side", "threshold_text"):
            return split.right_side(index, self.header)
        return f" {('<', '>=')[index]} {fixed(split.threshold, self.context.decimals)}"

    def _printer(self) -> Printer:
        is_plain = is_stock(self, "REPClassNode.leaf_text") and not self.context.initial_count
        texts = lambda leaf, parent, index: leaf.leaf_text(parent, index), lambda node, index: node.branch_text(index)
        labels = self.header.class_attribute.values if is_plain else ()
        return Printer(*texts, (REPSplit,), self.context.decimals, labels)

    def graph(self) -> str:
        return self._printer().dot(self, "Tree")

    def __str__(self) -> str:
        return self._printer().text(self, " : ")[0]


def _threshold(lower: float, upper: float) -> float:
    """For `<`."""
    middle = midpoint(lower, upper)
    return middle if middle > lower else upper
