"""Sums whose last bit is Weka's."""

from typing import Any

from numpy.typing import NDArray


def running_sum(values: NDArray[Any], axis: int = 0) -> Any:
    """Added one at a time, as Weka does; `np.sum` adds in pairs. There must be at least one."""
    return values.cumsum(axis).take(-1, axis)
