"""A test at a node: which branch a row takes."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

import numpy as np

from j48py.core.errors import J48pyError
from j48py.core.numbers import java_double
from j48py.core.overrides import Overridable
from j48py.data.header import Header
from j48py.data.instances import Instance
from j48py.kernels import COMPILED
from j48py.kernels.base.watched import Watched
from j48py.kernels.rows.rows import Rows
from j48py.trees.shortcuts import may_skip

LEFT, RIGHT = 0, 1
MOST_LISTED = 100  # labels of a branch, where the other has fewer
ROUTING = ("which_subset", "weights", "ways", "bound")  # the methods that say which way a row goes
Ways = list[tuple[int, float]]


class Split(Watched, Overridable):
    """A stock test is plain data: a numeric attribute has a `threshold`, and a nominal one a branch for each label, or
    as `branch_of_label` says. One of your own need only say `which_subset`, and how it prints."""

    __slots__ = ("__dict__",) if COMPILED else ()  # uncompiled, the base has one

    att_index: int = -1
    num_subsets: int = 2
    threshold: float | None = None
    branch_of_label: Sequence[int] | None = None

    strict: ClassVar[bool] = False  # whether a value equal to the threshold goes right, not left
    least_share: ClassVar[float] = 0.0  # a branch with no greater share gets no training row that misses the value

    @property
    def shares(self) -> Sequence[float]:
        """The part of a missing value that goes down each branch."""
        return [1 / self.num_subsets] * self.num_subsets

    @property
    def bound(self) -> float | None:
        """The largest value that goes left."""
        if self.strict and self.threshold is not None:
            return math.nextafter(self.threshold, -math.inf)
        return self.threshold

    def which_subset(self, instance: Instance) -> int:
        """The branch that a row takes; −1 if its value is missing."""
        value, bound = float(instance.values[self.att_index]), self.bound
        if math.isnan(value):
            return -1
        if bound is not None:
            return int(value > bound)
        return int(value) if self.branch_of_label is None else self.branch_of_label[int(value)]

    def weights(self, instance: Instance) -> Sequence[float] | None:
        """The part of a row that goes down each branch; None if it takes just one."""
        return self.shares if self.which_subset(instance) < 0 else None

    def ways(self, instance: Instance) -> Ways:
        """(branch, share) for each branch that a row goes down."""
        weights = self.weights(instance)
        if weights is None and 0 <= (branch := self.which_subset(instance)) < self.num_subsets:
            return [(branch, 1.0)]
        if weights is None or len(weights) != self.num_subsets:
            raise J48pyError(
                f"{type(self).__name__} has {self.num_subsets} branches, so which_subset must give one from 0, or else "
                "weights a share for each. Set num_subsets."
            )
        return [(branch, share) for branch, share in enumerate(weights) if share > self.least_share]

    def split(self, rows: Rows) -> list[Rows]:
        """The rows of each branch. One whose value is missing goes down all, as fractional instances."""
        if rows.table.remembered(routes_by_data, type(self)):
            return rows.split(self)
        return deal(rows, self.num_subsets, self.ways)

    def labels(self, index: int) -> list[int]:
        """The labels that take a branch of a nominal test."""
        if self.branch_of_label is None:
            return [index]
        return np.flatnonzero(np.asarray(self.branch_of_label) == index).tolist()

    def left_side(self, header: Header) -> str:
        return header.attributes[self.att_index].name if self.att_index >= 0 else type(self).__name__

    def right_side(self, index: int, header: Header) -> str:
        attribute = header.attributes[self.att_index]
        if self.att_index < 0 or index >= (attribute.num_values if self.threshold is None else 2):
            return f" takes branch {index + 1}"
        if self.threshold is not None:
            return f" {(('<=', '>'), ('<', '>='))[self.strict][index]} {self.threshold_text(self.threshold)}"
        sides, sign = self.branch_of_label if self.num_subsets == 2 else None, ""
        if sides is not None and max(MOST_LISTED, len(sides) / 2) < sides.count(index) < len(sides):
            index, sign = 1 - index, "not "  # deep in a tree one side has nearly all the labels
        labels = [attribute.values[label] for label in self.labels(index)]
        return f" = {labels[0]}" if len(labels) == 1 and not sign else f" {sign}in {{{', '.join(labels)}}}"

    def threshold_text(self, threshold: float) -> str:
        return java_double(threshold)


class ScoredSplit(Split):
    """A test with the `gain` that it was chosen by, which is NaN in a loaded tree."""

    __slots__ = ("att_index", "branch_of_label", "gain", "num_subsets", "threshold")

    gain: float


class SharedSplit(ScoredSplit):
    """A test that keeps its branches' shares as numbers of their own."""

    __slots__ = ("shares",)

    shares: Sequence[float]

    def __init__(
        self,
        att_index: int,
        shares: Sequence[float],
        threshold: float | None = None,
        branch_of_label: Sequence[int] | None = None,
        gain: float = math.nan,
    ) -> None:
        self.att_index, self.shares, self.num_subsets, self.gain = att_index, shares, len(shares), gain
        self.threshold, self.branch_of_label = threshold, branch_of_label

    def threshold_text(self, threshold: float) -> str:
        """Without the last digits of a midpoint, which are rounding."""
        return f"{threshold:.14g}"


def routes_by_data(split_class: type) -> bool:
    """Whether a kernel may send rows down such a test by its attribute, threshold and labels."""
    return may_skip(split_class, *ROUTING)


def deal(rows: Rows, num_branches: int, ways: Callable[[Instance], Iterable[tuple[int, float]]]) -> list[Rows]:
    """Send each row down its ways, with its weight times their shares."""
    parts: list[tuple[list[int], list[float]]] = [([], []) for _ in range(num_branches)]
    for position, row in enumerate(rows):
        for branch, share in ways(row):
            parts[branch][0].append(position)
            parts[branch][1].append(share * row.weight)
    return [rows.select(np.array(positions, np.int64), np.array(weights, np.float64)) for positions, weights in parts]
