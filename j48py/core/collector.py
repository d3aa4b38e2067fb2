"""Holding Python's cycle collector back while a tree is built: nodes form no cycles, and it would scan them all."""

import gc
import threading


class _Pause:
    """Reentrant, and shared by threads. The collector is left as it was found."""

    def __init__(self) -> None:
        self._lock, self._depth, self._was_enabled = threading.Lock(), 0, False

    def __enter__(self) -> None:
        with self._lock:
            if not self._depth:
                self._was_enabled = gc.isenabled()
                gc.disable()
            self._depth += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._depth -= 1
            if not self._depth and self._was_enabled:
                gc.enable()


collector_paused = _Pause()
