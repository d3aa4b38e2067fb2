"""A tree of one test, with a third branch for missing values."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Self

from j48py.core.compare import midpoint
from j48py.core.overrides import is_stock
from j48py.data.header import Header
from j48py.data.instances import Instance, Instances
from j48py.kernels.base.sort import sums_are_exact
from j48py.kernels.rows.rows import Rows
from j48py.kernels.scan.stump import StumpScanner
from j48py.trees.criterion import SplitCriterion
from j48py.trees.distribution import Distribution, added
from j48py.trees.entropy import entropy_in_branches
from j48py.trees.greedy import Cuts, GreedyNode, sums_of, sweep
from j48py.trees.moments import Moments, spread
from j48py.trees.node import Context
from j48py.trees.split import RIGHT, ROUTING, ScoredSplit, Split, Ways
from j48py.trees.training import sorted_rows

MISSING = 2
# Sums of squares lose a class that lies this many ranges from 0, and overflow for a huge one.
FAR_FROM_ZERO = 1e5
HUGE = 1e100


class StumpSplit(ScoredSplit):
    """`x <= point`, `x > point` and missing; or for a nominal attribute `x = point`, `x != point` and missing.

    It has the `sums` of its three sides, and then of the known rows; for a numeric class, of all.
    """

    __slots__ = ("sums",)

    def __init__(self, header: Header, att_index: int, point: float, gain: float = math.nan, sums: Any = None) -> None:
        self.att_index, self.num_subsets, self.gain, self.sums = att_index, 3, gain, sums
        num_labels = header.label_counts[att_index]
        self.threshold = point if num_labels is None else None
        self.branch_of_label = None if num_labels is None else [int(label != point) for label in range(num_labels)]

    @property
    def label(self) -> int:
        """The label that goes left, in a nominal test."""
        return (self.branch_of_label or ()).index(0)

    @property
    def shares(self) -> Sequence[float]:
        return (0.0, 0.0, 1.0)

    def which_subset(self, instance: Instance) -> int:
        return MISSING if math.isnan(instance.values[self.att_index]) else super().which_subset(instance)

    def right_side(self, index: int, header: Header) -> str:
        if index == MISSING:
            return " is missing"
        if self.threshold is not None:
            return super().right_side(index, header)
        return f" {('=', '!=')[index]} {header.attributes[self.att_index].values[self.label]}"


class LeastCost(SplitCriterion):
    """Minus the entropy, or the squared error, that a test leaves."""

    def split_crit_value(self, known: Distribution | Moments, total: float | None = None) -> float:
        if isinstance(known, Moments):
            return -added(spread(*sums) for sums in known.sums)
        return -entropy_in_branches(known, 0.0)


class StumpContext(Context):
    offset, scale, size = 0.0, 1.0, 0.0  # of a numeric class


class StumpNode(GreedyNode):
    """`sums` are its class weights; or, for a numeric class, its weight and squared error."""

    __slots__ = ("answer", "sums")

    context: StumpContext
    split: StumpSplit
    sums: Sequence[float]
    answer: Sequence[float]

    criterion = LeastCost()
    _stock_criterion = ("LeastCost.split_crit_value",)
    _floor = -math.inf

    def __init__(self) -> None:
        self.context, self.sons = StumpContext(), ()

    def build_tree(self, data: Instances | Rows) -> None:
        """From rows that all have a class, and some attribute that can be tested."""
        self.plant(data)
        self.grow()
        for node in [self, *self.sons] if self.context.observer else ():
            self.context.observer.grown(node)  # type: ignore[union-attr]
        self.rows = None  # type: ignore[assignment]

    def plant(self, data: Instances | Rows) -> None:
        self._plant(data if isinstance(data, Rows) else stump_rows(data, any_weights=False))
        if self.header.class_attribute.is_numeric:
            least, greatest = float(self.rows.class_values.min()), float(self.rows.class_values.max())
            context, size = self.context, max(-least, greatest)
            context.size, context.offset = size, least if size > FAR_FROM_ZERO * (greatest - least) > 0 else 0.0
            context.scale = 2.0 ** (math.frexp(size)[1] - 1) if size > HUGE else 1.0
            self.rows.table.measure_class_from(context.offset, context.scale)

    def grow(self) -> None:
        super().grow()
        if not self.sons:
            everything = self._counted(lambda row: [(RIGHT, 1.0)])[-1]
            self._take_sums(everything, everything)

    def reason_to_stop(self) -> str:
        return "a stump has only one test" if self.level else ""

    def best_split(self) -> ScoredSplit | None:
        """If no attribute has a test, Weka prints one on the first, with all its known values on the right."""
        if split := super().best_split():
            return split
        index = next(index for index, count in self.header.label_counts.items() if count != 0)
        sums = self._counted(lambda row: [(MISSING if row.is_missing(index) else RIGHT, 1.0)])
        return StumpSplit(self.header, index, 0.0, -math.inf, sums)

    def new_table(self, num_bags: int) -> Any:
        if self.header.class_attribute.is_numeric:
            return Moments(num_bags, self.context.offset, self.context.scale)
        return Distribution(num_bags, self.header.num_classes)

    def cuts(self, att_index: int) -> Cuts:
        """The sides are summed before the attribute's sort."""
        known, table = self._known(att_index), self.new_table(3)
        for row in self.rows.as_met_by(att_index - 1):
            table.add(MISSING if row.is_missing(att_index) else RIGHT, row)
        return sweep(table, known, [row.value(att_index) for row in known])

    def handle_numeric_attribute(self, att_index: int) -> StumpSplit | None:
        if (best := self._best_cut(self.cuts(att_index), -math.inf)) is None:
            return None
        last = self._counted(lambda row: [(MISSING if row.is_missing(att_index) else RIGHT, 1.0)], att_index)[-1]
        gain, sums = self.criterion.split_crit_value(best[2]), [*sums_of(best[2]), last]
        return StumpSplit(self.header, att_index, midpoint(*best[:2]), gain, sums)

    def handle_enumerated_attribute(self, att_index: int) -> StumpSplit | None:
        """Each label against the rest."""
        count = self.header.attributes[att_index].num_values
        by_label, table = self.new_table(count + 1), self.new_table(3)
        for row in self.rows.as_met_by(att_index):
            by_label.add(count if row.is_missing(att_index) else int(row.value(att_index)), row)
        *labels, missing = sums_of(by_label)
        known = list(map(added, zip(*labels, strict=True)))

        def tables() -> Cuts:
            for label, own in enumerate(labels):
                sums_of(table)[:] = own, [whole - part for whole, part in zip(known, own, strict=True)], missing
                yield label, label, table if isinstance(table, Moments) else Distribution(sums_of(table))

        if (best := self._best_cut(tables(), -math.inf)) is None:
            return None
        sums = [*sums_of(best[2]), by_label.whole if isinstance(by_label, Moments) else known]
        return StumpSplit(self.header, att_index, best[0], self.criterion.split_crit_value(best[2]), sums)

    def _counted(self, ways: Callable[[Instance], Ways], att_index: int = 0, num_bags: int = 3) -> list[list[float]]:
        """The `sums` of a test that sends the rows these ways."""
        table = self._count(self.rows.as_met_by(att_index - 1), ways, num_bags)
        known = list(map(added, zip(*sums_of(table)[:MISSING], strict=True)))
        return [*sums_of(table), table.whole if isinstance(table, Moments) else known]

    def _scanner(self) -> Any:
        return self.rows.scanner(StumpScanner)

    def _scanned_split(self, scanner: Any, att_index: int) -> StumpSplit:
        gain, place, lower, upper, _, _ = scanner.cut(att_index)
        point = midpoint(lower, upper) if self.header.label_counts[att_index] is None else place - 1
        return StumpSplit(self.header, att_index, point, gain, scanner.table_of(self.rows, att_index))

    def add_sons(self: Self, split: Split) -> None:
        """The sons need no rows. One without weight answers as the missing branch does, and that as the known rows."""
        sums = getattr(split, "sums", None) if is_stock(split, *ROUTING) else None
        *sides, last = sums or self._counted(split.ways, num_bags=split.num_subsets)
        missing = [added(column[MISSING:]) for column in zip(*sides, strict=True)]
        is_numeric = self.header.class_attribute.is_numeric
        self._take_sums(last if is_numeric else [a + b for a, b in zip(last, missing, strict=True)], last)
        self.sons = [self.get_new_tree(None) for _ in sides]  # type: ignore[arg-type]
        for son, own in zip(self.sons, sides, strict=True):
            son._take_sums(own, missing if added(missing) and not is_numeric else last)
            son.reason = son.reason_to_stop()

    def _take_sums(self, sums: list[float], stand_in: list[float]) -> None:
        if self.header.class_attribute.is_nominal:
            weights = sums if added(sums) else stand_in
            total = added(weights) or 1.0
            self.sums, self.answer = sums, [weight / total for weight in weights]
            return
        (weight, total, squares), context = sums, self.context
        mean = total / weight if weight > 0 else stand_in[1] / (stand_in[0] or 1.0)
        answer = mean * context.scale + context.offset
        self.sums = [weight, (squares - mean * total) * context.scale * context.scale]
        self.answer = [min(max(answer, -context.size), context.size) if context.scale > 1 else answer]

    @property
    def class_weights(self) -> Sequence[float] | None:
        return [max(weight, 0.0) for weight in self.sums] if self.header.class_attribute.is_nominal else None

    @property
    def weight(self) -> float:
        return max(self.sums[0], 0.0) if self.class_weights is None else sum(self.class_weights)

    @property
    def error(self) -> float:
        return max(self.sums[1], 0.0) if self.class_weights is None else self.weight - max(self.class_weights)

    def prediction(self, parent: Self | None) -> Sequence[float]:
        """Subtraction can leave `answer` with a share just below 0, which Weka prints."""
        if self.header.class_attribute.is_numeric or min(self.answer) >= 0:
            return self.answer
        total = sum(share for share in self.answer if share > 0) or 1.0
        return [max(share, 0.0) / total for share in self.answer]


def stump_rows(data: Instances, *, any_weights: bool) -> Rows:
    """Sorted for their own weights, or for any. Weka's order does not depend on them, so boosting sorts only once."""
    rows = sorted_rows(data)
    if any_weights or data.class_attribute.is_numeric or not sums_are_exact(data.weights):
        rows._follow("resorted", True)
        rows.sort()
    return rows
