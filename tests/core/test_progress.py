import io
import threading

import pytest

from j48py.core import progress


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.has_bar = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "0/7" in text:
            self.has_bar.set()
        return super().write(text)


def test_the_bar_appears_during_a_long_first_step(monkeypatch):
    pytest.importorskip("tqdm")
    monkeypatch.setattr(progress, "PATIENCE", 0.01)
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    with progress.Progress(7, "tree"):
        assert terminal.has_bar.wait(60)


def test_a_short_job_shows_nothing_and_leaves_no_thread(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 600)
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    before = set(threading.enumerate())
    with progress.Progress(7, "tree") as job:
        job.advance()
        (alarm,) = set(threading.enumerate()) - before
    alarm.join(60)
    assert not alarm.is_alive()
    assert terminal.getvalue() == ""
