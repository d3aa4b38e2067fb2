"""Java's random numbers, and the two reorderings that Weka's folds are made by."""

from __future__ import annotations

import cython
from cython.cimports.j48py.kernels.base.arrays import Doubles, Index, Long, Longs, ReadLongs, Unsigned

MULTIPLIER = cython.declare(Unsigned, 0x5DEECE66D)
STATE_MASK = cython.declare(Unsigned, 0xFFFFFFFFFFFF)


class Random:
    """`java.util.Random`: the same seed gives the same draws."""

    def __init__(self, seed: int) -> None:
        self.state = (int(seed) ^ 0x5DEECE66D) % 2**48

    def __reduce__(self) -> tuple[type[Random], tuple[int]]:
        return Random, (self.state ^ MULTIPLIER,)

    def _bits(self, count: Index) -> Long:
        self.state = (self.state * MULTIPLIER + 11) & STATE_MASK
        return self.state >> (48 - count)

    def below(self, bound: Long) -> Long:
        draw: Long = self._bits(31)
        if bound & (bound - 1) == 0:
            return (bound * draw) >> 31
        while draw - draw % bound + bound - 1 > 0x7FFFFFFF:
            draw = self._bits(31)
        return draw % bound

    def next_int(self, bound: int | None = None) -> int:
        """A number from 0 to bound − 1, or with no bound any signed 32-bit one."""
        if bound is None:
            return (self._bits(32) ^ 0x80000000) - 0x80000000
        if not 0 < bound < 2**31:
            raise ValueError(f"the bound must be from 1 to {2**31 - 1}, not {bound}")
        return self.below(int(bound))

    def next_long(self) -> int:
        return (self.next_int() * 2**32 + self.next_int() + 2**63) % 2**64 - 2**63

    def next_double(self) -> float:
        high: Long = self._bits(26)
        return ((high << 27) + self._bits(27)) / 9007199254740992.0

    def fill(self, out: Doubles) -> None:
        """One `next_double` for each place of the array."""
        for i in range(out.shape[0]):
            out[i] = self.next_double()

    def shuffle(self, order: Longs) -> None:
        """Reorder in place, as Weka's `Instances.randomize` does."""
        for last in range(order.shape[0] - 1, 0, -1):
            other: Index = self.below(last + 1)
            order[last], order[other] = order[other], order[last]


def group_by_class(order: Longs, class_of_row: ReadLongs) -> None:
    """Bring the rows of each class together by Weka's exchanges, which are no stable sort."""
    settled: Index = 0
    while settled < order.shape[0]:
        wanted: Long = class_of_row[order[settled]]
        settled += 1
        for position in range(settled, order.shape[0]):
            if class_of_row[order[position]] == wanted:
                order[settled], order[position] = order[position], order[settled]
                settled += 1
