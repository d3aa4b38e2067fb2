"""A progress bar for long jobs."""

import sys
import threading
import time
from contextvars import ContextVar
from importlib import util
from typing import Any, Self

PATIENCE = 1.0  # seconds
_inside_a_job = ContextVar("inside_a_job", default=False)


class Progress:
    """Appears on a terminal, if tqdm is installed, once the job has taken a while. Shorter ones never import tqdm.

    A job that is part of another has no bar of its own.
    """

    def __init__(self, total: int, unit: str, *, done: int = 0, wanted: bool = True) -> None:
        self._total, self._unit, self._done = total, unit, done
        self._wanted = wanted and not _inside_a_job.get() and sys.stderr is not None and sys.stderr.isatty()
        self._start, self._lock = time.monotonic(), threading.Lock()
        self._bar: Any = None
        self._alarm = threading.Timer(PATIENCE, self.advance, [0])  # the first step alone may take minutes
        self._alarm.daemon = True

    def advance(self, steps: int = 1) -> None:
        with self._lock:
            self._done += steps
            if self._bar is not None:
                self._bar.update(steps)
            elif self._wanted and time.monotonic() - self._start >= PATIENCE:
                self._wanted = False
                if util.find_spec("tqdm"):
                    from tqdm import tqdm

                    self._bar = tqdm(total=self._total, initial=self._done, unit=self._unit, leave=False)

    def __enter__(self) -> Self:
        self._token = _inside_a_job.set(True)
        if self._wanted:
            self._alarm.start()
        return self

    def __exit__(self, *_: object) -> None:
        _inside_a_job.reset(self._token)
        self._alarm.cancel()
        with self._lock:
            self._wanted = False
            if self._bar is not None:
                self._bar.close()
