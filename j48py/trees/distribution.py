"""The table of weights that a tree for classes decides everything by."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, Self

from j48py.core.compare import EPSILON, at_least
from j48py.core.errors import DataError
from j48py.core.overrides import Overridable
from j48py.data.instances import Instance, Instances
from j48py.kernels import COMPILED
from j48py.kernels.rows.bags import Bags
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import added as added
from j48py.kernels.rows.sums import count_leaf
from j48py.trees.shortcuts import may_skip

_ROW_BY_ROW = ("add", "sub", "shift", "add_weights", "add_inst_with_unknown")
COUNTING = ("__init__", "copy", "add_range", "shift_range", *_ROW_BY_ROW)
ERRORS = ("max_class", "num_correct", "num_incorrect")


class Distribution(Bags, Overridable):
    """The weight of each class in each bag (branch), `per_class_per_bag`, and its sums.

    Make an empty one from sizes, `Distribution(2, 3)`; one of a single bag from rows; or one from a table of weights.
    """

    __slots__ = ()

    per_class_per_bag: list[list[float]]
    per_bag: list[float]
    per_class: list[float]
    total: float

    def __init__(self, source: int | Rows | Instances | Iterable[Iterable[float]], num_classes: int = 0) -> None:
        if type(source) is Rows and source.table.remembered(counts_as_stock):
            count_leaf(source, self)
        elif isinstance(source, Rows | Instances):
            self._sum([[0.0] * source.header.num_classes])
            self.add_range(0, [row for row in source if not math.isnan(row.class_value)])
        elif isinstance(source, Iterable):
            self._sum([list(map(float, weights)) for weights in source])
        else:
            self._sum([[0.0] * num_classes for _ in range(source)])

    def _sum(self, table: list[list[float]]) -> None:
        if not table or not table[0] or any(len(weights) != len(table[0]) for weights in table):
            raise DataError("A Distribution needs one or more bags, each with a weight for each class.")
        self.per_class_per_bag, self.per_bag = table, list(map(added, table))
        self.per_class, self.total = list(map(added, zip(*table, strict=True))), added(self.per_bag)

    # Counting

    def add(self, bag: int, instance: Instance) -> None:
        self._add_weight(bag, int(instance.class_value), instance.weight)

    def sub(self, bag: int, instance: Instance) -> None:
        self._add_weight(bag, int(instance.class_value), -instance.weight)

    def shift(self, source: int, target: int, instance: Instance) -> None:
        """Move a row from one bag to another."""
        label = int(instance.class_value)
        margins = self.per_class[label], self.total
        self.sub(source, instance)
        self.add(target, instance)
        self.per_class[label], self.total = margins  # which rounding must not move

    def add_range(self, bag: int, rows: Any, start: int = 0, end: int | None = None) -> None:
        for row in rows[start:end]:
            self.add(bag, row)

    def shift_range(self, source: int, target: int, rows: Any, start: int = 0, end: int | None = None) -> None:
        for row in rows[start:end]:
            self.shift(source, target, row)

    def add_weights(self, instance: Instance, shares: Sequence[float]) -> None:
        """Add a row as fractions, one to each bag."""
        label = int(instance.class_value)
        margins = self.per_class[label] + instance.weight, self.total + instance.weight
        for bag, share in enumerate(shares):
            self._add_weight(bag, label, share * instance.weight)
        self.per_class[label], self.total = margins

    def add_inst_with_unknown(self, rows: Iterable[Instance], att_index: int) -> None:
        """Add the rows that miss this attribute to every bag, by its share of the weight so far."""
        shares = self.shares()
        for row in rows:
            if row.is_missing(att_index):
                self.add_weights(row, shares)

    def _add_weight(self, bag: int, label: int, weight: float) -> None:
        self.per_class_per_bag[bag][label] += weight
        self.per_bag[bag] += weight
        self.per_class[label] += weight
        self.total += weight

    # Reading

    @property
    def num_bags(self) -> int:
        return len(self.per_bag)

    @property
    def num_classes(self) -> int:
        return len(self.per_class)

    @property
    def actual_num_bags(self) -> int:
        """Those that have any weight."""
        return sum(weight > EPSILON for weight in self.per_bag)

    @property
    def actual_num_classes(self) -> int:
        return sum(weight > EPSILON for weight in self.per_class)

    def check(self, min_num_obj: float) -> bool:
        """Whether two bags or more have this much weight."""
        return sum(at_least(weight, min_num_obj) for weight in self.per_bag) > 1

    @property
    def max_bag(self) -> int:
        """The heaviest bag. The last wins a tie."""
        best, best_weight = 0, 0.0
        for bag, weight in enumerate(self.per_bag):
            if best_weight - weight < EPSILON:
                best, best_weight = bag, weight
        return best

    @property
    def max_class(self) -> int:
        """The majority class. A later one wins only by more than ε."""
        return self._heaviest_class()

    @property
    def num_correct(self) -> float:
        return self._class_weight(self.max_class)

    @property
    def num_incorrect(self) -> float:
        """The weight outside the majority class."""
        return self.total - self.num_correct

    @property
    def probabilities(self) -> list[float]:
        """Each class's part of the total; all 0 if there is none."""
        return self._class_parts(self.total if self.total >= EPSILON else math.inf)

    @property
    def laplace_probabilities(self) -> list[float]:
        """As if each class had one more row."""
        total = self.total + self.num_classes
        return [(weight + 1) / total for weight in self.per_class]

    def prob(self, class_index: int, bag: int | None = None) -> float:
        return self.bag_or_all(bag).probabilities[class_index]

    def laplace_prob(self, class_index: int, bag: int | None = None) -> float:
        return self.bag_or_all(bag).laplace_probabilities[class_index]

    def shares(self) -> list[float]:
        """Each bag's part of the total; equal parts if there is nothing to share."""
        total = self.total
        return [weight / total for weight in self.per_bag] if total >= EPSILON else [1 / self.num_bags] * self.num_bags

    # Other tables

    def bag(self, index: int) -> Self:
        """One bag, as a distribution of its own."""
        weights = self.per_class_per_bag[index]
        return self._of([weights[:]], [self.per_bag[index]], weights, self.per_bag[index])

    def bag_or_all(self, index: int | None) -> Self:
        """What a branch is judged by: its own bag, or everything if that has no weight."""
        return self.bag(index) if index is not None and index >= 0 and self.per_bag[index] > EPSILON else self

    def merged(self) -> Self:
        """All bags as one."""
        return self._merged() or self._of([self.per_class[:]], [self.total], self.per_class, self.total)

    def against_the_rest(self, index: int) -> Self:
        """Two bags: this one, and all the others."""
        own, weight = self.per_class_per_bag[index], self.per_bag[index]
        rest = [max(whole - part, 0.0) for whole, part in zip(self.per_class, own, strict=True)]
        return self._of([own[:], rest], [weight, max(self.total - weight, 0.0)], self.per_class, self.total)

    def copy(self) -> Self:
        return self._of([weights[:] for weights in self.per_class_per_bag], self.per_bag[:], self.per_class, self.total)

    @classmethod
    def _of(cls, table: list[list[float]], per_bag: list[float], per_class: list[float], total: float) -> Self:
        made = cls.__new__(cls)
        made.per_class_per_bag, made.per_bag, made.per_class, made.total = table, per_bag, per_class[:], total
        return made

    def __getstate__(self) -> tuple[Any, ...]:
        own = {name: getattr(self, name) for name in ("per_class_per_bag", "per_bag", "per_class", "total")}
        return getattr(self, "__dict__", None) if COMPILED else None, own

    def __repr__(self) -> str:
        return f"Distribution({self.per_class_per_bag})"


def counts_as_stock() -> bool:
    """Whether a kernel may count the rows in a Distribution's place."""
    return may_skip(Distribution, *COUNTING)
