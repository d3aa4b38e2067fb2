"""The limit on what a scheme holds while it learns."""

from j48py.core.errors import DataError
from j48py.data.limits import HOW_TO_RAISE, max_bytes


def check_memory(num_floats: int, job: str, advice: str) -> None:
    if 8 * num_floats > max_bytes():
        raise DataError(
            f"{job} needs {8 * num_floats / 1e9:,.3f} GB, and the limit is {max_bytes() / 1e9:g} GB. "
            f"{advice} {HOW_TO_RAISE}"
        )
