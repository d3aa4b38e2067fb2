"""Weighted samples of a table's rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from j48py.core.errors import DataError
from j48py.data.folds import Order, java_random
from j48py.data.validity import Floats
from j48py.kernels.base.random import Random
from j48py.kernels.predict.ensembles import AliasTable

if TYPE_CHECKING:
    from j48py.data.instances import Instances


class Resampler:
    """Draws rows in proportion to their weights, as Weka's `resampleWithWeights` does."""

    def __init__(self, data: Instances) -> None:
        if not data.weights.any():
            raise DataError("every row has the weight 0, so none can be drawn. Give some a weight.", data.source)
        self.data, self.table = data, AliasTable(data.weights)

    def sample(self, count: int, random: Random) -> Instances:
        """In the order drawn, each with the weight 1."""
        return self.data.take(self.rows(count, random), np.ones(count))

    def rows(self, count: int, random: Random) -> Order:
        """Their numbers, in the order drawn."""
        return self.table.rows(count, java_random(random))

    def counted(self, count: int, random: Random) -> tuple[Order, Floats]:
        """The same rows, each once and in the table's order, and how often each was drawn."""
        times = np.bincount(self.rows(count, random))
        drawn = np.flatnonzero(times > 0)
        return drawn, times[drawn].astype(np.float64)
