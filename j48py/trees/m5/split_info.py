"""The cut of one attribute."""

import math
from typing import Self

from j48py.core.state import State
from j48py.data.header import Header
from j48py.kernels.rows.m5_rows import M5Rows
from j48py.trees.split import Split


class YongSplitInfo(Split):
    """`attribute <= threshold`, which sends `num_left` rows left and has this `gain`.

    The gain is the fifth root of the class's variance, less its mean over the two sides. It is NaN in a loaded tree.
    """

    __slots__ = ("gain", "num_left")

    threshold: float

    def __init__(self, att_index: int, threshold: float, gain: float = math.nan, num_left: int = 0) -> None:
        self.att_index = att_index
        self.threshold = threshold
        self.gain = gain
        self.num_left = num_left
        self.num_subsets = 2
        self.branch_of_label = None

    def divide(self, rows: M5Rows) -> tuple[M5Rows, M5Rows]:
        return rows.divide(self.att_index, self.threshold)

    @classmethod
    def from_state(cls, state: State, header: Header) -> Self:
        split = cls(0, 0.0)
        split.set_state(state, header)
        return split

    def __repr__(self) -> str:
        return f"YongSplitInfo(att_index={self.att_index}, threshold={self.threshold}, gain={self.gain})"
