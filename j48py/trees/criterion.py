"""What every measure of a split has in common."""

from typing import Any, ClassVar, NamedTuple

import numpy as np

from j48py.core.errors import J48pyError
from j48py.core.overrides import Overridable
from j48py.data.instances import Floats
from j48py.kernels.base.watched import Watched


class Distributions(NamedTuple):
    """The Distributions of many tests as arrays, with the tests on the last axis. Some bags may be empty padding."""

    per_class_per_bag: Floats
    per_bag: Floats
    per_class: Floats
    total: Floats


class SplitCriterion(Watched, Overridable):
    """Judges a test by its table, and so chooses thresholds too. The greater value wins, and 0 is no gain.

    Write `split_crit_value`, for one table at a time; or for speed `split_crit_values`, in NumPy.
    """

    # Whether the value is a number of bits per row, from which C4.5 subtracts those of naming the threshold.
    in_bits: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A formula that is inherited would hide the new one.
        is_hidden = "split_crit_values" in vars(cls) and "split_crit_value" not in vars(cls)
        if is_hidden and cls.split_crit_value is not SplitCriterion.split_crit_value:
            cls.split_crit_value = SplitCriterion.split_crit_value  # type: ignore[method-assign]

    def split_crit_value(self, known: Any, total: float | None = None) -> float:
        """For the table of the rows whose tested value is `known`, at a node of this `total` weight."""
        rows = [[*weights, bag] for weights, bag in zip(known.per_class_per_bag, known.per_bag, strict=True)]
        array = np.array([*rows, [*known.per_class, known.total]], np.float64)[:, :, None]
        return float(self._judge_array(array, known.total if total is None else total)[0])

    def split_crit_values(self, known: Distributions, total: float) -> Floats:
        """The same for all of a node's tests at once."""
        raise NotImplementedError(f"{type(self).__name__} needs a split_crit_value or a split_crit_values.")

    def _judge_array(self, array: Floats, total: float) -> Floats:
        """For bags by classes by tests, with the margins last."""
        with np.errstate(divide="ignore", invalid="ignore"):  # an empty bag is no fault of the formula's
            values = self.split_crit_values(
                Distributions(array[:-1, :-1], array[:-1, -1], array[-1, :-1], array[-1, -1]), total
            )
        values = np.ascontiguousarray(values, np.float64)
        if values.shape != array.shape[2:] or np.isnan(values[array[-1, -1] > 0]).any():
            raise J48pyError(
                f"{type(self).__name__}.split_crit_values must give one number for each test, and no NaN. "
                "Mind that a bag or a class can have the weight 0."
            )
        return values

    def _cut_value(self, table: Any) -> float:
        """What ranks one attribute's cuts, where Weka's last bit is not that of a stock `split_crit_value`."""
        return self.split_crit_value(table)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
