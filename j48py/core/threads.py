"""Running independent jobs on all cores. Kernels release the GIL, and no result depends on the number of threads."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

from j48py.core.cores import core_count

T = TypeVar("T")
R = TypeVar("R")
_local = threading.local()


def thread_count() -> int:
    """The cores allowed; 1 inside a job that is already one of several."""
    return 1 if getattr(_local, "single", False) else core_count()


@contextmanager
def single_threaded() -> Iterator[None]:
    before, _local.single = getattr(_local, "single", False), True
    try:
        yield
    finally:
        _local.single = before


def thread_map(job: Callable[[T], R], items: Sequence[T], *, worthwhile: bool = True) -> list[R]:
    """`[job(item) for item in items]`, on several threads if the caller finds the work `worthwhile`."""
    count = min(thread_count(), len(items)) if worthwhile else 1
    if count <= 1:
        return [job(item) for item in items]
    pending = list(enumerate(items))[::-1]
    results: dict[int, R] = {}
    failures: dict[int, BaseException] = {}
    lock = threading.Lock()

    def work() -> None:
        with single_threaded():
            while True:
                with lock:
                    if not pending or failures:
                        return
                    index, item = pending.pop()
                try:
                    results[index] = job(item)
                except BaseException as failure:
                    failures[index] = failure
                    if not isinstance(failure, Exception):
                        raise

    # Daemons, and the caller works too: Ctrl-C then stops the job at once, without waiting for the others.
    # After Ctrl-C a ThreadPoolExecutor keeps the program alive until its jobs end; a ThreadPool costs 1 ms a call.
    helpers = [threading.Thread(target=copy_context().run, args=[work], daemon=True) for _ in range(count - 1)]
    for helper in helpers:
        helper.start()
    work()
    for helper in helpers:
        helper.join()
    if failures:
        raise failures[min(failures)]
    return [results[index] for index in range(len(items))]
