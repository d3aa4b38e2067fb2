import os
import signal
import threading

import pytest

from j48py.core.stopping import stops_held


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_a_stop_that_reaches_another_thread_waits_for_the_end_of_the_block():
    events, is_held = [], threading.Event()
    other = threading.Thread(target=lambda: is_held.wait() and signal.raise_signal(signal.SIGTERM))
    before = signal.signal(signal.SIGTERM, lambda *_: events.append("stop"))
    other.start()
    try:
        with stops_held():
            is_held.set()
            other.join()
            signal.pthread_sigmask(signal.SIG_BLOCK, [])  # which runs any handler that is due
            events.append("end of block")
    finally:
        signal.signal(signal.SIGTERM, before)
    assert events == ["end of block", "stop"]
