"""The two measures of a split. Both take the table of the rows whose tested value is known, and the node's weight."""

import math
from collections.abc import Iterable

from j48py.core.compare import EPSILON, equal
from j48py.trees.distribution import Distribution


def weighted_entropy(weights: Iterable[float]) -> float:
    """The entropy of these weights in bits, times their sum."""
    parts = [weight for weight in weights if weight >= EPSILON]
    total = sum(parts)
    return sum(weight * math.log2(total / weight) for weight in parts)


class InfoGainSplitCrit:
    """How many bits of the class a test reveals. Rows whose value is missing reveal none."""

    def split_crit_value(self, known: Distribution, total: float | None = None) -> float:
        total = known.total if total is None else total
        before = weighted_entropy(known.per_class)
        after = sum(weighted_entropy(bag) for bag in known.per_class_per_bag)
        if total <= 0 or equal(known.total / total * (before - after), 0):
            return 0.0
        return (before - after) / total


class GainRatioSplitCrit:
    """The gain for each bit that it takes to name the branch, which holds back tests with many branches."""

    def split_info(self, known: Distribution, total: float | None = None) -> float:
        """The entropy of the branches, with "missing" as one more."""
        total = known.total if total is None else total
        entropy = weighted_entropy([*known.per_bag, total - known.total])
        return 0.0 if equal(entropy, 0) else entropy / total

    def split_crit_value(self, known: Distribution, total: float | None = None, gain: float | None = None) -> float:
        gain = InfoGainSplitCrit().split_crit_value(known, total) if gain is None else gain
        split_info = self.split_info(known, total)
        return gain / split_info if split_info else 0.0
