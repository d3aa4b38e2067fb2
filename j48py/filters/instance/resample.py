"""Weka's two Resample filters, and SpreadSubsample: random samples of the training rows."""

import math
from typing import ClassVar

import numpy as np

from j48py.core.errors import OptionError
from j48py.core.kinds import integer, real
from j48py.core.options import option, with_options
from j48py.core.sums import running_sum
from j48py.data.folds import Order
from j48py.data.instances import Instances
from j48py.filters.instance.row_filter import SEED_HELP, RowFilter, joined
from j48py.kernels.base.random import Random
from j48py.kernels.filters.draws import picked_last, skipping_repeats, with_replacement

MAX_PERCENT = 1e12
ROUNDED_DOWN = real(0)._replace(accept=lambda given: float(math.floor(real(0).accept(given))))


@with_options
class Resampling(RowFilter):
    """What both Resamples have in common."""

    randomizable: ClassVar[bool] = True
    takes_weights: ClassVar[bool] = False

    seed: int = option(1, "-S", SEED_HELP, integer())
    sample_size_percent: float = option(100.0, "-Z", "The size of the sample, in per cent.", real(0, MAX_PERCENT))
    no_replacement: bool = option(False, "-no-replacement", "Draw no row twice.")
    invert_selection: bool = option(False, "-V", "Keep the rows that were not drawn. Needs -no-replacement.")

    def check_options(self) -> None:
        if self.invert_selection and not self.no_replacement:
            raise OptionError("Resample's -V (invert_selection) needs -no-replacement (no_replacement). Add that.")
        if self.no_replacement and self.sample_size_percent > 100:
            raise OptionError("Without replacement, Resample's -Z (sample_size_percent) can be at most 100. Lower it.")

    def learn(self, data: Instances) -> None:
        size = int(len(data) * self.sample_size_percent / 100)
        self.check_size(size, data.num_attributes, "Lower -Z (sample_size_percent).")

    def _draw(self, count: int, wanted: int, random: Random) -> Order:
        if not self.no_replacement:
            return with_replacement(count, wanted, random)
        wanted = min(wanted, count)
        order = picked_last(count, wanted, random)
        return order[: count - wanted] if self.invert_selection else order[count - wanted :]


@with_options
class UnsupervisedResample(Resampling):
    """A random sample, whatever the class."""

    def sample(self, data: Instances) -> Instances:
        wanted = int(len(data) * self.sample_size_percent / 100)
        return data.take(self._draw(len(data), wanted, Random(self.seed)))


@with_options
class Resample(Resampling):
    """Supervised: a sample of each class, whose size is between the class's own share and an equal one."""

    flag_order: ClassVar[str] = "-B"

    bias_to_uniform_class: float = option(
        0.0, "-B", "0 keeps the shares of the classes, and 1 makes them equal.", real(0, 1)
    )

    def sample(self, data: Instances) -> Instances:
        classes = [rows for rows in self.rows_by_class(data) if len(rows)]
        total, bias, random = sum(map(len, classes)), self.bias_to_uniform_class, Random(self.seed)
        drawn = []
        for rows in classes:
            wanted = int(self.sample_size_percent / 100 * ((1 - bias) * len(rows) + bias * total / len(classes)))
            drawn.append(rows[self._draw(len(rows), wanted, random)])
        return data.take(joined(drawn))


@with_options
class SpreadSubsample(RowFilter):
    """Leaves out rows of the commoner classes, until none is more than so many times as common as the rarest."""

    randomizable: ClassVar[bool] = True
    takes_weights: ClassVar[bool] = False

    distribution_spread: float = option(0.0, "-M", "The most times; 1 makes the classes equal, 0 is no limit.", real(0))
    max_count: float = option(0.0, "-X", "The most rows of any class; 0 is no limit.", ROUNDED_DOWN)
    seed: int = option(1, "-S", SEED_HELP, integer())
    adjust_weights: bool = option(False, "-W", "Weigh the rows so that each class keeps its total weight.")

    def sample(self, data: Instances) -> Instances:
        classes = [rows for rows in self.rows_by_class(data) if len(rows)]
        sizes, random = self._sizes([len(rows) for rows in classes]), Random(self.seed)
        drawn = [rows[skipping_repeats(len(rows), size, random)] for rows, size in zip(classes, sizes, strict=True)]
        if not self.adjust_weights:
            return data.take(joined(drawn))
        totals = [running_sum(data.weights[rows]) / len(rows) * len(rows) for rows in classes]  # rounded as in Weka
        return data.take(joined(drawn), np.repeat(np.divide(totals, np.maximum(sizes, 1)), np.array(sizes, int)))

    def _sizes(self, counts: list[int]) -> list[int]:
        least = min(counts, default=0)
        sizes = [int(min(count, least * (self.distribution_spread or math.inf))) for count in counts]
        if counts:
            sizes[counts.index(least)] = least  # even if the spread is below 1
        return [min(size, int(self.max_count) or size) for size in sizes]
