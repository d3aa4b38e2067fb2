"""Cross-validation inside a scheme: what learners say about rows that they were trained without."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from j48py.core.carry_over import carrying_over
from j48py.core.threads import thread_count, thread_map
from j48py.data.folds import Fold, Order
from j48py.data.instances import Floats, Instances
from j48py.figures.predictions import predictions_from
from j48py.figures.statistics import Statistics
from j48py.models.base import Classifier

FOLDS_FOR_EACH_THREAD = 16  # drawn ahead; all at once, leaving out one row at a time would take n² of memory


class HeldOut(NamedTuple):
    """The tested rows' numbers, in the order tested, and for each the learners' `answers` side by side."""

    rows: Order
    answers: Floats

    def statistics(self, data: Instances) -> Statistics:
        """Of a single learner on that table, pooled over the folds."""
        pooled = Statistics(data.header)
        pooled.add(predictions_from(self.answers, data.take(self.rows), self.rows), None)
        return pooled


def held_out(learners: Sequence[Classifier], data: Instances, folds: Iterable[Fold]) -> HeldOut:
    """Train a copy of each learner for each fold, and ask it about the fold's test rows."""

    def test(fold: Fold) -> Floats:
        train, values = data._drawn(fold.train, pool), data.values.take(fold.test, axis=0)
        values[:, data.class_index] = np.nan
        with carrying_over():
            return side_by_side((learner.fresh_copy().train(train) for learner in learners), values)

    pool, threaded = data._pool(), worth_threads(learners, data)
    rows, answers, pending = [], [], iter(folds)
    while batch := list(islice(pending, FOLDS_FOR_EACH_THREAD * (thread_count() if threaded else 1))):
        rows += [fold.test for fold in batch]
        answers += thread_map(test, batch, worthwhile=threaded)
    return HeldOut(np.concatenate(rows), np.concatenate(answers))


def side_by_side(models: Iterable[Classifier], values: Floats) -> Floats:
    return np.concatenate([model.answers(values) for model in models], axis=1)


def worth_threads(learners: Sequence[Classifier], data: Instances) -> bool:
    """One of them must have enough to do, and none may object."""
    return any(each.is_worth_threads(data.values.size) for each in learners) and all(
        each.is_worth_threads(2**62) for each in learners
    )
