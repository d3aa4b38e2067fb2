"""NaiveBayes: the attributes are taken to be independent, given the class."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from j48py.core.errors import OptionError
from j48py.core.lacking import PartlyPorted
from j48py.core.options import learnt, option, with_options
from j48py.core.state import State
from j48py.data.instances import Floats, Instances
from j48py.filters.attribute.bins import NO_BINS, Bins
from j48py.kernels.base.sort import sorted_order, sums_are_exact
from j48py.kernels.bayes.naive_bayes import Likelihoods
from j48py.kernels.metrics.counts import class_counts
from j48py.models.base import Classifier
from j48py.models.bayes.estimators import Densities
from j48py.models.bayes.naive_bayes_text import Block, kernel_block, label_block, normal_block, table_text
from j48py.models.bayes.tables import INERT_FIRST, LabelTables, check_cells, label_counts, numeric_attributes
from j48py.models.capabilities import Capabilities

MOST_CELLS_FOR_TIES = 20_000
ROWS_AT_ONCE = 4096
LIKELIHOODS_AT_ONCE = 20_000_000


@with_options
class NaiveBayes(PartlyPorted, Classifier):
    """Naive Bayes for a nominal class, with normal or kernel densities for numbers, or bins."""

    flag_order: ClassVar[str] = INERT_FIRST
    lacking: ClassVar[Mapping[str, tuple[str, str]]] = {"-O": ("the old printed form", "the table, without -O")}

    use_kernel_estimator: bool = option(False, "-K", "Give numeric attributes kernel densities, not normal ones.")
    use_supervised_discretization: bool = option(False, "-D", "Discretize numeric attributes by the class.")
    weka_tails: bool = option(False, "-weka-tails", "Round densities far above a mean to 0, as Weka does.")

    prior: Floats = learnt()
    bins: Bins = learnt()
    # The number of labels of each attribute that is nominal or in bins, by its index.
    counted: dict[int, int] = learnt()
    tables: LabelTables = learnt()
    counts: Floats = learnt()
    # Of the other attributes, in their order.
    densities: Densities = learnt()
    _likelihoods: Likelihoods | None = learnt()

    def check_options(self) -> None:
        if self.use_kernel_estimator and self.use_supervised_discretization:
            raise OptionError("-K (use_kernel_estimator) and -D (use_supervised_discretization) clash. Remove one.")

    @property
    def capabilities(self) -> Capabilities:
        infinite = self.use_supervised_discretization
        return Capabilities(nominal_class=True, dates=False, infinite_values=infinite, needs_rows=False)

    def learn(self, data: Instances) -> None:
        data, numeric = data.without_missing_class(), numeric_attributes(self.header)
        self._lay_out(Bins.by_entropy(data, numeric) if self.use_supervised_discretization else NO_BINS)
        if self.use_supervised_discretization:
            numeric = []
        check_cells(len(numeric) * data.num_classes, "NaiveBayes")
        counts_depend_on_order = bool(numeric and self.counted) and not sums_are_exact(data.weights)
        self._estimate(data, numeric, in_wekas_order=counts_depend_on_order)

    def _estimate(self, data: Instances, numeric: list[int], *, in_wekas_order: bool) -> None:
        """Weka first sorts the rows by each numeric attribute. That is done only where it could show in a report."""
        if in_wekas_order:
            order = np.arange(len(data))
            for index in numeric:
                order = order[sorted_order(data.values[order, index])]
            data = data.take(order)
        self.densities = (Densities.of_kernels if self.use_kernel_estimator else Densities.normal)(data, numeric)
        if numeric and not in_wekas_order and self._order_shows(data):
            self._estimate(data, numeric, in_wekas_order=True)
            return
        counts, total = class_counts(data.class_values, data.weights, data.num_classes)
        self.prior = counts / total
        self.counts = self.tables.counts(self.bins.transform(data.values), data, 1.0)

    def _order_shows(self, data: Instances) -> bool:
        is_small = data.values.size <= MOST_CELLS_FOR_TIES
        return self.densities.depend_on_order or (is_small and self.densities.ties_depend_on_order)

    def _lay_out(self, bins: Bins) -> None:
        self.bins, self.counted, self._likelihoods = bins, label_counts(self.header, bins), None
        sizes = list(self.counted.values())
        check_cells((sum(sizes) + len(sizes)) * self.header.num_classes, "NaiveBayes")
        self.tables = LabelTables(list(self.counted), sizes)

    def distributions(self, values: Floats) -> Floats:
        likelihoods = self._likelihoods = self._likelihoods or self._make_likelihoods()
        values, result = self.bins.transform(values), self.prior[None].repeat(len(values), axis=0)
        per_row = len(self.densities.centres) + len(self.header.attributes) * len(self.prior)
        step = min(ROWS_AT_ONCE, LIKELIHOODS_AT_ONCE // per_row + 1)
        for first in range(0, len(values), step):
            likelihoods.predict(values[first : first + step], result[first : first + step])
        return result

    def _make_likelihoods(self) -> Likelihoods:
        lines, slots = iter(self.tables.first_lines), iter(range(len(self.densities.precisions)))
        plan: list[int] = []
        for index in self.header.predictors:
            plan += (index, 0, next(lines)) if index in self.counted else (index, 1, next(slots))
        steps = np.array(plan, np.int32).reshape(-1, 3)
        return Likelihoods(steps, self.tables.shares(self.counts), *self.densities, self.weka_tails)

    def describe(self) -> str:
        return table_text(self.header, self.prior, list(self._blocks()))

    def _blocks(self) -> Iterator[Block]:
        stretches, slots = pairwise(self.tables.first_lines), iter(range(len(self.densities.precisions)))
        for index in self.header.predictors:
            if index in self.counted:
                labels = self.bins.labels(index) if index in self.bins.cuts else self.header.attributes[index].values
                yield label_block(labels, self.counts[slice(*next(stretches))])
            else:
                yield (kernel_block if self.densities.has_kernels else normal_block)(self.densities, next(slots))

    def get_state(self) -> dict[str, Any]:
        return {"prior": self.prior, "cuts": self.bins.get_state(), "counts": self.counts, **self.densities.get_state()}

    def set_state(self, state: State) -> None:
        numeric, num_classes = numeric_attributes(self.header), self.header.num_classes
        self._lay_out(Bins.from_state(state["cuts"], numeric) if self.use_supervised_discretization else NO_BINS)
        self.prior = np.array(state["prior"].numbers(num_classes, least=0))
        if self.prior.max() > 1:
            state["prior"].refuse("a list of probabilities")
        self.counts = state["counts"].matrix(self.tables.first_lines[-1], num_classes, least=0)
        if not (self.tables.shares(self.counts) <= 1).all():
            state["counts"].refuse("counts with their totals")
        count = len(numeric) - len(self.bins.cuts)
        self.densities = Densities.from_state(state, count, num_classes, kernels=self.use_kernel_estimator)
