"""The table of weights that C4.5 decides everything by."""

import functools
import math
import operator
from collections.abc import Iterable
from typing import Any, TypeAlias

from j48py.core.compare import EPSILON
from j48py.core.state import State
from j48py.kernels.classes import first_heaviest

Margins: TypeAlias = tuple[list[float], list[float], float, float]  # per bag, per class, total, incorrect


class Distribution:
    """The weight of each class in each bag (branch), with its sums. Never changed once made."""

    __slots__ = ("num_incorrect", "per_bag", "per_class", "per_class_per_bag", "total")

    def __init__(self, per_class_per_bag: list[list[float]], margins: Margins | None = None) -> None:
        """The kernels pass the margins that they summed on the way."""
        self.per_class_per_bag = per_class_per_bag
        self.per_bag, self.per_class, self.total, self.num_incorrect = margins or _margins(per_class_per_bag)

    @property
    def num_bags(self) -> int:
        return len(self.per_bag)

    @property
    def num_classes(self) -> int:
        return len(self.per_class)

    @property
    def max_class(self) -> int:
        """The majority class. The first wins a tie."""
        return first_heaviest(self.per_class)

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
        """The weight of the majority class; `num_incorrect` is the rest."""
        return self.per_class[self.max_class]

    @property
    def shares(self) -> list[float]:
        """Each bag's part of the total; equal parts if there is nothing to share."""
        total = self.total
        if total < EPSILON:
            return [1 / self.num_bags] * self.num_bags
        return [weight / total for weight in self.per_bag]

    @property
    def probabilities(self) -> list[float]:
        """Each class's part of the total; all 0 if there is none."""
        total = self.total
        return [weight / total for weight in self.per_class] if total >= EPSILON else [0.0] * self.num_classes

    @property
    def laplace_probabilities(self) -> list[float]:
        """As if each class had one more row."""
        total = self.total + self.num_classes
        return [(weight + 1) / total for weight in self.per_class]

    def bag(self, index: int) -> "Distribution":
        """One bag, as a distribution of its own."""
        weights, total = self.per_class_per_bag[index], self.per_bag[index]
        return Distribution([weights], ([total], weights, total, total - weights[first_heaviest(weights)]))

    def bag_or_all(self, index: int | None) -> "Distribution":
        """What a branch is judged by: its own bag, or everything if that has no weight."""
        return self.bag(index) if index is not None and self.per_bag[index] > EPSILON else self

    def prob(self, class_index: int, bag: int | None = None) -> float:
        return self.bag_or_all(bag).probabilities[class_index]

    def laplace_prob(self, class_index: int, bag: int | None = None) -> float:
        return self.bag_or_all(bag).laplace_probabilities[class_index]

    def merged(self) -> "Distribution":
        """All bags as one."""
        return Distribution([self.per_class], ([self.total], self.per_class, self.total, self.num_incorrect))

    def get_state(self) -> dict[str, Any]:
        """With the margins only if summing the cells would give them another last digit."""
        summed = Distribution(self.per_class_per_bag)
        margins = {name: getattr(self, name) for name in ("per_bag", "per_class", "total")}
        differing = {name: margin for name, margin in margins.items() if margin != getattr(summed, name)}
        return {"distribution": self.per_class_per_bag, **differing}

    @classmethod
    def from_state(cls, state: State, num_bags: int, num_classes: int) -> "Distribution":
        read = cls([bag.numbers(num_classes, least=-EPSILON) for bag in state["distribution"].items(num_bags)])
        if not read.total < math.inf:
            state["distribution"].refuse("weights with a finite sum")
        for name, count in ("per_bag", num_bags), ("per_class", num_classes):
            if not state[name].is_null:
                setattr(read, name, state[name].numbers(count, least=-EPSILON))
        if not state["total"].is_null:
            read.total = state["total"].number(least=-EPSILON)
        read.num_incorrect = read.total - read.num_correct
        return read

    def __repr__(self) -> str:
        return f"Distribution({self.per_class_per_bag})"


def added(weights: Iterable[float]) -> float:
    """One at a time, as Weka does and Python's `sum` may not."""
    return functools.reduce(operator.add, weights, 0.0)


def _margins(per_class_per_bag: list[list[float]]) -> Margins:
    per_bag = list(map(added, per_class_per_bag))
    per_class = list(map(added, zip(*per_class_per_bag, strict=True)))
    total = added(per_bag)
    return per_bag, per_class, total, total - per_class[first_heaviest(per_class)]
