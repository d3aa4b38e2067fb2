"""Nadeau and Bengio's corrected resampled paired t-test."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from j48py.core.lazy import require


class PairedTest(NamedTuple):
    """A scheme against the base on one data set. `mark` is `v` if its mean is significantly higher, `*` if lower."""

    num_pairs: int
    mean: float
    std_dev: float
    base_mean: float
    p_value: float
    mark: str


def paired_test(pairs: Iterable[tuple[float, float]], test_to_train: float, level: float) -> PairedTest:
    """Each pair is the base's figure and the rival's. `test_to_train` is the ratio of their numbers of rows."""
    known = [(base, rival) for base, rival in pairs if not math.isnan(base) and not math.isnan(rival)]
    count = len(known)
    base_mean, _ = _mean_and_deviation([base for base, _ in known])
    mean, deviation = _mean_and_deviation([rival for _, rival in known])
    difference, spread = _mean_and_deviation([base - rival for base, rival in known])
    if count < 2 or math.isnan(spread):
        p_value = 1.0
    elif spread == 0:
        p_value = float(difference == 0)
    else:
        # Training sets overlap, so the variance of the mean is larger than 1/n of the differences'.
        t = difference / spread / math.sqrt(1 / count + test_to_train)
        p_value = float(require("scipy.special", "experiment").stdtr(count - 1, -abs(t))) * 2
    mark = "" if p_value > level else "*" if difference > 0 else "v"
    return PairedTest(count, mean, deviation, base_mean, p_value, mark)


def _mean_and_deviation(values: list[float]) -> tuple[float, float]:
    """By Welford's update, which gives exactly 0 for equal values."""
    mean, squares = 0.0, 0.0
    for count, value in enumerate(values, 1):
        step = value - mean
        mean += step / count
        squares += step * (value - mean)
    deviation = math.sqrt(abs(squares) / (len(values) - 1)) if len(values) > 1 else math.nan
    return mean if values else math.nan, deviation
