"""A node that takes the test of greatest gain: what M5, REPTree, CART and the stump have in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, ClassVar

from j48py.core.overrides import is_stock, is_wholly_stock
from j48py.data.instances import Instance
from j48py.kernels.scan.greedy_growth import grow_greedy_nodes
from j48py.trees.candidates import Candidates
from j48py.trees.criterion import SplitCriterion
from j48py.trees.distribution import COUNTING, Distribution, counts_as_stock
from j48py.trees.growing import grow_in_batches, grow_tree
from j48py.trees.moments import Moments
from j48py.trees.node import Node
from j48py.trees.shortcuts import may_skip
from j48py.trees.split import LEFT, RIGHT, ScoredSplit, SharedSplit, Ways

Cuts = Iterator[tuple[float, float, Any]]  # the values on either side of each cut, and the table as it then stands
SEARCH = ("handle_numeric_attribute", "handle_enumerated_attribute", "cuts", "new_table")


class GreedyNode(Node):
    """A family says when to stop, how each attribute's best test is found, and by which `criterion`."""

    __slots__ = ("reason", "split")

    split: ScoredSplit
    reason: str

    criterion: ClassVar[SplitCriterion]
    _stock_criterion: ClassVar[tuple[str, ...]]  # the methods of the criterion that the family's kernel stands in for
    _table_class: ClassVar[type] = Moments  # what it counts in for a numeric class
    _split_class: ClassVar[type] = SharedSplit
    _floor: ClassVar[float] = 0.0  # a test must gain more
    _why_best: ClassVar[str] = "it gains most"
    _why_none: ClassVar[str] = "no test gains anything"

    def build_tree(self, data: Any) -> None:
        """Grow the full tree from rows that all have a class."""
        self.plant(data)
        if self._grows_as_stock():
            grow_in_batches(self, partial(grow_greedy_nodes, Candidates), None)
        else:
            grow_tree(self, keep_rows=False)

    def _grows_as_stock(self) -> bool:
        """Whether a kernel may stand in for `grow` throughout this planted tree."""
        context, classes = self.context, (type(self), self._split_class, Candidates)
        is_own = context.makes_stock_sons and is_wholly_stock(*classes) and is_stock(self, "GreedyNode.grow")
        return is_own and not context.observer and scans_all(type(self), type(self.criterion))

    def plant(self, data: Any) -> None:
        """Make this node the root for these rows."""
        raise NotImplementedError

    def grow(self) -> None:
        """Take the best test. If that will not do, no other is tried."""
        self._measure()
        if not self.should_split():
            self.reason = self.reason_to_stop()
        elif (split := self.best_split()) is None:
            self.reason = self._why_none
        elif reason := self.reason_to_refuse(split):
            self.reason = reason
        else:
            self.split, self.reason = split, self._why_best
            self.add_sons(split)

    def _measure(self) -> None:
        """Work out the node's own figures from its rows, unless its parent has handed them down."""

    def _hand_down(self, split: Any) -> None:
        """Give new sons what the search has found out about them."""

    def should_split(self) -> bool:
        return not self.reason_to_stop()

    def reason_to_stop(self) -> str:
        """Why no test is looked for; empty if one is."""
        raise NotImplementedError

    def reason_to_refuse(self, split: Any) -> str:
        """Why the best test is not good enough; empty if it is."""
        return ""

    def tie_margin(self) -> float:
        """A later test wins only by more than this."""
        return 0.0

    def best_split(self) -> ScoredSplit | None:
        """The one of `candidates()` with the greatest gain."""
        rows, margin = self.rows, self.tie_margin()
        if rows.table.remembered(scans_all, type(self), type(self.criterion)) and not self.context.observer:
            scanner = self._scanner()
            best = Candidates(*scanner.scan(rows, self._floor, margin)).best(self._floor, margin)
            return None if best is None else self._scanned_split(scanner, best)
        splits = list(self.candidates())
        if self.context.observer:
            self.context.observer.weighed(rows, splits)
        gains = [split.gain for split in splits]
        best = Candidates(range(len(splits)), gains, gains).best(self._floor, margin)
        return None if best is None else splits[best]

    def candidates(self) -> list[ScoredSplit]:
        """The best test of each attribute that has one."""
        return [split for index in self.header.label_counts if (split := self.split_on(index))]

    def split_on(self, att_index: int) -> ScoredSplit | None:
        if att_index not in self.header.label_counts:
            raise IndexError(f"attribute {att_index} is not one that can be tested")
        if self.rows.table.remembered(_scans, type(self), type(self.criterion)):
            scanner = self._scanner()
            found = scanner.scan(self.rows, self._floor, self.tie_margin(), att_index)[0]
            return self._scanned_split(scanner, att_index) if found else None
        self.rows.sort()
        if self.header.attributes[att_index].is_numeric:
            return self.handle_numeric_attribute(att_index)
        return self.handle_enumerated_attribute(att_index)

    def handle_numeric_attribute(self, att_index: int) -> ScoredSplit | None:
        raise NotImplementedError

    def handle_enumerated_attribute(self, att_index: int) -> ScoredSplit | None:
        return None

    def new_table(self, num_bags: int) -> Any:
        """An empty one of the kind that the criterion judges."""
        raise NotImplementedError

    def cuts(self, att_index: int) -> Cuts:
        """Move the known rows of a numeric attribute one by one from right to left, and stop at each cut."""
        known, table = self._known(att_index), self.new_table(2)
        table.add_range(RIGHT, known)
        return sweep(table, known, [row.value(att_index) for row in known])

    def _count(self, rows: Iterable[Instance], ways: Callable[[Instance], Ways], num_bags: int) -> Any:
        """A table of these rows, each sent its ways."""
        table = self.new_table(num_bags)
        for row in rows:
            shares = dict(ways(row))
            table.add_weights(row, [shares.get(bag, 0.0) for bag in range(num_bags)])
        return table

    def _known(self, att_index: int) -> list[Instance]:
        return [row for row in self.rows.sorted_by(att_index) if not row.is_missing(att_index)]

    def _best_cut(self, cuts: Cuts, floor: float, margin: float = 0.0) -> tuple[float, float, Any] | None:
        """The first that the criterion likes best."""
        criterion, best = self.criterion, None
        judge = criterion._cut_value if is_stock(criterion, "split_crit_value") else criterion.split_crit_value
        for lower, upper, table in cuts:
            if (value := judge(table)) - floor > margin:
                best, floor = (lower, upper, table.copy()), value
        return best

    def _scanner(self) -> Any:
        raise NotImplementedError

    def _scanned_split(self, scanner: Any, att_index: int) -> ScoredSplit:
        """The test that the kernel has just found."""
        raise NotImplementedError


def sums_of(table: Distribution | Moments) -> list[list[float]]:
    """For each bag: its class weights, or Σw, Σyw and Σy²w."""
    return table.sums if isinstance(table, Moments) else table.per_class_per_bag


def sweep(table: Distribution | Moments, rows: Sequence[Instance], keys: Sequence[float]) -> Cuts:
    """For rows on the right of a table, in the order of their keys."""
    for row, (lower, upper) in zip(rows, pairwise(keys), strict=False):
        table.shift(RIGHT, LEFT, row)
        if lower < upper:
            yield lower, upper, table


def _scans(node_class: type[GreedyNode], criterion_class: type) -> bool:
    tables_are_stock = counts_as_stock() and may_skip(node_class._table_class, *COUNTING, "per_bag")
    return (
        tables_are_stock and may_skip(node_class, *SEARCH) and may_skip(criterion_class, *node_class._stock_criterion)
    )


def scans_all(node_class: type[GreedyNode], criterion_class: type) -> bool:
    """Whether one call of the kernel may stand in for `candidates`."""
    return _scans(node_class, criterion_class) and may_skip(node_class, "candidates", "split_on")
