"""Time differences and times of day in exported SQL."""

from datetime import time

import pandas as pd
import pytest

import j48py
from j48py.core.errors import J48pyError
from tests.views.databases import DIALECTS, run_sql

WAITS = pd.DataFrame({"wait": pd.to_timedelta([0.25, 0.5, 90, 100, 2e5, 3e5] * 2, unit="s"), "y": list("aabbcc") * 2})


@pytest.mark.parametrize("dialect", DIALECTS[1:])
def test_time_differences_are_read_as_intervals(dialect):
    assert run_sql(j48py.J48().build_classifier(WAITS), WAITS, dialect) == list(WAITS.y)


@pytest.mark.parametrize(("dialect", "kind"), [("sqlite", WAITS.wait.dtype), ("duckdb", "category")])
def test_time_differences_that_would_be_misread_are_refused(tmp_path, dialect, kind):
    j48py.save(j48py.J48().build_classifier(WAITS.astype({"wait": kind})), tmp_path / "model")
    with pytest.raises(J48pyError, match="'wait' holds time differences"):
        j48py.to_sql(j48py.load(tmp_path / "model"), dialect)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_labels_that_are_times_of_day_are_found(dialect):
    frame = pd.DataFrame({"at": [time(1), time(2, 0, 10), time(3, 0, 0, 500_000)] * 3, "y": list("abc") * 3})
    assert run_sql(j48py.J48().build_classifier(frame), frame, dialect) == list(frame.y)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("zone", ["UTC", "Asia/Kolkata"])
def test_labels_that_are_moments_are_found_in_any_zone(dialect, zone):
    moments = pd.Series(pd.date_range("2024-05-01 02:00", periods=3, freq="3600250ms", tz="Europe/Paris").repeat(3))
    frame = pd.DataFrame({"at": moments, "y": list("aaabbbccc")})
    model = j48py.J48().build_classifier(frame.astype({"at": "category"}))
    assert run_sql(model, frame.assign(at=moments.dt.tz_convert(zone)), dialect) == list(frame.y)
