"""A tree of one test, with a third branch for missing values."""

import math
from collections.abc import Sequence
from typing import Any, Self

from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Instance
from j48py.trees.node import Context, Node
from j48py.trees.split import Split


class StumpSplit(Split):
    """`x <= point`, `x > point` and missing; or for a nominal attribute `x = point`, `x != point` and missing."""

    __slots__ = ()

    def __init__(self, header: Header, att_index: int, point: float) -> None:
        attribute = header.attributes[att_index]
        if attribute.is_numeric:
            super().__init__(att_index, 3, point)
        else:
            branch_of_label = [1] * attribute.num_values
            branch_of_label[int(point)] = 0
            super().__init__(att_index, 3, None, branch_of_label)

    @property
    def label(self) -> int:
        """The label that goes left, in a nominal test."""
        return (self.branch_of_label or ()).index(0)

    @property
    def shares(self) -> Sequence[float]:
        return (0.0, 0.0, 1.0)

    def which_subset(self, instance: Instance) -> int:
        return 2 if math.isnan(instance.values[self.att_index]) else super().which_subset(instance)

    def right_side(self, index: int, header: Header) -> str:
        if index == 2:
            return " is missing"
        if self.threshold is not None:
            return super().right_side(index, header)
        return f" {('=', '!=')[index]} {header.attributes[self.att_index].values[self.label]}"


class StumpNode(Node):
    """`sums` are its class weights; or, for a numeric class, its weight and squared error."""

    __slots__ = ("answer", "split", "sums")

    split: StumpSplit

    def __init__(self, context: Context, sums: Sequence[float], answer: Sequence[float]) -> None:
        self.context, self.sons, self.sums, self.answer = context, (), sums, answer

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

    def get_state(self) -> dict[str, Any]:
        return {"sums": self.sums, "answer": self.answer}

    @classmethod
    def from_state(cls, state: State, context: Context) -> Self:
        count, numeric = context.header.num_classes, context.header.class_attribute.is_numeric
        sums = state["sums"].numbers(2 if numeric else count, finite=not numeric)
        return cls(context, sums, state["answer"].numbers(count))
