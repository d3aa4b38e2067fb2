"""How large a data file may be."""

import os

from j48py.core.errors import DataError, OptionError

MAX_LINE = 1 << 25  # characters
MAX_ATTRIBUTES = 1_000_000
TOO_WIDE = f"there are more attributes than the limit of {MAX_ATTRIBUTES:,}. Remove some."
DEFAULT_GIGABYTES = 4
HOW_TO_RAISE = "If the machine has the memory, raise the limit with the environment variable J48PY_MAX_GB."


def max_bytes() -> float:
    """The limit on a table, and on the text that it is read from."""
    setting = os.environ.get("J48PY_MAX_GB")
    if not setting:
        return DEFAULT_GIGABYTES * 1e9
    if not setting.replace(".", "", 1).isdecimal():
        raise OptionError(f"J48PY_MAX_GB must be a number of gigabytes, not {setting!r}.")
    return float(setting) * 1e9


def max_unpacked(packed_size: int) -> float:
    """Real data seldom shrinks a hundredfold, so a small file that keeps on unpacking is stopped early."""
    return min(max_bytes(), max(max_bytes() / 40, 100 * packed_size))


def table_bytes(rows: int, columns: int) -> int:
    return 8 * rows * (columns + 1)  # with the weights


def check_table(rows: int, columns: int, path: str) -> None:
    if table_bytes(rows, columns) > max_bytes():
        raise DataError(
            f"{rows:,} rows or more of {columns:,} attributes need {table_bytes(rows, columns) / 1e9:,.3f} GB, "
            f"and the limit is {max_bytes() / 1e9:g} GB. {HOW_TO_RAISE}",
            path,
        )
