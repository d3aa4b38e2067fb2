"""The factors of naive Bayes for regression: each gives ln p(value | y) at every point of a grid over the target."""

import numpy as np
from numpy.typing import NDArray

from j48py.data.instances import Floats
from j48py.density.bandwidth import EXACT_ROWS, narrowest_bandwidth

# 50 points across the target's range, which is scaled to [0, 1], and 25 more on each side.
GRID = np.arange(-25, 75) / 49
CELLS_AT_ONCE = 2_000_000
# Plain sums keep terms down to e^LEAST_POWER of their largest, so a sum below DOUBTFUL may have lost its own largest.
LEAST_POWER = -345.0
DOUBTFUL = 1e-135


class Scale:
    """Maps the range of some values to [0, 1]. Halving first keeps the widest ranges finite."""

    def __init__(self, values: Floats) -> None:
        self.half_low = float(values.min()) / 2
        self.half_range = float(values.max()) / 2 - self.half_low

    def to_unit(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.clip((values / 2 - self.half_low) / self.half_range, -1e6, 1e6)

    def from_unit(self, values: Floats) -> Floats:
        return 2 * (self.half_low + values * self.half_range)


def log_kernel_sums(y: Floats, starts: NDArray[np.intp], bandwidths: Floats | float) -> Floats:
    """ln Σ exp(−((grid point − y)/bandwidth)²/2) over each stretch of y: stretches by grid points."""
    sums = np.empty((len(starts), len(GRID)))
    lengths = np.diff(starts, append=len(y))
    step = max(1, CELLS_AT_ONCE // len(y))
    for first in range(0, len(GRID), step):
        powers = -0.5 * ((GRID[first : first + step, None] - y) / bandwidths) ** 2
        if len(starts) < len(y):
            greatest = np.maximum.reduceat(powers, starts, axis=1)
            terms = _exp(powers - greatest.repeat(lengths, axis=1))
            powers = greatest + np.log(np.add.reduceat(terms, starts, axis=1))
        sums[:, first : first + step] = powers.T
    return sums


class NumericFactor:
    """A kernel estimate of the joint density of x and y, over that of y."""

    def __init__(self, x: Floats, y: Floats, for_x: float, for_y: float) -> None:
        self.scale, self.bandwidth = Scale(x), for_x
        self.bin = narrowest_bandwidth(len(x)) / 4 if len(x) > EXACT_ROWS else 0.0
        placed = self._place(x)
        order = placed.argsort()
        self.centres, starts = np.unique(placed[order], return_index=True)
        joint = log_kernel_sums(y[order], starts, for_y)
        self.log_weights = joint - _log_sum(joint, axis=0)  # of each centre, given each grid point

    def _place(self, x: Floats) -> Floats:
        scaled = self.scale.to_unit(x)
        return np.round(scaled / self.bin) * self.bin if self.bin else scaled

    def log_factors(self, x: Floats, exactly: bool) -> tuple[Floats, NDArray[np.bool_]]:
        """Rows by grid points, each row up to a constant; and where that is only an upper bound."""
        asked, inverse = np.unique(self._place(x), return_inverse=True)
        powers = -0.5 * ((asked[:, None] - self.centres) / self.bandwidth) ** 2
        powers -= powers.max(axis=1, keepdims=True)
        if exactly:
            logs = np.array([_log_sum(row[:, None] + self.log_weights, axis=0) for row in powers])
            return logs.reshape(-1, len(GRID))[inverse], np.zeros((len(x), 1), bool)
        sums = _exp(powers) @ _exp(self.log_weights)
        return np.log(np.maximum(sums, DOUBTFUL))[inverse], (sums < DOUBTFUL)[inverse]


class NominalFactor:
    """The density of y among the rows with a label, over that among all."""

    def __init__(self, x: Floats, y: Floats, bandwidths: list[float]) -> None:
        """There is a bandwidth for each label that occurs, in their order."""
        order = x.argsort(kind="stable")
        self.labels, starts, counts = np.unique(x[order], return_index=True, return_counts=True)
        joint = log_kernel_sums(y[order], starts, np.repeat(bandwidths, counts)) - np.log(bandwidths)[:, None]
        self.log_shares = joint - _log_sum(joint, axis=0)

    def log_factors(self, x: Floats, exactly: bool) -> tuple[Floats, NDArray[np.bool_]]:
        at = np.searchsorted(self.labels, x).clip(max=len(self.labels) - 1)
        return np.where((self.labels[at] == x)[:, None], self.log_shares[at], 0.0), np.zeros((len(x), 1), bool)


def _exp(powers: Floats) -> Floats:
    """With a floor, since arithmetic on numbers near underflow is very slow."""
    return np.exp(np.maximum(powers, LEAST_POWER))


def _log_sum(powers: Floats, axis: int) -> Floats:
    greatest = powers.max(axis=axis)
    total: Floats = greatest + np.log(_exp(powers - np.expand_dims(greatest, axis)).sum(axis=axis))
    return total
