"""The scores of a node's attributes, and the two questions that C4.5 asks of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Index
from cython.cimports.j48py.kernels.base.epsilon import EPSILON
from cython.cimports.j48py.kernels.rows.bags import Chunk


class Scores:
    """A sequence of (attribute, information gain, gain ratio)."""

    def __init__(self, scores: Any) -> None:
        listed = list(scores)
        self.chunk, self.start, self.end = Chunk(3 * len(listed)), 0, 0
        for attribute, gain, gain_ratio in listed:
            self.add(attribute, gain, gain_ratio)

    def __len__(self) -> int:
        return int(self.end - self.start) // 3

    def __iter__(self) -> Iterator[tuple[int, float, float]]:
        rows = np.asarray(self.chunk.numbers)[self.start : self.end].reshape(-1, 3).tolist()
        return iter([(int(attribute), gain, gain_ratio) for attribute, gain, gain_ratio in rows])

    def add(self, attribute: Index, gain: float, gain_ratio: float) -> cython.void:
        self.chunk.numbers[self.end], self.chunk.numbers[self.end + 1] = attribute, gain
        self.chunk.numbers[self.end + 2] = gain_ratio
        self.end += 3

    def average_gain(self, leaving_out: Any) -> float | None:
        """None if no attribute is left."""
        total: float = 0.0
        count: Index = 0
        any_left_out: cython.bint = bool(leaving_out)
        i: Index
        for i in range(self.start, self.end, 3):
            if not (any_left_out and int(self.chunk.numbers[i]) in leaving_out):
                total += self.chunk.numbers[i + 1]
                count += 1
        return float(total / count) if count else None

    def best_gain_ratio(self, least_gain: float) -> int | None:
        """The attribute that has it, among those with this much gain. A later one wins only by more than ε."""
        best: Index = -1
        best_ratio: float = 0.0
        i: Index
        for i in range(self.start, self.end, 3):
            if (self.chunk.numbers[i + 1] >= least_gain) & (self.chunk.numbers[i + 2] - best_ratio > EPSILON):
                best, best_ratio = cython.cast(Index, self.chunk.numbers[i]), self.chunk.numbers[i + 2]
        return None if best < 0 else int(best)
