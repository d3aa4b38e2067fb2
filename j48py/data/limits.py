"""How large a data file may be."""

import functools
import math
import os
import sys
from contextlib import suppress
from pathlib import Path

from j48py.core.errors import DataError, OptionError

MAX_LINE = 1 << 25  # bytes
MAX_ATTRIBUTES = 1_000_000
TOO_WIDE = f"there are more attributes than the limit of {MAX_ATTRIBUTES:,}. Remove some."
HOW_TO_RAISE = "If the machine has the memory, raise the limit with the environment variable J48PY_MAX_GB."
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def max_bytes() -> float:
    """The limit on a table: half the memory, since a scheme needs room beside it."""
    setting = os.environ.get("J48PY_MAX_GB")
    if not setting:
        return memory_bytes() / 2
    if not setting.replace(".", "", 1).isdecimal():
        raise OptionError(f"J48PY_MAX_GB must be a number of gigabytes, not {setting!r}.")
    return float(setting) * 1e9


@functools.cache
def memory_bytes() -> float:
    """The machine's, or less if its container or `ulimit -v` says so. Windows is taken to have 8 GB."""
    if sys.platform == "win32":
        return 8e9
    import resource

    allowed = resource.getrlimit(resource.RLIMIT_AS)[0]
    sizes = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), allowed if allowed > 0 else math.inf]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            sizes.append(int(Path(path).read_text()))
    return min(sizes)


def max_text(file_size: int, cells: int) -> float:
    """Text that gives no rows seldom shrinks a hundredfold, so a small file that keeps unpacking is stopped early."""
    return min(4 * max_bytes(), max(min(1e8, max_bytes() / 40), 100 * file_size) + 1000 * cells)


def table_bytes(rows: int, columns: int) -> int:
    return 8 * rows * (columns + 1)  # with the weights


def check_table(rows: int, columns: int, path: str) -> None:
    if table_bytes(rows, columns) > max_bytes():
        raise DataError(
            f"{rows:,} rows or more of {columns:,} attributes need {table_bytes(rows, columns) / 1e9:,.3f} GB, "
            f"and the limit is {max_bytes() / 1e9:.3g} GB. {HOW_TO_RAISE}",
            path,
        )
