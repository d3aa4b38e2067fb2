"""Randomize, RemovePercentage and StratifiedRemoveFolds, which divide a table into parts."""

import math
from typing import ClassVar

import numpy as np

from j48py.core.errors import OptionError
from j48py.core.kinds import integer, real
from j48py.core.options import option, with_options
from j48py.data import folds
from j48py.data.instances import Instances
from j48py.filters.instance.row_filter import SEED_HELP, RowFilter
from j48py.kernels.base.random import Random


@with_options
class Randomize(RowFilter):
    """Shuffles the rows."""

    randomizable: ClassVar[bool] = True

    seed: int = option(42, "-S", SEED_HELP, integer())

    def sample(self, data: Instances) -> Instances:
        return data.take(folds.shuffled(len(data), Random(self.seed)))


@with_options
class RemovePercentage(RowFilter):
    """Drops the first rows."""

    takes_weights: ClassVar[bool] = False

    percentage: float = option(50.0, "-P", "How many to drop, in per cent.", real(0, 100))
    invert_selection: bool = option(False, "-V", "Keep just those rows instead.")

    def sample(self, data: Instances) -> Instances:
        cut = math.floor(len(data) * self.percentage / 100 + 0.5)
        return data[:cut] if self.invert_selection else data[cut:]


@with_options
class StratifiedRemoveFolds(RowFilter):
    """Keeps one fold of a stratified cross-validation."""

    takes_weights: ClassVar[bool] = False

    seed: int = option(0, "-S", "If above 0, the rows are first shuffled with this seed.", integer(-(2**63), 2**63 - 1))
    invert_selection: bool = option(False, "-V", "Keep the other folds instead.")
    num_folds: int = option(10, "-N", "The number of folds.", integer(2))
    fold: int = option(1, "-F", "Which fold, from 1.", integer(1))

    def check_options(self) -> None:
        if self.fold > self.num_folds:
            raise OptionError(f"There is no fold {self.fold} (-F) among {self.num_folds} (-N). Change one of them.")

    def sample(self, data: Instances) -> Instances:
        order = folds.shuffled(len(data), Random(self.seed)) if self.seed > 0 else np.arange(len(data), dtype=np.int64)
        fold = folds.cut_fold(folds.stratified(data, order, self.num_folds), self.num_folds, self.fold - 1)
        return data.take(fold.train if self.invert_selection else fold.test)
