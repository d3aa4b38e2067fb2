"""The search for the best test on one attribute."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar, NamedTuple, Self

import numpy as np

from j48py.core.compare import EPSILON, greater, midpoint
from j48py.core.errors import DataError, J48pyError
from j48py.core.numbers import fixed, java_double
from j48py.core.overrides import is_stock
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.table import Table
from j48py.kernels.scan.all_cuts import TableScanner
from j48py.kernels.scan.gain import GainScanner
from j48py.trees.c45.criteria import EntropySplitCrit, GainRatioSplitCrit, InfoGainSplitCrit
from j48py.trees.c45.split_model import ClassifierSplitModel, counts_in_kernel
from j48py.trees.c45.training_set import as_rows
from j48py.trees.criterion import SplitCriterion
from j48py.trees.distribution import Distribution, counts_as_stock
from j48py.trees.shortcuts import may_skip
from j48py.trees.split import LEFT, RIGHT

LEAST_GAP = 1e-5
mdl_bits = np.log2  # that it takes to say which of so many thresholds was chosen


def least_gap(table: Table, att_index: int) -> float:
    """Values that are no further apart are not cut between, unless that holds for all of an attribute's."""
    return LEAST_GAP if table.has_gap(att_index, LEAST_GAP) else 0.0


class C45Split(ClassifierSplitModel):
    """The best test on one attribute: a branch for each label, or the threshold of greatest gain."""

    __slots__ = (
        *("att_index", "branch_of_label", "num_subsets", "threshold"),
        *("in_full", "min_num_obj", "num_candidates", "use_mdl_correction"),
    )

    binary: ClassVar[bool] = False
    info_gain_crit: SplitCriterion = InfoGainSplitCrit()
    gain_ratio_crit: GainRatioSplitCrit = GainRatioSplitCrit()

    def __init__(self, att_index: int, min_num_obj: float = 2, use_mdl_correction: bool = True) -> None:
        self.att_index, self.min_num_obj, self.use_mdl_correction = att_index, min_num_obj, use_mdl_correction
        self.threshold = self.branch_of_label = None
        self.num_subsets = self.num_candidates = 0
        self.in_full = False  # whether the threshold prints with all its digits

    def build_classifier(self, data: Instances | Rows) -> Self:
        """Find the test, and count the rows by it. If it is not valid, `check_model()` then says so."""
        rows = data if type(data) is Rows else as_rows(data)
        table = rows.table
        num_labels = table.label_counts.get(self.att_index, -1)
        if num_labels == -1:
            raise DataError(f"att_index {self.att_index} is not of a numeric or nominal attribute beside the class.")
        scanner, for_labels, judges, _ = self._route(rows)
        if scanner and (for_labels or num_labels is None):
            is_valid = rows.scanner(scanner, least_gap, mdl_bits).find_test(rows, self, midpoint)
        else:
            rows.sort()
            (self.handle_numeric_attribute if num_labels is None else self.handle_enumerated_attribute)(rows)
            is_valid, self.in_full = None, num_labels is None and not least_gap(table, self.att_index)
        self.reset_distribution(rows)
        if not (is_valid if judges and is_valid is not None else self.is_valid()):
            self.num_subsets = 0
        return self

    def handle_enumerated_attribute(self, rows: Rows) -> None:
        """A branch for each label."""
        self.num_subsets = rows.header.attributes[self.att_index].num_values or 1

    def handle_numeric_attribute(self, rows: Rows) -> None:
        """Keep the cut that the criterion likes best. Without one, the threshold is infinite."""
        self.num_subsets, self.num_candidates, self.threshold = 2, 0, math.inf
        total, best = Distribution(rows).total, 0.0
        for lower, upper, table in self.cuts(rows):
            self.num_candidates += 1
            gain = self.info_gain_crit.split_crit_value(table, total)
            if greater(gain, best):
                self.threshold, best = midpoint(lower, upper), gain

    def cuts(self, rows: Rows) -> Iterator[tuple[float, float, Distribution]]:
        """Move the known rows from right to left, and stop wherever they can be cut with enough weight on each side.

        Gives the values on either side of the cut, and the table as it then stands.
        """
        known = [row for row in rows.sorted_by(self.att_index) if not row.is_missing(self.att_index)]
        table = Distribution(2, rows.header.num_classes)
        table.add_range(RIGHT, known)
        least, gap = (
            self.least_side_weight(table.total, len(known), table.num_classes),
            least_gap(rows.table, self.att_index),
        )
        moved = 0
        for place, (lower, upper) in enumerate(pairwise(row.value(self.att_index) for row in known), 1):
            if lower + gap < upper:
                table.shift_range(RIGHT, LEFT, known, moved, place)
                moved = place
                if table.check(least):
                    yield lower, upper, table

    def least_side_weight(self, weight: float, num_rows: int, num_classes: int) -> float:
        """For so many known rows: a tenth of their weight per class, between `min_num_obj` and 25."""
        least = 0.1 * weight / num_classes
        if least - self.min_num_obj < EPSILON:
            least = self.min_num_obj
        elif least - 25 > EPSILON:
            least = 25
        return math.inf if 2 * least - num_rows > EPSILON else least

    def is_valid(self) -> bool:
        """A threshold must leave some gain, and a nominal test needs two branches of `min_num_obj`."""
        if self.threshold is None:
            return self.known.check(self.min_num_obj)
        return self.threshold < math.inf and greater(self.info_gain, 0)

    def set_split_point(self, rows: Rows) -> None:
        """Lower a threshold to a value that occurs in the whole set, which divides these rows no differently."""
        if self.threshold is not None:
            self.threshold = rows.table.value_at_or_below(self.att_index, self.threshold)

    @property
    def pays_for_threshold(self) -> bool:
        return self.use_mdl_correction and self.info_gain_crit.in_bits

    @property
    def mdl_correction(self) -> float:
        """The bits per row that it takes to name the threshold."""
        pays = self.pays_for_threshold and self.num_candidates
        return float(mdl_bits(self.num_candidates)) / self.distribution.total if pays else 0.0

    @property
    def info_gain(self) -> float:
        return self.info_gain_crit.split_crit_value(self.known, self.distribution.total) - self.mdl_correction

    @property
    def gain_ratio(self) -> float:
        return self.gain_ratio_crit.split_crit_value(self.known, self.distribution.total, self.info_gain)

    def _route(self, rows: Rows) -> "Route":
        route: Route = rows.table.remembered(_route, type(self), type(self.info_gain_crit), type(self.gain_ratio_crit))
        return route

    def _as_weka_sums(self, known: Distribution) -> Distribution:
        """Weka sums the margins of a test that it has just found otherwise, which shows in a fraction's last bit."""
        if self.num_subsets == 2 and self.threshold is not None:
            known.total = known.per_bag[LEFT] + known.per_bag[RIGHT]
        elif self.num_subsets == 2 and self.binary:
            return known.against_the_rest(0)
        return known

    def threshold_text(self, threshold: float) -> str:
        return java_double(threshold) if self.in_full or self.binary else fixed(threshold, 6)


