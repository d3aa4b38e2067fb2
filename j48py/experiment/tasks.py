"""One piece of an experiment, as a worker runs it."""

import itertools
import time
from typing import NamedTuple, SupportsFloat

import numpy as np

from j48py.core.errors import J48pyError
from j48py.data.folds import Fold
from j48py.data.instances import Instances
from j48py.data.row_store import Pool
from j48py.evaluation import Evaluation
from j48py.evaluation.testing import predict_rows
from j48py.experiment.columns import figures_of
from j48py.experiment.splits import Splitting
from j48py.models.base import Classifier

Figures = dict[str, float]


class Task(NamedTuple):
    """Some folds of one run of one scheme on one data set."""

    pair: str  # a digest of the data, the scheme and the settings: all that the figures depend on
    dataset: int
    scheme: Classifier
    splitting: Splitting
    ir_class: int | str
    run: int
    folds: range


class Outcome(NamedTuple):
    pair: str
    run: int
    folds: range
    figures: list[Figures]
    failure: str | None = None


def failed(task: Task, reason: BaseException | str) -> Outcome:
    message = str(reason) if isinstance(reason, J48pyError | str) else f"{type(reason).__name__}: {reason}"
    return Outcome(task.pair, task.run, task.folds, [], message)


def run_task(task: Task, data: Instances) -> Outcome:
    folds = itertools.islice(task.splitting.folds(data, task.run), task.folds.start, task.folds.stop)
    pool = data._pool() if len(task.folds) > 2 else None
    try:
        return Outcome(task.pair, task.run, task.folds, [_score(task, data, pool, fold) for fold in folds])
    except Exception as error:  # whatever one scheme does, the others go on
        return failed(task, error)


def _score(task: Task, data: Instances, pool: Pool | None, fold: Fold) -> Figures:
    train = data._drawn(fold.train, pool)
    start = time.perf_counter()
    model = task.scheme.fresh_copy().train(train)
    built = time.perf_counter()
    batch = predict_rows(model, data, fold.test)
    tested = time.perf_counter()
    result = Evaluation(data.header)
    result.add(batch, model.training_prior)
    figures: dict[str, SupportsFloat] = {
        "Date_time": float(time.strftime("%Y%m%d.%H%M", time.gmtime())),
        "Number_of_training_instances": len(train),
        "Number_of_testing_instances": np.count_nonzero(~np.isnan(batch.actual)),  # rows, where Weka sums weights
        **figures_of(result, task.ir_class),
        "Elapsed_Time_training": round(built - start, 6),
        "Elapsed_Time_testing": round(tested - built, 6),
        **model.measures(),
    }
    return {column: float(figure) for column, figure in figures.items()}
