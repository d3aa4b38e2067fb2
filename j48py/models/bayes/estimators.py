"""NaiveBayes' estimators for numeric attributes: one for each attribute and class, all in a few arrays."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.errors import DataError
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.ranking import argsort
from j48py.kernels.bayes.densities import add_moments, finish_moments, mean_gaps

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
        columns, classes = np.array(attributes, np.int64), data.class_values.astype(np.int64)
        shape = len(attributes), data.num_classes
        sums, means, deviations = np.zeros((shape[0] * shape[1], 6)), np.empty(shape), np.empty(shape)
        add_moments(data.values, columns, precisions, classes, data.weights, sums)
        finish_moments(sums, precisions, means, deviations)
        weights = sums[:, 0].reshape(shape[::-1]).T.copy()
        _check_finite(data, attributes, np.maximum(abs(means), deviations))
        return cls(precisions, deviations, weights, means.ravel(), weights.ravel(), _NO_STARTS)

    @classmethod
    def of_kernels(cls, data: Instances, attributes: list[int]) -> "Densities":
        if not attributes:
            return _NONE
        precisions = _precisions(data, attributes, LEAST_KERNEL_PRECISION)
        data = data if data.weights.all() else data.take(np.flatnonzero(data.weights))
        classes = data.class_values.astype(np.min_scalar_type(data.num_classes))  # the narrower, the faster its sort
        with np.errstate(all="ignore"):
            parts = [_kernels(data, *each, classes) for each in zip(attributes, precisions, strict=True)]
        counts, centres, masses = map(np.concatenate, zip(*parts, strict=True))
        starts, used = np.concatenate([[0], counts.cumsum()]), np.flatnonzero(counts)
        weights, deviations = np.zeros((2, len(attributes), data.num_classes))
        weights.flat[used] = np.add.reduceat(masses, starts[used])
        with np.errstate(all="ignore"):
            deviations.flat[used] = (centres[starts[used + 1] - 1] - centres[starts[used]]) / np.sqrt(
                weights.flat[used]
            )
        deviations = np.maximum(deviations, precisions[:, None] / 6)
        _check_finite(data, attributes, deviations)
        return cls(precisions, deviations, weights, centres, masses, starts)

    @property
    def has_kernels(self) -> bool:
        return len(self.starts) > 0

    @property
    def depend_on_order(self) -> bool:
        """Whether another order of the rows could print another mean."""
        if self.has_kernels:
            return False
        scaled = np.minimum(abs(self.centres), 1e5) * 1e4
        near_ties = (abs(scaled % 1 - 0.5) < 1e-13 * scaled + 1e-10).nonzero()[0]  # at four decimals
        return len(near_ties) > 0 and bool(self._are_rounded[near_ties // self.weights.shape[1]].any())

    @property
    def _are_rounded(self) -> NDArray[np.bool_]:
        """For each attribute, whether its sums can have been. Those of sixteenths are exact."""
        inexact: NDArray[np.bool_] = self.precisions % (1 / 16) != 0
        return inexact

    @property
    def ties_depend_on_order(self) -> bool:
        """Whether every attribute has few levels, so that classes can tie exactly, and some sum was rounded."""
        if self.has_kernels or (self.deviations / MOST_LEVELS_PER_DEVIATION > self.precisions[:, None]).any():
            return False
        return bool(self._are_rounded.any())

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


def _check_finite(data: Instances, attributes: list[int], sizes: Floats) -> None:
    if not sizes.max() < np.inf:
        name = data.attributes[attributes[np.argwhere(~np.isfinite(sizes))[0, 0]]].name
        raise DataError(f"the values of {name!r} are too large to add up. Scale them down, or use -D.", data.source)


def _kernels(
    data: Instances, index: int, precision: float, classes: NDArray[Any]
) -> tuple[NDArray[np.intp], Floats, Floats]:
    """Each class's number of distinct rounded values; and those, by class and then rising, with their weights."""
    column = data.values[:, index].copy()
    order = argsort(column)[: np.count_nonzero(column == column)]
    order = order[classes[order].argsort(kind="stable")]
    values = np.rint(column[order] / precision) * precision + 0.0  # which turns −0 into 0
    owners, is_new = classes[order], np.ones(len(order), bool)
    is_new[1:] = (values[1:] != values[:-1]) | (owners[1:] != owners[:-1])
    masses = np.bincount(is_new.cumsum() - 1, data.weights[order]).astype(np.float64)
    return np.bincount(owners[is_new], minlength=data.num_classes), values[is_new], masses


def _precisions(data: Instances, attributes: list[int], least: float) -> Floats:
    precisions = np.empty(len(attributes))
    step = max(1, CELLS_AT_ONCE // max(1, len(data)))
    for first in range(0, len(attributes), step):
        columns = np.ascontiguousarray(data.values.T[attributes[first : first + step]])
        columns.sort()
        mean_gaps(columns, precisions[first:])
    return np.maximum(precisions, least, out=precisions)
