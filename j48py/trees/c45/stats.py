"""C4.5's pessimistic estimate of a leaf's errors."""

import functools
import math

import numpy as np


def add_errs(total: float, errors: float, confidence_factor: float) -> float:
    """How many more errors than it made in training a leaf of this weight may be expected to make.

    The rate is taken at the upper end of its confidence interval, so a small leaf pays most.
    """
    confidence, z = _confidence_and_quantile(confidence_factor)
    if confidence > 0.5 or total <= 0:
        return 0.0
    if errors < 1:  # the normal approximation fails here, so go from the exact bound for none to that for one
        for_none: float = total * (1 - confidence ** (1 / total))
        return for_none + errors * (add_errs(total, 1, confidence_factor) - for_none) if errors else for_none
    if errors + 0.5 >= total:
        return max(total - errors, 0.0)
    rate = (errors + 0.5) / total
    spread = z * math.sqrt(rate / total - rate * rate / total + z * z / (4 * total * total))
    upper = (rate + z * z / (2 * total) + spread) / (1 + z * z / total)  # Wilson's score interval
    return total * upper - errors


@functools.lru_cache(maxsize=16)
def _confidence_and_quantile(confidence_factor: float) -> tuple[float, float]:
    from statistics import NormalDist

    confidence = np.float32(confidence_factor)  # as in Weka, which also subtracts in 32 bits
    certainty = float(np.float32(1) - confidence)
    if not 0 < certainty < 1:
        certainty = min(max(1 - confidence_factor, 2**-53), 1 - 2**-53)
    return float(confidence), NormalDist().inv_cdf(certainty)
