"""The table that a tree for a numeric class decides by."""

import copy
from collections.abc import Iterable, Sequence
from typing import Self

from j48py.data.instances import Instance


class Moments:
    """Σw, Σyw and Σy²w for each bag (branch) and for the `whole`. y is the class less `offset`, over `scale`."""

    def __init__(self, num_bags: int, offset: float = 0.0, scale: float = 1.0) -> None:
        self.sums, self.whole = [[0.0] * 3 for _ in range(num_bags)], [0.0] * 3
        self.offset, self.scale = offset, scale

    @property
    def per_bag(self) -> list[float]:
        return [weight for weight, _, _ in self.sums]

    def add(self, bag: int, instance: Instance) -> None:
        self._add(self.sums[bag], instance, 1.0)
        self._add(self.whole, instance, 1.0)

    def add_range(self, bag: int, rows: Iterable[Instance]) -> None:
        for row in rows:
            self.add(bag, row)

    def shift(self, source: int, target: int, instance: Instance) -> None:
        self._add(self.sums[source], instance, -1.0)
        self._add(self.sums[target], instance, 1.0)

    def add_weights(self, instance: Instance, shares: Sequence[float]) -> None:
        """Add a row as fractions, one to each bag."""
        for sums, share in zip([*self.sums, self.whole], [*shares, 1.0], strict=True):
            self._add(sums, instance, share)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.sums, twin.whole = [sums[:] for sums in self.sums], self.whole[:]
        return twin

    def _add(self, sums: list[float], instance: Instance, share: float) -> None:
        y, weight = (instance.class_value - self.offset) / self.scale, instance.weight
        sums[0] += share * weight
        sums[1] += share * y * weight
        sums[2] += share * y * y * weight


def spread(weight: float, total: float, squares: float) -> float:
    """The summed squared distance from the mean, of rows with these sums."""
    return squares - total * total / weight if weight > 0 else 0.0
