"""What one linear model predicts. The sum runs one term at a time, as Weka's does."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Doubles, ReadInts, ReadMatrix

if TYPE_CHECKING:
    from numpy.typing import NDArray


def linear_predictions(
    values: ReadMatrix, attributes: ReadInts, terms: ReadMatrix, intercept: float
) -> NDArray[np.float64]:
    """(Σ coefficient · value) + intercept. `terms` has the coefficients, and below them the fills for gaps."""
    result = np.empty(values.shape[0])
    out: Doubles = result
    with cython.nogil:
        for row in range(values.shape[0]):
            total: float = 0.0
            for i in range(attributes.shape[0]):
                value: float = values[row, attributes[i]]
                total += terms[0, i] * (value if value == value else terms[1, i])
            out[row] = total + intercept
    return result
