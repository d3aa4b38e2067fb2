import os

import joblib
import pytest

from j48py.core import cores
from j48py.core.cores import core_count, cpu_quota


@pytest.fixture(autouse=True)
def sixteen_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(cores, "cpu_quota", lambda: None)
    for name in "J48PY_THREADS", "OMP_NUM_THREADS", "LOKY_MAX_CPU_COUNT":
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(("setting", "count"), [("3", 3), ("4,2", 4), ("99", 16), ("", 16), ("0", 16), ("many", 16)])
def test_openmps_setting(setting, count, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", setting)
    assert core_count() == count
    monkeypatch.setenv("J48PY_THREADS", "20")
    assert core_count() == 20


def test_joblibs_settings():
    for jobs, count in (3, 3), (-2, 15), (None, 16):
        with joblib.parallel_config(n_jobs=jobs):
            assert core_count() == count
    assert joblib.Parallel(2, "threading")(joblib.delayed(core_count)() for _ in range(2)) == [1, 1]


def test_the_quota_limits_the_cores(monkeypatch):
    monkeypatch.setattr(cores, "cpu_quota", lambda: 5)
    assert core_count() == 5


@pytest.mark.parametrize(
    ("groups", "files", "quota"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, None),
        ("0::/pod/box", {"pod/cpu.max": "300000 100000", "pod/box/cpu.max": "max 100000"}, 3),
        (
            "2:cpu,cpuacct:/host/box",
            {"cpu,cpuacct/cpu.cfs_quota_us": "500", "cpu,cpuacct/cpu.cfs_period_us": "1000"},
            1,
        ),
        ("3:memory:/\n2:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, None),
    ],
)
def test_control_groups(groups, files, quota, tmp_path):
    for name, text in [("proc/self/cgroup", groups), *((f"sys/fs/cgroup/{name}", x) for name, x in files.items())]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert cpu_quota(tmp_path) == quota
