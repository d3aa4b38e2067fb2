"""Where tasks run: in this process, in joblib's, or on a Dask cluster. Each data set is sent to a worker once."""

import functools
import itertools
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Collection, Generator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from j48py.core.errors import J48pyError
from j48py.core.lazy import require
from j48py.core.overrides import Overridable, first_patch
from j48py.core.progress import Progress
from j48py.core.stopping import stops_held, unwinding_on_signals
from j48py.core.threads import single_threaded, thread_count
from j48py.data.instances import Instances
from j48py.experiment.tasks import Outcome, Task, failed, run_task
from j48py.linear.model import LinearModel

Outcomes = Generator[Outcome, None, None]
Datasets = dict[int, Instances]
CONNECT_SECONDS = 10
QUEUED_PER_WORKER = 2  # so many fit in the queue to the workers, and none waits before it


def run_tasks(tasks: Sequence[Task], datasets: Datasets, jobs: int | None, dask: Any) -> Outcomes:
    """An outcome for each task, in the order in which they finish."""
    backend = sys.modules["joblib"].parallel.get_active_backend()[0] if "joblib" in sys.modules else None
    in_dask_task = hasattr(getattr(sys.modules.get("distributed.worker"), "thread_state", None), "key")
    if dask is None and not in_dask_task:
        dask = getattr(backend, "client", None)
    elif dask is not None and in_dask_task:
        sys.modules["distributed"].secede()  # or this task could wait for ever for the thread that it holds
    count = min(jobs or thread_count(), len(tasks))
    # In another pool's worker the cores are shared out already, and a daemon may not start processes at all.
    is_nested = in_dask_task or multiprocessing.parent_process() or getattr(backend, "uses_threads", False)
    if multiprocessing.current_process().daemon or (is_nested and jobs is None):
        count, jobs = 1, 1 if in_dask_task or multiprocessing.parent_process() else jobs
    if patch := first_patch(Overridable, LinearModel):
        if dask is not None:
            raise J48pyError(f"{patch} is patched, which Dask's workers would not know. Use a subclass instead.")
        count = 1
    if isinstance(dask, str) and tasks:
        with _connect(dask) as client:
            yield from _on_dask(tasks, datasets, client)
    elif dask is not None and tasks:
        yield from _on_dask(tasks, datasets, dask)
    elif count > 1:
        yield from _in_processes(tasks, datasets, count)
    else:
        for task in tasks:
            yield _run_alone(task, datasets[task.dataset]) if jobs == 1 else run_task(task, datasets[task.dataset])


def _run_alone(task: Task, data: Instances) -> Outcome:
    with single_threaded(), Progress(0, "", wanted=False):  # or a worker would show a bar for each long fit
        return run_task(task, data)


def _in_processes(tasks: Sequence[Task], datasets: Datasets, count: int) -> Outcomes:
    with unwinding_on_signals(), ExitStack() as at_the_end:
        with stops_held():
            folder = at_the_end.enter_context(tempfile.TemporaryDirectory(prefix="j48py-", ignore_cleanup_errors=True))
        for number, data in datasets.items():
            with Path(folder, str(number)).open("wb") as stream:
                pickle.dump(data, stream, pickle.HIGHEST_PROTOCOL)
        waiting = {(task.pair, task.run, task.folds): task for task in tasks}
        try:
            for outcome in _on_joblib(tasks, folder, count):
                del waiting[outcome[:3]]
                yield outcome
        except BrokenExecutor:
            # Something killed a worker. Going on pair by pair shows which it is.
            for _, of_pair in itertools.groupby(waiting.values(), lambda task: task.pair):
                remaining = list(of_pair)
                try:
                    yield from _on_joblib(remaining, folder, count)
                except BrokenExecutor:
                    yield failed(remaining[0], "its worker died, perhaps for lack of memory. Try fewer jobs.")


def _on_joblib(tasks: Sequence[Task], folder: str, count: int) -> Outcomes:
    """joblib's pool, used directly: `Parallel` would leave its workers behind when this process is killed."""
    with stops_held():  # Python can swallow a Ctrl-C that comes during an import
        loky = require("joblib.externals.loky", "experiment")
    one_thread = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
    futures: dict[Future[Outcome], Task] = {}
    # Ctrl-C in concurrent.futures.wait can leave a future locked, and the pool then never shuts down.
    finished: SimpleQueue[Future[Outcome]] = SimpleQueue()
    upcoming = iter(tasks)
    with ExitStack() as at_the_end:
        with stops_held():
            pool = loky.ProcessPoolExecutor(count, initializer=_follow, initargs=(os.getpid(), folder), env=one_thread)
            at_the_end.callback(lambda: pool.shutdown(kill_workers=bool(futures)))
            at_the_end.callback(_let_start, futures)
        while True:
            with stops_held():
                for task in itertools.islice(upcoming, QUEUED_PER_WORKER * count - len(futures)):
                    futures[future := pool.submit(_run_from_folder, task, folder)] = task
                    future.add_done_callback(finished.put)
            if not futures:
                return
            yield _outcome_of(future := finished.get(), futures.pop(future))


def _let_start(futures: Collection[Future[Outcome]]) -> None:
    """Wait the moment that the pool takes to pass its tasks on. Once killed, it would trip over any that it holds."""
    deadline = time.monotonic() + 1
    while not all(each.running() or each.done() for each in futures) and time.monotonic() < deadline:
        time.sleep(0.001)


def _outcome_of(future: Any, task: Task) -> Outcome:
    """A task that could not be sent or run fails alone."""
    try:
        outcome: Outcome = future.result()
    except BrokenExecutor:
        raise
    except CancelledError:
        raise J48pyError("The cluster dropped the work. Run the experiment again to carry on.") from None
    except Exception as error:
        return failed(task, error)
    return outcome


def _run_from_folder(task: Task, folder: str) -> Outcome:
    return _run_alone(task, _load(Path(folder, str(task.dataset))))


@functools.lru_cache(maxsize=2)  # the tasks of a data set come one after another
def _load(path: Path) -> Instances:
    with path.open("rb") as stream:
        data: Instances = pickle.load(stream)  # written just now, in a folder of this user's alone
    return data


def _follow(parent: int, folder: str) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere an orphan keeps its parent's id
        threading.Thread(target=watch, daemon=True).start()


def _connect(address: str) -> Any:
    distributed = require("distributed", "dask")
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise J48pyError(f"No Dask scheduler answers at {address!r} ({error}). Check its address.") from None


def _on_dask(tasks: Sequence[Task], datasets: Datasets, client: Any) -> Outcomes:
    distributed = require("distributed", "dask")
    # Scattered data dies with its worker. As a task's result, the scheduler can supply it again.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        held = {number: client.submit(_same, data, pure=False) for number, data in datasets.items()}
    futures = {client.submit(_run_sent, _Sealed(task), held[task.dataset], pure=False): task for task in tasks}
    try:
        for future in distributed.as_completed(list(futures), loop=client.loop):
            yield _outcome_of(future, futures.pop(future))
    finally:
        if futures and client.status == "running":
            client.cancel(list(futures))


class _Sealed:
    """Keeps Dask from looking for keys and calls inside a task, which is a tuple."""

    def __init__(self, task: Task) -> None:
        self.task = task


def _run_sent(sealed: _Sealed, data: Instances) -> Outcome:
    return _run_alone(sealed.task, data)


def _same(data: Instances) -> Instances:
    return data
