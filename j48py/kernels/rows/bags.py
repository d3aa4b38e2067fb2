"""The numbers behind a Distribution. Most are never looked at, so a kernel's become lists only when asked for."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.base.watched import Watched


class Chunk:
    """An array that many small tables share, since making one costs more than filling a table."""

    def __init__(self, capacity: Index) -> None:
        self.numbers, self.used = np.empty(capacity), 0


class Bags(Watched):
    """In a chunk, each bag and then the `margin` has a weight for each class, and their sum. Lists take its place."""

    if not cython.compiled:  # in C these start as None by themselves
        chunk: Any = None
        table_list: Any = None
        bag_list: Any = None
        class_list: Any = None
        start = margin = width = 0
        total: float

    @property
    def per_class_per_bag(self) -> Any:
        if self.table_list is None and self.chunk is not None:
            starts = range(self.start, max(self.margin, self.start + 1), self.width)
            self.table_list = [self._listed(start, self.width - 1, 1) for start in starts]
        return self.table_list

    @per_class_per_bag.setter
    def per_class_per_bag(self, table: Any) -> None:
        self.table_list = table

    @property
    def per_bag(self) -> Any:
        if self.bag_list is None and self.chunk is not None:
            count: Index = max(1, (self.margin - self.start) // self.width)
            self.bag_list = self._listed(self.start + self.width - 1, count, self.width)
        return self.bag_list

    @per_bag.setter
    def per_bag(self, weights: Any) -> None:
        self.bag_list = weights

    @property
    def per_class(self) -> Any:
        if self.class_list is None and self.chunk is not None:
            self.class_list = self._listed(self.margin, self.width - 1, 1)
        return self.class_list

    @per_class.setter
    def per_class(self, weights: Any) -> None:
        self.class_list = weights

    def _heaviest_class(self) -> int:
        return self.heaviest()

    def _merged(self) -> Any:
        """The margin as a table of one bag, with no list made; None if there are lists, which may have been edited."""
        if self.chunk is None or self.class_list is not None:
            return None
        made: Bags = self.view(self.margin)
        if self.total != made.total:
            made.total, made.bag_list = self.total, [self.total]
        return made

    def view(self, start: Index) -> Bags:
        """A table of the one bag that starts there in the chunk."""
        kind: type = type(self)
        made: Bags = kind.__new__(kind)  # type: ignore[call-overload]
        made.chunk, made.start, made.margin, made.width = self.chunk, start, start, self.width
        return made.with_total()

    def with_total(self) -> Bags:
        """Once the chunk has its numbers."""
        self.total = float(self.chunk.numbers[self.margin + self.width - 1])
        return self

    def become(self, table: Bags, index: Index) -> float:
        """Take the class weights of one bag of that table, and give their sum; NaN if it has no such bag."""
        is_listed: cython.bint = table.chunk is None or table.table_list is not None
        if index >= (len(table.table_list) if is_listed else max(1, (table.margin - table.start) // table.width)):
            return np.nan
        self.chunk, self.width, self.margin = table.chunk, table.width, table.start + index * table.width
        self.class_list = table.table_list[index] if is_listed else None
        if is_listed or table.bag_list is not None:
            return table.bag_list[index] if index < len(table.bag_list or table.per_bag) else np.nan
        return table.chunk.numbers[self.margin + self.width - 1]

    def _class_parts(self, total: float) -> list[float]:
        """Each class's weight divided by this."""
        is_listed: cython.bint = self.class_list is not None or self.chunk is None
        parts: list[float] = [0.0] * (len(self.class_list) if is_listed else self.width - 1)
        for label in range(len(parts)):
            weight: float = self.weight_of(label)
            if weight != 0:
                parts[label] = weight / total
        return parts

    def _class_weight(self, label: Index) -> float:
        return self.weight_of(label)

    def heaviest(self) -> Index:
        """A later class wins only by more than ε."""
        best: Index = 0
        greatest: float = 0.0
        is_listed: cython.bint = self.class_list is not None or self.chunk is None
        for label in range(len(self.class_list) if is_listed else self.width - 1):
            weight: float = self.class_list[label] if is_listed else self.chunk.numbers[self.margin + label]
            if weight - greatest > EPSILON:
                best, greatest = label, weight
        return best

    def weight_of(self, label: Index) -> float:
        if self.class_list is None and self.chunk is not None and 0 <= label < self.width - 1:
            return float(self.chunk.numbers[self.margin + label])
        return self.per_class[cython.cast(object, label)]  # an index that is an object is checked

    def errors(self) -> float:
        return cython.cast(cython.double, self.total) - self.weight_of(self.heaviest())

    def _listed(self, start: Index, count: Index, step: Index) -> list[float]:
        weights: list[float] = [0.0] * count  # most are 0, and can share one object
        for i in range(count):
            if self.chunk.numbers[start + i * step] != 0:
                weights[i] = float(self.chunk.numbers[start + i * step])
        return weights
