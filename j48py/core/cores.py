"""How many cores this process may keep busy."""

import functools
import math
import os
import sys
from contextlib import suppress
from pathlib import Path

from j48py.core.errors import OptionError


def core_count() -> int:
    """J48PY_THREADS; or else the least of what the machine, the container, OMP_NUM_THREADS and joblib allow."""
    if setting := os.environ.get("J48PY_THREADS"):
        if not setting.isdecimal() or int(setting) < 1:
            raise OptionError(f"J48PY_THREADS must be a whole number of at least 1, not {setting!r}.")
        return int(setting)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    cores = min(filter(None, [cores, cpu_quota(), _variable("LOKY_MAX_CPU_COUNT")]))
    return min(filter(None, [cores, _variable("OMP_NUM_THREADS"), _joblib_limit(cores)]))


@functools.cache
def cpu_quota(root: Path = Path("/")) -> int | None:
    """The cores' worth of time that Linux's control groups allow. Each group above this one can set a limit too."""
    quotas = []
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                group = Path(path.lstrip("/"))
                quotas += [_quota_of(root / "sys/fs/cgroup" / controllers / each) for each in (group, *group.parents)]
    return min(filter(None, quotas), default=None)


def _quota_of(group: Path) -> int | None:
    for names in ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]:  # versions 2 and 1
        with suppress(OSError, ValueError):
            quota, period = (int(word) for name in names for word in (group / name).read_text().split())
            return math.ceil(quota / period) if quota > 0 else None
    return None


def _variable(name: str) -> int | None:
    """OpenMP allows a list, whose first is for the outermost level. What other libraries would ignore is ignored."""
    first = os.environ.get(name, "").partition(",")[0].strip()
    return int(first) if first.isdecimal() else None


def _joblib_limit(cores: int) -> int | None:
    if not hasattr(sys.modules.get("joblib"), "parallel_config"):
        return None
    backend, jobs = sys.modules["joblib"].parallel.get_active_backend()
    # joblib gives its worker processes their share in OMP_NUM_THREADS. Its threads have only themselves.
    if type(backend).__name__ == "SequentialBackend" or (backend.nesting_level and not _variable("OMP_NUM_THREADS")):
        return 1
    return None if jobs is None else max(1, int(jobs if jobs > 0 else cores + 1 + jobs))
