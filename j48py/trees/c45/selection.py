"""Choosing a node's test."""

from collections.abc import Container, Iterable
from typing import Any, TypeAlias

from j48py.core.compare import EPSILON
from j48py.data.instances import Instances
from j48py.kernels.rows.classes import count_leaf, shared_leaf, weigh
from j48py.kernels.rows.rows import Rows
from j48py.kernels.scan.scores import Scores
from j48py.trees.c45.splits import BinC45Split, C45Split, ClassifierSplitModel, NoSplit, plain_leaf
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
        self.min_num_obj = float(min_num_obj)
        self.use_mdl_correction = use_mdl_correction
        self.do_not_make_split_point_actual_value = do_not_make_split_point_actual_value

    def select_model(self, data: Instances | Rows) -> ClassifierSplitModel:
        rows = data if type(data) is Rows else as_rows(data)
        total, errors = weigh(rows)
        if errors < EPSILON or total + EPSILON < self.min_num_obj * 2.0:
            leaf: NoSplit = shared_leaf(rows, plain_leaf)
            return leaf

        whole: Any = rows.table
        scores = self.score_attributes(rows)
        if type(scores) is not Scores:  # a subclass gave a list
            scores = Scores(scores)
        best = self.choose_attribute(scores, self.average_gain(scores, whole.many_valued))
        if best is None:
            rows.drop_lists()
            return NoSplit(count_leaf(rows, Distribution), "no test gains information")
        split = self.make_split(best).build_classifier(rows)
        if not self.do_not_make_split_point_actual_value:
            split.set_split_point(rows)
        return split

    def make_split(self, att_index: int) -> C45Split:
        return self.split_class(att_index, self.min_num_obj, self.use_mdl_correction)

    def score_attributes(self, rows: Rows) -> Iterable[Score]:
        """The score of each attribute that has a valid test."""
        whole: Any = rows.table
        kind = self.split_class
        if kind is C45Split or kind is BinC45Split:
            # The scan that each of these splits would ask for, made for all attributes in one call.
            scores: Scores = whole.scanner.scores(rows, self.min_num_obj, kind.binary, self.use_mdl_correction)
            return scores
        splits = [self.make_split(index).build_classifier(rows) for index in whole.label_counts]
        return [(split.att_index, split.info_gain, split.gain_ratio) for split in splits if split.check_model()]

    def average_gain(self, scores: Scores, many_valued: Container[int]) -> float | None:
        """Leaving out attributes with very many labels; None if that leaves none."""
        return scores.average_gain(many_valued)

    def choose_attribute(self, scores: Scores, average_gain: float | None) -> int | None:
        """A test that splits off a few rows has a high ratio for little gain, so it must reach the average too."""
        return None if average_gain is None else scores.best_gain_ratio(average_gain - GAIN_MARGIN)


class BinC45ModelSelection(C45ModelSelection):
    """The same choice, among tests with two branches."""

    split_class = BinC45Split
