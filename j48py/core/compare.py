"""Weka's comparisons, which take numbers within ε of each other as equal. Hot loops spell them out."""

from j48py.kernels.base.epsilon import EPSILON as EPSILON


def greater(a: float, b: float) -> bool:
    return a - b > EPSILON


def at_least(a: float, b: float) -> bool:
    return b - a < EPSILON


def equal(a: float, b: float) -> bool:
    return abs(a - b) < EPSILON


def midpoint(lower: float, upper: float) -> float:
    """A threshold for `<=` between two values; the lower, where their mean would round to the upper."""
    middle = (lower + upper) / 2
    return middle if lower <= middle < upper else lower
