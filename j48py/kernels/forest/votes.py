"""A random tree as arrays, and the votes of such trees."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.j48py.kernels.base.arrays import (
    Doubles,
    Index,
    Int,
    IntMatrix,
    LongMatrix,
    Longs,
    Matrix,
    ReadDoubles,
    ReadInts,
    ReadMatrix,
)

if cython.compiled:
    from cython.cimports.cpython.exc import PyErr_CheckSignals

MANY_LABELS = 64
FEWEST_LISTED = cython.declare(cython.double, MANY_LABELS - 1)  # as a last label
NO_ANSWER = cython.declare(cython.double, np.nan)
STOP = cython.declare(Int, -(2**31))
BLOCK = cython.declare(Index, 128)  # rows that go down together


@cython.final
@cython.cclass
class PackedTree:
    """The sons of a node are neighbours, the first of them `steps` further on. Each has its share of a missing value.

    A leaf has 0 steps, the class for its attribute, and the threshold NaN, as has a test with a son for each label.
    A test of MANY_LABELS or more *lists* its sons, and leaves the empty ones out: its threshold is how many there are,
    and their `branches` are their labels. Where the header has no such attribute, there are no `branches`.

    A node's `amounts` run from its own `ends` to the next: the weights of the classes in `labels`, or else its mean,
    weight and spread. `gains` and `uses` are the sum and the number of the splits on each attribute.
    """

    arrays = cython.declare(tuple, visibility="readonly")
    empty_abstains = cython.declare(cython.bint, visibility="readonly")  # or else an empty leaf's parent answers
    num_labels: Index  # of the class; 0 if it is numeric
    last_labels: ReadDoubles  # of each attribute that is tested by label; 0 for the others
    layout: bytes  # the same, to be compared
    attributes: ReadInts
    steps: ReadInts
    thresholds: ReadDoubles
    shares: ReadDoubles
    ends: ReadInts
    labels: ReadInts
    amounts: ReadDoubles
    branches: ReadInts

    def __init__(self, arrays: tuple[Any, ...], last_labels: Any, num_labels: Index, empty_abstains: bool) -> None:
        self.arrays, self.last_labels = arrays, last_labels
        self.num_labels, self.empty_abstains, self.layout = num_labels, empty_abstains, last_labels.tobytes()
        self.attributes, self.steps, self.thresholds, self.shares, self.branches = arrays[:5]
        self.ends, self.labels, self.amounts = arrays[5:8]

    def __reduce__(self) -> tuple[Any, ...]:
        return PackedTree, (self.arrays, np.array(self.last_labels), self.num_labels, self.empty_abstains)


@cython.final
@cython.cclass
class Ballot:
    """Adds up what trees say about some rows: probabilities, or numbers times `factor` along with their `counts`."""

    values: ReadMatrix
    factor: float
    sums: Matrix
    counts: Doubles
    # What each value adds to a node's step: its label, 0 for a number, and STOP if it is missing or may be unlisted.
    jumps: IntMatrix
    has_jumps: cython.bint
    reached: Longs
    moving: Longs  # the rows that are on their way
    nodes: Longs  # and where they are
    # For each node on the way at which a row's value is missing: its sum, and its next son and their end.
    partial: Matrix
    waiting: IntMatrix

    def __init__(self, values: ReadMatrix, sums: Matrix, counts: Doubles, factor: float) -> None:
        self.values, self.sums, self.counts, self.factor = values, sums, counts, factor
        self.jumps = np.empty((values.shape[0], values.shape[1]), np.int32)
        lanes: LongMatrix = np.empty((3, BLOCK), np.int64)
        self.reached, self.moving, self.nodes = lanes[0], lanes[1], lanes[2]
        self.partial, self.waiting = np.empty((16, sums.shape[1])), np.empty((16, 2), np.int32)

    def add(self, trees: list[PackedTree]) -> None:
        """One or more, in this order."""
        first: PackedTree = trees[0]
        tree: PackedTree
        for tree in trees:
            if tree.layout != first.layout or tree.num_labels != first.num_labels:
                raise ValueError("the trees were grown under different headers")
        if first.last_labels.shape[0] != self.values.shape[1] or max(first.num_labels, 1) != self.sums.shape[1]:
            raise ValueError("the trees were grown under another header than these rows have")
        with cython.nogil:
            self._find_jumps(first)
        if self.values.shape[0] == 1:
            for start in range(0, len(trees), BLOCK):
                self._add_for_one_row(trees[start : start + BLOCK])
            return
        for tree in trees:
            if self.values.shape[0] < BLOCK:
                self._add(tree)
            else:
                with cython.nogil:
                    self._add(tree)
                if cython.compiled:
                    PyErr_CheckSignals()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_jumps(self, tree: PackedTree) -> cython.void:
        seen: Int = 0
        for row in range(self.values.shape[0]):
            for i in range(self.values.shape[1]):
                value: float = self.values[row, i]
                jump: Int = cython.cast(Int, value) if 0 <= value <= tree.last_labels[i] else 0
                jump = jump if tree.last_labels[i] < FEWEST_LISTED and value == value else STOP
                self.jumps[row, i] = jump
                seen |= jump
        self.has_jumps = seen != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _add(self, tree: PackedTree) -> cython.int:
        first: Index = 0
        while first < self.values.shape[0]:
            count: Index = min(BLOCK, self.values.shape[0] - first)
            if self.has_jumps:  # each call is compiled apart
                self._descend_together(tree, first, count, True)
            else:
                self._descend_together(tree, first, count, False)
            for i in range(count):
                self._count(tree, first + i, self.reached[i])
            first += count
        return 0

    @cython.cfunc
    def _add_for_one_row(self, trees: list[PackedTree]) -> cython.int:
        """It goes down a BLOCK of trees together, as a table's rows go down one tree."""
        tree: PackedTree
        count: Index = len(trees)
        for i in range(count):
            self.moving[i], self.reached[i] = i, 0
        while count:
            left: Index = 0
            for i in range(count):
                place: Index = self.moving[i]
                tree = trees[place]
                node: Index = self.reached[place] + self._step(tree, 0, self.reached[place], True)
                step: Index = self._step(tree, 0, node, True)
                self.reached[place], self.moving[left] = node + step, place
                left += 1 if step else 0
            count = left
        for i in range(len(trees)):
            self._count(trees[i], 0, self.reached[i])
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _count(self, tree: PackedTree, row: Index, node: Index) -> cython.int:
        """The vote on a row that has come as far as this node."""
        if tree.steps[node] or self._is_empty(tree, node):
            node = self._descend(tree, row, node if tree.steps[node] else 0)
            if node < 0:
                return 0
            if self._is_divided(tree, row, node):
                return self._add_divided(tree, row, node)
        if tree.num_labels:
            self._add_answer(tree, node, 1.0, self.sums, row)
        else:
            self._add_answer(tree, node, self.factor, self.sums, row)
            self.counts[row] += 1
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _step(self, tree: PackedTree, row: Index, node: Index, has_jumps: cython.bint) -> Index:
        """How far on the row's son is; 0 at a leaf, a missing value or listed sons. No branch can be mispredicted."""
        attribute: Index = tree.attributes[node]
        step: Index = tree.steps[node] + (1 if self.values[row, attribute] >= tree.thresholds[node] else 0)
        return max(step + self.jumps[row, attribute], 0) if has_jumps else step

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _descend_together(self, tree: PackedTree, first: Index, count: Index, has_jumps: cython.bint) -> cython.void:
        """A level at a time, so that no row waits for another. Every few levels, those that have stopped drop out."""
        _: Index
        for i in range(count):
            self.moving[i], self.nodes[i] = first + i, 0
        while count:
            for _ in range(3):
                for i in range(count):
                    self.nodes[i] += self._step(tree, self.moving[i], self.nodes[i], has_jumps)
            left: Index = 0
            for i in range(count):
                row: Index = self.moving[i]
                node: Index = self.nodes[i]
                self.reached[row - first], self.moving[left], self.nodes[left] = node, row, node
                jump: Index = self.jumps[row, tree.attributes[node]] if has_jumps else 0
                left += 1 if tree.steps[node] + jump > 0 else 0
            count = left

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _descend(self, tree: PackedTree, row: Index, node: Index) -> Index:
        """To a missing value or a leaf. An empty leaf's parent stands in for it, or else −1 for no answer."""
        parent: Index = -1
        while node >= 0 and tree.steps[node]:
            if self._is_divided(tree, row, node):
                return node
            step: Index = self._step(tree, row, node, True)
            parent, node = node, node + step if step else self._listed_son(tree, row, node)
        if node < 0 or self._is_empty(tree, node):
            node = -1 if tree.empty_abstains or parent < 0 or self._is_empty(tree, parent) else parent
        return node

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _listed_son(self, tree: PackedTree, row: Index, node: Index) -> Index:
        """By bisection; −1 if the row's label has none."""
        label: Index = cython.cast(Index, self.values[row, tree.attributes[node]])
        son: Index = node + tree.steps[node]
        count: Index = cython.cast(Index, tree.thresholds[node])
        while count > 1:
            son += (count >> 1) & -(1 if tree.branches[son + (count >> 1)] <= label else 0)
            count -= count >> 1
        return son if tree.branches[son] == label else -1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_divided(self, tree: PackedTree, row: Index, node: Index) -> cython.bint:
        value: float = self.values[row, tree.attributes[node]]
        return value != value and tree.steps[node] != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_empty(self, tree: PackedTree, node: Index) -> cython.bint:
        if not tree.num_labels:
            return tree.amounts[3 * node] != tree.amounts[3 * node]
        return tree.ends[node] == tree.ends[node + 1]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_answer(self, tree: PackedTree, node: Index, share: float, sums: Matrix, at: Index) -> cython.void:
        if not tree.num_labels:
            sums[at, 0] += share * tree.amounts[3 * node]
            return
        total: float = 0.0
        i: Index
        for i in range(tree.ends[node], tree.ends[node + 1]):
            total += tree.amounts[i]
        for i in range(tree.ends[node], tree.ends[node + 1] if total > 0 else 0):
            sums[at, tree.labels[i]] += share * (tree.amounts[i] / total)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _add_divided(self, tree: PackedTree, row: Index, node: Index) -> cython.int:
        """Each node with a missing value has its own sum, as in Weka: the last bit decides ties."""
        width: Index = self.sums.shape[1]
        level: Index = -1
        while True:
            if node >= 0:
                level += 1
                if level == self.partial.shape[0]:
                    with cython.gil:
                        self.partial = np.resize(self.partial, (2 * level, width))
                        self.waiting = np.resize(self.waiting, (2 * level, 2))
                self.waiting[level, 0] = node + tree.steps[node]
                last: float = max(tree.last_labels[tree.attributes[node]], 1.0)
                num_sons: Index = cython.cast(Index, last + 1 if last < FEWEST_LISTED else tree.thresholds[node])
                self.waiting[level, 1] = self.waiting[level, 0] + num_sons
                for i in range(width):
                    self.partial[level, i] = 0.0
            son: Index = self.waiting[level, 0]
            node = -1
            if son < self.waiting[level, 1]:
                self.waiting[level, 0] += 1
                if tree.shares[son] > 0 and not self._is_empty(tree, son):
                    node = self._descend(tree, row, son)
                    if node < 0:
                        self.partial[level, 0] += 0.0 if tree.num_labels else NO_ANSWER
                    elif not self._is_divided(tree, row, node):
                        self._add_answer(tree, node, tree.shares[son], self.partial, level)
                        node = -1
            elif level:
                level -= 1
                for i in range(width):
                    self.partial[level, i] += tree.shares[self.waiting[level, 0] - 1] * self.partial[level + 1, i]
            else:
                break
        if tree.num_labels:
            for i in range(width):
                self.sums[row, i] += self.partial[0, i]
        elif self.partial[0, 0] == self.partial[0, 0]:
            self.sums[row, 0] += self.factor * self.partial[0, 0]
            self.counts[row] += 1
        return 0


def held_trees(models: list[Any], kind: type) -> list[PackedTree]:
    """The `_tree` of each; none, unless all are packed and the models are of this class.

    A method patched onto one model adds to its fields. So all must have as many as the first, which the caller checks.
    """
    trees: list[PackedTree] = []
    count: Index = len(vars(models[0])) if models else 0
    for model in models:
        held: dict[str, Any] = model.__dict__
        if type(model) is not kind or len(held) != count or type(held.get("_tree")) is not PackedTree:
            return []
        trees.append(held["_tree"])
    return trees
