import pytest
from hypothesis import HealthCheck, settings

from j48py.kernels import COMPILED

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40 if COMPILED else 4,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_runtest_setup(item):
    if not COMPILED and item.get_closest_marker("large"):
        pytest.skip("too slow for uncompiled kernels")
