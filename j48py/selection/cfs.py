"""CfsSubsetEval: Hall's correlation-based feature selection."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from j48py.core.options import learnt, option, with_options
from j48py.core.overrides import is_stock
from j48py.data.folds import Order
from j48py.data.instances import Floats, Instances
from j48py.kernels.selection.subset_sums import plain_sums, weighted_sums
from j48py.selection.correlations import PearsonCorrelations, UncertaintyCorrelations
from j48py.selection.evaluator import Subset, SubsetEvaluator
from j48py.selection.search import only_one


@with_options
class CfsSubsetEval(SubsetEvaluator):
    """A good subset's attributes correlate with the class, and not with each other."""

    takes_weights = False
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {
        "-Z": ("all correlations in advance, which changes no result", "to leave it out"),
        "-D": ("debugging output", "to leave it out"),
    }

    missing_separate: bool = option(False, "-M", "Take missing for one more label.")
    locally_predictive: bool = option(
        True, "-L", "After the search, add each attribute that is nearer to the class than to any member."
    )
    pool_size: int = option(1, "-P", "Accepted as 1.", only_one("-P"))
    num_threads: int = option(1, "-E", "Accepted as 1.", only_one("-E"))

    _matrix: "CorrelationMatrix" = learnt()

    def learn(self, data: Instances) -> None:
        self._matrix = CorrelationMatrix(data.without_missing_class(), missing_separate=self.missing_separate)

    def evaluate_subset(self, subset: Subset) -> float:
        return _merits(*self._matrix.sums(self.predictors_among(subset)))[0]

    def evaluate_neighbours(self, subset: Subset, changes: Sequence[int]) -> list[float]:
        if not is_stock(self, "CfsSubsetEval.evaluate_subset"):
            return super().evaluate_neighbours(subset, changes)
        self.predictors_among(changes)
        return _merits(*self._matrix.sums(self.predictors_among(subset), changes))

    def post_process(self, attributes: list[int]) -> list[int]:
        """Offer the other attributes, the nearest to the class first. Each joins unless it is nearer to a member."""
        if not self.locally_predictive:
            return attributes
        members, with_class = self.predictors_among(attributes), self._matrix.with_class
        offered = np.array(sorted(set(self.header.predictors).difference(members)), np.int64)
        offered = offered[(-with_class[offered]).argsort(kind="stable")]
        for member in members:
            offered = offered[self._matrix.between(member, offered) <= with_class[offered]]
        while len(offered):
            newcomer, offered = int(offered[0]), offered[1:]
            members.append(newcomer)
            offered = offered[self._matrix.between(newcomer, offered) <= with_class[offered]]
        return sorted(members)

    def describe(self) -> str:
        return (
            "\tCFS Subset Evaluator\n"
            + "\tTreating missing values as a separate value\n" * self.missing_separate
            + "\tIncluding locally predictive attributes\n" * self.locally_predictive
        )


def _merits(relevance: Floats, redundancy: Floats) -> list[float]:
    """Σσ·ρ over the root of Σσ² + Σ2·σ·σ·ρ; 0 for no attributes."""
    merits = np.divide(relevance, np.sqrt(redundancy), out=np.zeros_like(relevance), where=redundancy > 0)
    return list(merits.tolist())


class CorrelationMatrix:
    """Only the rows that a search comes to are worked out. As in Weka, they are rounded to 32-bit floats.

    A void correlation counts 0 with the class and 1 with another attribute, so that such an attribute is never wanted.
    """

    def __init__(self, data: Instances, *, missing_separate: bool) -> None:
        measure = UncertaintyCorrelations if data.class_attribute.is_nominal else PearsonCorrelations
        self._measure = measure(data, missing_separate=missing_separate)
        self._indices = np.arange(data.num_attributes, dtype=np.int64)
        self._rows: dict[int, Floats] = {}
        self.with_class = self._rounded(data.class_index, self._indices, 0.0)

    def between(self, attribute: int, others: Order) -> Floats:
        known = self._rows.get(attribute)
        return self._rounded(attribute, others, 1.0) if known is None else known[others]

    def sums(self, members: Sequence[int], changes: Sequence[int] | None = None) -> Floats:
        """The two sums of the merit: of the rising members, or else of each subset that one change makes of them."""
        indices, scales = self._indices.take(np.array(members, np.int64)), self._measure.scales
        rows = np.array([self._row(member) for member in members]).reshape(len(members), len(self._indices))
        if changes is None:
            scales = np.ones(len(self._indices)) if scales is None else scales
            return weighted_sums(indices, np.array([-1], np.int64), rows, self.with_class, scales)
        changed = self._indices.take(np.array(changes, np.int64))
        if scales is None:
            return plain_sums(indices, changed, rows, self.with_class)
        return weighted_sums(indices, changed, rows, self.with_class, scales)

    def _row(self, attribute: int) -> Floats:
        if attribute not in self._rows:
            row = np.full(len(self._indices), np.nan)
            row[list(self._rows)] = [other[attribute] for other in self._rows.values()]
            lacking = self._indices[np.isnan(row)]
            row[lacking] = self._rounded(attribute, lacking, 1.0)
            self._rows[attribute] = row
        return self._rows[attribute]

    def _rounded(self, attribute: int, others: Order, void: float) -> Floats:
        return self._measure.between(attribute, others, void).astype(np.float32).astype(np.float64)
