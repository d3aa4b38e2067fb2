"""How the Experimenter divides a data set in each run."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from j48py.data.folds import Fold, Order, evaluation_folds, shuffled
from j48py.data.instances import Instances
from j48py.evaluation.evaluation import split_fold
from j48py.kernels.base.random import Random


class Splitting(NamedTuple):
    """Cross-validation; or, given a `percentage`, one split, which counts as one fold."""

    num_folds: int
    percentage: float | None = None
    preserve_order: bool = False

    def folds(self, data: Instances, run: int) -> Iterator[Fold]:
        """The run's number is its seed, so that all schemes meet the same splits."""
        random = Random(run)
        if self.percentage is None:
            yield from evaluation_folds(data, self.num_folds, random)
        elif self.preserve_order:
            yield split_fold(len(data), self.percentage)
        else:
            yield _random_split(data, self.percentage, random)


def _random_split(data: Instances, percentage: float, random: Random) -> Fold:
    def cut(rows: Order) -> Fold:
        share = len(rows) * percentage / 100
        size = math.floor(share) + (random.next_double() < share - math.floor(share))
        return Fold(rows[:size], rows[size:])

    order = shuffled(len(data), random)
    if data.class_attribute.is_numeric:
        return cut(order)
    classes = np.nan_to_num(data.class_values[order], nan=data.num_classes)  # missing comes last
    parts = [cut(order[classes == label]) for label in range(data.num_classes + 1)]
    train, test = map(np.concatenate, zip(*parts, strict=True))
    random.shuffle(train)
    random.shuffle(test)
    return Fold(train, test)
