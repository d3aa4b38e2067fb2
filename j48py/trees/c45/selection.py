"""Choosing a node's test."""

from collections.abc import Container
from typing import Any, TypeAlias

from j48py.core.compare import EPSILON
from j48py.data.instances import Instances
from j48py.kernels.classes import class_weights
from j48py.kernels.rows import Rows
from j48py.trees.c45.splits import BinC45Split, C45Split, ClassifierSplitModel, NoSplit
from j48py.trees.c45.training_set import as_rows
from j48py.trees.distribution import Distribution

Score: TypeAlias = tuple[int, float, float]  # attribute, information gain, gain ratio

GAIN_MARGIN = 1e-3


class ModelSelection:
    """Gives each node its test. Subclass it to grow trees your own way."""

    def select_model(self, data: Instances | Rows) -> ClassifierSplitModel:
        """The best split of these rows, or a NoSplit."""
        raise NotImplementedError


class C45ModelSelection(ModelSelection):
    """Of the tests with at least average information gain, the one with the best gain ratio."""

    split_class: type[C45Split] = C45Split

    def __init__(
        self,
        min_num_obj: float = 2,
        use_mdl_correction: bool = True,
        do_not_make_split_point_actual_value: bool = False,
    ) -> None:
        self.min_num_obj = min_num_obj
        self.use_mdl_correction = use_mdl_correction
        self.do_not_make_split_point_actual_value = do_not_make_split_point_actual_value

    def select_model(self, data: Instances | Rows) -> ClassifierSplitModel:
        rows = data if isinstance(data, Rows) else as_rows(data)
        distribution = Distribution([class_weights(rows)])
        if distribution.num_incorrect < EPSILON:
            return NoSplit(distribution, "all rows have one class")
        if 2 * self.min_num_obj - distribution.total > EPSILON:
            return NoSplit(distribution, "too little weight for two branches")

        whole: Any = rows.table
        scores = self.score_attributes(rows)
        best = self.choose_attribute(scores, self.average_gain(scores, whole.many_valued))
        if best is None:
            return NoSplit(distribution, "no test gains information")
        split = self.make_split(best).build_classifier(rows)
        if not self.do_not_make_split_point_actual_value:
            split.set_split_point(rows)
        return split

    def make_split(self, att_index: int) -> C45Split:
        return self.split_class(att_index, self.min_num_obj, self.use_mdl_correction)

    def score_attributes(self, rows: Rows) -> list[Score]:
        """The score of each attribute that has a valid test."""
        whole: Any = rows.table
        scores: list[Score]
        if self.split_class is C45Split or self.split_class is BinC45Split:
            # The scan that each of these splits would ask for, made for all attributes in one call.
            scores = whole.scanner.scores(rows, self.min_num_obj, self.split_class.binary, self.use_mdl_correction)
        else:
            splits = [self.make_split(index).build_classifier(rows) for index in whole.data.header.predictors]
            scores = [(split.att_index, split.info_gain, split.gain_ratio) for split in splits if split.check_model()]
        return scores

    def average_gain(self, scores: list[Score], many_valued: Container[int]) -> float | None:
        """Leaving out attributes with very many labels; None if that leaves none."""
        gains = [gain for attribute, gain, _ in scores if attribute not in many_valued]
        return sum(gains) / len(gains) if gains else None

    def choose_attribute(self, scores: list[Score], average_gain: float | None) -> int | None:
        """A test that splits off a few rows has a high ratio for little gain, so it must reach the average too."""
        if average_gain is None:
            return None
        best, best_ratio, least_gain = None, 0.0, average_gain - GAIN_MARGIN
        for attribute, gain, gain_ratio in scores:
            if gain >= least_gain and gain_ratio - best_ratio > EPSILON:
                best, best_ratio = attribute, gain_ratio
        return best


class BinC45ModelSelection(C45ModelSelection):
    """The same choice, among tests with two branches."""

    split_class = BinC45Split
