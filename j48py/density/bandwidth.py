"""Choosing bandwidths by leave-one-out cross-entropy. Values are scaled to [0, 1], and a bandwidth is c/√rows."""

import math

import numpy as np
from numpy.typing import NDArray

from j48py.data.instances import Floats
from j48py.kernels.bayes.bandwidths import WIDTHS, Points

NARROWEST = 0.4
# With more rows than this, values are moved to the nearest point of a grid, which bounds the work for each row.
EXACT_ROWS = 1000
COLUMNS_PER_CALL = 256  # so that Ctrl-C gets through


def narrowest_bandwidth(num_rows: int) -> float:
    return NARROWEST / math.sqrt(num_rows)


def choose_bandwidth(y: Floats) -> float:
    if len(y) == 1:
        return 2 * NARROWEST
    scores = _log_likelihoods(np.zeros(len(y)), y)[0] - len(y) * np.log(WIDTHS)
    return float(narrowest_bandwidth(len(y)) * WIDTHS[scores.argmax()])


def choose_bandwidths(x: Floats, y: Floats) -> tuple[float, float]:
    """For x and y jointly. The narrowest for x, and then for y, wins a tie."""
    scores = _log_likelihoods(x, y) - len(y) * np.log(np.outer(WIDTHS, WIDTHS))
    for_x, for_y = narrowest_bandwidth(len(y)) * WIDTHS[list(divmod(int(scores.argmax()), len(WIDTHS)))]
    return float(for_x), float(for_y)


def _log_likelihoods(x: Floats, y: Floats) -> Floats:
    points = (x + 1j * y) / narrowest_bandwidth(len(y))  # complex numbers sort by x, and then by y
    if len(y) > EXACT_ROWS:
        points = np.round(2 * points) / 2
    points, counts = np.unique(points, return_counts=True)
    column_x, starts = np.unique(points.real, return_index=True)
    plane = Points(column_x, np.append(starts, len(points)), points.imag.copy(), counts.astype(np.float64))
    total, is_lonely = np.zeros((len(WIDTHS), len(WIDTHS))), np.zeros(len(points), np.uint8)
    for first in range(0, len(column_x), COLUMNS_PER_CALL):
        plane.add_log_likelihoods(first, min(first + COLUMNS_PER_CALL, len(column_x)), total, is_lonely)
    for point in is_lonely.nonzero()[0].tolist():
        total += _far_from_all(points - points[point], counts)
    return total


def _far_from_all(offsets: NDArray[np.complex128], counts: NDArray[np.intp]) -> Floats:
    """The log likelihoods of a single row at offset 0, summed in logarithms."""
    squares = offsets.real**2 + offsets.imag**2
    squares[squares == 0] = np.inf
    near = squares <= 4 * squares.min() + 240  # a kernel further out is below e^−30 of the nearest, under any widths
    across, along = (-0.5 * (part[near] / WIDTHS[:, None]) ** 2 for part in (offsets.real, offsets.imag))
    sums: Floats = np.logaddexp.reduce(across[:, None] + along + np.log(counts[near]), axis=2)
    return sums
