"""DecisionStump: a tree of one test."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from j48py.core.errors import J48pyError
from j48py.core.numbers import java_double
from j48py.core.options import learnt, with_options
from j48py.core.overrides import is_stock
from j48py.core.state import State
from j48py.data.header import Header
from j48py.data.instances import Instances
from j48py.models.capabilities import Capabilities
from j48py.models.rules.zero_r import ZeroR
from j48py.models.saving.shape import check_tests
from j48py.models.trees.tree_model import TreeModel
from j48py.trees.flattening import check_shape
from j48py.trees.stump import StumpNode, StumpSplit


def testable(header: Header) -> dict[int, int | None]:
    """The attributes that can be tested, each with its number of labels; None if it is numeric."""
    return {index: count for index, count in header.label_counts.items() if count != 0}


@with_options
class DecisionStump(TreeModel):
    """One test, with a branch for missing values, for a nominal or a numeric class. Mostly used with boosting."""

    root: StumpNode = learnt()

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(nominal_class=True, numeric_class=True)

    def make_tree(self) -> StumpNode:
        """The root, not yet grown. Override this to have the stump use a node class of your own."""
        return StumpNode()

    def learn(self, data: Instances) -> None:
        data, self.root = data.without_missing_class(), self.make_tree()
        if testable(self.header):
            self.root.build_tree(data)
            return
        answer = ZeroR().train(data).answer
        if self.header.class_attribute.is_numeric:
            sums = [data.sum_of_weights, float(data.weights @ (data.class_values - answer) ** 2)]
        else:
            sums = np.bincount(data.class_values.astype(np.intp), data.weights, data.num_classes).tolist()
        self.root.context.header, self.root.sums, self.root.answer = self.header, sums, answer.tolist()

    def as_rule(self) -> tuple[int, float, float, float, float, float]:
        """For a nominal class: the attribute, the range that goes left, and the class that each branch predicts."""
        split = self.root.split
        low, high = (-math.inf, split.threshold) if split.threshold is not None else (split.label, split.label)
        left, right, missing = (_winner(son.prediction(self.root)) for son in self.root.sons)
        return split.att_index, low, high, left, right, missing

    def describe(self) -> str:
        if self.root.is_leaf:
            baseline = ZeroR().restore(self.header, State({"answer": list(self.root.answer)}))
            return baseline.describe_in_place_of("DecisionStump")
        if self._is_deep():
            return f"Decision Stump, edited into a tree of {self.root.num_nodes} nodes. j48py.rules lists its leaves.\n"
        labels, split = self.header.class_attribute.values, self.root.split
        classifications, distributions = "", "\nClass distributions\n\n"
        for index, son in enumerate(self.root.sons):
            shares = son.answer if is_stock(son, "prediction") else son.prediction(self.root)
            test = split.left_side(self.header) + split.right_side(index, self.header)
            answer = labels[np.argmax(shares)] if labels else java_double(shares[0])
            classifications += f"{test} : {answer}\n"
            distributions += "\t\n".join([f"{test}\n" + "\t".join(labels), "\t".join(map(java_double, shares)), ""])
        return f"Decision Stump\n\nClassifications\n\n{classifications}{distributions if labels else ''}"

    def _is_deep(self) -> bool:
        return any(son.sons for son in self.root.sons)

    def measures(self) -> dict[str, float]:
        return {}

    def get_state(self) -> dict[str, Any]:
        if self._is_deep():
            raise J48pyError("A stump's file holds one test, and this one was edited to have more. Use pickle.")
        check_shape([self.root])
        nodes = [{"sums": list(node.sums), "answer": list(node.answer)} for node in (self.root, *self.root.sons)]
        if self.root.is_leaf:
            return {"nodes": nodes}
        check_tests([split := self.root.split])
        test = {"label": split.label} if split.threshold is None else {"threshold": split.threshold}
        return {"attribute": split.att_index, **test, "nodes": nodes}

    def set_state(self, state: State) -> None:
        attributes = testable(self.header)
        saved = state["nodes"].items(4 if "attribute" in state else 1)
        self.root, *sons = map(self._read_node, saved)
        for son in sons:
            son.context = self.root.context
        if sons:
            index = state["attribute"].index()
            if index not in attributes:
                state["attribute"].refuse("an attribute that can be tested")
            numeric = attributes[index] is None
            point = state["threshold"].number(finite=False) if numeric else state["label"].index(attributes[index] or 0)
            if math.isnan(point):
                state["threshold"].refuse("a number")
            self.root.split, self.root.sons = StumpSplit(self.header, index, point), sons

    def _read_node(self, state: State) -> StumpNode:
        node, count, numeric = self.make_tree(), self.header.num_classes, self.header.class_attribute.is_numeric
        node.context.header, node.answer = self.header, state["answer"].numbers(count)
        node.sums = state["sums"].numbers(2 if numeric else count, finite=not numeric)
        return node


def _winner(shares: Sequence[float]) -> float:
    greatest = max(shares)
    return float(shares.index(greatest)) if greatest > 0 else math.nan
