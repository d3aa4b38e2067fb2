"""The weighted mean of two linear models, which smoothing takes for every step from every leaf to the root."""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.j48py.kernels.base.arrays import Index


def averaged_terms(first: Any, weight: float, second: Any, other_weight: float) -> tuple[Any, ...]:
    """(intercept, attributes, coefficients, no fills), for two models whose attributes are in rising order."""
    total: float = weight + other_weight
    ours, our_coefficients, theirs, their_coefficients = first[1], first[2], second[1], second[2]
    attributes: list[Any] = []
    coefficients: list[float] = []
    i: Index = 0
    j: Index = 0
    while i < len(ours) or j < len(theirs):
        from_ours: cython.bint = j == len(theirs) or (i < len(ours) and ours[i] <= theirs[j])
        attribute = ours[i] if from_ours else theirs[j]
        mean: float = 0.0
        coefficient: float
        if from_ours:
            coefficient = our_coefficients[i]
            mean, i = coefficient * weight / total, i + 1
        if j < len(theirs) and theirs[j] == attribute:
            coefficient = their_coefficients[j]
            mean, j = mean + other_weight * coefficient / total, j + 1
        attributes.append(attribute)
        coefficients.append(mean)
    our_intercept: float = first[0]
    their_intercept: float = second[0]
    intercept: float = our_intercept * weight / total + other_weight * their_intercept / total
    return intercept, tuple(attributes), tuple(coefficients), ()
