"""Stopping an experiment is quiet."""

import queue
import threading
import time

import pytest

from j48py.experiment import workers


@pytest.mark.parametrize("begun", [0, 2])
def test_stopping_with_tasks_still_queued_raises_nothing_in_the_pools_thread(monkeypatch, tmp_path, begun):
    def long_task(number, folder):
        (tmp_path / str(number)).touch()
        time.sleep(60)

    class Interrupted(queue.Queue):
        def get(self):
            while len(list(tmp_path.iterdir())) < begun and self.empty():
                time.sleep(0.02)
            raise KeyboardInterrupt

    errors = []
    monkeypatch.setattr(threading, "excepthook", errors.append)
    monkeypatch.setattr(workers, "_run_from_folder", long_task)
    monkeypatch.setattr(workers, "SimpleQueue", Interrupted)
    with pytest.raises(KeyboardInterrupt):
        list(workers._on_joblib(range(20), str(tmp_path), 2))
    assert errors == []
