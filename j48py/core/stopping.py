"""Being stopped by a signal, without leaving a temporary file or a worker behind."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP still end the process, but only after the `finally` blocks inside this one have run."""
    received: list[int] = []

    def unwind(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    ending = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    taken = [each for each in ending if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, unwind)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


@contextmanager
def stops_held() -> Iterator[None]:
    """This process gets a signal to stop only at the end of the block. Those that it starts in there never do."""
    if os.name != "posix":
        yield
        return
    received: list[int] = []
    stops = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    is_main = threading.current_thread() is threading.main_thread()
    # The mask is what children inherit. It holds only for this thread, so the handlers are put aside too.
    handlers = {each: handler for each in stops if is_main and callable(handler := signal.getsignal(each))}
    for each in handlers:
        signal.signal(each, lambda number, _: received.append(number))
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        for each, handler in handlers.items():
            signal.signal(each, handler)
        if received:
            signal.raise_signal(received[0])
