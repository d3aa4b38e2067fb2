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

SMALL_MATRIX = 1_000_000  # rows times attributes squared, below which all of it costs less than asking for each row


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

    _matrix: "_CorrelationMatrix" = learnt()

    def learn(self, data: Instances) -> None:
        self._matrix = _CorrelationMatrix(data.without_missing_class(), missing_separate=self.missing_separate)

    def evaluate_subset(self, subset: Subset) -> float:
        return _merits(self._matrix.sums(self.predictors_among(subset)))[0]

    def evaluate_neighbours(self, subset: Subset, changes: Sequence[int]) -> list[float]:
        if not is_stock(self, "CfsSubsetEval.evaluate_subset"):
            return super().evaluate_neighbours(subset, changes)
        changes = list(changes)
        self.predictors_among(changes)
        return _merits(self._matrix.sums(self.predictors_among(subset), changes))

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


def _merits(sums: Floats) -> list[float]:
    """Σσ·ρ over the root of Σσ² + Σ2·σ·σ·ρ; 0 for no attributes."""
    relevance, redundancy = sums[0], sums[1]
    merits: list[float] = (relevance / np.sqrt(np.where(redundancy > 0, redundancy, np.inf))).tolist()
    return merits


def _rounded(correlations: Floats) -> Floats:
    return correlations.astype(np.float32).astype(np.float64)


class _CorrelationMatrix:
    """Only the rows that a search comes to are worked out. As in Weka, they are rounded to 32-bit floats.

    A void correlation counts 0 with the class and 1 with another attribute, so that such an attribute is never wanted.
    """

    def __init__(self, data: Instances, *, missing_separate: bool) -> None:
        measure = UncertaintyCorrelations if data.class_attribute.is_nominal else PearsonCorrelations
        self.measure = measure(data, missing_separate=missing_separate)
        self.pending = np.arange(data.num_attributes, dtype=np.int64)  # the attributes that have no row yet
        self.done: list[int] = []  # the others, in the order of `rows`
        self.row_of = np.full(data.num_attributes, -1, np.int64)
        self.rows = np.empty((1, data.num_attributes))
        self.with_class = _rounded(self.measure.between(data.class_index, self.pending, 0.0))
        self.scales = np.ones(data.num_attributes) if self.measure.scales is None else self.measure.scales
        if isinstance(self.measure, UncertaintyCorrelations) and data.values.size * data.num_attributes < SMALL_MATRIX:
            firsts, seconds = np.nonzero(self.pending[:, None] < self.pending)
            self.rows = np.ones((data.num_attributes,) * 2)
            pairs = _rounded(self.measure.between(firsts, seconds, 1.0))
            self.rows[firsts, seconds] = self.rows[seconds, firsts] = pairs
            self.row_of, self.done = self.pending, self.pending.tolist()

    def between(self, attribute: int, others: Order) -> Floats:
        if (row := self.row_of[attribute]) < 0:
            return _rounded(self.measure.between(attribute, others, 1.0))
        found: Floats = self.rows[row, others]
        return found

    def sums(self, members: list[int], changes: Sequence[int] | None = None) -> Floats:
        """The two sums of the merit: of the rising members, or else of each subset that one change makes of them."""
        for member in set(members).difference(self.done):
            self._add_row(member)
        indices, changed = np.array(members, np.int64), np.array([-1] if changes is None else changes, np.int64)
        if changes is not None and self.measure.scales is None:
            return plain_sums(indices, changed, self.rows, self.row_of, self.with_class)
        return weighted_sums(indices, changed, self.rows, self.row_of, self.with_class, self.scales)

    def _add_row(self, attribute: int) -> None:
        count = len(self.done)
        if count == len(self.rows):
            self.rows = np.concatenate([self.rows, self.rows])
        self.pending = self.pending[self.pending != attribute]
        self.rows[count, self.pending] = self.between(attribute, self.pending)
        self.rows[count, self.done] = self.rows[:count, attribute]
        self.row_of[attribute] = count
        self.done.append(attribute)
