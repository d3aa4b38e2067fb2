"""A test on one attribute, as plain data."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from j48py.core.numbers import java_double
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Instance


class Split:
    """A numeric attribute has a `threshold`. A nominal one has a branch per label, or as `branch_of_label` says."""

    __slots__ = ("att_index", "branch_of_label", "num_subsets", "threshold")

    # Whether a value equal to the threshold goes right, not left.
    strict: ClassVar[bool] = False

    def __init__(
        self,
        att_index: int,
        num_subsets: int = 2,
        threshold: float | None = None,
        branch_of_label: Sequence[int] | None = None,
    ) -> None:
        self.att_index = att_index
        self.num_subsets = num_subsets
        self.threshold = threshold
        self.branch_of_label = branch_of_label

    @property
    def shares(self) -> Sequence[float]:
        """The part of a missing value that goes down each branch."""
        raise NotImplementedError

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

    def labels(self, index: int) -> list[int]:
        """The labels that take a branch of a nominal test."""
        if self.branch_of_label is None:
            return [index]
        return [label for label, branch in enumerate(self.branch_of_label) if branch == index]

    def left_side(self, header: Header) -> str:
        return header.attributes[self.att_index].name

    def right_side(self, index: int, header: Header) -> str:
        if self.threshold is not None:
            return f" {(('<=', '>'), ('<', '>='))[self.strict][index]} {self.threshold_text(self.threshold)}"
        labels = [header.attributes[self.att_index].values[label] for label in self.labels(index)]
        return f" = {labels[0]}" if len(labels) == 1 else f" in {{{', '.join(labels)}}}"

    def threshold_text(self, threshold: float) -> str:
        return java_double(threshold)

    def get_state(self) -> dict[str, Any]:
        parts = {"attribute": self.att_index, "threshold": self.threshold, "branch_of_label": self.branch_of_label}
        return {name: part for name, part in parts.items() if part is not None}

    def set_state(self, state: State, header: Header) -> None:
        self.att_index = state["attribute"].index(len(header.attributes))
        attribute = header.attributes[self.att_index]
        self.num_subsets, self.threshold, self.branch_of_label = 2, None, None
        if self.att_index == header.class_index or not (attribute.is_numeric or attribute.is_nominal):
            state["attribute"].refuse("an attribute that can be tested")
        if attribute.is_numeric:
            self.threshold = state["threshold"].number(finite=False)
            if math.isnan(self.threshold):
                state["threshold"].refuse("a number")
        elif "branch_of_label" not in state:
            self.num_subsets = attribute.num_values
        else:
            self.branch_of_label = state["branch_of_label"].indices(2, attribute.num_values)


class SharedSplit(Split):
    """A test that keeps its branches' shares as numbers of their own."""

    __slots__ = ("shares",)

    shares: Sequence[float]

    def __init__(
        self,
        att_index: int,
        shares: Sequence[float],
        threshold: float | None = None,
        branch_of_label: Sequence[int] | None = None,
    ) -> None:
        self.att_index = att_index
        self.shares = shares
        self.num_subsets = len(shares)
        self.threshold = threshold
        self.branch_of_label = branch_of_label

    def threshold_text(self, threshold: float) -> str:
        """Without the last digits of a midpoint, which are rounding."""
        return f"{threshold:.14g}"

    def get_state(self) -> dict[str, Any]:
        return {**super().get_state(), "shares": self.shares}

    @classmethod
    def from_state(cls, state: State, header: Header) -> Self:
        split = cls(0, ())
        split.set_state(state, header)
        split.shares = state["shares"].numbers(split.num_subsets, least=-1e-6)
        return split if split.num_subsets > 1 else state.refuse("a test with two or more branches")
