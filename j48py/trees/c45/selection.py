"""Choosing a node's test."""

from collections.abc import Collection, Iterable
from typing import Any

from j48py.core.compare import EPSILON
from j48py.core.errors import OptionError
from j48py.core.overrides import Overridable
from j48py.data.instances import Instances
from j48py.kernels.base.watched import Watched
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.criteria import InfoGainSplitCrit
from j48py.trees.c45.split_model import ClassifierSplitModel, NoSplit
from j48py.trees.c45.splits import BinC45Split, C45Split, least_gap, mdl_bits
from j48py.trees.c45.training_set import as_rows
from j48py.trees.candidates import Candidates
from j48py.trees.criterion import SplitCriterion
from j48py.trees.distribution import Distribution
from j48py.trees.shortcuts import may_skip

GAIN_MARGIN = 1e-3
NO_GAIN = "no test gains information"


class ModelSelection(Watched, Overridable):
    """Gives each node its test. Subclass it to grow trees your own way."""

    def select_model(self, data: Instances | Rows) -> ClassifierSplitModel:
        """The best split of these rows, or a NoSplit."""
        raise NotImplementedError


class C45ModelSelection(ModelSelection):
    """Of the tests with at least average gain, the one with the best gain ratio."""

    split_class: type[C45Split] = C45Split
    criterion: SplitCriterion | None = None  # in place of the splits' information gain

    def __init__(
        self,
        min_num_obj: float = 2,
        use_mdl_correction: bool = True,
        do_not_make_split_point_actual_value: bool = False,
        criterion: SplitCriterion | None = None,
    ) -> None:
        self.min_num_obj, self.use_mdl_correction = float(min_num_obj), use_mdl_correction
        self.do_not_make_split_point_actual_value = do_not_make_split_point_actual_value
        if criterion is not None:
            if type(self.split_class.info_gain_crit) is not InfoGainSplitCrit:
                raise OptionError(f"{self.split_class.__name__} has a criterion of its own. Give no other.")
            self.criterion = criterion

    def select_model(self, data: Instances | Rows) -> ClassifierSplitModel:
        rows = data if type(data) is Rows else as_rows(data)
        table = Distribution(rows)
        if reason := self.reason_to_stop(table):
            return NoSplit(table, reason)

        whole, scores = rows.table, self.score_attributes(rows)
        scores = scores if type(scores) is Candidates else Candidates.of(scores)
        average_gain = self.average_gain(scores, whole.many_valued)
        best = self.choose_attribute(scores, average_gain)
        if whole.observer:
            whole.observer.scored(rows, scores, average_gain, whole.many_valued)
        scored, rows.scored = rows.scored, None
        if best is None:
            return NoSplit(table, NO_GAIN)
        split: C45Split = scored[best] if scored and best in scored else self.make_split(best).build_classifier(rows)
        if not self.do_not_make_split_point_actual_value:
            split.set_split_point(rows)
        return split

    def reason_to_stop(self, table: Distribution) -> str:
        """Why rows with this distribution are not split; empty if they may be."""
        if table.num_incorrect < EPSILON:
            return "all rows have one class" if table.total >= EPSILON else "no rows reach it"
        return "too little weight for two branches" if 2 * self.min_num_obj - table.total > EPSILON else ""

    def make_split(self, att_index: int) -> C45Split:
        split = self.split_class(att_index, self.min_num_obj, self.use_mdl_correction)
        if self.criterion is not None:
            split.info_gain_crit = self.criterion
        return split

    def score_attributes(self, rows: Rows) -> Iterable[tuple[int, float, float]]:
        """(attribute, gain, gain ratio) for each attribute that has a valid test."""
        table = rows.table
        settings = self.split_class, self.min_num_obj, self.use_mdl_correction, self.criterion
        if (whole := table._memo.get((type(self), settings))) is None:
            whole = table._memo[type(self), settings] = self._whole_scan(rows)
        if whole:
            return Candidates(*rows.scanner(whole[0], least_gap, mdl_bits).scan_for(rows, whole[1]))
        rows.scored = {index: self.make_split(index).build_classifier(rows) for index in table.label_counts}
        return [(index, each.info_gain, each.gain_ratio) for index, each in rows.scored.items() if each.check_model()]

    def _whole_scan(self, rows: Rows) -> tuple[Any, ...]:
        """The kernel that may score all attributes at once, and a split that has their settings; or nothing."""
        if rows.table.observer or not (may_skip(self, "make_split") and may_skip(self.split_class, "__init__")):
            return ()
        split = self.make_split(0)
        route = split._route(rows)
        return (route.scanner, split) if route.for_all and (route.for_labels or not rows.table.num_nominal) else ()

    def average_gain(self, scores: Candidates, many_valued: Collection[int]) -> float | None:
        """Leaving out attributes with very many labels; None if that leaves none."""
        gains = scores.gains
        if many_valued and any(index in scores.attributes for index in many_valued):
            gains = [gain for index, gain, _ in scores if index not in many_valued]
        return sum(gains) / len(gains) if gains else None

    def choose_attribute(self, scores: Candidates, average_gain: float | None) -> int | None:
        """A test that splits off a few rows has a high ratio for little gain, so it must reach the average too."""
        return None if average_gain is None else scores.best(0.0, EPSILON, average_gain - GAIN_MARGIN)


class BinC45ModelSelection(C45ModelSelection):
    """The same choice, among tests with two branches."""

    split_class = BinC45Split
