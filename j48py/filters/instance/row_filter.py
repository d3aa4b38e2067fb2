"""What the filters that act on the training rows alone have in common."""

from collections.abc import Iterable
from itertools import pairwise
from typing import ClassVar

import numpy as np

from j48py.core.errors import DataError
from j48py.data.folds import Order
from j48py.data.instances import Floats, Instances
from j48py.filters.base import Filter

SEED_HELP = "The seed of the random numbers."


class RowFilter(Filter):
    """Draws, drops, shuffles or weighs the rows that it learns from. Later rows pass unchanged.

    A subclass writes `sample`.
    """

    treats_training_rows_apart: ClassVar[bool] = True

    def sample(self, data: Instances) -> Instances:
        """The rows that take the place of the training rows, under the same header."""
        raise NotImplementedError

    def filter_training_rows(self, data: Instances) -> Instances:
        sample = self.sample(data)
        if not isinstance(sample, Instances) or sample.attributes != data.attributes:
            raise DataError(f"{type(self).__name__}.sample must give Instances with the attributes that it was given.")
        return self.filter_rows(sample)

    def transform(self, values: Floats) -> Floats:
        return values

    def made_from(self, outputs: list[int]) -> Iterable[int]:
        return outputs

    def rows_by_class(self, data: Instances) -> list[Order]:
        """The numbers of the rows of each declared class. Rows without a class are in none."""
        target = data.class_attribute
        if not target.is_nominal:
            raise DataError(
                f"{type(self).__name__} needs a class with labels, and {target.name!r} has none. Choose another class, "
                "or use ClassBalancer or unsupervised.instance.Resample.",
                data.source,
            )
        # The narrower the type, the faster the sort.
        classes = np.fmin(data.class_values, target.num_values).astype(np.min_scalar_type(target.num_values))
        order = classes.argsort(kind="stable")
        ends = np.bincount(classes, minlength=target.num_values)[: target.num_values].cumsum()
        return [order[start:end] for start, end in pairwise([0, *ends.tolist()])]


def joined(parts: Iterable[Order]) -> Order:
    return np.concatenate([np.empty(0, np.int64), *parts])
