"""The table of weights that C4.5 decides everything by."""

from j48py.core.compare import EPSILON
from j48py.kernels.classes import first_heaviest, margins


class Distribution:
    """The weight of each class in each bag (branch), with its sums. Never changed once made."""

    __slots__ = ("num_incorrect", "per_bag", "per_class", "per_class_per_bag", "total")

    def __init__(self, per_class_per_bag: list[list[float]]) -> None:
        self.per_class_per_bag = per_class_per_bag
        self.per_bag, self.per_class, self.total, self.num_incorrect = margins(per_class_per_bag)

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
        return Distribution([self.per_class_per_bag[index]])

    def bag_or_all(self, index: int | None) -> "Distribution":
        """What a branch is judged by: its own bag, or everything if that has no weight."""
        return self.bag(index) if index is not None and self.per_bag[index] > EPSILON else self

    def prob(self, class_index: int, bag: int | None = None) -> float:
        return self.bag_or_all(bag).probabilities[class_index]

    def laplace_prob(self, class_index: int, bag: int | None = None) -> float:
        return self.bag_or_all(bag).laplace_probabilities[class_index]

    def merged(self) -> "Distribution":
        """All bags as one."""
        return Distribution([self.per_class])

    def with_missing(self, missing: list[float]) -> "Distribution":
        """Add rows whose branch is unknown, given by class, as fractional instances: each bag gets its share."""
        table = [bag.copy() for bag in self.per_class_per_bag]
        shares = self.shares
        for class_index, weight in enumerate(missing):
            if weight:
                for bag, share in enumerate(shares):
                    table[bag][class_index] += share * weight
        return Distribution(table)

    def __repr__(self) -> str:
        return f"Distribution({self.per_class_per_bag})"
