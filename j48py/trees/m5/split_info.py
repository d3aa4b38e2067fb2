"""The cut of one attribute, and what it is worth."""

import math

from j48py.trees.criterion import SplitCriterion
from j48py.trees.moments import Moments
from j48py.trees.split import ScoredSplit


class Impurity(SplitCriterion):
    """By how much a cut lowers the impurity of the class. Rounding decides between cuts, so the brackets are Weka's."""

    def impurity(self, variance: float) -> float:
        """The papers take the deviation; Weka, the fifth root."""
        return math.pow(variance, 0.2)

    def split_crit_value(self, known: Moments, total: float | None = None) -> float:
        n, y, squares = known.whole
        gain = self.impurity(abs((squares - y * y / n) / n))
        for h, y, squares in known.sums:
            gain -= h / n * self.impurity(abs((h * squares - y * y) / (h * h)))
        return gain


class YongSplitInfo(ScoredSplit):
    """`attribute <= threshold`, which sends `num_left` rows left and has this `gain`."""

    __slots__ = ("num_left",)

    threshold: float

    def __init__(self, att_index: int, threshold: float, gain: float = math.nan, num_left: int = 0) -> None:
        self.att_index, self.threshold, self.gain, self.num_left = att_index, threshold, gain, num_left
        self.num_subsets, self.branch_of_label = 2, None

    def __repr__(self) -> str:
        return f"YongSplitInfo(att_index={self.att_index}, threshold={self.threshold}, gain={self.gain})"
