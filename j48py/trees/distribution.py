"""The table of weights that C4.5 decides everything by."""

import math
from typing import Any, Self

from j48py.core.compare import EPSILON
from j48py.core.state import State
from j48py.kernels.rows.bags import Bags


class Distribution(Bags):
    """The weight of each class in each bag (branch): `Distribution(per_class_per_bag)`. Never changed once made.

    `Bags` holds the numbers and their sums: `per_class_per_bag`, `per_bag`, `per_class`, `total`, the classes'
    `probabilities`, the bags' `shares()`, the majority class `max_class`, and the weight outside it, `num_incorrect`.
    """

    __slots__ = ()

    @property
    def max_bag(self) -> int:
        """The heaviest bag. The last wins a tie."""
        best, best_weight = 0, 0.0
        for bag, weight in enumerate(self.per_bag):
            if best_weight - weight < EPSILON:
                best, best_weight = bag, weight
        return best

    @property
    def num_correct(self) -> float:
        """The weight of the majority class."""
        return self.per_class[self.max_class]

    @property
    def laplace_probabilities(self) -> list[float]:
        """As if each class had one more row."""
        total = self.total + self.num_classes
        return [(weight + 1) / total for weight in self.per_class]

    def bag_or_all(self, index: int | None) -> Self:
        """What a branch is judged by: its own bag, or everything if that has no weight."""
        return self.bag(index) if index is not None and self.per_bag[index] > EPSILON else self

    def prob(self, class_index: int, bag: int | None = None) -> float:
        return self.bag_or_all(bag).probabilities[class_index]

    def laplace_prob(self, class_index: int, bag: int | None = None) -> float:
        return self.bag_or_all(bag).laplace_probabilities[class_index]

    def get_state(self) -> dict[str, Any]:
        """With a margin only if summing the cells would give it another last digit."""
        if self.is_whole:
            return {"distribution": self.per_class_per_bag}
        summed = Bags(self.per_class_per_bag)
        differing = [name for name in ("per_bag", "per_class", "total") if getattr(self, name) != getattr(summed, name)]
        return {"distribution": self.per_class_per_bag} | {name: getattr(self, name) for name in differing}

    @classmethod
    def from_state(cls, state: State, num_bags: int, num_classes: int) -> Self:
        read = cls(
            state["distribution"].table(num_bags, num_classes, least=-EPSILON),
            state["per_bag"].numbers(num_bags, least=-EPSILON) if "per_bag" in state else None,
            state["per_class"].numbers(num_classes, least=-EPSILON) if "per_class" in state else None,
            state["total"].number(least=-EPSILON) if "total" in state else None,
        )
        return read if read.total < math.inf else state["distribution"].refuse("weights with a finite sum")

    def __repr__(self) -> str:
        return f"Distribution({self.per_class_per_bag})"
