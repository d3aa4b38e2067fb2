"""NaiveBayes' estimators for numeric attributes: one for each attribute and class, all in a few arrays."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.ranking import argsort
from j48py.kernels.bayes.densities import fit_kernels, fit_normals, mean_gaps, order_shows

CELLS_AT_ONCE = 1_000_000
MOST_LEVELS_PER_DEVIATION = 20
LEAST_KERNEL_PRECISION = 1e-6
LEAST_PRECISION = 1e-300
_NO_STARTS = np.empty(0, np.int64)


class Densities(NamedTuple):
    """Values are rounded to their attribute's precision. Deviations and weights are attributes by classes.

    A normal estimator has one centre, its mean. A kernel estimator has those from its start to the next one's.
    """

    precisions: Floats
    deviations: Floats
    weights: Floats
    centres: Floats
    masses: Floats
    starts: NDArray[np.int64]

    @classmethod
    def normal(cls, data: Instances, attributes: list[int]) -> "Densities":
        if not attributes:
            return _NONE
        precisions = _precisions(data, attributes, LEAST_PRECISION)
        columns = np.array(attributes, np.int32)
        means, deviations, weights = fit_normals(
            data.values, data.class_index, data.weights, columns, precisions, data.num_classes
        )
        fitted = cls(precisions, deviations, weights, means.ravel(), weights.ravel(), _NO_STARTS)
        return fitted._checked(data, attributes, means + deviations)

    @classmethod
    def of_kernels(cls, data: Instances, attributes: list[int]) -> "Densities":
        if not attributes:
            return _NONE
        precisions = _precisions(data, attributes, LEAST_KERNEL_PRECISION)
        parts = []
        for index, precision in zip(attributes, precisions.tolist(), strict=True):
            order = argsort(data.values[:, index].copy())
            parts.append(
                fit_kernels(data.values, data.class_index, data.weights, index, precision, order, data.num_classes)
            )
        counts, centres, masses = map(np.concatenate, zip(*parts, strict=True))
        starts, used = np.concatenate([[0], counts.cumsum()]), np.flatnonzero(counts)
        weights, deviations = np.zeros((2, len(attributes), data.num_classes))
        weights.flat[used] = np.add.reduceat(masses, starts[used])
        with np.errstate(all="ignore"):
            deviations.flat[used] = (centres[starts[used + 1] - 1] - centres[starts[used]]) / np.sqrt(
                weights.flat[used]
            )
        deviations = np.maximum(deviations, precisions[:, None] / 6)
        return cls(precisions, deviations, weights, centres, masses, starts)._checked(data, attributes, deviations)

    def _checked(self, data: Instances, attributes: list[int], figures: Floats) -> "Densities":
        if not np.isfinite(figures).all():
            name = data.attributes[attributes[np.argwhere(~np.isfinite(figures))[0, 0]]].name
            raise DataError(f"the values of {name!r} are too large to add up. Scale them down, or use -D.", data.source)
        return self

    @property
    def has_kernels(self) -> bool:
        return len(self.starts) > 0

    @property
    def depend_on_order(self) -> bool:
        """Whether another order of the rows could print another mean."""
        return not self.has_kernels and order_shows(self.centres, self.precisions)

    @property
    def ties_depend_on_order(self) -> bool:
        """Whether every attribute has few levels, so that classes can tie exactly, and some sum was rounded."""
        if self.has_kernels or (self.deviations > MOST_LEVELS_PER_DEVIATION * self.precisions[:, None]).any():
            return False
        return bool((self.precisions % (1 / 16)).any())

    def means(self, slot: int) -> list[float]:
        """Of one attribute's normal estimators."""
        means: list[float] = self.centres.reshape(self.weights.shape)[slot].tolist()
        return means

    def kernels(self, slot: int) -> list[list[tuple[float, float]]]:
        """For each class, the centres and weights of one attribute's kernels."""
        count = self.weights.shape[1]
        stretches = pairwise(self.starts[slot * count : (slot + 1) * count + 1].tolist())
        return [list(zip(self.centres[a:b].tolist(), self.masses[a:b].tolist(), strict=True)) for a, b in stretches]

    def get_state(self) -> dict[str, Any]:
        kernels = {"masses": self.masses, "kernel_counts": np.diff(self.starts).tolist()} if self.has_kernels else {}
        return {name: getattr(self, name) for name in ("precisions", "deviations", "weights", "centres")} | kernels

    @classmethod
    def from_state(cls, state: State, count: int, num_classes: int, *, kernels: bool) -> "Densities":
        if not count:
            return _NONE
        precisions = np.array(state["precisions"].numbers(count, least=LEAST_PRECISION))
        deviations = state["deviations"].matrix(count, num_classes, least=LEAST_PRECISION / 6)
        weights = state["weights"].matrix(count, num_classes, least=0)
        if not kernels:
            means = np.array(state["centres"].numbers(weights.size))
            return cls(precisions, deviations, weights, means, weights.ravel(), _NO_STARTS)
        starts = np.cumsum([0, *(each.index() for each in state["kernel_counts"].items(weights.size))], dtype=np.int64)
        centres, masses = state["centres"].numbers(int(starts[-1])), state["masses"].numbers(int(starts[-1]), least=0)
        if not weights.ravel()[np.diff(starts) > 0].all():
            state["weights"].refuse("above 0 wherever there are kernels")
        return cls(precisions, deviations, weights, np.array(centres), np.array(masses), starts)


_NONE = Densities(np.empty(0), np.empty((0, 0)), np.empty((0, 0)), np.empty(0), np.empty(0), _NO_STARTS)


def _precisions(data: Instances, attributes: list[int], least: float) -> Floats:
    precisions = np.empty(len(attributes))
    step = max(1, CELLS_AT_ONCE // max(1, len(data)))
    for first in range(0, len(attributes), step):
        columns = np.ascontiguousarray(data.values.T[attributes[first : first + step]])
        columns.sort()
        mean_gaps(columns, precisions[first:])
    return np.maximum(precisions, least, out=precisions)
