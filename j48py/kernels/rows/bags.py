"""The numbers behind a Distribution. Most are never looked at, so they become Python lists only when asked for."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.libc.math import log2


class Chunk:
    """An array that many small tables share, since making one costs more than filling a table."""

    def __init__(self, capacity: Index) -> None:
        self.numbers, self.used = np.zeros(capacity), 0

    def with_room(self, size: Index) -> Chunk:
        """This chunk or a new one, whose last `size` used numbers are the caller's, and 0."""
        chunk: Chunk = self if self.used + size <= self.numbers.shape[0] else Chunk(max(size, 2048))
        chunk.used += size
        return chunk


class Bags:
    """A row for each bag and one for the margin; each has a weight for each class, and then their sum."""

    def __init__(
        self,
        per_class_per_bag: Any,
        per_bag: list[float] | None = None,
        per_class: list[float] | None = None,
        total: float | None = None,
    ) -> None:
        """Margins that are not given are summed here. Given ones may differ from that in the last digit."""
        num_bags: Index = len(per_class_per_bag)
        width: Index = len(per_class_per_bag[0]) + 1
        margin: Index = num_bags * width
        chunk: Chunk = Chunk(margin + width)
        bag: Index
        label: Index
        for bag in range(num_bags):
            weights = per_class_per_bag[bag]
            if len(weights) != width - 1:
                raise ValueError("every bag must have a weight for each class")
            for label in range(width - 1):
                weight: float = weights[label]
                chunk.numbers[bag * width + label] = weight
                chunk.numbers[bag * width + width - 1] += weight
                chunk.numbers[margin + label] += weight
            chunk.numbers[margin + width - 1] += chunk.numbers[bag * width + width - 1]
        if per_bag is not None:
            np.asarray(chunk.numbers)[width - 1 : margin : width] = per_bag
        if per_class is not None:
            np.asarray(chunk.numbers)[margin : margin + width - 1] = per_class
        if total is not None:
            chunk.numbers[margin + width - 1] = total
        self._lie_at(chunk, 0, margin, num_bags, width - 1)

    def _lie_at(self, chunk: Chunk, start: Index, margin: Index, num_bags: Index, num_classes: Index) -> cython.void:
        self.chunk, self.start, self.margin, self.num_bags, self.num_classes = (
            chunk,
            start,
            margin,
            num_bags,
            num_classes,
        )
        self._per_class_per_bag: Any = None
        self._per_bag: Any = None
        self._per_class: Any = None
        total: float = chunk.numbers[margin + num_classes]
        self.total, self.num_incorrect = float(total), float(total - chunk.numbers[margin + self._heaviest()])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.per_class_per_bag, self.per_bag, self.per_class, self.total)

    @property
    def per_class_per_bag(self) -> list[list[float]]:
        bag: Index
        if self._per_class_per_bag is None:
            table: list[list[float]] = []
            for bag in range(self.num_bags):
                table.append(self._listed(self.start + bag * (self.num_classes + 1)))
            self._per_class_per_bag = table
        return self._per_class_per_bag

    @property
    def per_bag(self) -> list[float]:
        bag: Index
        if self._per_bag is None:
            weights: list[float] = []
            for bag in range(self.num_bags):
                weights.append(float(self.chunk.numbers[self.start + (bag + 1) * (self.num_classes + 1) - 1]))
            self._per_bag = weights
        return self._per_bag

    @property
    def per_class(self) -> list[float]:
        if self._per_class is None:
            self._per_class = self._listed(self.margin)
        return self._per_class

    @property
    def max_class(self) -> int:
        """The majority class. A later one wins only by more than ε."""
        return int(self._heaviest())

    @property
    def probabilities(self) -> list[float]:
        """Each class's part of the total; all 0 if there is none."""
        shares: list[float] = [0.0] * self.num_classes
        total: float = self.total
        label: Index
        for label in range(self.num_classes if total >= EPSILON else 0):
            if self.chunk.numbers[self.margin + label] != 0:
                shares[label] = float(self.chunk.numbers[self.margin + label] / total)
        return shares

    def shares(self, least: float = 0.0) -> list[float]:
        """Each bag's part of the total, or 0 unless that exceeds `least`; equal parts if there is nothing to share."""
        shares: list[float] = []
        total: float = self.total
        bag: Index
        for bag in range(self.num_bags):
            weight: float = self.chunk.numbers[self.start + (bag + 1) * (self.num_classes + 1) - 1]
            share: float = weight / total if total >= EPSILON else 1.0 / self.num_bags
            shares.append(float(share if share > least else 0.0))
        return shares

    def entropy(self, bag: Index) -> float:
        """Of the classes in one bag, in bits."""
        if not 0 <= bag < self.num_bags:
            raise IndexError(f"there is no bag {bag}")
        start: Index = self.start + bag * (self.num_classes + 1)
        total: float = self.chunk.numbers[start + self.num_classes]
        bits: float = 0.0
        i: Index
        for i in range(start, start + self.num_classes):
            if self.chunk.numbers[i] >= EPSILON:
                bits += self.chunk.numbers[i] / total * log2(total / self.chunk.numbers[i])
        return bits

    @property
    def is_whole(self) -> bool:
        """Whether every weight and sum is a whole number."""
        i: Index
        for i in range(self.start, self.margin + self.num_classes + 1):
            if self.chunk.numbers[i] % 1 != 0 or self.chunk.numbers[i] > 1e15:
                return False
        return True

    def bag(self, index: Index) -> Any:
        """One bag, as a distribution of its own."""
        if not 0 <= index < self.num_bags:
            raise IndexError(f"there is no bag {index}")
        start: Index = self.start + index * (self.num_classes + 1)
        return new_bags(type(self), self.chunk, start, start, 1, self.num_classes)

    def merged(self) -> Any:
        """All bags as one."""
        return new_bags(type(self), self.chunk, self.margin, self.margin, 1, self.num_classes)

    def _heaviest(self) -> Index:
        best: Index = 0
        best_weight: float = 0.0
        label: Index
        for label in range(self.num_classes):
            if self.chunk.numbers[self.margin + label] - best_weight > EPSILON:
                best, best_weight = label, self.chunk.numbers[self.margin + label]
        return best

    def _listed(self, start: Index) -> list[float]:
        weights: list[float] = [0.0] * self.num_classes  # most are 0, and can share one object
        label: Index
        for label in range(self.num_classes):
            if self.chunk.numbers[start + label] != 0:
                weights[label] = float(self.chunk.numbers[start + label])
        return weights


def new_bags(kind: type, chunk: Chunk, start: Index, margin: Index, num_bags: Index, num_classes: Index) -> Bags:
    bags: Bags = kind.__new__(kind)  # type: ignore[call-overload]
    bags._lie_at(chunk, start, margin, num_bags, num_classes)
    return bags
