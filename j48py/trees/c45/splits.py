"""The tests that a C4.5 node can hold."""

import math
from typing import Any, ClassVar, Self

from j48py.core.compare import EPSILON
from j48py.core.errors import DataError
from j48py.core.numbers import fixed, java_double, two_decimals
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.kernels.rows.classes import count_branches, count_leaf, shared_leaf
from j48py.kernels.rows.rows import Rows
from j48py.trees.c45.criteria import GainRatioSplitCrit, InfoGainSplitCrit
from j48py.trees.c45.training_set import as_rows
from j48py.trees.distribution import Distribution
from j48py.trees.split import Split

Table = Any  # a TrainingSet, which the compiled Rows know only by its base class


class ClassifierSplitModel(Split):
    """A test, with the `distribution` of the training rows over its branches."""

    __slots__ = ("distribution", "known")

    distribution: Distribution
    known: Distribution  # of the rows whose tested value is not missing

    def check_model(self) -> bool:
        """Whether the test can be used."""
        return self.num_subsets > 0

    @property
    def shares(self) -> list[float]:
        return self.distribution.shares(EPSILON)

    def split(self, data: Instances | Rows) -> list[Rows]:
        """The rows of each branch. One whose value is missing goes down all, as fractional instances."""
        return (data if type(data) is Rows else as_rows(data)).split(self)

    def reset_distribution(self, rows: Rows) -> None:
        """Count these rows afresh, keeping the test."""
        self.known, self.distribution = count_branches(rows, self, Distribution, False)

    def dump_label(self, index: int, header: Header) -> str:
        """A bag as a leaf: `class (weight/errors)`."""
        bag = self.distribution.bag(index)
        total, errors = bag.total, bag.num_incorrect
        label = header.attributes[header.class_index].values[(bag if total > EPSILON else self.distribution).max_class]
        return f"{label} ({two_decimals(total)}{'/' + two_decimals(errors) if errors > EPSILON else ''})"

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | self.distribution.get_state()


class NoSplit(ClassifierSplitModel):
    """No test: the model of a leaf. `reason` says why there is none. Never changed, as leaves share them."""

    __slots__ = ("reason",)

    att_index = -1
    num_subsets = 1
    threshold = branch_of_label = None

    def __init__(self, distribution: Distribution, reason: str = "") -> None:
        self.distribution = distribution
        self.reason = reason

    @staticmethod
    def of(data: Instances | Rows) -> "NoSplit":
        """The leaf for these rows."""
        leaf: NoSplit = shared_leaf(as_rows(data), plain_leaf)
        return leaf

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.distribution, self.reason)

    def which_subset(self, instance: object) -> int:
        return 0

    def split(self, data: Instances | Rows) -> list[Rows]:
        return [as_rows(data)]

    def left_side(self, header: Header) -> str:
        return ""

    def right_side(self, index: int, header: Header) -> str:
        return ""

    def get_state(self) -> dict[str, Any]:
        return self.distribution.get_state()


def plain_leaf(rows: Rows) -> NoSplit:
    distribution = count_leaf(rows, Distribution)
    if distribution.total < EPSILON:
        return NoSplit(distribution, "no rows reach it")
    return NoSplit(
        distribution,
        "all rows have one class" if distribution.num_incorrect < EPSILON else "too little weight for two branches",
    )


