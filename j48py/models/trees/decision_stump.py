"""DecisionStump: a tree of one test."""

import functools
import math
import operator
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from j48py.core.numbers import java_double
from j48py.core.options import learnt, with_options
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Floats, Instances
from j48py.kernels.base.sort_chain import SortChain, sums_are_exact
from j48py.kernels.scan.stump import StumpSearch
from j48py.models.capabilities import Capabilities
from j48py.models.rules.zero_r import ZeroR
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.node import Context
from j48py.trees.stump import StumpNode, StumpSplit

# Sums of squares lose a class that lies this many ranges from 0, and overflow for a huge one.
FAR_FROM_ZERO = 1e5
HUGE = 1e100


def testable(header: Header) -> list[tuple[int, int]]:
    """The index of each attribute that can be tested, with its number of labels; −1 if it is numeric."""
    attributes = ((index, header.attributes[index]) for index in header.predictors)
    return [(index, len(each.values) or -1) for index, each in attributes if each.values or each.is_numeric]


def prepare_search(data: Instances, targets: Floats, *, any_weights: bool) -> StumpSearch:
    """Sort rows that all have a class, for their own weights or for any."""
    attributes, nominal = testable(data.header), data.class_attribute.is_nominal
    order = SortChain(data.values, any_weights or not nominal or not sums_are_exact(data.weights))
    num_labels = sum(count for _, count in attributes if count > 0)
    search = StumpSearch(order, targets, data.num_classes if nominal else 0, data.weights, num_labels)
    for index, count in attributes:
        search.add_attribute(index, count)
    return search


@with_options
class DecisionStump(TreeModel):
    """One test, with a branch for missing values, for a nominal or a numeric class. Mostly used with boosting."""

    root: StumpNode = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, numeric_class=True)

    def learn(self, data: Instances) -> None:
        data = data.without_missing_class()
        if not testable(self.header):
            self._learn_no_test(data)
        elif self.header.class_attribute.is_numeric:
            self._learn_means(data)
        else:
            self.build_from(
                self.header, prepare_search(data, data.class_values.copy(), any_weights=False), data.weights
            )

    def build_from(self, header: Header, search: StumpSearch, weights: Floats) -> Self:
        """Learn a nominal class from rows that are already sorted."""
        attribute, point, (left, right, missing, known) = search.best_test(weights)
        if_missing = _shares(missing) or _shares(known) or known
        self.header, context = header, _context(header)
        everything = list(map(operator.add, known, missing))
        self.root = StumpNode(context, everything, _shares(everything) or everything)
        self.root.split = StumpSplit(header, attribute, point)
        self.root.sons = [
            StumpNode(context, left, _shares(left) or if_missing),
            StumpNode(context, right, _shares(right) or if_missing),
            StumpNode(context, missing, if_missing),
        ]
        return self

    def _learn_means(self, data: Instances) -> None:
        least, greatest = float(data.class_values.min()), float(data.class_values.max())
        size = max(-least, greatest)
        offset = least if size > FAR_FROM_ZERO * (greatest - least) > 0 else 0.0
        scale = 2.0 ** (math.frexp(size)[1] - 1) if size > HUGE else 1.0
        search = prepare_search(data, (data.class_values - offset) / scale, any_weights=False)
        attribute, point, (left, right, missing, everything) = search.best_test(data.weights)
        context = _context(self.header)

        def make_node(weight: float, total: float, squares: float) -> StumpNode:
            mean = total / weight if weight > 0 else everything[1] / (everything[0] or 1.0)
            answer = min(max(mean * scale + offset, -size), size) if scale > 1 else mean + offset
            return StumpNode(context, [weight, (squares - mean * total) * scale * scale], [answer])

        self.root = make_node(*everything)
        self.root.split = StumpSplit(self.header, attribute, point)
        self.root.sons = [make_node(*side) for side in (left, right, missing)]

    def _learn_no_test(self, data: Instances) -> None:
        answer = ZeroR().build_unchecked(data).answer
        if self.header.class_attribute.is_numeric:
            sums = [data.sum_of_weights, float(data.weights @ (data.class_values - answer) ** 2)]
        else:
            sums = np.bincount(data.class_values.astype(np.intp), data.weights, data.num_classes).tolist()
        self.root = StumpNode(_context(self.header), sums, answer.tolist())

    def as_rule(self) -> tuple[int, float, float, float, float, float]:
        """For a nominal class: the attribute, the range that goes left, and the class that each branch predicts."""
        split = self.root.split
        low, high = (-math.inf, split.threshold) if split.threshold is not None else (split.label, split.label)
        left, right, missing = (_winner(son.answer) for son in self.root.sons)
        return split.att_index, low, high, left, right, missing

    def describe(self) -> str:
        if self.root.is_leaf:
            baseline = ZeroR().restore(self.header, State(self.root.get_state()))
            return baseline.describe_in_place_of("DecisionStump")
        labels, split = self.header.class_attribute.values, self.root.split
        classifications, distributions = "", "\nClass distributions\n\n"
        for index, son in enumerate(self.root.sons):
            test = split.left_side(self.header) + split.right_side(index, self.header)
            answer = labels[np.argmax(son.answer)] if labels else java_double(son.answer[0])
            classifications += f"{test} : {answer}\n"
            distributions += "\t\n".join([f"{test}\n" + "\t".join(labels), "\t".join(map(java_double, son.answer)), ""])
        return f"Decision Stump\n\nClassifications\n\n{classifications}{distributions if labels else ''}"

    def measures(self) -> dict[str, float]:
        return {}

    def get_state(self) -> dict[str, Any]:
        if self.root.is_leaf:
            return super().get_state()
        split = self.root.split
        test = {"label": split.label} if split.threshold is None else {"threshold": split.threshold}
        return {"attribute": split.att_index, **test, **super().get_state()}

    def set_state(self, state: State) -> None:
        context, attributes = _context(self.header), dict(testable(self.header))
        self.root, *sons = (
            StumpNode.from_state(node, context) for node in state["nodes"].items(4 if attributes else 1)
        )
        if sons:
            index = state["attribute"].index()
            if index not in attributes:
                state["attribute"].refuse("an attribute that can be tested")
            numeric = attributes[index] < 0
            point = state["threshold"].number(finite=False) if numeric else state["label"].index(attributes[index])
            if math.isnan(point):
                state["threshold"].refuse("a number")
            self.root.split, self.root.sons = StumpSplit(self.header, index, point), sons


def _context(header: Header) -> Context:
    context = Context()
    context.header = header
    return context


def _shares(weights: list[float]) -> list[float] | None:
    total = functools.reduce(operator.add, weights)  # one at a time, as Weka does and Python's `sum` may not
    return [weight / total for weight in weights] if total else None


def _winner(shares: Sequence[float]) -> float:
    greatest = max(shares)
    return float(shares.index(greatest)) if greatest > 0 else math.nan
