"""Prediction by any tree, laid out as a flat table in which the sons of a node are neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import Bytes, Doubles, Index, Int, IntMatrix, Ints, Matrix, ReadMatrix
from cython.cimports.j48py.kernels.base.fields import ATT_INDEX, BRANCH_OF_LABEL, SONS, SPLIT, THRESHOLD

if TYPE_CHECKING:
    from numpy.typing import NDArray

BLOCK = cython.declare(Index, 256)  # rows that go down together
INFINITY = cython.declare(cython.double, np.inf)
MOST_WAYS = cython.declare(Index, 30_000_000)  # each label of each nominal test is one
NO_SHARES = cython.declare(Doubles, np.empty(0))


@cython.final
@cython.cclass
class FlatTree:
    """Any number of threads may predict with it.

    A value leads on to `onward[start + (value > bound) + min(value, most)]`: a numeric test's `most` is 0, and no label
    exceeds a nominal one's `bound`. A leaf leads back to itself, and its `first` is its row of `outputs`.
    """

    attribute: Ints
    bound: Doubles
    most: Doubles
    start: Ints
    onward: Ints
    first: Ints  # of the node's sons
    num_sons: Ints
    outputs: Matrix
    width: Index
    has_labels: cython.bint
    is_asked: Bytes
    shares: Doubles  # of its parent's missing values that go to each node; empty until a value is missing
    # A leaf with a linear model adds the terms from term_start[leaf] to term_start[leaf + 1].
    term_start: Ints
    term_attribute: Ints
    term_coefficient: Doubles
    term_fill: Doubles

    def __init__(self, nodes: list[Any], parents: list[Any], width: Index, answer: str, only_for: Any = None) -> None:
        """For a tree `level_by_level`. Each leaf's method `answer(parent)` gives numbers, or a LinearModel.

        If it is `only_for` some rows, the nodes that they do not reach are asked nothing.
        """
        self.width = width
        ints: IntMatrix = np.zeros((4, len(nodes)), np.int32)
        self.attribute, self.start, self.first, self.num_sons = ints[0], ints[1], ints[2], ints[3]
        self.bound, self.most = np.zeros(len(nodes)), np.zeros(len(nodes))
        self.shares, self.has_labels = NO_SHARES, False
        self.onward = np.empty(3 * len(nodes), np.int32)
        used: Index = 0
        first_son: Index = 1
        for i in range(len(nodes)):
            node = nodes[i]
            num_sons: Index = len(SONS.of(node))
            self.start[i], self.bound[i] = used, INFINITY
            if not num_sons:
                self.onward[used], used = i, used + 1
                continue
            split = SPLIT.of(node)
            self.attribute[i], self.first[i], self.num_sons[i] = ATT_INDEX.of(split), first_son, num_sons
            threshold, branch_of_label = THRESHOLD.of(split), BRANCH_OF_LABEL.of(split)
            count: Index = num_sons if branch_of_label is None else len(branch_of_label)
            if not 0 <= self.attribute[i] < width or count < (1 if threshold is None else 2):
                raise ValueError("a node's test does not fit the attributes, or its sons")
            if threshold is None:
                self.most[i], self.has_labels = count - 1, True
            else:
                self.bound[i] = split.bound if split.strict else threshold
            if used + count > MOST_WAYS:
                raise OverflowError("too many labels to lay out")
            if used + count + len(nodes) > self.onward.shape[0]:
                self.onward = np.resize(self.onward, 2 * (used + count + len(nodes)))
            for j in range(count):
                self.onward[used + j] = first_son + (j if branch_of_label is None else branch_of_label[j])
                if not first_son <= self.onward[used + j] < first_son + num_sons:
                    raise ValueError("a node's test sends a label to a son that it does not have")
            for j in range(first_son, first_son + num_sons):
                self.attribute[j] = self.attribute[i]  # what a leaf looks at in vain must not be missing
            used += count
            first_son += num_sons
        self.is_asked = np.zeros(len(nodes), np.uint8)
        if only_for is None:
            self.is_asked[:] = 1
        else:
            self._mark(only_for)
        answers: list[Any] = []
        for i in range(len(nodes)):
            if self.is_asked[i] and not self.num_sons[i]:
                self.first[i] = len(answers)
                answers.append(getattr(nodes[i], answer)(parents[i]))
        self._keep_answers(answers)

    @cython.cfunc
    def _mark(self, values: ReadMatrix) -> cython.int:
        """The leaves that these rows reach, and the nodes at which they miss a value."""
        if values.shape[1] != self.width:
            raise ValueError(f"a row must have {self.width} values")
        pending: Ints = np.empty(self.first.shape[0], np.int32)
        son: Index
        for row in range(values.shape[0]):
            count: Index = 1
            pending[0] = 0
            while count:
                count -= 1
                node: Index = self._follow(values, row, pending[count])
                self.is_asked[node] = True
                for son in range(self.num_sons[node]):
                    pending[count], count = self.first[node] + son, count + 1
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _follow(self, values: ReadMatrix, row: Index, node: Index) -> Index:
        """Down to a leaf, or to a test whose value is missing."""
        while self.num_sons[node] and values[row, self.attribute[node]] == values[row, self.attribute[node]]:
            node = self._son(node, values[row, self.attribute[node]], True)
        return node

    @cython.cfunc
    def _keep_answers(self, answers: list[Any]) -> cython.int:
        is_linear: cython.bint = hasattr(answers[0], "coefficients")
        self.outputs = np.empty((len(answers), 1 if is_linear else len(answers[0])))
        self.term_start = np.zeros(len(answers) + 1 if is_linear else 0, np.int32)
        if not is_linear:
            for leaf in range(len(answers)):
                numbers = answers[leaf]
                if len(numbers) != self.outputs.shape[1]:
                    raise ValueError("every leaf must predict as many numbers")
                for i in range(self.outputs.shape[1]):
                    self.outputs[leaf, i] = numbers[i]
            return 0
        attributes: list[int] = []
        coefficients: list[float] = []
        fills: list[float] = []
        for leaf in range(len(answers)):
            model = answers[leaf]
            attributes.extend(model.attributes)
            coefficients.extend(model.coefficients)
            fills.extend(model.fills or [np.nan] * len(model.attributes))
            self.outputs[leaf, 0], self.term_start[leaf + 1] = model.intercept, len(attributes)
        self.term_attribute = np.array(attributes, np.int32)
        self.term_coefficient, self.term_fill = np.array([coefficients, fills], np.float64)
        if len(coefficients) != len(attributes) or (
            attributes and not 0 <= min(attributes) <= max(attributes) < self.width
        ):
            raise ValueError("a leaf's equation does not fit the attributes")
        return 0

    def predict(self, values: ReadMatrix, root: Any) -> NDArray[np.float64]:
        """`root` is that of the tree again, which is asked for its `missing_shares` when they are first needed."""
        if values.shape[1] != self.width:
            raise ValueError(f"a row must have {self.width} values")
        result = np.empty((values.shape[0], self.outputs.shape[1]))
        out: Matrix = result
        reached: Ints = np.empty(values.shape[0] + BLOCK, np.int32)  # and at its end, a list of the rows on their way
        stopped: Index = 0
        with cython.nogil:
            for block in range((values.shape[0] + BLOCK - 1) // BLOCK):
                first: Index = block * BLOCK
                end: Index = min(first + BLOCK, values.shape[0])
                if self.has_labels:  # each call is compiled apart
                    self._descend_together(values, first, end, reached, True)
                else:
                    self._descend_together(values, first, end, reached, False)
                for row in range(first, end):
                    if self.num_sons[reached[row]]:
                        stopped += 1
                    else:
                        self._answer(values, row, reached[row], out, row)
        if stopped:
            if not self.shares.shape[0]:
                self._keep_shares(root)
            self._predict_with_missing(values, reached, out)
        return result

    @cython.cfunc
    def _keep_shares(self, root: Any) -> cython.int:
        listed: list[float] = [1.0]
        i: Index
        for i, node in enumerate(level_by_level(root, [])[: self.first.shape[0]]):
            if sons := SONS.of(node):
                listed.extend(node.missing_shares() if self.is_asked[i] else [0.0] * len(sons))
        if len(listed) != self.first.shape[0]:
            raise ValueError("a node does not give one share of a missing value to each son")
        shares: Doubles = np.array(listed, np.float64)
        if not self.shares.shape[0]:  # or another thread was first, and is using its own
            self.shares = shares
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _son(self, node: Index, value: float, has_labels: cython.bint) -> Index:
        """Without a branch that depends on the value. A missing one gives some son."""
        place: Index = self.start[node] + (1 if value > self.bound[node] else 0)
        if has_labels:
            place += cython.cast(Int, abs(value) if abs(value) < self.most[node] else self.most[node])
        return self.onward[place]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _descend_together(
        self, values: ReadMatrix, first: Index, end: Index, reached: Ints, has_labels: cython.bint
    ) -> cython.void:
        """A few levels at a time, so that no row waits for another. One that meets a missing value stops short."""
        listed: Index = values.shape[0]
        count: Index = end - first if self.num_sons[0] else 0
        _: Index
        for i in range(end - first):
            reached[first + i], reached[listed + i] = 0, first + i
        while count:
            left: Index = 0
            for i in range(count):
                row: Index = reached[listed + i]
                node: Index = reached[row]
                seen: float = 0.0
                for _ in range(3):
                    value: float = values[row, self.attribute[node]]
                    seen += abs(value)
                    node = self._son(node, value, has_labels)
                if seen == seen:
                    reached[row], reached[listed + left] = node, row
                    left += 1 if self.num_sons[node] else 0
            count = left

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _answer(self, values: ReadMatrix, row: Index, node: Index, out: Matrix, at: Index) -> cython.void:
        leaf: Index = self.first[node]
        if self.term_start.shape[0]:
            terms: float = 0.0
            for i in range(self.term_start[leaf], self.term_start[leaf + 1]):
                value: float = values[row, self.term_attribute[i]]
                terms += self.term_coefficient[i] * (value if value == value else self.term_fill[i])
            out[at, 0] = terms + self.outputs[leaf, 0]
        else:
            for i in range(self.outputs.shape[1]):
                out[at, i] = self.outputs[leaf, i]

    @cython.cfunc
    def _predict_with_missing(self, values: ReadMatrix, reached: Ints, out: Matrix) -> cython.int:
        """Each node with a missing value has its own sum, as in Weka: the last bit decides ties in a ROC curve."""
        deepest: Index = self.first.shape[0] - self.outputs.shape[0] + 2
        sums: Matrix = np.zeros((deepest + 1, out.shape[1]))  # the last row holds a leaf's answer
        weights: Doubles = np.empty(deepest)
        waiting: IntMatrix = np.empty((deepest, 2), np.int32)  # the next son, and the end of the sons
        with cython.nogil:
            for row in range(values.shape[0]):
                node: Index = reached[row]
                if not self.num_sons[node]:
                    continue
                level: Index = 0
                weights[0], waiting[0, 0], waiting[0, 1] = 1.0, node, node + 1
                while level >= 0:
                    node = waiting[level, 0]
                    waiting[level, 0] += 1
                    if node == waiting[level, 1]:
                        for i in range(out.shape[1]):
                            if level:
                                sums[level - 1, i] += sums[level, i]
                            else:
                                out[row, i] = sums[0, i]
                            sums[level, i] = 0
                        level -= 1
                    elif not level or self.shares[node] > 0:
                        weight: float = self.shares[node] * weights[level] if level else 1.0
                        node = self._follow(values, row, node)
                        if self.num_sons[node]:
                            level += 1
                            weights[level], waiting[level, 0] = weight, self.first[node]
                            waiting[level, 1] = self.first[node] + self.num_sons[node]
                        else:
                            self._answer(values, row, node, sums, deepest)
                            for i in range(out.shape[1]):
                                sums[level, i] += weight * sums[deepest, i]
        return 0


@cython.ccall
def level_by_level(root: Any, parents: list[Any]) -> list[Any]:
    """The nodes; each one's parent is added to `parents`."""
    nodes: list[Any] = [root]
    parents.append(None)
    for node in nodes:  # which grows on the way
        for son in SONS.of(node):
            nodes.append(son)
            parents.append(node)
    return nodes


def first_best(distributions: ReadMatrix, margin: float) -> NDArray[np.float64]:
    """Each row's most probable class, a later one winning only by more than the margin; NaN if all are 0."""
    result = np.empty(distributions.shape[0])
    out: Doubles = result
    nothing: float = np.nan
    with cython.nogil:
        for row in range(distributions.shape[0]):
            best: Index = 0
            greatest: float = -1.0
            total: float = 0.0
            for label in range(distributions.shape[1]):
                total += distributions[row, label]
                if distributions[row, label] - greatest > margin:
                    best, greatest = label, distributions[row, label]
            out[row] = best if total > 0 else nothing
    return result
