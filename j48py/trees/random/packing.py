"""A random tree as arrays: turning them into nodes and back, and predicting by them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from j48py.core.carry_over import memory_of
from j48py.core.collector import collector_paused
from j48py.core.overrides import all_stock
from j48py.core.threads import thread_map
from j48py.data.header import Header
from j48py.data.instances import Floats
from j48py.kernels.base.watched import Watched
from j48py.kernels.forest.votes import MANY_LABELS, Ballot, PackedTree
from j48py.trees.flattening import BY_ROW, ROUTES, classes_of
from j48py.trees.rep.node import REPSplit
from j48py.trees.shortcuts import may_skip
from j48py.trees.walk import postorder

if TYPE_CHECKING:
    from j48py.trees.random.node import RandomNode

PREDICTING = (
    *ROUTES,
    *BY_ROW,
    "prediction",
    "missing_shares",
    "is_empty",
    "distributions",
    "distribution_for_instance",
)
FEWEST_AT_ONCE = 512  # rows
MOST_AT_ONCE = 40_000  # cells, which stay in the processor's cache from one tree to the next


class TreeArrays(NamedTuple):
    """What a PackedTree holds, and explains."""

    attributes: NDArray[np.int32]
    steps: NDArray[np.int32]
    thresholds: Floats
    shares: Floats
    branches: NDArray[np.int32]
    ends: NDArray[np.int32]
    labels: NDArray[np.int32]
    amounts: Floats
    gains: Floats
    uses: NDArray[np.int64]


def arrays_of(tree: PackedTree) -> TreeArrays:
    return TreeArrays(*tree.arrays)


def last_labels(header: Header) -> Floats:
    """The greatest index of each nominal attribute but the class; 0 for the others."""
    lasts = np.array([max(each.num_values - 1, 0) for each in header.attributes], np.float64)
    lasts[header.class_index] = 0
    return lasts


def lists_sons(header: Header) -> bool:
    """Whether some attribute has so many labels that a test of it leaves its empty sons out."""
    return any((count or 0) >= MANY_LABELS for count in header.label_counts.values())


def packed(arrays: TreeArrays, header: Header, empty_abstains: bool) -> PackedTree:
    """For arrays that are known to be one whole tree under this header."""
    return PackedTree(tuple(arrays), last_labels(header), header.class_attribute.num_values, empty_abstains)


def vote(trees: list[PackedTree], values: Floats, num_classes: int, factor: float = 1.0) -> tuple[Floats, Floats]:
    """The sum of the trees' probabilities, in order. For numbers: their sum times `factor`, and how many gave one."""
    count = len(values)
    sums, counts = np.zeros((count, num_classes)), np.zeros(count)
    size = max(MOST_AT_ONCE // values.shape[1], FEWEST_AT_ONCE)
    if count <= size:
        Ballot(values, sums, counts, factor).add(trees)
    else:
        size = math.ceil(count / math.ceil(count / size))
        parts = [slice(first, first + size) for first in range(0, count, size)]
        thread_map(lambda part: Ballot(values[part], sums[part], counts[part], factor).add(trees), parts)
    return sums, counts


def answers(tree: PackedTree, values: Floats, header: Header) -> Floats:
    sums, counts = vote([tree], values, header.num_classes)
    if header.class_attribute.is_numeric:
        sums[counts == 0] = np.nan
    return without_residue(sums, header)


def without_residue(distributions: Floats, header: Header) -> Floats:
    """Moving fractions of rows can leave a class the weight −1e-17. Only a test sees it: Weka's ROC areas do."""
    if header.class_attribute.is_nominal and not memory_of(without_residue, object):
        np.minimum(np.maximum(distributions, 0.0, out=distributions), 1.0, out=distributions)
    return distributions


def unpack(tree: PackedTree, root: RandomNode) -> RandomNode:
    """The tree in nodes of the class and context of this root, which knows its header."""
    attributes, steps, thresholds, shares, branches, ends, labels, amounts, gains, uses = (
        each.tolist() for each in tree.arrays
    )
    label_counts = root.header.label_counts
    root.context.gains, root.context.uses, root.level = gains, uses, 0
    with collector_paused:
        nodes = [root, *(_blank(root) for _ in steps[1:])]
        for index, node in enumerate(nodes):
            node._take_amounts(labels[ends[index] : ends[index + 1]], amounts[ends[index] : ends[index + 1]])
            if not steps[index]:
                continue
            first, count = index + steps[index], label_counts[attributes[index]]
            if count is None or count < MANY_LABELS:
                node.sons, parts = nodes[first : first + (count or 2)], shares[first : first + (count or 2)]
            else:
                listed = {branches[son]: son for son in range(first, first + int(thresholds[index]))}
                node.sons = [
                    nodes[listed[label]] if label in listed else _blank(root)._take_amounts((), ())
                    for label in range(count)
                ]
                parts = [shares[listed[label]] if label in listed else 0.0 for label in range(count)]
            node.split = REPSplit(attributes[index], parts, None if count else thresholds[index])
            for son in node.sons:
                son.level = node.level + 1
    return root


def _blank(root: RandomNode) -> RandomNode:
    node = Watched.__new__(type(root))
    node.context, node.sons = root.context, ()
    return node


def stand_in(root: RandomNode) -> PackedTree | None:
    """Arrays that answer as these nodes now do, and are kept until one is edited; None if none can."""
    memory, key = root.context.memory, (id(root), PackedTree)
    if not may_skip(root):
        return None
    if (kept := memory.recall(key)) and all_stock(kept[1], *PREDICTING):
        tree: PackedTree | None = kept[0]
        return tree
    nodes = postorder(root)
    classes = classes_of(nodes)
    if not all_stock(classes, *PREDICTING) or any(type(node.split) is not REPSplit for node in nodes if node.sons):
        return None
    memory.offer(key, (tree := pack(root), classes), nodes)
    return tree


def pack(root: RandomNode) -> PackedTree | None:
    """None if an edit has left a test or a node that the arrays cannot hold."""
    header, nodes, shares, branches = root.header, [root], [1.0], [0]
    tests: list[tuple[int, int, float]] = []
    ends, labels, amounts = [0], list[int](), list[float]()
    for index, node in enumerate(nodes):  # which grows on the way
        own_labels, own_amounts = node._amounts()
        labels += own_labels
        amounts += own_amounts
        ends.append(len(amounts))
        if not node.sons:
            tests.append((header.class_index, 0, math.nan))
            continue
        split, count = node.split, header.label_counts.get(node.split.att_index, 0)
        threshold = math.nan if split.threshold is None else split.threshold
        has_fitting_sons = len(node.sons) == len(split.shares) == (2 if count is None else count) > 1
        is_plain = split.branch_of_label is None and (count is not None or split.strict)
        if not (has_fitting_sons and is_plain) or math.isnan(threshold) == (count is None):
            return None
        kept: Sequence[int] = range(len(node.sons))
        if len(kept) >= MANY_LABELS:
            kept = [label for label in kept if not node.sons[label].is_empty or node.sons[label].sons] or [0]
            threshold = len(kept)
        tests.append((split.att_index, len(nodes) - index, threshold))
        nodes += [node.sons[branch] for branch in kept]
        shares += [split.shares[branch] for branch in kept]
        branches += kept
    if header.class_attribute.is_numeric:
        if ends != list(range(0, 3 * len(ends), 3)):
            return None
    elif len(labels) != len(amounts) or not all(0 <= label < header.num_classes for label in set(labels)):
        return None
    branches = branches if lists_sons(header) else []
    columns = (
        *zip(*tests, strict=True),
        shares,
        branches,
        ends,
        labels,
        amounts,
        root.context.gains,
        root.context.uses,
    )
    arrays = TreeArrays(*(np.array(column, kind) for column, kind in zip(columns, "iiddiiiddq", strict=True)))
    return packed(arrays, header, root.context.allow_unclassified_instances)


def impurity_removed(tree: PackedTree) -> Floats:
    """By the tests of each attribute. Impurity is entropy times weight, or for a numeric class the squared error."""

    def x_log_x(weights: NDArray[Any]) -> Any:
        return weights * np.log2(np.where(weights > 0, weights, 1))

    arrays = arrays_of(tree)
    count, inner = len(arrays.steps), np.flatnonzero(arrays.steps)
    if len(arrays.labels) == len(arrays.amounts):
        owners = np.arange(count).repeat(np.diff(arrays.ends))
        weights, terms = (np.bincount(owners, each, count) for each in (arrays.amounts, x_log_x(arrays.amounts)))
        impurity = x_log_x(weights) - terms
    else:
        impurity = arrays.amounts[2::3]
    inner = inner[(inner + arrays.steps[inner]).argsort()]  # in the order of their sons
    removed = impurity[inner] - np.add.reduceat(impurity, inner + arrays.steps[inner])
    return np.bincount(arrays.attributes[inner], np.maximum(removed, 0), len(arrays.gains)).astype(np.float64)