class BinC45Split(C45Split):
    """As C45Split, but a nominal attribute has two branches: its best label, and the rest."""

    __slots__ = ()

    binary = True

    def handle_enumerated_attribute(self, rows: Rows) -> None:
        """Keep the label of the best gain ratio, among those that leave enough weight on each side."""
        num_labels, total = rows.header.attributes[self.att_index].num_values, Distribution(rows).total
        by_label = Distribution(num_labels or 1, rows.header.num_classes)
        for row in rows:
            if not row.is_missing(self.att_index):
                by_label.add(int(row.value(self.att_index)), row)
        chosen, best = -1, 0.0
        for label in range(num_labels):
            table = by_label.against_the_rest(label)
            if table.check(self.min_num_obj):
                gain = self.info_gain_crit.split_crit_value(table, total)
                ratio = self.gain_ratio_crit.split_crit_value(table, total, gain)
                if label == 0 or greater(ratio, best):
                    chosen, best = label, ratio
                elif chosen < 0:
                    chosen = label
        self.num_subsets, self.branch_of_label = 2, [int(label != chosen) for label in range(num_labels)]

    def right_side(self, index: int, header: Header) -> str:
        if self.threshold is not None or index > 1:
            return super().right_side(index, header)
        return f" {('=', '!=')[index]} {header.attributes[self.att_index].values[self.labels(0)[0]]}"


class Route(NamedTuple):
    """How much of a kind of split's work a kernel may do."""

    scanner: type[GainScanner] | None  # finds a threshold,
    for_labels: bool  # and a nominal test;
    judges: bool  # tells whether that is valid;
    for_all: bool  # and does so for all attributes at once, with no split made for each.


def _route(split: type[C45Split], gain: type[SplitCriterion], ratio: type[SplitCriterion]) -> Route:
    if issubclass(gain, EntropySplitCrit) and is_stock(gain, "split_crit_value"):
        raise J48pyError("EntropySplitCrit is the entropy that a test leaves, not a gain. Use InfoGainSplitCrit.")
    entropies = ("ln_func", "entropy", "old_ent", "new_ent", "split_ent")
    scanner: type[GainScanner] | None = None
    if counts_as_stock() and may_skip(Distribution, "check", "against_the_rest"):
        if may_skip(gain, "InfoGainSplitCrit.split_crit_value", *entropies):
            scanner = GainScanner
        elif may_skip(gain, "SplitCriterion.split_crit_value"):
            scanner = TableScanner
    if not may_skip(split, "handle_numeric_attribute", "cuts"):
        scanner = None
    stock_ratio = may_skip(ratio, "GainRatioSplitCrit.split_crit_value", "split_info", *entropies)
    for_labels = may_skip(split, "handle_enumerated_attribute") and (
        not split.binary or (stock_ratio and scanner is GainScanner)
    )
    judges = counts_in_kernel(split) and may_skip(
        split, "is_valid", "info_gain", "mdl_correction", "reset_distribution"
    )
    alike = ("__init__", "build_classifier", "check_model", "gain_ratio", "least_side_weight", "pays_for_threshold")
    return Route(scanner, for_labels, judges, bool(scanner) and judges and stock_ratio and may_skip(split, *alike))
