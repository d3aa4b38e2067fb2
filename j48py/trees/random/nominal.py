"""A random tree's node for a nominal class."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from j48py.core.numbers import fixed
from j48py.core.overrides import is_stock
from j48py.data.instances import Instances
from j48py.kernels.base.sort import sums_are_exact
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import class_weights
from j48py.trees.distribution import added
from j48py.trees.random.node import RandomNode
from j48py.trees.rep.nominal import REPClassNode
from j48py.trees.training import sorted_rows


class RandomClassNode(RandomNode, REPClassNode):
    """Answers by its `class_weights`."""

    __slots__ = ()

    def plant(self, growing: Instances) -> None:
        self._plant(sorted_rows(growing))
        self.context.keeps_order = bool(np.isnan(growing.values).any()) or not sums_are_exact(growing.weights)
        self.take_sums(class_weights(self.rows), self)

    def refit(self, rows: Rows, new_leafs_weight: float | None) -> None:
        self.take_sums(class_weights(rows), self)

    @property
    def is_empty(self) -> bool:
        return not any(self.class_weights)

    def prediction(self, parent: Self | None) -> list[float]:
        if not self.is_empty and (total := added(self.class_weights)) > 0:
            return [min(max(weight / total, 0.0), 1.0) for weight in self.class_weights]
        if parent is None or self.context.allow_unclassified_instances:
            return [0.0] * len(self.class_weights)
        return parent.prediction(None)

    def leaf_text(self, parent: Self | None, _: int) -> str:
        shares = self.class_weights if is_stock(self, "prediction") else self.prediction(parent)
        best = int(np.argmax(shares))
        total, most = added(self.class_weights), self.class_weights[best]
        label = self.header.class_attribute.values[best]
        return f"{label} ({fixed(total, self.context.decimals)}/{fixed(total - most, self.context.decimals)})"

    def _amounts(self) -> tuple[list[int], list[float]]:
        labels = [label for label, weight in enumerate(self.class_weights) if weight]
        return labels, [self.class_weights[label] for label in labels]

    def _take_amounts(self, labels: Sequence[int], amounts: Sequence[float]) -> Self:
        self.weight, self.class_weights, self.held_out = added(amounts), [0.0] * self.header.num_classes, None
        for label, amount in zip(labels, amounts, strict=True):
            self.class_weights[label] = amount
        return self