class C45Split(ClassifierSplitModel):
    """The best test on one attribute: a branch for each label, or the threshold of greatest gain."""

    __slots__ = ("in_full", "min_num_obj", "num_candidates", "use_mdl_correction")

    binary: ClassVar[bool] = False
    info_gain_crit = InfoGainSplitCrit()
    gain_ratio_crit = GainRatioSplitCrit()

    def __init__(self, att_index: int, min_num_obj: float = 2, use_mdl_correction: bool = True) -> None:
        self.att_index = att_index
        self.min_num_obj = min_num_obj
        self.use_mdl_correction = use_mdl_correction
        self.threshold = self.branch_of_label = None
        self.num_subsets = self.num_candidates = 0
        self.in_full = False

    def build_classifier(self, data: Instances | Rows) -> Self:
        """Find the test, and count the rows by it. If it is not valid, `check_model()` then says so."""
        rows = data if type(data) is Rows else as_rows(data)
        whole: Table = rows.table
        num_labels = whole.label_counts.get(self.att_index, -1)
        if num_labels == -1:
            raise DataError(
                f"att_index {self.att_index} is not that of a numeric or nominal attribute beside the class."
            )
        valid, cut, self.num_candidates, self.in_full = whole.scanner.best_test(
            rows, self.att_index, self.min_num_obj, self.binary, self.use_mdl_correction
        )
        self.num_subsets = 2
        if num_labels is None:
            self.threshold = math.inf if cut is None else cut
        elif self.binary:
            self.branch_of_label = [int(label != cut) for label in range(num_labels)]
        else:
            self.num_subsets = num_labels or 1
        self.known, self.distribution = count_branches(rows, self, Distribution, True)
        if not valid:
            self.num_subsets = 0
        return self

    def set_split_point(self, rows: Rows) -> None:
        """Lower a threshold to a value that occurs in the whole set, which divides these rows no differently."""
        if self.threshold is not None:
            self.threshold = rows.table.value_at_or_below(self.att_index, self.threshold)

    @property
    def mdl_correction(self) -> float:
        """The bits per row that it takes to say which of the candidate thresholds was chosen."""
        if not (self.use_mdl_correction and self.num_candidates):
            return 0.0
        return math.log2(self.num_candidates) / self.distribution.total

    @property
    def info_gain(self) -> float:
        return self.info_gain_crit.split_crit_value(self.known, self.distribution.total) - self.mdl_correction

    @property
    def gain_ratio(self) -> float:
        return self.gain_ratio_crit.split_crit_value(self.known, self.distribution.total, self.info_gain)

    def threshold_text(self, threshold: float) -> str:
        return java_double(threshold) if self.in_full or self.binary else fixed(threshold, 6)

    def get_state(self) -> dict[str, Any]:
        extras = {
            "known": self.known is not self.distribution and self.known.get_state(),
            "num_candidates": self.use_mdl_correction and self.num_candidates,
            "binary": self.binary,
            "in_full": self.in_full,
        }
        return super().get_state() | {name: part for name, part in extras.items() if part}

    def set_state(self, state: State, header: Header) -> None:
        super().set_state(state, header)
        if self.num_subsets < 2 or (self.threshold is None and self.binary == (self.branch_of_label is None)):
            state.refuse("a test with two or more branches")
        if self.branch_of_label is not None and self.branch_of_label.count(0) != 1:
            state["branch_of_label"].refuse("one label against the rest")
        self.distribution = self.known = Distribution.from_state(state, self.num_subsets, header.num_classes)
        if "known" in state:
            self.known = Distribution.from_state(state["known"], self.num_subsets, header.num_classes)
        self.num_candidates = state["num_candidates"].index() if "num_candidates" in state else 0
        self.in_full = "in_full" in state and state["in_full"].flag()


class BinC45Split(C45Split):
    """As C45Split, but a nominal attribute has two branches: its best label, and the rest."""

    __slots__ = ()

    binary = True

    def right_side(self, index: int, header: Header) -> str:
        if self.threshold is not None:
            return super().right_side(index, header)
        return f" {('=', '!=')[index]} {header.attributes[self.att_index].values[self.labels(0)[0]]}"


def split_model_from_state(state: State, header: Header) -> ClassifierSplitModel:
    if "attribute" not in state:
        return NoSplit(Distribution.from_state(state, 1, header.num_classes))
    split = BinC45Split(0) if "binary" in state and state["binary"].flag() else C45Split(0)
    split.set_state(state, header)
    return split
