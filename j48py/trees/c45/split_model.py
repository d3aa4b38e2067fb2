"""What a C4.5 node holds: a test or none, with the distribution of its training rows."""

from typing import Self

from j48py.core.compare import EPSILON
from j48py.core.numbers import two_decimals
from j48py.core.overrides import is_stock
from j48py.data.header import Header
from j48py.data.instances import Instance, Instances
from j48py.kernels.rows.rows import Rows
from j48py.kernels.rows.sums import count_known, with_unknown
from j48py.trees.c45.training_set import as_rows
from j48py.trees.distribution import Distribution, counts_as_stock
from j48py.trees.split import ROUTING, Split, routes_by_data


class ClassifierSplitModel(Split):
    """A test, with the `distribution` of the training rows over its branches."""

    __slots__ = ("distribution", "known")

    distribution: Distribution
    known: Distribution  # of the rows that take one branch

    least_share = EPSILON

    def check_model(self) -> bool:
        """Whether the test can be used."""
        return self.num_subsets > 0

    @property
    def shares(self) -> list[float]:
        return self.distribution.shares()

    def split(self, rows: Instances | Rows) -> list[Rows]:
        return Split.split(self, rows if type(rows) is Rows else as_rows(rows))

    def reset_distribution(self, data: Instances | Rows) -> None:
        """Count these rows afresh, keeping the test: first those that take one branch, and then the fractions."""
        rows = data if type(data) is Rows else as_rows(data)
        if rows.table.remembered(counts_in_kernel, type(self)):
            known, missing = count_known(rows, self, Distribution)
            self._take_counts(rows, known, missing, rows.has_lists)
            return
        self.distribution = known = Distribution(self.num_subsets, rows.header.num_classes)
        for row in rows.as_met_by(self.att_index):
            if self.weights(row) is None:
                known.add(self.ways(row)[0][0], row)
        self.known = self.distribution = self._as_weka_sums(known) if rows.has_lists else known
        if shared := [(row, weights) for row in rows if (weights := self.weights(row)) is not None]:
            self.distribution = self.known.copy()
            if is_stock(self, *ROUTING, "shares"):
                self.distribution.add_inst_with_unknown(rows, self.att_index)
            else:
                for row, weights in shared:
                    self.distribution.add_weights(row, weights)

    def _take_counts(self, rows: Rows, known: Distribution, missing: int, is_new: bool) -> None:
        """Straight from the kernel's `count_known`, for a test that has just been found or for an old one."""
        self.known = self.distribution = self._as_weka_sums(known) if is_new and rows.has_fractions else known
        if missing:
            self.distribution = with_unknown(rows, self.known, self.known.shares())

    def _as_weka_sums(self, known: Distribution) -> Distribution:
        return known

    def class_prob(self, class_index: int, instance: Instance, subset: int) -> float:
        """The probability of a class for a row that ends in a branch, or (−1) at this node."""
        return self.distribution.prob(class_index, subset)

    def class_prob_laplace(self, class_index: int, instance: Instance, subset: int) -> float:
        return self.distribution.laplace_prob(class_index, subset)

    def dump_label(self, index: int, header: Header) -> str:
        """A bag as a leaf: `class (weight/errors)`."""
        bag = self.distribution.bag(index) if self.num_subsets > 1 else self.distribution  # as it predicts
        label = (bag if bag.total > EPSILON else self.distribution).max_class
        return label_text(header, label, bag.total, bag.num_incorrect)


class NoSplit(ClassifierSplitModel):
    """No test: the model of a leaf. `reason` says why there is none."""

    __slots__ = ("reason",)

    num_subsets = 1

    def __init__(self, distribution: Distribution, reason: str = "") -> None:
        self.distribution = distribution
        self.reason = reason

    @classmethod
    def of(cls, data: Instances | Rows) -> Self:
        """The leaf for these rows."""
        return cls(Distribution(data))

    def reset_distribution(self, data: Instances | Rows) -> None:
        self.distribution = Distribution(data)

    def which_subset(self, instance: object) -> int:
        return 0

    def split(self, rows: Instances | Rows) -> list[Rows]:
        return [as_rows(rows)]

    def left_side(self, header: Header) -> str:
        return ""

    def right_side(self, index: int, header: Header) -> str:
        return ""


def label_text(header: Header, label: int, total: float, errors: float) -> str:
    name = header.attributes[header.class_index].values[label]
    return f"{name} ({two_decimals(total)}{'/' + two_decimals(errors) if errors > EPSILON else ''})"


def counts_in_kernel(split_class: type) -> bool:
    return counts_as_stock() and routes_by_data(split_class) and is_stock(split_class, "shares")
