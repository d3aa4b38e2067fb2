"""C4.5's pessimistic estimate of a leaf's errors."""

import functools
import math

import numpy as np


@functools.lru_cache(maxsize=4096)  # most leaves are small, and alike
def add_errs(total: float, errors: float, confidence_factor: float) -> float:
    """How many more errors than it made in training a leaf of this weight may be expected to make.

    The rate is taken at the upper end of its confidence interval, so a small leaf pays most.
    """
    confidence, z = _confidence_and_quantile(confidence_factor)
    if confidence > 0.5 or total <= 0.0:
        return 0.0
    if errors < 1.0:  # the normal approximation fails here, so go from the exact bound for none to that for one
        for_none: float = total * (1.0 - confidence ** (1.0 / total))
        return for_none + errors * (add_errs(total, 1.0, confidence_factor) - for_none) if errors else for_none
    if errors + 0.5 >= total:
        return max(total - errors, 0.0)
    rate, width = (errors + 0.5) / total, z * z / total
    upper = (rate + 0.5 * width + math.sqrt(width * (rate - rate * rate + 0.25 * width))) / (1.0 + width)  # Wilson's
    return total * upper - errors


@functools.lru_cache(maxsize=16)
def _confidence_and_quantile(confidence_factor: float) -> tuple[float, float]:
    from statistics import NormalDist

    confidence = np.float32(confidence_factor)  # as in Weka, which also subtracts in 32 bits
    certainty = float(np.float32(1) - confidence)
    if not 0 < certainty < 1:
        certainty = min(max(1 - confidence_factor, 2**-53), 1 - 2**-53)
    return float(confidence), NormalDist().inv_cdf(certainty)
