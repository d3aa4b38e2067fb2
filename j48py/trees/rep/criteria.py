"""REPTree's measures of a split. Rounding settles ties between tests, so each sum runs in Weka's order."""

from collections.abc import Iterable

from j48py.core.compare import EPSILON
from j48py.data.instances import Instance
from j48py.trees.criterion import SplitCriterion
from j48py.trees.distribution import Distribution, added
from j48py.trees.entropy import entropy_in_branches
from j48py.trees.moments import Moments, spread


class EntropyReduction(SplitCriterion):
    """The information gain of a table that has the rows with a missing value in it, as fractions."""

    def split_crit_value(self, known: Distribution, total: float | None = None) -> float:
        per_class = map(added, zip(*known.per_class_per_bag, strict=True))
        return self.prior(per_class) - entropy_in_branches(known, EPSILON)

    def prior(self, per_class: Iterable[float]) -> float:
        """The entropy of the class, in bits."""
        return entropy_in_branches(Distribution([per_class]), EPSILON)

    def _cut_value(self, table: Distribution) -> float:
        return self.prior(table.per_class) - entropy_in_branches(table, EPSILON)


class VarianceReduction(SplitCriterion):
    """By how much a test lowers the summed squared distance from the mean."""

    def split_crit_value(self, known: Moments, total: float | None = None) -> float:
        return spread(*known.whole) + self._cut_value(known)

    def _cut_value(self, table: Moments) -> float:
        return -added(spread(*sums) for sums in table.sums)


class REPMoments(Moments):
    def shift(self, source: int, target: int, instance: Instance) -> None:
        """With the square bracketed otherwise than where a row is added."""
        y, weight = instance.class_value - self.offset, instance.weight
        for place, term in enumerate((weight, y * weight, y * (y * weight))):
            self.sums[source][place] -= term
            self.sums[target][place] += term
