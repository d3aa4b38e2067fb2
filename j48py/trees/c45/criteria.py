"""The measures of a split. Each takes the table of the rows whose tested value is known, and the node's weight."""

import math
from collections.abc import Iterable

import numpy as np

from j48py.core.compare import EPSILON, equal
from j48py.data.instances import Floats
from j48py.trees.criterion import Distributions, SplitCriterion
from j48py.trees.distribution import Distribution

TINY = 1e-300  # in place of a weight of 0, where one is divided by


class EntropyBasedSplitCrit(SplitCriterion):
    """The entropies of a table. Each is in bits, times the weight that it is of."""

    in_bits = True

    def ln_func(self, weight: float) -> float:
        return weight * math.log(weight) if weight >= EPSILON else 0.0

    def entropy(self, weights: Iterable[float]) -> float:
        parts = list(filter(None, weights))
        return (self.ln_func(sum(parts)) - sum(map(self.ln_func, parts))) / math.log(2)

    def old_ent(self, bags: Distribution) -> float:
        """Of the class, before the test."""
        return self.entropy(bags.per_class)

    def new_ent(self, bags: Distribution) -> float:
        """Of the class, once the branch is known."""
        return sum(map(self.entropy, bags.per_class_per_bag))

    def split_ent(self, bags: Distribution, total: float | None = None) -> float:
        """Of the branch, with "missing" as one more for what the bags lack of the total."""
        return self.entropy([*bags.per_bag, 0.0 if total is None else total - bags.total])


class EntropySplitCrit(EntropyBasedSplitCrit):
    """The entropy that a test leaves. As in Weka less is better, so it is for judging tables, and no gain."""

    def split_crit_value(self, known: Distribution, total: float | None = None) -> float:
        return self.new_ent(known)


class InfoGainSplitCrit(EntropyBasedSplitCrit):
    """How many bits of the class a test reveals. Rows whose value is missing reveal none."""

    def split_crit_value(self, known: Distribution, total: float | None = None) -> float:
        total = known.total if total is None else total
        saved = self.old_ent(known) - self.new_ent(known)
        return 0.0 if total <= 0 or equal(known.total / total * saved, 0) else saved / total


class GainRatioSplitCrit(EntropyBasedSplitCrit):
    """The gain for each bit that it takes to name the branch, which holds back tests with many branches."""

    def split_info(self, known: Distribution, total: float | None = None) -> float:
        entropy = self.split_ent(known, total)
        return 0.0 if equal(entropy, 0) else entropy / (known.total if total is None else total)

    def split_crit_value(self, known: Distribution, total: float | None = None, gain: float | None = None) -> float:
        gain = InfoGainSplitCrit().split_crit_value(known, total) if gain is None else gain
        split_info = self.split_info(known, total)
        return gain / split_info if split_info else 0.0


class GiniSplitCrit(SplitCriterion):
    """By how much a test lowers the chance that two rows of a branch differ in class, as in CART."""

    def split_crit_values(self, known: Distributions, total: float) -> Floats:
        after = ((known.per_class_per_bag**2).sum(axis=1) / (known.per_bag + TINY)).sum(axis=0)
        before = (known.per_class**2).sum(axis=0) / (known.total + TINY)
        gains: Floats = (after - before) / (total + TINY)
        return gains


class HellingerSplitCrit(SplitCriterion):
    """How differently a class and the rest spread over the branches, for the class where that is greatest.

    How rare a class is plays no part, which suits imbalanced ones (Cieslak and Chawla, 2008).
    """

    def split_crit_values(self, known: Distributions, total: float) -> Floats:
        others = known.total - known.per_class
        own = known.per_class_per_bag / (known.per_class + TINY)
        rest = abs(known.per_bag[:, None] - known.per_class_per_bag) / np.maximum(others, EPSILON)
        squares = ((np.sqrt(abs(own)) - np.sqrt(rest)) ** 2).sum(axis=0) * (
            np.minimum(known.per_class, others) > EPSILON
        )
        distances: Floats = np.sqrt(squares.max(axis=0)) * known.total / (total + TINY)
        return distances


CRITERIA: dict[str, SplitCriterion | None] = {
    "entropy": None,
    "gini": GiniSplitCrit(),
    "hellinger": HellingerSplitCrit(),
}
